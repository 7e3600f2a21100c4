"""A random program of every kind of statement, around worker classes with random methods."""
import library
import statements
from model import METHODS, OBJECT, File, Property, random_classes
from program import Program
from scope import KINDS, Scope, Variable

ALWAYS_USED = [statements.basics.send, statements.basics.use_protocol]
PADDING = ["", "", "char _pad%s[3];", "long double _pad%s;", "unsigned _pad%s : 3;"]


class MixedProgram(Program):
    NAME = "mixed"

    def __init__(self, seed, edition=0):
        super().__init__(seed, edition)
        self.weights = self.random_weights()
        self.uses_token = self.sometimes(0.5)
        self.files = [File(f"part{n}.m", self.sometimes(0.85))
                      for n in range(self.rng.choice([1, 1, 2, 2, 3]))]
        self.classes = random_classes(self.rng, self.files)
        if self.sometimes(0.4):
            self.add_family()
        for cls in self.classes:
            self.add_random_methods(cls)
        self.add_steps(self.rng.randint(4, 6))

        used = self.text_so_far()
        interfaces = [line for cls in self.classes for line in self.add_class(cls, used)]
        if "Box " in used:
            interfaces += self.add_boxes()
        if "List " in used:
            interfaces += self.add_list()
        if "Value$" in used:
            interfaces += self.family.write(used)
        self.header[:0] = ["@class Box, List;", *interfaces]

    def random_weights(self):
        modules = {kind.make.__module__: self.rng.choice([0, 1, 1, 3]) for kind in KINDS}
        return {kind: kind.weight * (1 if kind.make in ALWAYS_USED else
                                     modules[kind.make.__module__] * self.rng.choice([0, 1, 1, 5]))
                for kind in KINDS}

    def add_random_methods(self, cls):
        for level in range(len(METHODS)):
            if not cls.parent or self.sometimes(0.25):
                cls.methods.append(self.random_method(level, cls, cls.file))
        if self.sometimes(0.12):
            file, level = self.any_file(), self.rng.randrange(len(METHODS))
            file.lines += [f"@implementation {cls.name} (Extra)",
                           self.random_method(level, cls, file, in_category=True), "@end"]

    def random_method(self, level, cls, file, in_category=False):
        name, result = METHODS[level]
        scope = Scope(self, file.arc, level, [Variable("self", cls, False), Variable("other")],
                      hidden_ivar=None if in_category or cls.is_twin else f"_hidden{cls.name}")
        body = [scope.statements(self.rng.choice([1, 3, 4, 6]))]
        if level > 0 and self.sometimes(0.3):
            body.append(statements.basics.send(scope))
        if cls.parent and self.sometimes(0.5):
            send = scope.call("super", "other", level)[0] + ".serial" * (result == OBJECT)
            body.insert(self.rng.randrange(2), f"MIX({send});")
        return "\n".join([f"- ({result}){name}:(Word)sum with:({OBJECT})other {{", *body,
                          scope.leave(), "}"])

    def before_loop(self, scope):
        return scope.statements(2) if self.sometimes(0.3) else ""

    def loop_body(self, scope):
        body = scope.statements(4)
        return f"{body}\n{statements.lifetimes.lend(scope)}" if self.sometimes(0.6) else body

    def add_class(self, cls, used):
        """Writes the implementation into its file, and returns the interface."""
        properties, signatures = list(cls.properties), []
        methods = [*cls.methods, *self.overrides(cls, used)]
        if cls.parent:
            interface = [f"@interface {cls.name} : {cls.parent.name}"]
        else:
            base = self.rng.choice(["NSObject", "NSObject", "Padded"])
            interface = [f"@interface C0 : {base} <Worker> {{", "@public Word _serial; "
                         f"long _weight; {OBJECT} _child, _stock; Token *_token; }}"]
            properties += [Property("spareWeight", "long", "assign"),
                           *(each for each in library.ROOT_PROPERTIES if f".{each.name}" in used)]
            methods.append("- (Word)serial { return _serial; }")
            for word, (signature, body) in library.ROOT_METHODS.items():
                if word in used:
                    used += body
                    signatures.append(f"{signature};")
                    methods.append(f"{signature} {{ {body} }}")
        methods += [*self.lifecycle(cls, properties), *self.accessors(cls)]
        ivars = ""
        if not cls.is_twin:
            padding = self.rng.choice(PADDING).replace("%s", cls.name)
            ivars = f"{{ {padding} unsigned _hidden{cls.name}, _count{cls.name}; }}"
        cls.file.lines += [f"@implementation {cls.name} {ivars}", *methods, "@end"]
        return [*interface, *(each.declaration() for each in properties), *signatures, "@end"]

    def lifecycle(self, cls, properties):
        arc = cls.file.arc
        owned = {f"_{prop.name}": prop.type for prop in properties if prop.is_owned}
        dealloc = ""
        if cls.parent:
            if self.sometimes(0.3):
                yield "- (id)init { if ((self = [super init])) NOTE(_serial); return self; }"
            if self.sometimes(0.25):
                dealloc = f"require_alive(_child); note_dealloc(self.serial * {self.salt()}); "
        else:
            owned["_stock"] = OBJECT
            token = "_token = [[Token alloc] initWithSerial:_serial];" * self.uses_token
            yield ("- (id)init { self = [super init]; note_birth(self, &_serial); "
                   f"{token} return self; }}")
            yield "- (id)copyWithZone:(NSZone *)zone { return RETAINED(self); }"
            if not self.uses_token:
                dealloc = "note_death(_serial);"
            elif not arc:
                dealloc = "[_token release];"
        checks = "".join(f"require_alive({ivar}); " for ivar in owned if owned[ivar] == OBJECT)
        drops = "".join(f"STORE({ivar}, nil); " for ivar in owned)
        if owned:
            yield f"- (void)clear {{ {checks}{drops}{'[super clear];' * bool(cls.parent)} }}"
        if not arc:
            yield f"- (void)dealloc {{ {dealloc} {drops}[super dealloc]; }}"
        elif dealloc:
            yield f"- (void)dealloc {{ {dealloc} }}"
        yield from self.creation_overrides()
        if not arc and not cls.is_twin and self.sometimes(0.4):
            yield from self.counting_overrides(f"_count{cls.name}")

    def creation_overrides(self):
        if self.sometimes(0.07):
            yield f"+ (id)alloc {{ NOTE({self.salt()}); return [super alloc]; }}"
        if self.sometimes(0.07):
            yield (f"+ (id)allocWithZone:(NSZone *)zone {{ NOTE({self.salt()}); "
                   "return [super allocWithZone:zone]; }")
        if self.sometimes(0.15):
            yield f"+ (void)initialize {{ NOTE({self.salt()}); }}"

    def counting_overrides(self, count):
        """The second pair keeps a count of its own, so a release that skips it frees too soon."""
        retain, release = self.rng.choice([
            ("return [super retain];", "[super release];"),
            (f"__sync_fetch_and_add(&{count}, 1); return self;",
             f"if (__sync_fetch_and_sub(&{count}, 1) == 0) {{ {count} = 0; [super release]; }}")])
        yield f"- (id)retain {{ counting_calls++; {retain} }}"
        yield f"- (oneway void)release {{ counting_calls++; {release} }}"

    def accessors(self, cls):
        for prop in cls.properties:
            ivar = f"_{prop.name}"
            if prop.accessors.endswith("getter"):
                note = f"NOTE({self.salt()}); " * (prop.accessors == "noting getter")
                yield f"- ({prop.type}){prop.name} {{ {note}return {ivar}; }}"
            if prop.accessors == "setter":
                value = "AUTORELEASED([(id)value copy])" if prop.ownership == "copy" else "value"
                store = f"STORE({ivar}, {value})" if prop.is_owned else f"{ivar} = value"
                yield f"- (void){prop.setter}({prop.type})value {{ {store}; }}"

    def overrides(self, cls, used):
        if not cls.parent:
            return
        chance = 0.3 if cls.is_twin else 0.07
        for prop in cls.parent.all_properties():
            if not prop.direct and self.sometimes(chance):
                yield (f"- ({prop.type}){prop.name} "
                       f"{{ NOTE({self.salt()}); return [super {prop.name}]; }}")
            if not prop.direct and self.sometimes(chance):
                yield (f"- (void){prop.setter}({prop.type})value "
                       f"{{ NOTE({self.salt()}); [super {prop.setter}value]; }}")
        if "rank" in used and self.sometimes(0.4):
            yield f"+ (Word)rank {{ return [super rank] + {self.salt()}; }}"
        if "friend" in used and self.sometimes(0.3):
            friend = self.rng.choice(["self", "tagged(_serial)", "AUTORELEASED([C0 new])"])
            yield f"- ({OBJECT})friend {{ return {friend}; }}"

    def add_boxes(self):
        file = self.any_file()
        dealloc = f"note_dealloc({self.salt()});" * self.sometimes(0.15)
        dealloc += "[_item release]; [_next release]; [super dealloc];" * (not file.arc)
        file.lines += ["@implementation Box", library.BOX_METHODS, *self.creation_overrides(),
                       f"- (void)dealloc {{ {dealloc} }}" * bool(dealloc), "@end"]
        self.any_file().lines.append(
            library.BIG_BOX % self.rng.choice(["", "", "_last = self.item;"]))
        base = self.rng.choice(["NSObject", "NSObject", "NSObject", "Padded"])
        return [f"@interface Box : {base}", library.BOX_INTERFACE]

    def add_list(self):
        file = self.any_file()
        dealloc = library.LIST_DEALLOC % ("" if file.arc else "[super dealloc];")
        file.lines.append(library.LIST % (self.rng.choice(library.LIST_BATCHES),
                                          dealloc * (not file.arc or self.sometimes(0.5))))
        return [library.LIST_INTERFACE]
