// Inlined counting stays right when control leaves a function and comes back, even on another
// thread.
// RUN: %cxx -std=c++20 -O2 -DGUARDED -fobjc-arc -fverify-intermediate-code %s -o %t && %run %t
#include <coroutine>
#include <setjmp.h>

#include "Inputs/warm.h"

static long live;

@interface Node : NSObject
@property(nonatomic) Node *next;
@property(nonatomic) int value;
@end
@implementation Node
- (instancetype)init {
  __atomic_fetch_add(&live, 1, __ATOMIC_RELAXED);
  return self;
}
- (void)dealloc {
  __atomic_fetch_sub(&live, 1, __ATOMIC_RELAXED);
}
- (int)checked {
  if (_value < 0)
    throw _value;
  return _value;
}
@end

static void (*volatile use)(Node *) = [](Node *) {};

static inline void churn(int value) {
  for (int i = 0; i < 20000; i++) {
    Node *node = [Node new];
    node.value = value;
    use(node);
    CHECK_EQ([node checked], value);
  }
}

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { FAIL("the coroutine threw"); }
  };
  std::coroutine_handle<> handle;
};

static Task churn_twice() {
  Node *kept = [Node new];
  kept.value = 5;
  churn(1);
  co_await std::suspend_always();
  churn(2);
  CHECK_EQ([kept checked], 5);
}

static Task task;

static void start_or_resume(long index) {
  if (index == 0)
    task = churn_twice();
  meet_at_gate();
  if (index == 0)
    churn(3);
  else
    task.handle.resume();
}

static void coroutine_moves(void) {
  run_threads(2, start_or_resume);
  CHECK_EQ(live, 0);
}

static Node *root;
static jmp_buf place;

static NOINLINE int jump_back(void) {
  Node *next = root.next;
  if (setjmp(place))
    return next.value;
  root.next = nil;
  longjmp(place, 1);
}

static void long_jump(void) {
  root = [Node new];
  WARM(root.next = [Node new]; root.next.value = 4; CHECK_EQ(jump_back(), 4); CHECK_EQ(live, 1));
}

static NOINLINE int catch_from(Node *node) {
  try {
    return [node.next checked];
  } catch (int thrown) {
    return thrown;
  }
}

static void inlined_method_throws(void) {
  root = [Node new];
  WARM(root.next = [Node new]; root.next.value = -2; CHECK_EQ(catch_from(root), -2);
       root.next = nil; CHECK_EQ(live, 1));
}

RUN_CASES(CASE(coroutine_moves), CASE(long_jump), CASE(inlined_method_throws))
