// Copies a class's lists of methods and ivars.
#include "../reflected.h"

static long run(long rounds) {
  long total = 0;
  for (unsigned methods, ivars; rounds--; total += methods + ivars) {
    free(class_copyMethodList([Model class], &methods));
    free(class_copyIvarList([Model class], &ivars));
  }
  return total;
}

int main(void) { return measure(run, scaled(1000000)); }
