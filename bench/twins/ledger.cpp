// Keeps double-entry books in two currencies, with money, postings and transactions as values.
#include "harness.h"
#include "list.h"

#include <cstdlib>
#include <functional>
#include <memory>

using std::make_shared, std::shared_ptr;

enum { DAYS = 28, DEALS_PER_DAY = 20, BANKS = 3, CATEGORIES = 12 };

struct Currency {
  // What a thousand units are worth in the books' own currency.
  long rate = 0;
};

struct Money {
  long cents;
  const Currency *currency;
  Money in(const Currency *other) const {
    return other == currency ? *this : Money{cents * currency->rate / other->rate, other};
  }
  Money operator+(const Money &other) const { return {cents + other.in(currency).cents, currency}; }
  Money operator-() const { return {-cents, currency}; }
  Money percentage(int percent) const { return {cents * percent / 100, currency}; }
};

// Its balance includes those of the accounts under it.
class Account {
public:
  Account(const shared_ptr<Account> &parent, const Currency *currency)
      : parent_(parent), balance_{0, currency} {}
  virtual ~Account() = default;
  const Money &balance() const { return balance_; }
  bool is_within(const Account &ancestor) const {
    if (this == &ancestor)
      return true;
    auto parent = parent_.lock();
    return parent && parent->is_within(ancestor);
  }
  virtual bool can_post(const Money &amount) const { return amount.cents != 0; }
  void post(const Money &amount) {
    balance_ = balance_ + amount;
    if (auto parent = parent_.lock())
      parent->post(amount);
  }

private:
  std::weak_ptr<Account> parent_;
  Money balance_;
};
using AccountPtr = shared_ptr<Account>;

struct BankAccount : Account {
  using Account::Account;
  long overdraft = 0;
  bool can_post(const Money &amount) const override {
    return Account::can_post(amount) && (balance() + amount).cents >= -overdraft;
  }
};

struct Posting {
  AccountPtr account;
  Money amount;
};

struct Transaction {
  int day;
  List<Posting> postings;
  void move(Money amount, AccountPtr source, AccountPtr destination) {
    postings.add({std::move(source), -amount});
    postings.add({std::move(destination), amount});
  }
};

class Journal {
public:
  // A rule may add postings to a transaction before it is checked.
  void add_rule(std::function<void(Transaction &)> rule) { rules_.add(std::move(rule)); }
  // On false, nothing is posted and `refusal` is the posting at fault.
  bool record(Transaction transaction, Posting *refusal) {
    for (const auto &rule : rules_)
      rule(transaction);
    for (const Posting &posting : transaction.postings) {
      if (!posting.account->can_post(posting.amount)) {
        if (refusal)
          *refusal = posting;
        return false;
      }
    }
    for (const Posting &posting : transaction.postings)
      posting.account->post(posting.amount);
    transactions_.add(std::move(transaction));
    return true;
  }
  template <class Test> Money total(const Currency *currency, Test test) const {
    Money total{0, currency};
    for (const Transaction &transaction : transactions_)
      for (const Posting &posting : transaction.postings)
        if (test(posting, transaction.day))
          total = total + posting.amount;
    return total;
  }
  void close_period() { transactions_ = {}; }

private:
  List<std::function<void(Transaction &)>> rules_;
  List<Transaction> transactions_;
};

template <class Kind>
static List<shared_ptr<Kind>> open_accounts(int count, const AccountPtr &parent,
                                            const Currency *foreign) {
  List<shared_ptr<Kind>> accounts;
  for (int i = 0; i < count; i++)
    accounts.add(make_shared<Kind>(parent, i % 3 == 2 ? foreign : parent->balance().currency));
  return accounts;
}

static long run(long months) {
  Currency home{1000}, foreign;
  auto books = make_shared<Account>(nullptr, &home);
  auto groups = open_accounts<Account>(4, books, &home);
  const AccountPtr &assets = groups[0], &income = groups[1], &expenses = groups[2],
                   &tax = groups[3];
  auto banks = open_accounts<BankAccount>(BANKS, assets, &foreign);
  auto sales = open_accounts<Account>(CATEGORIES, income, &foreign);
  auto costs = open_accounts<Account>(CATEGORIES, expenses, &foreign);
  banks[0]->overdraft = 50000;

  Journal journal;
  journal.add_rule([&](Transaction &transaction) {
    const Posting &source = transaction.postings[0];
    if (source.account->is_within(*income))
      transaction.move(source.amount.percentage(-20), transaction.postings[1].account, tax);
  });
  journal.add_rule([&](Transaction &transaction) {
    const Posting &source = transaction.postings[0];
    if (source.amount.currency != &home && source.account->is_within(*assets))
      transaction.move(source.amount.percentage(-2), source.account, costs[0]);
  });

  long checksum = 0;
  while (months--) {
    for (int day = 0; day < DAYS; day++) {
      foreign.rate = 1100 + random_below(100);
      for (int deal = 0; deal < DEALS_PER_DAY; deal++) {
        const auto &bank = banks[random_below(BANKS)];
        Money amount{100 + random_below(20000), bank->balance().currency};
        Transaction transaction{day, {}};
        if (random_below(2))
          transaction.move(amount, sales[random_below(CATEGORIES)], bank);
        else
          transaction.move(amount, bank, costs[random_below(CATEGORIES)]);
        Posting refusal{};
        if (!journal.record(std::move(transaction), &refusal))
          checksum -= refusal.amount.cents;
      }
    }
    for (int week = 0; week < DAYS / 7; week++) {
      Money profit = -journal.total(&home, [&](const Posting &posting, int day) {
        return day / 7 == week &&
               (posting.account->is_within(*income) || posting.account->is_within(*expenses));
      });
      checksum = (checksum * 31 + profit.cents) % 1000000007;
    }
    journal.close_period();
  }
  return std::labs(checksum + books->balance().cents + assets->balance().cents +
                   tax->balance().cents);
}

int main() { return measure(run, 720); }
