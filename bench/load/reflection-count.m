// Counts 2,000 classes again and again.
#include "../reflected.h"

static long run(long rounds) {
  int before = objc_getClassList(NULL, 0);
  add_subclasses([Model class], scaled(2000));
  long total = 0;
  while (rounds--)
    total += objc_getClassList(NULL, 0) - before;
  return total;
}

int main(void) { return measure(run, scaled(10000)); }
