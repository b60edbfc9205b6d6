package com.example.shop;

/** One customer's request for some units of one product. */
public final class Order {
  /** How far an order has come. */
  public enum State { NEW, RESERVED, PAID, SHIPPED, CANCELLED }

  private final long orderId;
  private final String customer;
  private final String sku;
  private final int quantity;
  private volatile State state = State.NEW;

  public Order(long orderId, String customer, String sku, int quantity) {
    this.orderId = orderId;
    this.customer = customer;
    this.sku = sku;
    this.quantity = quantity;
  }

  public long getOrderId() {
    return orderId;
  }

  public String getCustomer() {
    return customer;
  }

  public String getSku() {
    return sku;
  }

  public int getQuantity() {
    return quantity;
  }

  public State getState() {
    return state;
  }

  void setState(State state) {
    this.state = state;
  }
}
