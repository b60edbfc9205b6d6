import java.io.IOException;
import java.io.InputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Methods whose paths are listed and counted. */
public class Shapes {
  private static final Logger LOG = LoggerFactory.getLogger(Shapes.class);
  private boolean ready;

  enum Mode { FAST, SAFE }

  boolean isReady() {
    return ready;
  }

  void correlated(int size) {
    if (isReady()) LOG.info("ready");
    if (size > 10) LOG.info("big");
    if (!isReady() && size < 5) LOG.info("idle and \"small\"");
  }

  void copy(InputStream in, Mode mode) throws IOException {
    try {
      in.read();
    } catch (IOException e) {
      LOG.warn("read failed", e);
      throw new IllegalStateException("no data", e);
    }
    switch (mode) {
      case SAFE: LOG.info("checking");
    }
  }

  void silent() {}

  void many(boolean[] flags) {
    if (flags[0]) LOG.debug("flag 0");
    if (flags[1]) LOG.debug("flag 1");
    if (flags[2]) LOG.debug("flag 2");
    if (flags[3]) LOG.debug("flag 3");
    if (flags[4]) LOG.debug("flag 4");
    if (flags[5]) LOG.debug("flag 5");
    if (flags[6]) LOG.debug("flag 6");
    if (flags[7]) LOG.debug("flag 7");
    if (flags[8]) LOG.debug("flag 8");
    if (flags[9]) LOG.debug("flag 9");
    if (flags[10]) LOG.debug("flag 10");
    if (flags[11]) LOG.debug("flag 11");
    if (flags[12]) LOG.debug("flag 12");
    if (flags[13]) LOG.debug("flag 13");
    if (flags[14]) LOG.debug("flag 14");
    if (flags[15]) LOG.debug("flag 15");
    if (flags[16]) LOG.debug("flag 16");
    if (flags[17]) LOG.debug("flag 17");
    if (flags[18]) LOG.debug("flag 18");
    if (flags[19]) LOG.debug("flag 19");
    if (flags[20]) LOG.debug("flag 20");
    if (flags[21]) LOG.debug("flag 21");
    if (flags[22]) LOG.debug("flag 22");
    if (flags[23]) LOG.debug("flag 23");
    if (flags[24]) LOG.debug("flag 24");
    if (flags[25]) LOG.debug("flag 25");
    if (flags[26]) LOG.debug("flag 26");
    if (flags[27]) LOG.debug("flag 27");
    if (flags[28]) LOG.debug("flag 28");
    if (flags[29]) LOG.debug("flag 29");
    if (flags[30]) LOG.debug("flag 30");
    if (flags[31]) LOG.debug("flag 31");
    if (flags[32]) LOG.debug("flag 32");
    if (flags[33]) LOG.debug("flag 33");
    if (flags[34]) LOG.debug("flag 34");
    if (flags[35]) LOG.debug("flag 35");
    if (flags[36]) LOG.debug("flag 36");
    if (flags[37]) LOG.debug("flag 37");
    if (flags[38]) LOG.debug("flag 38");
    if (flags[39]) LOG.debug("flag 39");
  }
}
