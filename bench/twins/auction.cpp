// Sells lots in rounds of bids, with prices as values.
#include "harness.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

enum { BIDDERS = 24 };

static long raised(long cents, long percent) { return cents + cents * percent / 100; }

struct Lot {
  long estimate, price;
  int category, rounds;
};

struct Bidder {
  long eagerness = 0, spent = 0;
  int taste = 0;

  virtual ~Bidder() = default;
  virtual long limit_for(const Lot &lot) const { return raised(lot.estimate, eagerness); }
  virtual std::optional<long> bid_for(const Lot &lot) const {
    long bid = std::min(raised(lot.price, 5), limit_for(lot));
    return bid > lot.price ? std::optional(bid) : std::nullopt;
  }
};

struct Collector : Bidder {
  long limit_for(const Lot &lot) const override {
    long usual = Bidder::limit_for(lot);
    return lot.category == taste ? raised(usual, 50) : usual;
  }
};

struct Sniper : Bidder {
  std::optional<long> bid_for(const Lot &lot) const override {
    return lot.rounds < 8 ? std::nullopt : Bidder::bid_for(lot);
  }
};

static Bidder *sell(const std::vector<std::unique_ptr<Bidder>> &bidders, Lot &lot) {
  Bidder *leader = nullptr;
  for (;; lot.rounds++) {
    Bidder *raiser = nullptr;
    long best = lot.price;
    for (const auto &bidder : bidders) {
      std::optional<long> bid = bidder.get() == leader ? std::nullopt : bidder->bid_for(lot);
      if (bid && *bid > best)
        best = *bid, raiser = bidder.get();
    }
    if (!raiser)
      break;
    lot.price = best;
    leader = raiser;
  }
  if (leader)
    leader->spent += lot.price;
  return leader;
}

static long run(long lots) {
  std::vector<std::unique_ptr<Bidder>> bidders;
  for (int i = 0; i < BIDDERS; i++) {
    bidders.emplace_back(i % 3 == 0   ? new Bidder
                         : i % 3 == 1 ? static_cast<Bidder *>(new Collector)
                                      : new Sniper);
    bidders.back()->eagerness = random_below(60);
    bidders.back()->taste = (int)random_below(8);
  }
  long checksum = 0;
  while (lots--) {
    Lot lot{};
    lot.category = (int)random_below(8);
    lot.estimate = 1000 + random_below(9000);
    lot.price = raised(lot.estimate, -50);
    if (const Bidder *buyer = sell(bidders, lot))
      checksum += buyer->spent % 1009;
  }
  return checksum;
}

int main() { return measure(run, 6000); }
