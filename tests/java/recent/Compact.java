import module java.base;

int count = 1;

void main() { // offers: count
  List<String> names = new ArrayList<>(); // offers: names
}
