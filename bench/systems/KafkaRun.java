import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.*;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.*;
import org.apache.kafka.common.utils.Time;

/** A broker that is its own controller, with an admin client, two producers and a consumer. */
public class KafkaRun {
  public static void main(String[] arguments) throws Exception {
    Recorder.record(arguments[0], KafkaRun::run, "kafka", "org.apache.kafka", "state.change.logger");
  }

  private static void run(Path data) throws Exception {
    String broker = Recorder.freeAddress();
    String controller = Recorder.freeAddress();
    Properties settings = new Properties();
    settings.putAll(Map.of("process.roles", "broker,controller", "node.id", "1", "controller.quorum.voters", "1@" + controller,
        "listeners", "PLAINTEXT://" + broker + ",CONTROLLER://" + controller, "controller.listener.names", "CONTROLLER",
        "log.dirs", data.resolve("logs").toString(), "group.initial.rebalance.delay.ms", "0"));
    settings.putAll(Map.of("offsets.topic.replication.factor", "1", "offsets.topic.num.partitions", "2",
        "transaction.state.log.replication.factor", "1", "transaction.state.log.min.isr", "1",
        "transaction.state.log.num.partitions", "2", "log.cleaner.dedupe.buffer.size", "4000000"));
    Path file = data.resolve("server.properties");
    try (var out = Files.newBufferedWriter(file)) {
      settings.store(out, null);
    }
    StorageTool.execute(new String[] {"format", "-t", Uuid.randomUuid().toString(), "-c", file.toString()}, System.out);
    KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
    server.startup();
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker))) {
      admin.createTopics(List.of(new NewTopic("orders", 2, (short) 1))).all().get();
      produce(Map.of("bootstrap.servers", broker));
      produce(Map.of("bootstrap.servers", broker, "transactional.id", "writer"));
      consume(broker);
      admin.describeConsumerGroups(List.of("readers")).all().get();
      admin.deleteTopics(List.of("orders")).all().get();
      Thread.sleep(1000);
    }
    server.shutdown();
    server.awaitShutdown();
  }

  private static void produce(Map<String, Object> settings) throws Exception {
    boolean transactional = settings.containsKey("transactional.id");
    try (Producer<String, String> producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      if (transactional) {
        producer.initTransactions();
        producer.beginTransaction();
      }
      for (int index = 0; index < 20; index++) producer.send(new ProducerRecord<>("orders", "key" + index, "value")).get();
      if (transactional) producer.commitTransaction();
    }
  }

  private static void consume(String broker) {
    Map<String, Object> settings = Map.of("bootstrap.servers", broker, "group.id", "readers", "auto.offset.reset", "earliest");
    try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of("orders"));
      for (int read = 0, polls = 0; read < 40 && polls < 120; polls++) read += consumer.poll(Duration.ofMillis(500)).count();
      consumer.commitSync();
    }
  }
}
