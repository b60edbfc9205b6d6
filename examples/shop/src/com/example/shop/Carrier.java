package com.example.shop;

import java.io.IOException;

/** The parcel service's API. */
public interface Carrier {
  /** Books a parcel and returns its tracking id. */
  String book(Order order) throws IOException;
}
