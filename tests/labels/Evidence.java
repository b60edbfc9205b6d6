import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.net.UnknownHostException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A comment after a statement gives its label: `normal` or the anomaly's type, and part of the reason. */
public class Evidence {
  private static final Logger LOG = LoggerFactory.getLogger(Evidence.class);

  public void levels(File file) {
    LOG.info("Ready"); // normal: level INFO
    LOG.warn("Disk {} is slow", file); // timeout: level WARN
    LOG.error("Out of luck"); // failure: level ERROR
    LOG.warn("This option is deprecated"); // normal: but says 'deprecated'
    LOG.error("This API is deprecated"); // failure: level ERROR
  }

  public void wording(File file, int count) {
    LOG.info("Couldn't delete {}", file); // storage: says 'couldnt'
    LOG.info("Login failed."); // security: says 'failed'
    LOG.info("{}:Exception writing to a mirror", file); // storage: says 'exception'
    LOG.debug("Cache lookup failed"); // normal: says 'failed'
    LOG.info("Finished without error"); // normal: level INFO
    LOG.info("Installed the error handler"); // normal: level INFO
    LOG.info("Counters: failed={} failedVolumes: {}", count, count); // normal: level INFO
  }

  public void caught(String host) {
    try {
      new Socket(host, 80).close();
    } catch (UnknownHostException e) {
      LOG.debug("Cannot look {} up", host); // network: in a catch of UnknownHostException
    } catch (IOException e) {
      LOG.debug("Ignoring an error on close", e); // normal: but says 'ignoring'
      LOG.debug("Going on"); // normal: in a catch of IOException
      LOG.info("Got this while serving {}", host, e); // io: has a stack trace
    }
  }

  public void thrown(int version) {
    if (version > 3) {
      LOG.debug("Invalid version {}", version); // version: its path ends in a throw
      throw new IllegalArgumentException();
    }
  }
}
