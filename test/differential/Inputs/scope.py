"""Where a statement stands, and what it may use there.

Every object is held in a local before it is used, so the code is right with and without ARC.
Without ARC a local is held by the innermost pool.
"""
from dataclasses import dataclass, field, replace

from model import METHODS, OBJECT, Class

STEP_LEVEL = len(METHODS)
DEEPEST = 2
KINDS = []


@dataclass(eq=False)
class Kind:
    make: callable
    weight: float
    fits: callable


def statement(weight, fits=lambda scope: True):
    """Registers a function from a Scope to the text of a statement."""
    def register(make):
        KINDS.append(Kind(make, weight, fits))
        return make
    return register


def can_nest(scope):
    return scope.depth < DEEPEST


def has_arc(scope):
    return scope.arc


@dataclass
class Variable:
    name: str
    cls: Class = None  # None for id<Worker>, which may be tagged.
    assignable: bool = True

    def __str__(self):
        return self.name


@dataclass
class Scope:
    program: object
    arc: bool
    level: int  # Only the methods below it may be called.
    workers: list
    hidden_ivar: str = None  # One that only the class's own implementation sees.
    boxes: list = field(default_factory=list)
    values: list = field(default_factory=list)
    depth: int = 0
    may_return: bool = True

    @property
    def rng(self):
        return self.program.rng

    @property
    def in_method(self):
        return self.level < STEP_LEVEL

    def choose(self, *choices):
        return self.rng.choice(choices)

    def maybe(self, chance, text):
        return text if self.rng.random() < chance else ""

    def name(self):
        return f"v{next(self.program.numbers)}"

    def salt(self):
        return self.rng.randint(1, 999)

    def slot(self):
        return self.choose("sum % SLOTS", self.rng.randrange(8))

    def rarely(self):
        return f"sum % {self.choose(3, 5, 7, 13, 29)} == 0"

    def nested(self, **changes):
        return replace(self, **{"workers": list(self.workers), "boxes": list(self.boxes),
                                "values": list(self.values), "depth": self.depth + 1} | changes)

    def read_only(self):
        """A nested scope that neither assigns to the present variables nor returns."""
        return self.nested(may_return=False, **{
            kind: [replace(each, assignable=False) for each in getattr(self, kind)]
            for kind in ("workers", "boxes", "values")})

    def statements(self, most):
        lines = []
        for _ in range(self.rng.randint(1, most)):
            kinds = [kind for kind in KINDS if kind.fits(self)]
            weights = [self.program.weights[kind] for kind in kinds]
            lines.append(self.rng.choices(kinds, weights)[0].make(self))
        return "\n".join(lines)

    def braces(self, most):
        return f"{{\n{self.statements(most)}\n}}"

    def declare(self, value, cls=None):
        """The new variable, and its declaration."""
        variable = Variable(self.name(), cls)
        self.workers.append(variable)
        return variable, f"{cls.name + ' *' if cls else OBJECT} {variable} = {value};"

    def worker(self):
        # Counts go wrong where one variable has many uses, and the latest have few other owners.
        if self.in_method and self.rng.random() < self.program.argument_share:
            return self.workers[1]
        return self.rng.choice(self.workers + self.workers[-2:])

    def typed(self):
        """A variable of a known class, which is C0 or below it."""
        return self.rng.choice([each for each in self.workers if each.cls])

    def any_class(self):
        return self.rng.choice(self.program.classes)

    def fresh(self, cls=None):
        """A new worker that, under ARC, no pool holds."""
        name = (cls or self.any_class()).name
        return "AUTORELEASED(%s)" % self.choose(f"[[{name} alloc] init]", f"[{name} new]",
                                                f"[[{name} allocWithZone:NULL] init]")

    def creation(self, cls=None):
        """A new worker by any means. It may be nil, or throw."""
        cls = cls or self.any_class()
        return self.choose(self.fresh(cls), self.fresh(cls), f"[{cls.name} make]",
                           f"AUTORELEASED([[{cls.name} alloc] initWithSeed:sum])")

    def only_child(self, holder):
        """Gives the holder a child that has no other owner."""
        return f"@autoreleasepool {{ {holder}.child = {self.fresh()}; }}"

    def call(self, receiver, argument, level=None):
        """The text of a send of one of the random methods, and the type of its result."""
        method, result = METHODS[self.rng.randrange(self.level) if level is None else level]
        send = f"[{receiver} {method}:sum with:{argument}]"
        if result == OBJECT:
            send = f"AUTORELEASED({send})" if method.startswith("new") else f"KEPT({send})"
        return send, result

    def use(self, receiver, argument=None):
        if self.level == 0 or self.rng.random() < 0.25:
            return self.choose(f"MIX({receiver}.serial);", f"MIX({receiver}.weight);",
                               f"require_alive({receiver});")
        send, result = self.call(receiver, argument or self.worker())
        return f"MIX({send}.serial);" if result == OBJECT else f"MIX({send});"

    def use_through_alias(self, variable):
        name = self.name()
        return f"{{ {OBJECT} {name} = {variable}; {self.use(name)} require_alive({name}); }}"

    def leave(self, value=None):
        if not self.in_method or METHODS[self.level][1] == "Word":
            return "return sum;"
        value = value or self.choose(self.worker(), self.worker(), f"{self.worker()}.child",
                                     self.fresh())
        if METHODS[self.level][0].startswith("new"):
            value = f"RETAINED({value})"
        return f"{{ NOTE(sum); return {value}; }}"
