// Every object has been moved to a subclass that overrides a setter, as key-value observing does.
#include "../wrong-guess.h"

int main(void) {
  Class observed = intercepting_subclass(0);
  for (int i = 0; i < ACCOUNTS; i++)
    object_setClass(accounts[i] = [Account new], observed);
  return measure(transfer, 5000000);
}
