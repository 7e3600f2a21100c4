// Prints sums that tell which methods ran.
#include <stdio.h>

#include "Shapes.h"

int main(void) {
  id<Shape> shapes[] = {[[Square alloc] initWithSide:2], make_strip(5), make_hollow(3)};
  long areas = 0, doubled = 0, serial = 0;
  double diagonals = 0;
  for (long i = 0; i < 30000; i++) {
    areas += [shapes[i % 3] area];
    doubled += [[[[Square alloc] initWithSide:1] doubled] area];
    diagonals += [i % 2 ? nil : (Square *)shapes[0] diagonal];
    serial = [Square nextSerial];
  }
  printf("%ld %ld %.0f %ld\n", areas, doubled, diagonals, [Square nextSerial] - serial);
}
