package com.example.shop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The units in stock of each product. */
final class Inventory {
  private static final Logger LOG = LoggerFactory.getLogger(Inventory.class);
  private static final int REORDER_LEVEL = 5;

  private final Map<String, Integer> stock = new HashMap<>();

  /** Reads lines of the form {@code sku=units}. */
  synchronized void load(Path stockFile) throws IOException {
    LOG.info("Loading stock from {}", stockFile);
    for (String line : Files.readAllLines(stockFile)) {
      String[] fields = line.split("=", 2);
      if (fields.length < 2) {
        continue;
      }
      try {
        stock.put(fields[0], Integer.parseInt(fields[1]));
      } catch (NumberFormatException e) {
        stock.put(fields[0], 0);
      }
    }
    LOG.info("Loaded {} products", stock.size());
  }

  synchronized boolean reserve(String sku, int quantity) {
    int remaining = stock.getOrDefault(sku, 0) - quantity;
    if (remaining < 0) {
      return false;
    }
    stock.put(sku, remaining);
    LOG.debug("Reserved {} units of {}", quantity, sku);
    if (remaining < REORDER_LEVEL) {
      LOG.info("Stock of {} is at its reorder level", sku);
    }
    return true;
  }

  synchronized void release(String sku, int quantity) {
    stock.merge(sku, quantity, Integer::sum);
    LOG.debug("Released {} units of {}", quantity, sku);
  }
}
