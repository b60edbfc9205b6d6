import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/** A name node, three data nodes and a client. One data node leaves during a write. */
public class HdfsRun {
  public static void main(String[] arguments) throws Exception {
    Recorder.record(arguments[0], HdfsRun::run, "org.apache.hadoop", "BlockStateChange", "SecurityLogger");
  }

  private static void run(Path data) throws Exception {
    DefaultMetricsSystem.setMiniClusterMode(true);
    Configuration shared = new HdfsConfiguration();
    shared.set("fs.defaultFS", "hdfs://" + Recorder.freeAddress());
    for (String listener : List.of("namenode.http-address", "namenode.https-address", "datanode.address",
        "datanode.ipc.address", "datanode.http.address", "datanode.https.address")) {
      shared.set("dfs." + listener, Recorder.LOOPBACK + ":0");
    }
    shared.set("dfs.datanode.hostname", Recorder.LOOPBACK);
    shared.set("hadoop.tmp.dir", data.toString());
    shared.set("dfs.blocksize", "1m");
    shared.set("dfs.heartbeat.interval", "1s");
    shared.set("dfs.namenode.redundancy.interval.seconds", "1s");
    shared.set("dfs.client.block.write.replace-datanode-on-failure.policy", "NEVER");
    NameNode.format(shared);
    NameNode nameNode = new NameNode(shared);
    List<DataNode> dataNodes = new ArrayList<>();
    for (int index = 0; index < 3; index++) {
      Configuration own = new HdfsConfiguration(shared);
      own.set("dfs.datanode.data.dir", data.resolve("node" + index).toUri().toString());
      dataNodes.add(DataNode.createDataNode(new String[0], own));
    }
    try (DistributedFileSystem files = (DistributedFileSystem) FileSystem.get(shared)) {
      for (int waited = 0; files.getDataNodeStats().length < 3 && waited < 120; waited++) Thread.sleep(500);
      work(files, dataNodes.get(2));
    }
    dataNodes.subList(0, 2).forEach(DataNode::shutdown);
    nameNode.stop();
  }

  private static org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(name);
  }

  private static void work(DistributedFileSystem files, DataNode leaving) throws Exception {
    files.mkdirs(path("/work"));
    for (int index = 0; index < 4; index++) {
      try (FSDataOutputStream out = files.create(path("/work/" + index), (short) (1 + index % 3))) {
        out.write(new byte[400_000 * index + 10]);
      }
      try (FSDataInputStream in = files.open(path("/work/" + index))) {
        in.readAllBytes();
        in.readFully(2, new byte[4]);
      }
    }
    try (FSDataOutputStream out = files.append(path("/work/1"))) {
      out.write(new byte[1000]);
      out.hsync();
    }
    files.setReplication(path("/work/0"), (short) 3);
    files.getFileChecksum(path("/work/2"));
    files.rename(path("/work/3"), path("/work/moved"));
    files.listStatus(path("/work"));
    files.delete(path("/work/2"), false);
    Thread.sleep(4000);
    try (FSDataOutputStream out = files.create(path("/work/interrupted"))) {
      out.write(new byte[1000]);
      out.hflush();
      leaving.shutdown();
      out.write(new byte[1000]);
    }
    files.delete(path("/work"), true);
    Thread.sleep(4000);
  }
}
