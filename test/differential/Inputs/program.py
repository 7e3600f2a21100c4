"""What all random programs have, and the sources of a build that holds one or several of them.

Each program leaves most kinds of statement out and favours a few. Rare combinations are then met
sooner than with one fixed mixture, and the programs stay small.
"""
import itertools
import random

import statements
from model import Build, Class, File
from scope import KINDS, STEP_LEVEL, Scope
from value_classes import Family


class Program:
    """In its text, $ stands for the seed, which keeps its names apart from other programs'."""

    # The programs of one group agree on their flags, and can share a build.
    GROUP_SIZE = 1

    def __init__(self, seed, edition):
        """Another edition is the same program after some edits, which makes a profile stale."""
        self.seed, self.edition = seed, edition
        self.group = seed // self.GROUP_SIZE
        self.rng = random.Random(seed)
        self.numbers = itertools.count()
        self.arc_exceptions = random.Random(f"group {self.group}").random() < 0.4
        self.argument_share = self.rng.choice([0, 0.3, 0.7])
        self.files, self.header, self.classes, self.steps = [], [], [], []
        self.family = None

    def sometimes(self, chance):
        return self.rng.random() < chance

    def salt(self):
        return self.rng.randint(1, 999)

    def add_family(self):
        """Value classes may also lie where the link-time stage cannot see them."""
        homes = list(self.files)
        if self.sometimes(0.3):
            # LLVM 19 cannot compile stock Clang's ARC code under LTO.
            self.files.append(self.rng.choice([File("stock-bitcode.m", False, Build.WITHOUT_PLUGIN),
                                               File("stock.m", True, Build.WITHOUT_EITHER),
                                               File("native.m", True, Build.WITHOUT_LTO),
                                               File("shared.m", True, Build.SHARED)]))
            homes.append(self.files[-1])
        self.files.append(File("late.m", True, Build.LOADED_LATE))
        self.family = Family(random.Random(f"{self.seed} {self.edition}"), homes, self.files[-1])

    def any_file(self):
        return self.rng.choice([file for file in self.files if file.build == Build.USUAL])

    def add_steps(self, count):
        for index in range(count):
            if self.edition and index == count - 1:
                self.rng.seed(f"{self.seed} {self.edition}")
            name, file, cls = f"step$_{index}", self.any_file(), self.rng.choice(self.classes)
            self.header.append(f"Word {name}(Word sum);")
            body = self.step(file, self.rng.choice(cls.lineage()))
            file.lines += [f"Word {name}(Word sum) {{", body, "return sum;", "}"]
            self.steps.append(f'{{{name}, "$.{index}", "{cls.name}"}},')

    def step(self, file, cls):
        outer = Scope(self, file.arc, STEP_LEVEL, [])
        lines = [outer.declare(f"KEPT(AS({cls.name}, slots[{outer.slot()}]))", cls)[1],
                 self.before_loop(outer)]
        inner = outer.nested()
        # LLVM unrolls a loop of known length, and the copies use up the room to grow.
        turns = f"{outer.choose(4, 8, 20)}{outer.maybe(0.85, ' + sum % 7')}"
        lines += [f"for (int turn = 0, turns = {turns}; turn < turns; turn++) {{",
                  inner.declare("KEPT(slots[turn % SLOTS])")[1], self.loop_body(inner), "}"]
        lines += [f"MIX({each}.serial);" for each in outer.workers if self.sometimes(0.5)]
        lines += [f"MIX({each}.number);" for each in outer.boxes]
        lines += [f"MIX([{each} total$]);" for each in outer.values]
        return "\n".join(lines)

    def text_so_far(self):
        return "\n".join(line for lines in [*(file.lines for file in self.files),
                                            *(cls.methods for cls in self.classes)]
                         for line in lines)

    def named(self, lines):
        return [line.replace("$", str(self.seed)) for line in lines]


class ValueProgram(Program):
    """Little but value classes and their uses. Its workers are all support's."""

    NAME = "values"
    GROUP_SIZE = 20
    CONTROL = [statements.control.branch, statements.control.loop, statements.control.pool,
               statements.control.return_early, statements.control.block]

    def __init__(self, seed, edition=0):
        super().__init__(seed, edition)
        self.classes = [Class("Stranger", None, None, [])]
        self.files = [File("part0.m", True), File("part1.m", True)][:self.rng.choice([1, 2])]
        if self.sometimes(0.15):
            self.files.append(File("manual.m", False))
        self.add_family()
        self.weights = {kind: kind.weight * self.favour(kind.make) for kind in KINDS}
        self.add_steps(3)
        self.header[:0] = self.family.write(self.text_so_far())

    def favour(self, make):
        if make in (statements.values.declare_value, statements.values.use_value):
            return 1
        if make in self.CONTROL or make.__module__.startswith(statements.values.__name__):
            return self.rng.choice([0, 0, 1, 4])
        return 0

    def before_loop(self, scope):
        return statements.values.declare_value(scope) if self.sometimes(0.5) else ""

    def loop_body(self, scope):
        """In short scenes, one statement that lets a value escape does not spoil the others."""
        if self.sometimes(0.3):
            return self.scene(scope, 4)
        scenes = [self.scene(scope.nested(depth=scope.depth), 1) for _ in range(3)]
        return "\n".join(f"{{ {scene} }}" for scene in scenes)

    def scene(self, scope, most):
        values = statements.values
        first = (values.declare(scope, values.leaf(scope))[1] if self.sometimes(0.6)
                 else values.declare_value(scope))
        return "\n".join([first, scope.statements(most), values.use_value(scope)])


def sources(programs):
    """The files of one build of the programs, and the header that they all include."""
    files, header, steps = {}, ['#include "support.h"'], []
    for program in programs:
        header += program.named(program.header)
        steps += program.named(program.steps)
        for file in program.files:
            if file.lines:
                merged = files.setdefault(file.name, File(file.name, file.arc, file.build))
                merged.lines += program.named(file.lines)
    names = dict.fromkeys([*(cls.name for cls in programs[0].classes), "Stranger", "Proxy"])
    next(file for file in files.values() if file.build == Build.USUAL).lines += [
        "const struct step steps[] = {", *steps, "{0}};",
        "const char *const worker_classes[] = {%s0};" % "".join(f'"{name}", ' for name in names),
        f"const BOOL throws_may_leak = {int(not programs[0].arc_exceptions)};"]
    return list(files.values()), "\n".join([*header, ""])
