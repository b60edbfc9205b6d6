package com.example.shop;

import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Charges customers, and tries again when the gateway does not answer. */
final class PaymentClient {
  private static final Logger LOG = LoggerFactory.getLogger(PaymentClient.class);
  private static final int MAX_ATTEMPTS = 3;

  private final PaymentGateway gateway;
  private final long backoffMs;

  PaymentClient(PaymentGateway gateway, long backoffMs) {
    this.gateway = gateway;
    this.backoffMs = backoffMs;
  }

  /** Returns the transaction's id, or null if the card was declined. */
  String charge(Order order, long cents) throws PaymentException {
    for (int attempt = 1; ; attempt++) {
      LOG.debug("Charging {} cents for order {}, attempt {}", cents, order.getOrderId(), attempt);
      try {
        return gateway.charge(order.getCustomer(), cents);
      } catch (IOException e) {
        if (attempt >= MAX_ATTEMPTS) {
          throw new PaymentException("The payment gateway is unreachable", e);
        }
        LOG.warn("Charge for order {} failed, retrying in {} ms: {}",
            order.getOrderId(), backoffMs, e.getMessage());
        pause();
      }
    }
  }

  boolean refund(String transactionId) {
    try {
      gateway.refund(transactionId);
      LOG.info("Refunded transaction {}", transactionId);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private void pause() {
    try {
      Thread.sleep(backoffMs);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
