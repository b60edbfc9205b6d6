package com.example.shop;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes orders: reserves the stock, charges the customer and queues the parcel. */
public final class OrderService {
  private static final Logger LOG = LoggerFactory.getLogger(OrderService.class);
  private static final long UNIT_PRICE_CENTS = 1250;

  private final Map<Long, String> transactions = new ConcurrentHashMap<>();
  private final Inventory inventory = new Inventory();
  private final Path dataDir;
  private final Journal journal;
  private final PaymentClient payments;
  private final ShippingWorker shipping;

  public OrderService(Path dataDir, PaymentGateway gateway, Carrier carrier) {
    this.dataDir = dataDir;
    this.journal = new Journal(dataDir.resolve("orders.log"));
    this.payments = new PaymentClient(gateway, 200);
    this.shipping = new ShippingWorker(carrier);
  }

  public void start() throws IOException {
    LOG.info("Starting the order service in {}", dataDir);
    inventory.load(dataDir.resolve("stock.properties"));
    new Thread(shipping, "shipping").start();
  }

  public void stop() {
    shipping.stop();
  }

  /** Returns whether the order was accepted. */
  public boolean place(Order order) {
    LOG.info("Received order {} from {}", order.getOrderId(), order.getCustomer());
    if (!inventory.reserve(order.getSku(), order.getQuantity())) {
      LOG.info("Order {} is on hold: {} is sold out", order.getOrderId(), order.getSku());
      return false;
    }
    order.setState(Order.State.RESERVED);
    if (!pay(order)) {
      inventory.release(order.getSku(), order.getQuantity());
      return false;
    }
    order.setState(Order.State.PAID);
    try {
      journal.append(order);
    } catch (IOException e) {
      LOG.error("Order {} is paid but could not be recorded", order.getOrderId(), e);
    }
    shipping.enqueue(order);
    LOG.info("Accepted order {}", order.getOrderId());
    return true;
  }

  /** Returns whether the customer got the money back. */
  public boolean cancel(Order order) {
    LOG.info("Cancelling order {}", order.getOrderId());
    String transactionId = transactions.get(order.getOrderId());
    if (transactionId == null || order.getState() == Order.State.SHIPPED) {
      return false;
    }
    order.setState(Order.State.CANCELLED);
    inventory.release(order.getSku(), order.getQuantity());
    return payments.refund(transactionId);
  }

  private boolean pay(Order order) {
    try {
      String transactionId = payments.charge(order, UNIT_PRICE_CENTS * order.getQuantity());
      if (transactionId == null) {
        return false;
      }
      transactions.put(order.getOrderId(), transactionId);
      LOG.info("Order {} paid in transaction {}", order.getOrderId(), transactionId);
      return true;
    } catch (PaymentException e) {
      LOG.error("Giving up on payment for order {}", order.getOrderId(), e);
      return false;
    }
  }
}
