"""Value classes: small, and mostly without a -dealloc or any other observer, so that their
instances need not be allocated.

Nothing records a value's birth. Its leak or early death shows in the workers that it holds.
"""
from dataclasses import dataclass, field

from model import NUMBERS, OBJECT, STRUCTS, File

ROOT = "Value$"

# Both tables are keyed by a word that the users contain. A method may use those that follow it.
OPTIONAL_PROPERTIES = {"action$": "(nonatomic, copy) Block action$",
                       "owner$": "(nonatomic, weak) Value$ *owner$",
                       "spare$": "(nonatomic) Word spare$"}
METHODS = {
    "initChecking$": ("- (instancetype)initChecking$:(Word)number or:(Value$ *)other", """
        self = [self initWithNumber$:number item:slots[number % SLOTS] next:other];
        if (number % 11 > 3) return self;
        (void)AUTORELEASED(self);
        if (throwing && number % 11 == 0) THROW(problem);
        if (number % 11 == 1) return nil;
        if (number % 11 == 2) return RETAINED(other);
        return [[Value$ alloc] initWithNumber$:1 item:nil next:self];"""),
    "newCopy$": ("- (Value$ *)newCopy$", """
        return [[[self class] alloc] initWithNumber$:_number$ item:self.item$ next:self.next$];"""),
    "prepend$": ("- (Value$ *)prepend$:(id<Worker>)item", """
        return AUTORELEASED([[Value$ alloc] initWithNumber$:_number$ + 1 item:item next:self]);"""),
    "cached$": ("+ (Value$ *)cached$:(Word)number", """
        if (number % 5) return [self valueOf$:number];
        if (!escaped_values[1]) STORE(escaped_values[1], [self valueOf$:number]);
        return KEPT(escaped_values[1]);"""),
    "plus$": ("- (Value$ *)plus$:(Value$ *)other",
              "return [Value$ valueOf$:self.number$ + other.number$];"),
    "times$": ("- (instancetype)times$:(Word)factor",
               "return [[self class] valueOf$:_number$ * factor];"),
    "atLeast$": ("- (Value$ *)atLeast$:(Word)floor",
                 "return _number$ >= floor ? self : [Value$ valueOf$:floor];"),
    "larger$": ("- (Value$ *)larger$:(Value$ *)other",
                "return _number$ > other.number$ ? self : other;"),
    "bump$": ("- (instancetype)bump$", "_number$ += 3; return self;"),
    "valueOf$": ("+ (instancetype)valueOf$:(Word)number",
                 "return AUTORELEASED([[self alloc] initWithNumber$:number]);"),
    " item:": ("- (instancetype)initWithNumber$:(Word)number item:(id<Worker>)item "
               "next:(Value$ *)next", """
        if ((self = [self initWithNumber$:number])) { SET_ITEM; SET_NEXT; }
        return self;"""),
    "sameAs$": ("- (BOOL)sameAs$:(Value$ *)other",
                "return self == other || _number$ == other.number$;"),
    "publish$": ("- (void)publish$:(Word)chance",
                 "if (chance % 7 == 0) STORE(escaped_values[0], self);"),
    "require$": ("- (Word)require$:(Word)chance",
                 "if (throwing && chance % 7 == 0) THROW(problem); return _number$;"),
    "apply$": ("- (Word)apply$:(Block)block", "return block(_number$);"),
    "each$": ("- (void)each$:(void (^)(Value$ *))visit", """
        Value$ *each = self;
        for (int n = 0; each && n < 3; n++, each = KEPT(each.next$)) visit(each);"""),
    "swallow$": ("- (Word)swallow$:(Value$ *) __attribute__((ns_consumed)) other",
                 "(void)AUTORELEASED(other); return _number$ - other.number$;"),
    "takeNext$": ("- (void)takeNext$:(Value$ **)next",
                  "*next = KEPT(self.next$); self.next$ = nil;"),
    "cell$": ("- (const Word *)cell$ INNER_POINTER", "return &_number$;"),
    "mark$": ("- (void)mark$", "_mark = death_hooks;"),
    "total$": ("- (Word)total$", "return _number$ + self.item$.serial + self.next$.number$;"),
}

# What a subclass or a category puts in a method's place. They reach no ivar.
OVERRIDES = {
    "number$": "- (Word)number$ { return [super number$] + SALT; }",
    "total$": "- (Word)total$ { return [super total$] * SALT; }",
    "plus$": "- (Value$ *)plus$:(Value$ *)other { return [[super plus$:other] bump$]; }",
    "initChecking$": """- (instancetype)initChecking$:(Word)number or:(Value$ *)other {
        if ((self = [super initChecking$:number + SALT or:other])) self.number$ += 1;
        return self; }""",
}
REPLACEMENTS = {
    "total$": "- (Word)total$ { return self.number$ ^ SALT; }",
    "plus$": "- (Value$ *)plus$:(Value$ *)other { NOTE(SALT); return other; }",
    "bump$": "- (instancetype)bump$ { return [[self class] valueOf$:SALT]; }",
    "item$": "- (id<Worker>)item$ { return slots[SALT % SLOTS]; }",
    "init": "- (id)init { NOTE(SALT); return [super init]; }",
    "alloc": "+ (id)alloc { NOTE(SALT); return [super alloc]; }",
}

CURSOR_INTERFACE = """
@interface Cursor$ : NSObject
+ (instancetype)from$:(Value$ *)first count:(Word)count;
- (Value$ *)nextObject$;
- (Word)countByEnumeratingWithState:(Enumeration *)state objects:(__unsafe_unretained id *)buffer
                              count:(Word)length;
@end"""
CURSOR = """
@implementation Cursor$ { Value$ *_rest, *_latest; Word _left; }
+ (instancetype)from$:(Value$ *)first count:(Word)count {
  Cursor$ *cursor = AUTORELEASED([self new]);
  cursor->_rest = RETAINED(first), cursor->_left = count;
  return cursor;
}
- (Value$ *)nextObject$ {
  if (!_left) return nil;
  _left--;
  Value$ *result = KEPT(_rest);
  STORE(_rest, %s);
  return result;
}
%s
@end"""
CURSOR_STEPS = ["result.next$", "[result plus$:result]", "result.next$ ?: [Value$ valueOf$:_left]"]
CURSOR_ENUMERATION = """
- (Word)countByEnumeratingWithState:(Enumeration *)state objects:(__unsafe_unretained id *)buffer
                              count:(Word)length {
  state->mutations = state->extra;
  STORE(_latest, [self nextObject$]);
  *(state->items = buffer) = _latest;
  return _latest != nil;
}"""
CURSOR_DEALLOC = "- (void)dealloc { [_rest release]; [_latest release]; [super dealloc]; }"


@dataclass
class ValueClass:
    name: str
    parent: "ValueClass"
    file: File
    methods: list = field(default_factory=list)
    has_dealloc: bool = False


class Family:
    """A root class and its descendants. Statements come first, and only what they use is written.

    It draws from its own random numbers, so that another edition can keep a function's shape and
    change its receivers.
    """

    def __init__(self, rng, files, late_file):
        self.rng, self.files, self.late_file = rng, files, late_file
        self.part_type = rng.choice(NUMBERS + STRUCTS)
        self.is_plain = self.sometimes(0.6)  # Nothing observes it, until the program changes that.
        self.holds_objects = self.sometimes(0.8)
        self.classes = [ValueClass(ROOT, None, rng.choice(files))]
        for letter in "ab"[:rng.choice([0, 1, 1, 2])]:
            self.classes.append(ValueClass(ROOT + letter, rng.choice(self.classes),
                                           rng.choice(files)))
        self.used = ""

    def sometimes(self, chance):
        return self.rng.random() < chance

    def unless_plain(self, chance):
        return not self.is_plain and self.sometimes(chance)

    def any_class(self):
        return self.rng.choice(self.classes).name

    def use(self, text):
        self.used += text
        return text.replace("SALT", str(self.rng.randint(1, 999)))

    def write(self, used):
        """Writes the implementations into their files, and returns the interfaces."""
        self.used = used
        interfaces = [self.write_cursor()] if "Cursor$" in used else []
        if "disturb(" in used and self.sometimes(0.5):
            parent = self.rng.choice(self.classes)
            self.classes.append(ValueClass(f"{parent.name}Twin", parent,
                                           self.rng.choice(self.files)))
        if "load_late_file" in used:
            self.write_category(self.late_file, "Late")
        extended = self.unless_plain(0.4) and self.write_category(self.rng.choice(self.files),
                                                                  "Early")
        interfaces[:0] = [self.write_subclass(cls) for cls in self.classes[1:]]
        interfaces.insert(0, self.write_root())
        if extended and not extended.has_dealloc and self.sometimes(0.4):
            file = self.rng.choice(self.files)
            file.lines += [f"@implementation {extended.name} (Mortal)",
                           self.dealloc(file, [], observes=True), "@end"]
        return interfaces

    def write_cursor(self):
        file = self.rng.choice(self.files)
        more = CURSOR_ENUMERATION * (" in [Cursor$" in self.used) + CURSOR_DEALLOC * (not file.arc)
        file.lines.append(self.use(CURSOR % (self.rng.choice(CURSOR_STEPS), more)))
        return CURSOR_INTERFACE

    def write_category(self, file, name):
        cls = self.rng.choice(self.classes)
        words = [word for word in REPLACEMENTS if word in self.used or "$" not in word]
        methods = [self.use(REPLACEMENTS[word]) for word in self.rng.sample(words, 2)]
        file.lines += [f"@implementation {cls.name} ({name})", *methods, "@end"]
        return cls

    def write_subclass(self, cls):
        ivars, owned = "", []
        if not cls.name.endswith("Twin") and self.sometimes(0.8):
            ivar = f"_own{cls.name}"
            type_, value, total = self.rng.choice([
                ("short", "number", ivar), ("double", "number & 1023", f"(Word){ivar}"),
                (OBJECT, "RETAINED(slots[number % SLOTS])", f"{ivar}.serial"),
                ("Value$ *", "[[Value$ alloc] initWithNumber$:~number]", f"{ivar}.number$")])
            ivars, owned = f"{{ {type_} {ivar}; }}", [ivar] * (type_ in (OBJECT, "Value$ *"))
            escape = "[self publish$:number];" * self.sometimes(0.1)
            cls.methods += map(self.use, [
                "- (instancetype)initWithNumber$:(Word)number { "
                f"if ((self = [super initWithNumber$:number + SALT])) {ivar} = {value}; "
                f"{escape} return self; }}",
                f"- (Word)total$ {{ return [super total$] + {total}; }}"])
        cls.methods += [self.use(text) for word, text in OVERRIDES.items()
                        if word in self.used and not (ivars and word == "total$")
                        and self.sometimes(0.25)]
        self.write_implementation(cls, ivars, owned)
        return f"@interface {cls.name} : {cls.parent.name}\n@end"

    def write_root(self):
        root, signatures = self.classes[0], []
        for word, (signature, body) in METHODS.items():
            if word in self.used:
                signatures.append(f"{signature};")
                root.methods.append(f"{signature} {{ {self.use(self.with_setters(body))} }}")
        mark = "_mark = death_hooks;" * ("hook_deaths" in self.used)
        root.methods.append(
            "- (instancetype)initWithNumber$:(Word)number { "
            f"if ((self = [{self.rng.choice(['super', 'super', 'self'])} init])) "
            f"{{ _number$ = number; {mark} }} return self; }}")
        properties = [f"({self.atomicity()}) Word number$",
                      f"({self.atomicity()}, strong) {OBJECT} item$",
                      "(nonatomic, strong) Value$ *next$",
                      *[f"(nonatomic) {self.part_type} part$"] * ("part$" in self.used),
                      *(text for word, text in OPTIONAL_PROPERTIES.items() if word in self.used)]
        self.rng.shuffle(properties)
        owned = ["_action$"] * ("action$" in self.used)
        if self.holds_objects:
            owned += ["_item$", "_next$"]
        else:
            root.methods += ["- (id<Worker>)item$ { return nil; }", "- (void)setItem$:(id)item {}",
                             "- (Value$ *)next$ { return nil; }", "- (void)setNext$:(id)next {}"]
        self.write_implementation(root, "", owned)
        base = "Padded" if self.unless_plain(0.1) else "NSObject"
        return "\n".join([f"@interface Value$ : {base} {{ @public Word _number$, _mark; }}",
                          *(f"@property{each};" for each in properties),
                          "- (instancetype)initWithNumber$:(Word)number;", *signatures, "@end"])

    def atomicity(self):
        return "atomic" if self.unless_plain(0.15) else "nonatomic"

    def with_setters(self, body):
        for name in ["item", "next"]:
            direct = self.holds_objects and self.sometimes(0.7)
            body = body.replace(f"SET_{name.upper()}", f"_{name}$ = RETAINED({name})" if direct
                                else f"self.{name}$ = {name}")
        return body

    def write_implementation(self, cls, ivars, owned):
        observes = self.sometimes(0.5) if cls.name.endswith("Twin") else self.unless_plain(0.25)
        cls.has_dealloc = observes or bool(owned and not cls.file.arc)
        if cls.has_dealloc:
            cls.methods.append(self.dealloc(cls.file, owned, observes))
        extras = [(0.15, "- (id)init { if ((self = [super init])) _number$ = SALT; return self; }"),
                  (0.1, "+ (void)initialize { NOTE(SALT); }")]
        if not self.is_plain:
            extras += [(0.05, REPLACEMENTS["alloc"]),
                       (0.05, "+ (id)allocWithZone:(NSZone *)zone "
                              "{ NOTE(SALT); return [super allocWithZone:zone]; }"),
                       (0.3 * (not cls.file.arc),
                        "- (id)retain { counting_calls++; return [super retain]; }")]
        cls.methods += [self.use(text) for chance, text in extras if self.sometimes(chance)]
        cls.file.lines += [f"@implementation {cls.name} {ivars}", *cls.methods, "@end"]

    def dealloc(self, file, owned, observes):
        body = self.rng.choice(["note_dealloc(_number$ * SALT);",
                                "sum_of_deaths += _number$ ^ SALT;"]) * observes
        if not file.arc:
            body += "".join(f" [{ivar} release];" for ivar in owned) + " [super dealloc];"
        return self.use(f"- (void)dealloc {{ {body} }}")
