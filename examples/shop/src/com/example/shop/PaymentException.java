package com.example.shop;

/** An order could not be paid for. */
public class PaymentException extends Exception {
  private static final long serialVersionUID = 1L;

  public PaymentException(String message, Throwable cause) {
    super(message, cause);
  }
}
