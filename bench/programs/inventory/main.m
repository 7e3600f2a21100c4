// Keeps a shop's stock, with undo and redo: command objects, a search tree, blocks and a delegate.
#include "../../harness.h"
#include "Shop.h"

enum { DEPARTMENTS = 8, NUMBERS = 32, LARGEST_BASKET = 4, ACTIONS_PER_DAY = 200 };

static ProductCode *random_code(void) {
  long department = random_below(DEPARTMENTS);
  return [ProductCode codeWithDepartment:department number:random_below(NUMBERS)];
}

static Product *random_product(void) {
  Product *product;
  if (random_below(3) == 0) {
    PerishableProduct *perishable = [PerishableProduct new];
    perishable.wastePercent = random_below(30);
    product = perishable;
  } else {
    product = [Product new];
  }
  product.code = random_code();
  product.price = 100 + random_below(900);
  product.reorderLevel = 5 + random_below(20);
  return product;
}

static void act(Shop *shop) {
  long action = random_below(20);
  if (action < 9) {
    ProductCode *basket[LARGEST_BASKET];
    long count = 1 + random_below(LARGEST_BASKET);
    for (long i = 0; i < count; i++)
      basket[i] = random_code();
    [shop sell:1 + random_below(5) ofCodes:basket count:count];
  } else if (action < 12) {
    [shop receive:20 ofCode:random_code()];
  } else if (action < 16) {
    [shop transfer:15 ofCode:random_code()];
  } else if (action < 17) {
    ProductCode *code = random_code();
    [shop setPrice:100 + random_below(900) ofCode:code];
  } else if (action < 19) {
    for (long steps = 1 + random_below(3); steps > 0 && shop.history.canUndo; steps--)
      [shop.history undo];
  } else {
    while (shop.history.canRedo)
      [shop.history redo];
  }
}

static long run(long days) {
  Shop *shop = [Shop new];
  for (int i = 0; i < 4 * DEPARTMENTS * NUMBERS; i++) {
    Product *product = random_product();
    [shop.store addProduct:product];
    [shop.depot addProduct:product];
  }

  long checksum = 0;
  for (long day = 0; day < days; day++) {
    @autoreleasepool {
      for (int i = 0; i < ACTIONS_PER_DAY; i++)
        act(shop);
      checksum += shop.store.totalValue + 3 * shop.depot.totalValue;
      [shop.history clear];
    }
  }
  return checksum + shop.alerts + shop.refusals;
}

int main(void) { return measure(run, 1000); }
