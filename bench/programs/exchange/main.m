// Matches a stream of limit orders on several books: linked lists, value objects and a delegate.
#include "../../harness.h"
#include "Account.h"
#include "Book.h"
#include "Ledger.h"

enum { BOOKS = 4, ACCOUNTS = 64, ORDERS_PER_POOL = 50, RECENT = 256 };

static long run(long orders) {
  Ledger *ledger = [[Ledger alloc] init];
  Book *books[BOOKS];
  Account *accounts[ACCOUNTS];
  Order *recent[RECENT];
  for (int i = 0; i < BOOKS; i++) {
    books[i] = [[Book alloc] init];
    books[i].delegate = ledger;
  }
  for (int i = 0; i < ACCOUNTS; i++)
    accounts[i] = [[Account alloc] initWithBalance:[Money moneyWithCents:1000000]];

  for (long serial = 0; serial < orders;) {
    @autoreleasepool {
      for (int i = 0; i < ORDERS_PER_POOL; i++, serial++) {
        Side side = random_below(2) ? SideBuy : SideSell;
        long cents = 1000 + random_below(16) + (side == SideBuy ? -10 : -5);
        Order *order = [Order orderForAccount:accounts[random_below(ACCOUNTS)]
                                         side:side
                                        limit:[Money moneyWithCents:cents]
                                     quantity:1 + random_below(100)];
        [recent[serial % RECENT] cancel];
        recent[serial % RECENT] = order;
        [books[random_below(BOOKS)] submit:order];
      }
    }
  }

  long checksum = ledger.turnover.cents + ledger.tradeCount;
  for (int i = 0; i < ACCOUNTS; i++)
    checksum += (i + 1) * (accounts[i].balance.cents + accounts[i].position);
  return checksum;
}

int main(void) { return measure(run, 150000); }
