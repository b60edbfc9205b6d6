class Patterns {
  sealed interface Shape {
    record Box(int width, int height) implements Shape {}

    record Dot() implements Shape {}
  }

  record Login(String user, String password) {}

  final int size;

  Patterns(int size) { // no slot
    if (size < 0) { // offers: size
      // withholds: this.size
      throw new IllegalArgumentException();
    } // no slot
    super(); // offers: size
    this.size = size;
  }

  int area(Shape shape) {
    switch (shape) {
      case Shape.Box(int width, int _) when width > 0 -> { // offers: width
        // withholds: _
        return width;
      }
      case Shape.Box box -> { // offers: box
        // withholds: width
        return 0;
      }
      case Shape.Dot _ -> throw new IllegalStateException("""
          a dot }
          """);
    } // no slot
  }

  void open(Object value) {
    if (value instanceof Login(String first, String second)) { // withholds: second
    }
    try {
      value.wait();
    } catch (InterruptedException _) { // withholds: _
    }
  }
}
