"""Random statements. Each has at most one call whose order could be left to the compiler.

Every object is held in a local before it is used, so the code is right with and without ARC.
"""
from dataclasses import dataclass, replace

from model import OBJECT, STRUCTS, WORK_METHODS


@dataclass
class Scope:
    level: int  # Only the work methods below it may be called.
    arc: bool
    variables: list  # (name, class or None)
    depth: int = 0

    def nested(self):
        return replace(self, variables=list(self.variables), depth=self.depth + 1)


class Statements:
    def __init__(self, rng, classes):
        self.rng = rng
        self.classes = classes
        self.names = 0

    def block(self, scope, most):
        choices = {
            self.declare: 6, self.read: 8, self.write: 6, self.send: 6, self.store: 1,
            self.use_after_detaching: 2, self.values: 2, self.ask: 2, self.weak_local: 1,
            self.count_by_hand: 1, self.change_class: 0.5, self.associate: 0.3, self.throw: 0.2,
            self.walk: 1.5, self.relink: 2, self.precise_lifetime: 0.7, self.out_parameter: 0.7,
            self.retain_again: 0.7,
            self.doomed_argument: 2,
        }
        if scope.depth < 2:
            choices |= {self.branch: 2, self.pool: 1, self.catch: 1, self.lock: 0.3}
        count = self.rng.randint(1, most)
        chosen = self.rng.choices(list(choices), list(choices.values()), k=count)
        return "\n".join(make(scope) for make in chosen)

    def fresh_name(self):
        self.names += 1
        return f"v{self.names}"

    def salt(self):
        return self.rng.randint(1, 999)

    def any_class(self):
        return self.rng.choice(self.classes)

    def variable(self, scope):
        return self.rng.choice(scope.variables)[0]

    def typed_receiver(self, scope):
        typed = [variable for variable in scope.variables if variable[1]]
        if typed and self.rng.random() < 0.8:
            return self.rng.choice(typed)
        cls = self.rng.choice(self.any_class().lineage())
        return f"AS({cls.name}, {self.variable(scope)})", cls

    def creation(self, cls):
        return self.rng.choice([
            f"AUTORELEASED([[{cls.name} alloc] init])", f"AUTORELEASED([{cls.name} new])",
            f"AUTORELEASED([[{cls.name} allocWithZone:NULL] init])", f"[{cls.name} make]",
            f"AUTORELEASED([[{cls.name} alloc] initWithSeed:sum])"])

    def declare(self, scope):
        cls, other = self.any_class(), self.variable(scope)
        slot = self.rng.choice(["sum % SLOTS", self.rng.randrange(8)])
        value, cls = self.rng.choice([
            (self.creation(cls), cls), (self.creation(cls), self.rng.choice(cls.lineage())),
            (f"KEPT(AS({cls.name}, {other}))", cls), (f"KEPT(slots[{slot}])", None),
            (f"KEPT([{other} friend])", None), (f"sum & 4 ? {other} : tagged(sum & 255)", None)])
        name = self.fresh_name()
        scope.variables.append((name, cls))
        return f"{cls.name + ' *' if cls else OBJECT} {name} = {value};"

    def read(self, scope):
        receiver, cls = self.typed_receiver(scope)
        prop, name = self.rng.choice(cls.all_properties()), self.fresh_name()
        value = f"({receiver}).{prop.name}"
        if prop.type in STRUCTS:
            return f"{prop.type} {name} = {value}; MIX({name}.a); MIX({name}.b); MIX({name}.c);"
        if prop.type == "Block":
            return f"Block {name} = KEPT({value}); if ({name}) MIX({name}(sum));"
        if prop.ownership == "weak":
            return f"{OBJECT} {name} = {value}; require_alive({name});"
        if prop.type == OBJECT:
            scope.variables.append((name, None))
            return f"{OBJECT} {name} = KEPT({value}); MIX([{name} serial]);"
        return f"MIX({value});"

    def write(self, scope):
        receiver, cls = self.typed_receiver(scope)
        prop, other = self.rng.choice(cls.all_properties()), self.variable(scope)
        if prop.type in STRUCTS:
            value = f"({prop.type}){{.a = sum & 63, .b = {self.salt() % 99}, .c = sum >> 58}}"
        elif prop.type == "Block":
            value = f"^(Word x) {{ return x + sum + [{other} serial]; }}"
        elif prop.type == OBJECT:
            value = self.rng.choice([other, other, "nil"])
        else:
            value = f"({prop.type})(sum & 0xffffffffff)"
        return f"({receiver}).{prop.name} = {value};"

    def send(self, scope, receiver=None):
        receiver = receiver or self.variable(scope)
        if scope.level == 0:
            return f"MIX([{receiver} serial]);"
        method = self.rng.randrange(scope.level)
        return f"MIX([{receiver} work{method}:sum with:{self.variable(scope)}]);"

    def store(self, scope):
        slot, value = self.rng.randrange(8), self.variable(scope)
        return self.rng.choice([f"STORE(slots[{slot}], {value});",
                                f"weak_slots[{slot}] = {value};"])

    def use_after_detaching(self, scope):
        """The local is the only owner left, so its retain must not be optimised away."""
        (holder, _), name = self.typed_receiver(scope), self.fresh_name()
        fill = f"({holder}).child = {self.creation(self.any_class())};"
        return (f"@autoreleasepool {{ {fill} }}\n" * (self.rng.random() < 0.5)
                + f"{OBJECT} {name} = KEPT(({holder}).child); ({holder}).child = nil;\n"
                + f"MIX([{self.creation(self.any_class())} serial]);\n"
                + self.send(scope, name) + f" MIX([{name} serial]);")

    def walk(self, scope):
        (start, _), each, turn = self.typed_receiver(scope), self.fresh_name(), self.fresh_name()
        inside = self.rng.choice(["", f"AS(C0, {each}).child = nil;", self.send(scope, each)])
        return (f"{OBJECT} {each} = KEPT({start});\n"
                f"for (int {turn} = 0; {each} && {turn} < 3; {turn}++) {{\n"
                f"{OBJECT} next = KEPT([{each} friend]); {inside} MIX([{each} serial]); "
                f"{each} = next; }}")

    def relink(self, scope):
        """Moves references through accessors alone, so that few calls lie between the counts."""
        (one, _), (two, _) = self.typed_receiver(scope), self.typed_receiver(scope)
        name = self.fresh_name()
        return self.rng.choice([
            f"({one}).child = ({one}).child;",
            f"({one}).child = [({one}).child friend];",
            f"({one}).child = ({two}).child ?: {two};",
            f"{OBJECT} {name} = KEPT(({one}).child); ({one}).child = ({two}).child; "
            f"({two}).child = {name};",
            f"{OBJECT} {name} = KEPT(({one}).child); if (sum % 9 == 0) ({one}).child = nil; "
            f"MIX([{name} serial]);"])

    def precise_lifetime(self, scope):
        if not scope.arc:
            return self.relink(scope)
        (holder, _), name = self.typed_receiver(scope), self.fresh_name()
        return (f"{{ __attribute__((objc_precise_lifetime)) {OBJECT} {name} = ({holder}).child; "
                f"__unsafe_unretained {OBJECT} bare = {name}; ({holder}).child = nil; "
                "require_alive(bare); }")

    def retain_again(self, scope):
        """A second reference to one value, taken after the first has become the only one."""
        if not scope.arc:
            return self.relink(scope)
        slot = f"sum % {self.rng.randint(1, 8)}"
        return (f"{{ replace_slot({slot}, [{self.any_class().name} new]); "
                f"{OBJECT} first = slots[{slot}]; replace_slot({slot}, nil); "
                f"{OBJECT} second = retained_again(first); require_alive(first); "
                f"replace_slot({slot}, second); }}")

    def out_parameter(self, scope):
        (holder, _), name = self.typed_receiver(scope), self.fresh_name()
        scope.variables.append((name, None))
        return f"{OBJECT} {name} = nil; MIX([[{holder} takeChild:&{name}] serial]);"

    def doomed_argument(self, scope):
        """The callee drops the argument's last owner, or else the last but the caller."""
        (holder, _), name = self.typed_receiver(scope), self.fresh_name()
        ownership = self.rng.choice(["", "__unsafe_unretained "])
        method = self.rng.choice(["dropChildThenAsk", "passOn"])
        return (f"{ownership}{OBJECT} {name}; @autoreleasepool {{\n"
                f"({holder}).child = {self.creation(self.any_class())}; {name} = ({holder}).child;"
                f"\n}} MIX([{holder} {method}:{name}]);")

    def values(self, scope):
        name = self.fresh_name()
        value = self.rng.choice(["[Value valueOf:sum]", "(sum & 8 ? [Value valueOf:3] : nil)",
                                 "AUTORELEASED([[Value alloc] initWithNumber:sum])"])
        for _ in range(self.rng.randrange(3)):
            value = self.rng.choice([f"[{value} plus:[Value valueOf:{self.salt()}]]",
                                     f"[{value} atLeast:{self.salt() << 54}UL]"])
        watch = f" watch({name});" * (self.rng.random() < 0.3)
        return f"Value *{name} = {value}; MIX({name}.number);{watch}"

    def ask(self, scope):
        receiver, cls = self.variable(scope), self.any_class()
        return "MIX(%s);" % self.rng.choice([
            f"[{receiver} isKindOfClass:[{cls.name} class]]",
            f"[{receiver} class] == [{cls.name} class]", f"[{receiver} self] == {receiver}",
            f"[{receiver} respondsToSelector:@selector(alternate{self.salt() % 4}:with:)]",
            f"[{cls.name} rank]", f"[AS({cls.name}, {receiver}) selfIfNamed] != nil"])

    def weak_local(self, scope):
        name, target = self.fresh_name(), self.variable(scope)
        return f"__weak {OBJECT} {name} = {target}; MIX([{name} serial]); require_alive({target});"

    def count_by_hand(self, scope):
        """Without ARC, every one of these sends must reach an override."""
        if scope.arc:
            return self.read(scope)
        name, target = self.fresh_name(), self.variable(scope)
        return (f"Word {name} = counting_calls; [[{target} retain] release]; "
                f"[[{target} retain] autorelease]; MIX(counting_calls - {name});")

    def change_class(self, scope):
        target = self.variable(scope)
        pairs = [(cls, cls.parent) for cls in self.classes if not cls.properties]
        if not pairs or self.rng.random() < 0.4:
            return f"toggle_observed({target}); require_alive({target});"
        old, new = self.rng.sample(self.rng.choice(pairs), 2)
        return (f"change_class({target}, [{old.name} class], [{new.name} class]); "
                f"require_alive({target});")

    def associate(self, scope):
        holder, _ = self.typed_receiver(scope)
        return (f"objc_setAssociatedObject({holder}, slots, {self.variable(scope)}, "
                "OBJC_ASSOCIATION_RETAIN_NONATOMIC);")

    def throw(self, scope):
        return f"if (sum % 13 == 0) @throw {self.creation(self.any_class())};"

    def braces(self, scope):
        return f"{{\n{self.block(scope.nested(), 3)}\n}}"

    def branch(self, scope):
        return f"if (sum & {1 << self.salt() % 8}) {self.braces(scope)} else {self.braces(scope)}"

    def pool(self, scope):
        return f"@autoreleasepool {self.braces(scope)}"

    def lock(self, scope):
        return f"@synchronized ({self.variable(scope)}) {self.braces(scope)}"

    def catch(self, scope):
        inner = scope.nested()
        handler = f"@catch ({self.any_class().name} *thrown) {{ MIX([thrown serial]); }}"
        return (f"@try {{\n{self.block(inner, 3)}\n{self.throw(inner)}\n}} "
                + self.rng.choice([handler, handler + " @finally { side_effects++; }"]))

    def swizzle(self, between_steps):
        cls = self.any_class()
        target = f"[{cls.name} class]"
        work = f"@selector(work{self.rng.randrange(WORK_METHODS)}:with:)"
        choices = [f"wrap_work({target}, {work}, {self.salt()});",
                   f"wrap_creation({target}, \"{self.rng.choice(['alloc', 'init', 'new'])}\");"]
        choices += [f"wrap_object_getter({target}, @selector(friend));",
                    f"wrap_creation({target}, \"make\");"]
        # An inherited method would take the twin to a class that lacks its ivars.
        choices += [f"exchange({target}, @selector(work{n}:with:), @selector(alternate{n}:with:));"
                    for n in cls.alternates]
        for prop in cls.all_properties():
            if prop.type == "long" and not prop.direct:
                choices.append(f"wrap_long_getter({target}, @selector({prop.name}), 5);")
            if prop.type == OBJECT and prop.is_owned and not prop.direct:
                choices.append(f"wrap_object_getter({target}, @selector({prop.name}));")
        if between_steps:
            counting = self.rng.choice(["retain", "release", "autorelease"])
            choices += [f"wrap_dealloc({target}, {self.salt()});",
                        f"wrap_counting({target}, \"{counting}\");",
                        f"wrap_creation([Value class], \"{self.rng.choice(['alloc', 'init'])}\");"]
        return self.rng.choice(choices)

    def step(self, arc):
        if self.rng.random() < 0.12:
            return self.swizzle(between_steps=True)
        slot, cls = self.rng.randrange(8), self.any_class()
        scope = Scope(WORK_METHODS, arc, [("first", None), ("second", cls)])
        lines = [f"{OBJECT} first = KEPT(slots[{slot}]);",
                 f"{cls.name} *second = {self.creation(cls)};",
                 f"STORE(slots[{self.rng.randrange(8)}], second);", self.block(scope, 5)]
        if self.rng.random() < 0.6:
            turns, inner = self.rng.choice([3, 40, 300]), scope.nested()
            inner.variables.append(("each", None))
            lines += [f"for (int turn = 0; turn < {turns}; turn++) {{",
                      f"{OBJECT} each = KEPT(slots[turn % SLOTS]);", self.block(inner, 4),
                      f"if (turn == {turns * 2 // 3}) {self.swizzle(between_steps=False)}"
                      * (self.rng.random() < 0.4), "}"]
        return "\n".join(lines)
