package com.example.shop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An append-only record of orders, rolled over when it grows large. */
final class Journal {
  private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
  private static final long MAX_BYTES = 64L << 20;

  private final Path journalFile;

  Journal(Path journalFile) {
    this.journalFile = journalFile;
  }

  synchronized void append(Order order) throws IOException {
    String entry = order.getOrderId() + " " + order.getState() + "\n";
    Files.writeString(journalFile, entry, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    LOG.debug("Recorded order {} in {}", order.getOrderId(), journalFile);
    if (Files.size(journalFile) > MAX_BYTES) {
      roll();
    }
  }

  private void roll() {
    Path archive = journalFile.resolveSibling("orders-" + System.currentTimeMillis() + ".log");
    try {
      Files.move(journalFile, archive);
      LOG.info("Rolled the journal over to {}", archive);
    } catch (IOException e) {
      LOG.warn("Could not roll {} over", journalFile, e);
    }
  }
}
