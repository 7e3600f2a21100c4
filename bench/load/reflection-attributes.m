// Copies a property's attributes.
#include "../reflected.h"

static long run(long rounds) {
  objc_property_t property = class_getProperty([Model class], "b9");
  long total = 0;
  for (unsigned found; rounds--; total += found > 0) {
    free(property_copyAttributeList(property, &found));
    free(property_copyAttributeValue(property, "V"));
  }
  return total;
}

int main(void) { return measure(run, scaled(1000000)); }
