package com.example.shop;

import java.io.IOException;

/** The payment provider's API. */
public interface PaymentGateway {
  /** Returns the transaction's id, or null if the card was declined. */
  String charge(String customer, long cents) throws IOException;

  void refund(String transactionId) throws IOException;
}
