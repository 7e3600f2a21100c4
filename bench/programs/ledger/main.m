// Keeps double-entry books in two currencies: money objects, weak parents, rules and tests as
// blocks.
#include "../../harness.h"
#include "Journal.h"

enum { DAYS = 28, DEALS_PER_DAY = 20, BANKS = 3, CATEGORIES = 12 };

static List<Account *> *open_accounts(Class kind, int count, Account *parent, Currency *foreign) {
  List<Account *> *accounts = [List list];
  for (int i = 0; i < count; i++) {
    Currency *currency = i % 3 == 2 ? foreign : parent.balance.currency;
    [accounts addObject:[[kind alloc] initWithParent:parent currency:currency]];
  }
  return accounts;
}

static long run(long months) {
  Currency *home = [Currency new], *foreign = [Currency new];
  home.rate = 1000;
  Account *books = [[Account alloc] initWithParent:nil currency:home];
  List<Account *> *groups = open_accounts([Account class], 4, books, home);
  Account *assets = groups[0], *income = groups[1], *expenses = groups[2], *tax = groups[3];
  List<Account *> *banks = open_accounts([BankAccount class], BANKS, assets, foreign);
  List<Account *> *sales = open_accounts([Account class], CATEGORIES, income, foreign);
  List<Account *> *costs = open_accounts([Account class], CATEGORIES, expenses, foreign);
  ((BankAccount *)banks[0]).overdraft = 50000;

  Journal *journal = [[Journal alloc] init];
  [journal addRule:^(Transaction *transaction) {
    Posting *source = transaction.postings[0];
    if ([source.account isWithin:income])
      [transaction move:[source.amount percentage:-20] from:transaction.postings[1].account to:tax];
  }];
  [journal addRule:^(Transaction *transaction) {
    Posting *source = transaction.postings[0];
    if (source.amount.currency != home && [source.account isWithin:assets])
      [transaction move:[source.amount percentage:-2] from:source.account to:costs[0]];
  }];

  long checksum = 0;
  while (months--)
    @autoreleasepool {
      for (int day = 0; day < DAYS; day++) {
        foreign.rate = 1100 + random_below(100);
        for (int deal = 0; deal < DEALS_PER_DAY; deal++) {
          Account *bank = banks[random_below(BANKS)];
          Money *amount = [Money moneyWithCents:100 + random_below(20000)
                                       currency:bank.balance.currency];
          Transaction *transaction = [Transaction transactionOnDay:day];
          if (random_below(2))
            [transaction move:amount from:sales[random_below(CATEGORIES)] to:bank];
          else
            [transaction move:amount from:bank to:costs[random_below(CATEGORIES)]];
          Posting *refusal = nil;
          if (![journal record:transaction refusal:&refusal])
            checksum -= refusal.amount.cents;
        }
      }
      for (int week = 0; week < DAYS / 7; week++) {
        Money *profit =
            [journal totalInCurrency:home
                         passingTest:^BOOL(Posting *posting, int day) {
                           return day / 7 == week && ([posting.account isWithin:income] ||
                                                      [posting.account isWithin:expenses]);
                         }]
                .negated;
        checksum = (checksum * 31 + profit.cents) % 1000000007;
      }
      [journal closePeriod];
    }
  return labs(checksum + books.balance.cents + assets.balance.cents + tax.balance.cents);
}

int main(void) { return measure(run, 720); }
