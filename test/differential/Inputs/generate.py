"""Writes out a random program: a header, and files with classes, categories and steps."""
import random

from model import OBJECT, WORK_METHODS, File, random_classes
from statements import Scope, Statements

VALUE_INTERFACE = """
@interface Value : NSObject
@property(nonatomic, readonly) Word number;
+ (instancetype)valueOf:(Word)number;
- (instancetype)initWithNumber:(Word)number;
- (Value *)plus:(Value *)other;
- (Value *)atLeast:(Word)floor;
@end"""

VALUE_IMPLEMENTATION = """
@implementation Value
+ (instancetype)valueOf:(Word)number { return AUTORELEASED([[self alloc] initWithNumber:number]); }
- (instancetype)initWithNumber:(Word)n { if ((self = [super init])) _number = n; return self; }
- (Value *)plus:(Value *)other { return [Value valueOf:self.number + other.number]; }
- (Value *)atLeast:(Word)floor { return _number >= floor ? self : [Value valueOf:floor]; }
@end"""

ROOT_INTERFACE = """
+ (instancetype)make;
+ (Word)rank;
- (instancetype)initWithSeed:(Word)seed;
- (id<Worker>)takeChild:(id<Worker> *)child;
- (Word)dropChildThenAsk:(id<Worker>)other;
- (Word)passOn:(id<Worker>)other;
- (id)selfIfNamed;"""

ROOT_METHODS = """
+ (instancetype)make { return AUTORELEASED([[self alloc] init]); }
+ (Word)rank { return 1; }
- (instancetype)initWithSeed:(Word)seed {
  self = [self init];
  if (seed % 11) return self;
  (void)AUTORELEASED(self);
  return nil;
}
- (id<Worker>)takeChild:(id<Worker> *)child {
  *child = KEPT(_child);
  STORE(_child, (id)nil);
  return _serial & 1 ? self : *child;
}
- (id)selfIfNamed { return sel_isEqual(_cmd, @selector(selfIfNamed)) ? self : nil; }
- (Word)dropChildThenAsk:(id<Worker>)other {
  (void)KEPT(other);
  self.child = nil;
  require_alive(other);
  return [other serial];
}
- (Word)passOn:(id<Worker>)other { return [self dropChildThenAsk:other] + 1; }
- (Word)serial { return _serial; }
- (id<Worker>)friend { return self.child; }"""


class Program:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.files = [File(f"part{n}.m", rng.random() < 0.75) for n in range(rng.randint(1, 4))]
        self.classes = random_classes(rng, self.files)
        self.statements = Statements(rng, self.classes)
        self.header = ['#include "support.h"', VALUE_INTERFACE]
        self.uses_token = rng.random() < 0.5
        rng.choice(self.files).lines.append(VALUE_IMPLEMENTATION)
        for cls in self.classes:
            self.declare(cls)
            cls.file.lines += [f"@implementation {cls.name}", *self.methods(cls), "@end"]
            if self.sometimes(0.4):
                self.add_category(cls)
        self.add_steps(rng.randint(10, 24))

    def sometimes(self, chance):
        return self.rng.random() < chance

    def declare(self, cls):
        if cls.parent:
            self.header.append(f"@interface {cls.name} : {cls.parent.name}")
        else:
            token = "Token *_token;" * self.uses_token
            self.header += [f"@interface {cls.name} : NSObject <Worker>",
                            f"{{ Word _serial; {token} }}", ROOT_INTERFACE]
        self.header += [prop.declaration() for prop in cls.properties] + ["@end"]

    def methods(self, cls):
        if not cls.parent:
            yield ROOT_METHODS
        yield from self.lifecycle(cls)
        for prop in cls.properties:
            yield from self.accessors(prop)
        yield from self.overrides(cls)
        for level in range(WORK_METHODS):
            if not cls.parent or level in cls.alternates or self.sometimes(0.5):
                yield self.work_method("work", level, cls, cls.file)
            if level in cls.alternates:
                yield self.work_method("alternate", level, cls, cls.file)

    def lifecycle(self, cls):
        arc = cls.file.arc
        owned = [f"_{prop.name}" for prop in cls.properties if prop.is_owned]
        clear = "".join(f"STORE({ivar}, (id)nil); " for ivar in owned)
        dealloc = "" if arc else clear
        if cls.parent:
            yield f"- (void)clear {{ {clear}[super clear]; }}"
            if self.sometimes(0.4):
                yield "- (id)init { if ((self = [super init])) side_effects++; return self; }"
            if self.sometimes(0.25):
                dealloc += f"sum_of_deaths += _serial * {self.statements.salt()}; "
        else:
            token = "_token = [[Token alloc] initWithSerial:_serial];" * self.uses_token
            yield f"- (void)clear {{ {clear}objc_removeAssociatedObjects(self); }}"
            yield ("- (id)init { self = [super init]; _serial = note_birth(self); "
                   f"{token} return self; }}")
            itself = "self" if arc else "[self retain]"
            yield f"- (id)copyWithZone:(void *)zone {{ return {itself}; }}"
            if not self.uses_token:
                dealloc += "note_death(_serial); "
            elif not arc:
                dealloc += "[_token release]; "
        if dealloc:
            yield f"- (void)dealloc {{ {dealloc}{'' if arc else '[super dealloc];'} }}"
        if self.sometimes(0.1):
            yield "+ (id)alloc { side_effects++; return [super alloc]; }"
        if self.sometimes(0.1):
            yield ("+ (id)allocWithZone:(struct _NSZone *)zone "
                   "{ side_effects++; return [super allocWithZone:zone]; }")
        if not arc and self.sometimes(0.2):
            yield "- (id)retain { counting_calls++; return [super retain]; }"
            yield "- (oneway void)release { counting_calls++; [super release]; }"

    def accessors(self, prop):
        ivar = f"_{prop.name}"
        if prop.accessors.endswith("getter"):
            count = "side_effects++; " * (prop.accessors == "counting getter")
            yield f"- ({prop.type}){prop.name} {{ {count}return {ivar}; }}"
        if prop.accessors == "setter":
            value = "AUTORELEASED([(id)value copy])" if prop.ownership == "copy" else "value"
            store = f"STORE({ivar}, {value})" if prop.is_owned else f"{ivar} = value"
            yield f"- (void){prop.setter}({prop.type})value {{ {store}; }}"

    def overrides(self, cls):
        if not cls.parent:
            return
        for prop in cls.parent.all_properties():
            if not prop.direct and self.sometimes(0.08):
                yield (f"- ({prop.type}){prop.name} "
                       f"{{ side_effects++; return [super {prop.name}]; }}")
            if not prop.direct and self.sometimes(0.08):
                yield (f"- (void){prop.setter}({prop.type})value "
                       f"{{ side_effects++; [super {prop.setter}value]; }}")
        if self.sometimes(0.3):
            yield f"+ (Word)rank {{ return [super rank] + {self.statements.salt()}; }}"
        if self.sometimes(0.2):
            friend = self.rng.choice(["self", "tagged(_serial)", f"[{cls.name} make]"])
            yield f"- ({OBJECT})friend {{ return {friend}; }}"

    def work_method(self, prefix, level, cls, file):
        scope = Scope(level, file.arc, [("self", cls), ("other", None)])
        body = [self.statements.block(scope, self.rng.choice([1, 2, 5]))]
        if cls.parent and self.sometimes(0.5):
            body.insert(self.rng.randrange(2), f"MIX([super work{level}:sum with:other]);")
        return "\n".join([f"- (Word){prefix}{level}:(Word)sum with:({OBJECT})other {{", *body,
                          f"return sum + {self.rng.choice(['_serial', '1'])};", "}"])

    def add_category(self, cls):
        file, level = self.rng.choice(self.files), self.rng.randrange(WORK_METHODS)
        file.lines += [f"@implementation {cls.name} (Extra)",
                       self.work_method("work", level, cls, file), "@end"]

    def add_steps(self, count):
        names = [f"step{n}" for n in range(count)]
        for name in names:
            file = self.rng.choice(self.files)
            self.header.append(f"Word {name}(Word sum);")
            file.lines += [f"Word {name}(Word sum) {{", self.statements.step(file.arc),
                           "return sum;", "}"]
        self.files[0].lines.append(f"Word (*const steps[])(Word) = {{{', '.join(names)}, 0}};")

    def write(self, folder):
        (folder / "program.h").write_text("\n".join(self.header) + "\n")
        for file in self.files:
            (folder / file.name).write_text("\n".join(['#include "program.h"', *file.lines, ""]))
