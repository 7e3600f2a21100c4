// The inlined methods have been replaced in their own class.
#include "../wrong-guess.h"

int main(void) {
  for (int i = 0; i < ACCOUNTS; i++)
    accounts[i] = [Account new];
  transfer(10000);
  intercept([Account class]);
  return measure(transfer, 5000000);
}
