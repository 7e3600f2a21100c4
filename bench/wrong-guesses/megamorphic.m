// Each object is of another class, and each class overrides the inlined methods.
#include "../wrong-guess.h"

int main(void) {
  for (int i = 0; i < ACCOUNTS; i++)
    accounts[i] = [intercepting_subclass(i) new];
  return measure(transfer, 5000000);
}
