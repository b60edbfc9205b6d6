import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import org.apache.zookeeper.*;
import org.apache.zookeeper.server.embedded.ExitHandler;
import org.apache.zookeeper.server.embedded.ZooKeeperServerEmbedded;

/** A quorum of three with clients. One peer leaves and comes back. */
public class ZooKeeperRun {
  public static void main(String[] arguments) throws Exception {
    Recorder.record(arguments[0], ZooKeeperRun::run, "org.apache.zookeeper");
  }

  private static void run(Path data) throws Exception {
    System.setProperty("zookeeper.admin.enableServer", "false");
    Properties shared = new Properties();
    shared.putAll(Map.of("tickTime", "500", "initLimit", "40", "syncLimit", "20", "snapCount", "40",
        "clientPortAddress", Recorder.LOOPBACK, "quorumListenOnAllIPs", "false"));
    List<String> addresses = new ArrayList<>();
    for (int id = 1; id <= 3; id++) {
      shared.put("server." + id, Recorder.freeAddress() + ":" + port(Recorder.freeAddress()));
      addresses.add(Recorder.freeAddress());
    }
    List<ZooKeeperServerEmbedded> peers = new ArrayList<>();
    for (int id = 1; id <= 3; id++) peers.add(startPeer(data, shared, id, addresses.get(id - 1)));
    work(addresses.get(0), "/first");
    peers.get(2).close();
    Thread.sleep(3000);
    work(addresses.get(1), "/second");
    peers.set(2, startPeer(data, shared, 3, addresses.get(2)));
    work(addresses.get(2), "/third");
    for (ZooKeeperServerEmbedded peer : peers) peer.close();
  }

  private static String port(String address) {
    return address.substring(address.indexOf(':') + 1);
  }

  private static ZooKeeperServerEmbedded startPeer(Path data, Properties shared, int id, String address) throws Exception {
    Path folder = Files.createDirectories(data.resolve("peer" + id + "/data"));
    Files.writeString(folder.resolve("myid"), Integer.toString(id));
    Properties own = new Properties();
    own.putAll(shared);
    own.put("clientPort", port(address));
    own.put("dataDir", folder.toString());
    ZooKeeperServerEmbedded peer = ZooKeeperServerEmbedded.builder()
        .baseDir(folder.getParent()).configuration(own).exitHandler(ExitHandler.LOG_ONLY).build();
    peer.start(60_000);
    return peer;
  }

  private static void work(String address, String root) throws Exception {
    try (ZooKeeper client = new ZooKeeper(address, 10_000, event -> {})) {
      for (int waited = 0; !client.getState().isConnected() && waited < 600; waited++) Thread.sleep(100);
      client.create(root, new byte[0], ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
      client.addWatch(root, AddWatchMode.PERSISTENT_RECURSIVE);
      for (int index = 0; index < 12; index++) {
        CreateMode mode = index % 2 == 0 ? CreateMode.EPHEMERAL : CreateMode.PERSISTENT_SEQUENTIAL;
        String path = client.create(root + "/node" + index, new byte[index], ZooDefs.Ids.OPEN_ACL_UNSAFE, mode);
        client.getData(path, true, null);
        client.getChildren(root, true);
        client.multi(List.of(Op.check(path, 0), Op.setData(path, new byte[8], 0)));
        try {
          client.delete(path, index % 3);
        } catch (KeeperException.BadVersionException expected) {
          client.exists(path, true);
        }
      }
    }
  }
}
