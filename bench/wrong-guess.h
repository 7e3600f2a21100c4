// The loop that the programs in wrong-guesses/ share. The plugin inlines Account's methods into it,
// and each program then sees to it that they are not the ones that run.
#pragma once
#include "harness.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

enum { ACCOUNTS = 256 };

@interface Account : NSObject
@property(nonatomic) long balance;
@property(nonatomic, strong) Account *partner;
- (long)feeFor:(long)amount;
@end

@implementation Account
- (long)feeFor:(long)amount {
  return (amount >> 6) + 1;
}
@end

static Account *accounts[ACCOUNTS];

static long transfer(long transfers) {
  for (int i = 0; i < ACCOUNTS; i++)
    accounts[i].partner = accounts[(i * 7 + 1) % ACCOUNTS];
  long fees = 0;
  for (long i = 0; i < transfers; i++) {
    Account *payer = accounts[i % ACCOUNTS], *payee = payer.partner;
    long amount = i & 1023, fee = [payer feeFor:amount];
    payer.balance -= amount + fee;
    payee.balance += amount;
    fees += fee;
  }
  return fees + accounts[0].balance;
}

static inline long flat_fee(__unsafe_unretained id self, SEL command, long amount) { return 2; }

static long changes;
static void (*set_balance)(__unsafe_unretained id, SEL, long);

static inline void notify_and_set(__unsafe_unretained id self, SEL command, long balance) {
  changes++;
  set_balance(self, command, balance);
}

/// Replaces or overrides the setter, and the fee too.
static inline void intercept(Class cls) {
  SEL setter = @selector(setBalance:);
  if (!set_balance)
    set_balance = (typeof(set_balance))class_getMethodImplementation([Account class], setter);
  class_replaceMethod(cls, setter, (IMP)notify_and_set, "v@:q");
  class_replaceMethod(cls, @selector(feeFor:), (IMP)flat_fee, "q@:q");
}

static inline Class intercepting_subclass(int number) {
  char name[32];
  snprintf(name, sizeof name, "Account%d", number);
  Class cls = objc_allocateClassPair([Account class], name, 0);
  intercept(cls);
  objc_registerClassPair(cls);
  return cls;
}
