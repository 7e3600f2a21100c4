// Selectors of one name are one key to the C++ library, and equal in templates.
// RUN: %cxx -std=c++20 -O1 %s -o %t && %run %t
#include "Inputs/Sources.h"

#include <array>
#include <bit>
#include <map>
#include <unordered_set>

template <class T> constexpr bool same(T a, T b) { return a == b; }
static_assert(same<SEL>(nullptr, nullptr));
constinit bool nulls_are_same = same<SEL>(nullptr, nullptr);

struct Member {
  SEL selector;
  auto operator<=>(const Member &) const = default;
};

struct Friend {
  SEL selector;
  friend bool operator==(const Friend &, const Friend &) = default;
};

struct Initialised {
  SEL selector;
  bool is_ping = selector == @selector(ping);
  const void *key;
  explicit Initialised(SEL selector) : selector(selector), key(selector) {}
};

extern "C" {
@implementation Pinger (InLinkageBlock)
- (bool)knowsItsName {
  return _cmd == @selector(knowsItsName);
}
@end
}

static const bool compared_at_start = ping_from(1) == @selector(ping);
static const bool literals_at_start = same(@selector(ping), @selector(ping));

static void check(SEL a, SEL b) {
  CHECK(same(a, b) && !same(a, @selector(pong)) && (a <=> b) == 0);
  CHECK([](auto x, auto y) { return x == y; }(a, b));
  CHECK(Member{a} == Member{b} && !(Member{a} < Member{b}) && Friend{a} == Friend{b});
  CHECK(Initialised(a).is_ping && Initialised(a).key == Initialised(b).key);
  CHECK(std::bit_cast<uintptr_t>(a) == reinterpret_cast<uintptr_t &>(b));
  CHECK(std::array{a, b} == std::array{b, a} && std::array{a} != std::array { @selector(pong) });
  CHECK(std::map<SEL, int>{{@selector(pong), 1}, {a, 2}}.at(b) == 2);
  CHECK(std::unordered_set<SEL> { a, b, @selector(pong) }.size() == 2);
}

int main() {
  CHECK(nulls_are_same && compared_at_start && literals_at_start);
  static Pinger *pinger = [Pinger new];
  CHECK([pinger knowsItsName]);
  for_each_pair(check);
}
