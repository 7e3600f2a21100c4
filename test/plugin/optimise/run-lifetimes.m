// Removing retains frees nothing while a plain send would keep it alive, and keeps nothing longer.
// UNSUPPORTED: sanitize-thread
// ThreadSanitizer turns tail calls into calls, so results go through the pool.
// RUN: %warm_cc %s -fobjc-arc -o %t && %run %t
// RUN: %cc -O2 --no-plugin -fobjc-arc %s -o %t.stock && %run %t.stock
#include "Inputs/warm.h"

static int live;
static void (*volatile callback)(void);

@interface Node : NSObject
@property(nonatomic) Node *child;
@property(atomic) Node *shared;
@property(nonatomic, weak) Node *observed;
@end

static Node *root;
static NOINLINE void drop_child(void) { root.child = nil; }
static NOINLINE void give_child(void) { root.child = [Node new]; }
static NOINLINE void expect_live(int count, int line) {
  if (live != count)
    FAIL("line %d: %d objects are alive, expected %d", line, live, count);
}
#define EXPECT_LIVE(count) expect_live(count, __LINE__)

@implementation Node
- (instancetype)init {
  live++;
  return self;
}
- (void)dealloc {
  live--;
}
- (void)detach {
  callback();
  EXPECT_LIVE(2);
}
- (void)detachOther:(Node *)other {
  callback();
  EXPECT_LIVE(2);
}
- (Node *)fresh {
  return [Node new];
}
- (Node *)freshIf:(int)wanted {
  if (wanted == 1)
    return [self fresh];
  if (wanted == 2)
    return [Node new];
  return wanted ? self.child : nil;
}
- (Node *)freshFromLoop:(int)count {
  Node *last = nil;
  while (count--)
    last = [self fresh];
  return last;
}
- (Node *)freshUnderLock {
  @synchronized(self) {
    return [self fresh];
  }
}
- (void)consume:(Node *)__attribute__((ns_consumed)) other {
  EXPECT_LIVE(2);
}
@end

static void start(void) {
  root = [Node new];
  callback = drop_child;
}

static NOINLINE void detach_child(void) {
  Node *child = root.child;
  [child detach];
}

static NOINLINE void detach_child_from_root(void) {
  Node *child = root.child;
  [root detachOther:child];
}

static void receiver_outlives_its_method(void) {
  start();
  WARM(give_child(), detach_child(), EXPECT_LIVE(1));
}

static void argument_outlives_the_method(void) {
  start();
  WARM(give_child(), detach_child_from_root(), EXPECT_LIVE(1));
}

static void precise_lifetime(void) {
  start();
  WARM(root.child = [Node new]; {
    __attribute__((objc_precise_lifetime)) Node *kept = root.child;
    callback();
    EXPECT_LIVE(2);
  } EXPECT_LIVE(1));
}

static Node *global;
static NOINLINE void drop_global(void) { global = nil; }
static NOINLINE __attribute__((ns_returns_retained)) Node *retained(Node *node) {
  EXPECT_LIVE(1);
  return node;
}
static void (*volatile use)(Node *, Node *);
static void ignore(Node *first, Node *second) {}

// LLVM sees that `retained` returns its argument, so both releases are of one value.
static void second_reference_comes_later(void) {
  callback = drop_global;
  use = ignore;
  teach(^{
    global = [Node new];
    callback = drop_global;
    use(nil, nil);
    Node *first = global;
    callback();
    Node *second = retained(first);
    use(first, second);
  });
  EXPECT_LIVE(0);
}

static NOINLINE void pin_object(void *object) {
  (void)(__bridge_retained void *)(__bridge id)object;
}
static void (*volatile pin_unseen)(void *) = pin_object;

static void second_reference_is_bridged(void) {
  callback = drop_global;
  use = ignore;
  teach(^{
    global = [Node new];
    use(nil, nil);
    Node *first = global;
    callback();
    EXPECT_LIVE(1);
    pin_unseen((__bridge void *)first);
    use(first, (__bridge_transfer Node *)(__bridge void *)first);
  });
  EXPECT_LIVE(0);
}

static volatile int one = 1, two = 2, three = 3;

static void results_skip_the_pool(void) {
  start();
  @autoreleasepool {
    WARM([root fresh]; EXPECT_LIVE(1));
    WARM([[root fresh] fresh]; EXPECT_LIVE(1));
    WARM([root freshIf:one]; [root freshIf:two]; [root freshIf:three]; EXPECT_LIVE(1));
    WARM([root freshFromLoop:three]; EXPECT_LIVE(1));
    WARM([root freshUnderLock]; EXPECT_LIVE(1));
    WARM(__unsafe_unretained Node *unowned = [root fresh]; (void)unowned; EXPECT_LIVE(1));
    WARM(root.shared = [root fresh];[root.shared fresh]; root.shared = nil; EXPECT_LIVE(1));
    WARM(root.child = [root fresh]; root.observed = root.child;[root.observed fresh];
         root.child = nil; EXPECT_LIVE(1));
  }
}

static void consumed_arguments(void) {
  start();
  WARM([root consume:[Node new]]; [root.child consume:[Node new]]; EXPECT_LIVE(1));
}

RUN_CASES(CASE(receiver_outlives_its_method), CASE(argument_outlives_the_method),
          CASE(precise_lifetime), CASE(second_reference_comes_later),
          CASE(second_reference_is_bridged), CASE(results_skip_the_pool), CASE(consumed_arguments))
