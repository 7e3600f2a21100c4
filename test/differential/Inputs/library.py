"""The fixed parts of a program. Each is written out only if the random parts use it."""
from model import OBJECT, Property

# Properties of C0 that only certain statements touch.
ROOT_PROPERTIES = [Property("fuse", "id", "strong"), Property("list", "List *", "strong"),
                   Property("box", "Box *", "strong"), Property("observer", OBJECT, "weak"),
                   Property("bare", "C0 *", "unsafe_unretained")]

# Methods of C0, by a word that their callers contain. One may call those that follow it.
ROOT_METHODS = {
    "make": ("+ (instancetype)make", "return AUTORELEASED([[self alloc] init]);"),
    "rank": ("+ (Word)rank", "return 1;"),
    "initWithSeed:": ("- (instancetype)initWithSeed:(Word)seed", """
        self = [self init];
        if (seed % 11 > 1) return self;
        (void)AUTORELEASED(self);
        if (throwing && seed % 11) THROW(problem);
        return nil;"""),
    "takeChild:": ("- (id<Worker>)takeChild:(id<Worker> *)child", """
        *child = KEPT(_child);
        STORE(_child, nil);
        return _serial & 1 ? self : *child;"""),
    "selfIfNamed": ("- (id)selfIfNamed",
                    "return sel_isEqual(_cmd, @selector(selfIfNamed)) ? self : nil;"),
    "passOn:": ("- (Word)passOn:(id<Worker>)other", "return [self dropChildThenAsk:other] + 1;"),
    "dropChildThenAsk:": ("- (Word)dropChildThenAsk:(id<Worker>)other", """
        (void)KEPT(other);
        self.child = nil;
        require_alive(other);
        return other.serial;"""),
    "leave:": ("- (Word)leave:(C0 *)holder", "STORE(holder->_child, nil); return _serial;"),
    "swallow:": ("- (Word)swallow:(id<Worker>) __attribute__((ns_consumed)) other", """
        (void)AUTORELEASED(other);
        if (_serial & 1) self.child = other;
        return other.serial;"""),
    "firstOfList": ("- (id<Worker>)firstOfList", """
        for (id<Worker> each in KEPT(self.list)) { self.list = nil; return each; }
        return nil;"""),
    "meddleWith:": ("- (void)meddleWith:(id)target selector:(const char *)selector",
                    "if (disturbing) disturb(target, selector);"),
    "serialAddress": ("- (const Word *)serialAddress", "return &_serial;"),
    "friend": ("- (id<Worker>)friend", "return self.child;"),
}

BOX_INTERFACE = """
@property(nonatomic) Word number, spareNumber;
@property(nonatomic, strong) id<Worker> item;
@property(nonatomic, strong) Box *next;
+ (instancetype)boxOf:(Word)number;
- (instancetype)initWithNumber:(Word)number item:(id<Worker>)item next:(Box *)next;
- (instancetype)initChecking:(Word)number;
- (Box *)plus:(Box *)other;
- (Box *)atLeast:(Word)floor;
- (const Word *)cell INNER_POINTER;
@end
@interface BigBox : Box
@end"""

BOX_METHODS = """
+ (instancetype)boxOf:(Word)number {
  return AUTORELEASED([[self alloc] initWithNumber:number item:nil next:nil]);
}
- (instancetype)initWithNumber:(Word)number item:(id<Worker>)item next:(Box *)next {
  if ((self = [super init])) { _number = number; _item = RETAINED(item); _next = RETAINED(next); }
  return self;
}
- (instancetype)initChecking:(Word)number {
  self = [self initWithNumber:number item:slots[number % SLOTS] next:nil];
  if (number % 7 > 1) return self;
  (void)AUTORELEASED(self);
  if (throwing && number % 7) THROW(problem);
  return [[BigBox alloc] initWithNumber:number item:nil next:self];
}
- (Box *)plus:(Box *)other { return [Box boxOf:self.number + other.number]; }
- (Box *)atLeast:(Word)floor { return _number >= floor ? self : [Box boxOf:floor]; }
- (const Word *)cell { return &_number; }"""

BIG_BOX = """
@implementation BigBox { int _reads; __weak id _last; }
- (Word)number { %s return [super number] + _reads++; }
@end"""

LIST_INTERFACE = """
@interface List : NSObject
- (instancetype)initWith:(id)first and:(id)second and:(id)third;
- (Word)countByEnumeratingWithState:(Enumeration *)state objects:(__unsafe_unretained id *)buffer
                              count:(Word)length;
@end"""

LIST = """
@implementation List { id _items[3]; Word _mutations; }
- (instancetype)initWith:(id)first and:(id)second and:(id)third {
  self = [super init];
  _items[0] = RETAINED(first), _items[1] = RETAINED(second), _items[2] = RETAINED(third);
  return self;
}
- (Word)countByEnumeratingWithState:(Enumeration *)state objects:(__unsafe_unretained id *)buffer
                              count:(Word)length {
  state->mutations = &_mutations;
  %s
}
%s
@end"""

LIST_BATCHES = [
    "state->items = (__unsafe_unretained id *)(void *)_items; return state->state++ ? 0 : 3;",
    "if (state->state == 3) return 0; *(state->items = buffer) = _items[state->state++]; return 1;"]

LIST_DEALLOC = "- (void)dealloc { for (int i = 0; i < 3; i++) STORE(_items[i], nil); %s }"
