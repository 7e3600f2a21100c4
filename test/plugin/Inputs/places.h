// Every form of send that Clang rewrites or nearly does, in every place where Objective-C allows
// a send.
#include "Root.h"

void effect(void);
Class some_class(void);

@interface Box : Root
+ (id)arrayWithObjects:(const id *)objects count:(unsigned long)count;
- (id)objectAtIndexedSubscript:(int)index;
- (void)setObject:(id)object atIndexedSubscript:(int)index;
- (id)objectForKeyedSubscript:(id)key;
- (unsigned long)countByEnumeratingWithState:(void *)state
                                     objects:(__unsafe_unretained id *)objects
                                       count:(unsigned long)count;
- (void)take:(id)first and:(id)second, ...;
@end
@interface NSArray : Box
@end
@interface NSDictionary : Box
+ (id)dictionaryWithObjects:(const id *)objects forKeys:(const id *)keys count:(unsigned long)count;
@end
@interface NSNumber : Root
+ (NSNumber *)numberWithInt:(int)value;
@end
@interface Generic<__covariant T> : Root
@end
__attribute__((weak_import))
@interface Optional : Root
@end
__attribute__((objc_runtime_name("Other")))
@interface Renamed : Root
@end
@compatibility_alias Alias Box;
typedef Root Typedef;

// Forms.

void class_names(void) {
  use([Root alloc]);
  use([Alias alloc]);
  use([Typedef alloc]);
  use([Generic<Root *> alloc]);
  use([Renamed alloc]);
  use([Optional new]);
  use([Optional alloc]);
  use([[Optional alloc] init]);
}

void receivers(Class cls, Class<Marker> qualified, id object, __kindof Root *kind) {
  use([cls alloc]);
  use([some_class() alloc]);
  use([[kind class] alloc]);
  use([(Class)object alloc]);
  use([object alloc]);
  use([[cls alloc] init]);
  use([[object alloc] init]);
  use([(id)qualified alloc]);
}

void zones(Zone *zone) {
  Zone *const none = 0;
  use([Root allocWithZone:0]);
  use([Root allocWithZone:(Zone *)0]);
  use([Root allocWithZone:none]);
  use([Root allocWithZone:1 ? none : zone]);
  use([Root allocWithZone:zone ? none : zone]);
  use([Root allocWithZone:zone]);
  use([Root allocWithZone:zone = 0]);
  use([some_class() allocWithZone:(effect(), (Zone *)0)]);
  use([Root allocWithZone:(use([Root alloc]), (Zone *)0)]);
  use([[Root allocWithZone:0] init]);
}

void pairs(void) {
  use([[Root alloc] init]);
  use([([Root alloc]) init]);
  use([(Box *)(id)[Root alloc] init]);
  use([[[Root alloc] init] init]);
  use([[Root alloc] initWithValue:1]);
  use([[[[[Root alloc] init] class] alloc] init]);
  use([(effect(), [Root alloc]) init]);
  use(Root.alloc.init);
  use([Root.alloc init]);
  use([Root alloc].init);
}

void other_selectors(Root *object) {
  use([Root new]);
  use([object self]);
  use([object class]);
  [object isKindOfClass:[Root class]];
  [object respondsToSelector:@selector(init)];
}

#if !__has_feature(objc_arc)
void counting(Root *object, id any, Class cls, void (^block)(void)) {
  [[[object retain] autorelease] release];
  [any retain];
  [cls retain];
  [Root retain];
  [block retain];
  [block release];
  use(object.retain.autorelease);
  [object.next release];
  [[[Root alloc] init] autorelease];
}
#endif

// Places.

struct Pair {
  id first, second;
};

id statements(int n, Box *box) {
  id local = [Root alloc];
  __block id shared = [[Root alloc] init];
  __weak id weak = shared;
  if ([Root alloc])
    local = [Root alloc];
  else
    (void)[Root alloc];
  while ([Root alloc])
    use([Root alloc]);
  do
    use([Root alloc]);
  while ([Root alloc]);
  for (id each = [Root alloc];[Root alloc]; each = [Root alloc])
    use([Root alloc]);
  for (id each in [Box alloc])
    use([Root alloc]);
  switch ([[Root alloc] value]) {
  case 1:
    use([Root alloc]);
  default:
  label:
    use([Box alloc]);
  }
  __asm__("" : : "r"([Root alloc]));
  use([[weak class] alloc]);
  return [Root alloc];
}

void expressions(int n, Box *box) {
  use(n ? [Root alloc] : [Box alloc]);
  use([Root alloc] ?: [Box alloc]);
  use(([Root alloc], [Box alloc]));
  use(({
    id inner = [Root alloc];
    [[Box alloc] init];
  }));
  use(_Generic(n, int: [Root alloc], default: [Box alloc]));
  use(__builtin_choose_expr(0, [Root alloc], [Box alloc]));
  use(__extension__[Root alloc]);
  n = [Root alloc] && ![Box alloc];
  n = sizeof([Root alloc]);
  __typeof__([Root alloc]) typed = nil;
  [box take:[Root alloc] and:[Root alloc], [Root alloc]];
  id array[3] = {[Root alloc], [[Root alloc] init]};
  struct Pair pair = {.second = [Root alloc]};
  use(((struct Pair){[Root alloc], nil}).first);
}

void array_sizes(int count, char (*parameter)[[[Root alloc] value]]) {
  char direct[[[Root alloc] value] + 1];
  char(*pointer)[[[Box alloc] value]];
  typedef char Row[2][[[Root alloc] value]];
  count = sizeof(char[[[Root alloc] value]]);
  (void)(char(*)[[[Root alloc] value]])0;
}

void property_syntax(Root *object, Box *box) {
  use(Root.alloc);
  use([Root alloc].next.next);
  object.next = [Root alloc];
  use(object.next = [[Root alloc] init]);
  [Root alloc].next = [Box alloc].next = [Root alloc];
  [Root alloc].value += [[Root alloc] init].value++;
  box[0] = [Root alloc];
  use(box[[Root alloc]]);
  use([Box alloc][0]);
}

void literals(void) {
  use(@[ [Root alloc], [[Root alloc] init] ]);
  use(@{[Root alloc] : [Box alloc]});
  use(@([[Root alloc] value]));
}

void at_statements(void) {
  @autoreleasepool {
    use([Root alloc]);
  }
  @synchronized([Root alloc]) {
    use([Root alloc]);
  }
  @try {
    use([Root allocWithZone:0]);
#if !__has_feature(objc_arc)
    [[[[Root alloc] retain] autorelease] release];
#endif
    @throw [[Root alloc] init];
  } @catch (Root *caught) {
    use([Root alloc]);
  } @finally {
    use([Root alloc]);
  }
}

id (^global_block)(void) = ^{
  return (id)[Root alloc];
};
static void (^const constant_block)(void) = ^{
  use([Box alloc]);
};

void blocks(Class cls) {
  static void (^static_block)(void) = ^{
    use([Root alloc]);
  };
  ^{
    use([cls alloc]);
    ^{
      use([[cls alloc] init]);
    }();
  }();
  constant_block();
}

static inline id inline_function(void) { return [Root alloc]; }
static inline id unused_function(void) { return inline_function(); }
static id defined_later(void);
id deferred_functions(void) { return inline_function() ?: defined_later(); }
static id defined_later(void) { return [[Root alloc] init]; }

@interface Leaf : Root
@end
id before_implementation(void) { return [Leaf alloc]; }

@implementation Leaf
static id inside_implementation(void) { return [Leaf alloc]; }
+ (instancetype)alloc {
  return [super alloc];
}
+ (instancetype)allocWithZone:(Zone *)zone {
  return [super allocWithZone:0];
}
+ (id)make {
  use([self alloc]);
  use([[super alloc] init]);
  use(inside_implementation());
  return [[self alloc] init];
}
- (instancetype)init {
  self = [super init];
  self.next = [[[self class] alloc] init];
  return self;
}
#if !__has_feature(objc_arc)
- (instancetype)retain {
  return [super retain];
}
#endif
@end

@implementation Leaf (Category)
- (id)copy {
  return [Leaf alloc];
}
@end

@implementation Optional
@end

// Last, because it makes -init ambiguous for id.
@interface VoidInit : Root
- (void)init __attribute__((objc_method_family(none)));
@end
void void_init(void) { [[VoidInit alloc] init]; }
