package com.example.shop;

import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands paid orders to the carrier, on a thread of its own. */
final class ShippingWorker implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(ShippingWorker.class);

  private final BlockingQueue<Order> queue = new LinkedBlockingQueue<>();
  private final Carrier carrier;
  private volatile boolean running = true;

  ShippingWorker(Carrier carrier) {
    this.carrier = carrier;
  }

  void enqueue(Order order) {
    queue.add(order);
    LOG.debug("Queued order {} for shipping, {} waiting", order.getOrderId(), queue.size());
  }

  void stop() {
    running = false;
  }

  @Override
  public void run() {
    LOG.info("Shipping worker started");
    try {
      while (running || !queue.isEmpty()) {
        Order order = queue.poll(100, TimeUnit.MILLISECONDS);
        if (order != null) {
          ship(order);
        }
      }
    } catch (InterruptedException e) {
      LOG.warn("Shipping worker interrupted with {} orders waiting", queue.size());
      Thread.currentThread().interrupt();
    }
    LOG.info("Shipping worker stopped");
  }

  private void ship(Order order) {
    if (order.getState() == Order.State.CANCELLED) {
      return;
    }
    try {
      String trackingId = carrier.book(order);
      order.setState(Order.State.SHIPPED);
      LOG.info("Shipped order {} with tracking id {}", order.getOrderId(), trackingId);
    } catch (IOException e) {
      LOG.error("Failed to book a parcel for order {}", order.getOrderId(), e);
    }
  }
}
