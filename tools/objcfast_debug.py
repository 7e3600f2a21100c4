"""What gdb and LLDB share: reading objects, and following a send into its method.

Objects are only read from memory, so that works on core files and inside the runtime. The layouts
come from the table in runtime/load/debuggers.c.
"""
import itertools
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Optional

WORD_SIZE = 8
# Memory may be corrupt, or not hold an object at all.
LONGEST_LIST = 10_000
PAGE_SIZE = 4096

SCALARS = {
    "B": "unsigned char", "c": "signed char", "C": "unsigned char", "s": "short",
    "S": "unsigned short", "i": "int", "I": "unsigned int", "l": "long", "L": "unsigned long",
    "q": "long", "Q": "unsigned long", "f": "float", "d": "double", "D": "long double",
}
POINTERS = {"^", "*", ":"}


class Unreadable(Exception):
    """The message is for the user."""


class Interrupted(Exception):
    """The program stopped for a reason of its own, such as a breakpoint, or ended."""


class Field(NamedTuple):
    """An ivar as the program's debug information has it."""
    type: Any
    first_bit: int
    bits: int  # 0 unless it is a bit-field.


class Ivar(NamedTuple):
    name: str
    address: int
    is_object: bool
    shown: Any  # Text, a number, or the debugger's own value.


class Place(NamedTuple):
    """What is known of an address in the code."""
    function: str  # Empty in a stripped image.
    library: str
    has_debug_information: bool
    line: int  # 0 in code that belongs to none.


class Debugger(ABC):
    """What each debugger provides, for the selected thread."""

    @abstractmethod
    def address_of(self, symbol: str) -> Optional[int]: ...

    @abstractmethod
    def read(self, address: int, size: int) -> bytes:
        """Raises Unreadable."""

    @abstractmethod
    def fields_of(self, class_name: str) -> dict[str, Field]: ...

    @abstractmethod
    def scalar_type(self, name: str) -> Any: ...

    @abstractmethod
    def address_type(self) -> Any: ...

    @abstractmethod
    def value_at(self, name: str, address: int, value_type: Any) -> Any: ...

    @abstractmethod
    def evaluate(self, c_expression: str) -> int: ...

    @abstractmethod
    def pointer_named(self, expression: str) -> int:
        """The value of an expression in the program's own language."""

    @abstractmethod
    def register(self, name: str) -> Optional[int]: ...

    @abstractmethod
    def place(self, address: int) -> Place: ...

    @abstractmethod
    def frames(self) -> Iterator[int]:
        """Where each frame goes on, from the newest."""

    @abstractmethod
    def prologue(self) -> Optional[range]:
        """Its addresses, if the thread is at the start of a function."""

    # These run the thread, and raise Interrupted.

    @abstractmethod
    def step_line(self) -> None:
        """The debugger's own step, but stopping in functions with no debug information too."""

    @abstractmethod
    def step_instruction(self, into_calls: bool) -> None: ...

    @abstractmethod
    def return_to(self, frame: int, unless_at: set[int]) -> None: ...


class Runtime:
    # Each value that is shown needs the table, so it is kept with its address and its bytes.
    latest: tuple[int, bytes, dict[str, int]] = (0, b"", {})

    def __init__(self, debugger: Debugger) -> None:
        self.debugger = debugger
        start = debugger.address_of("objcfast_debug_table")
        if start is None:
            raise Unreadable("objcfast's runtime is not loaded")
        address, data, self.table = Runtime.latest
        if start == address and debugger.read(start, len(data)) == data:
            return
        self.table, entry = {}, start
        while name := self.number(entry):
            self.table[self.text(name)] = self.number(entry + WORD_SIZE)
            entry += 2 * WORD_SIZE
        Runtime.latest = start, debugger.read(start, entry - start + WORD_SIZE), self.table

    def number(self, address: int, size: int = WORD_SIZE) -> int:
        return int.from_bytes(self.debugger.read(address, size), "little")

    def field(self, address: int, name: str, size: int = WORD_SIZE) -> int:
        return self.number(address + self.table[name], size)

    def text(self, address: int) -> str:
        data = bytearray()
        while True:
            more = self.debugger.read(address, min(256, PAGE_SIZE - address % PAGE_SIZE))
            data += more.partition(b"\0")[0]
            address += len(more)
            if b"\0" in more:
                return data.decode(errors="replace")

    def chain(self, first: int, link: str) -> Iterator[int]:
        for _ in range(LONGEST_LIST):
            if not first:
                return
            yield first
            first = self.field(first, link)

    def elements(self, address: int, kind: str) -> range:
        """Of an ivar_list or a method_list."""
        count = min(self.field(address, f"{kind}_list.count", 4), LONGEST_LIST) if address else 0
        first = address + self.table[f"{kind}_list.{kind}s"]
        size = self.table[f"sizeof objc_{kind}"]
        return range(first, first + count * size, size)

    def tag(self, pointer: int) -> int:
        return pointer & self.table["TAG_MASK"]

    def unmasked(self, pointer: int) -> int:
        """The object, if the pointer came from a weak variable."""
        return pointer if self.tag(pointer) else pointer & ~self.table["WEAK_MASK"]

    def class_of(self, pointer: int) -> int:
        tag = self.tag(pointer)
        return self.number(self.table["stand_ins"] + tag * WORD_SIZE if tag else pointer)

    def class_has(self, cls: int, flag: str) -> bool:
        return bool(self.field(cls, "objc_class.info", 4) & self.table[flag])

    def class_name(self, cls: int) -> str:
        return self.text(self.field(cls, "objc_class.name"))

    def lineage(self, cls: int) -> list[int]:
        return list(self.chain(cls, "objc_class.superclass"))

    def side_record(self, address: int) -> Optional[int]:
        """Mirrors side_find_locked."""
        spread = (address >> 3) * 0x9E3779B97F4A7C15 % 2**64
        index = spread >> (64 - self.table["STRIPE_BITS"])
        stripe = self.table["stripes"] + index * self.table["sizeof stripe"]
        bucket = spread >> 24 & self.field(stripe, "stripe.bucket_mask")
        first = self.number(self.field(stripe, "stripe.buckets") + bucket * WORD_SIZE)
        return next((each for each in self.chain(first, "side_record.next")
                     if self.field(each, "side_record.disguised_address") == 2**64 - address), None)

    def heap_word(self, address: int) -> Optional[int]:
        size = self.number(self.table["heap_range.granules"]) * self.table["SLOT_GRANULE"]
        inside = 0 <= address - self.number(self.table["heap_range.start"]) < size
        return self.number(address - WORD_SIZE) if inside else None

    def count_text(self, address: int, cls: int) -> str:
        word = self.heap_word(address)
        if word is None:
            record = self.side_record(address)
            if not record:
                return "not counted" if self.class_has(cls, "CLASS_STATIC_INSTANCES") else "count 1"
            word = self.field(record, "side_record.word")
        if word & self.table["WORD_DEALLOCATING"]:
            return "deallocating"
        return f"count {word // self.table['WORD_ONE']}"

    def summary(self, pointer: int) -> tuple[str, bool]:
        """One line about the object, and whether it has ivars to read."""
        address = self.unmasked(pointer)
        if not address:
            return "nil", False
        try:
            if not self.tag(address) and (self.heap_word(address) or 0) & self.table["WORD_FREED"]:
                return f"<freed object {address:#x}>", False
            cls = self.class_of(address)
            name = "no class" if self.class_has(cls, "CLASS_NONE") else self.class_name(cls)
            if self.tag(address):
                return f"<{name}: tagged {address:#x}>", False
            if self.class_has(cls, "CLASS_META"):
                return f"<class {name}>", False
            if self.class_has(cls, "CLASS_ZOMBIE"):
                return f"<freed {name}: {address:#x}>", False
            return f"<{name}: {address:#x}, {self.count_text(address, cls)}>", True
        except Unreadable as error:
            return f"{address:#x} <{error}>", False

    def ivars(self, pointer: int) -> Iterator[Ivar]:
        if not self.summary(pointer)[1]:
            return
        start = self.unmasked(pointer)
        for cls in reversed(self.lineage(self.class_of(start))):
            declared = self.debugger.fields_of(self.class_name(cls))
            for ivar in self.elements(self.field(cls, "objc_class.ivars"), "ivar"):
                name = self.text(self.field(ivar, "objc_ivar.name"))
                offset = self.number(self.field(ivar, "objc_ivar.offset"), 4)
                if name and offset:
                    yield self.ivar(name, start + offset, ivar, declared.get(name))

    def ivar(self, name: str, address: int, ivar: int, declared: Optional[Field]) -> Ivar:
        code = self.text(self.field(ivar, "objc_ivar.type")).lstrip("r")[:1]
        if code in ("@", "#"):
            # One level only, since objects form cycles.
            return Ivar(name, address, True, self.summary(self.number(address))[0])
        shown: Any
        if declared and declared.bits:
            shift, width = declared.first_bit % 8, declared.bits
            bits = self.number(address, (shift + width + 7) // 8) >> shift & (1 << width) - 1
            shown = bits - (bits >> (width - 1) << width if code.islower() else 0)
        elif declared or code in SCALARS:
            value_type = declared.type if declared else self.debugger.scalar_type(SCALARS[code])
            shown = self.debugger.value_at(name, address, value_type)
        elif code in POINTERS:
            shown = self.debugger.value_at(name, address, self.debugger.address_type())
        else:
            shown = self.debugger.read(address, self.field(ivar, "objc_ivar.size", 4)).hex(" ", -4)
        return Ivar(name, address, False, shown)

    def is_live(self, pointer: int) -> bool:
        summary = self.summary(pointer)[0]
        return summary.startswith("<") and not summary.startswith(("<freed ", "<no class"))

    def call(self, function: str, pointer: int, *texts: str) -> int:
        types = ", ".join(["unsigned long", *["const char *"] * len(texts)])
        arguments = ", ".join([f"{self.unmasked(pointer)}UL", *(f'"{each}"' for each in texts)])
        return self.debugger.evaluate(
            f"((unsigned long (*)({types})){self.table[function]}UL)({arguments})")

    def object_named(self, expression: str) -> int:
        """Neither debugger can make a send on this runtime, so the simplest are made here."""
        if not expression.lstrip().startswith("["):
            return self.debugger.pointer_named(expression)
        send = re.fullmatch(r"\s*\[\s*(\[.*\]|[^\s:]+\s)\s*(\w+)\s*\]\s*", expression)
        if not send:
            raise Unreadable("po can make only a send that has no arguments")
        receiver, selector = self.object_named(send[1].strip()), send[2]
        if not receiver:
            return 0
        if not self.is_live(receiver) or not self.call("returns_object", receiver, selector):
            raise Unreadable(f"{self.summary(receiver)[0]} has no method '{selector}' that returns "
                             "an object")
        return self.call("ask", receiver, selector)

    def description(self, expression: str) -> str:
        pointer = self.object_named(expression)
        text = self.is_live(pointer) and self.call("describe", pointer)
        return self.text(text) if text else self.summary(pointer)[0]

    def methods(self, receiver: int, names: set[str]) -> Iterator[int]:
        """The methods of those names that the receiver has or, if it is a class, its instances."""
        isa = self.class_of(receiver)
        if not self.class_has(self.number(isa), "CLASS_META"):
            return
        classes = self.lineage(isa)
        if self.class_has(isa, "CLASS_META"):
            classes += self.lineage(receiver)
        for cls in set(classes):
            for listed in self.chain(self.field(cls, "objc_class.methods"), "method_list.next"):
                for method in self.elements(listed, "method"):
                    selector = self.field(method, "objc_method.selector")
                    key = self.field(selector, "objc_selector.key")
                    if self.text(self.field(key, "selector_name.text")) in names:
                        yield self.field(method, "objc_method.imp")


RUNTIME_LIBRARIES = ("libobjc.so", "libobjcfast-root.so")
# These end in a jump to the method. What they call on the way, such as +initialize, is passed over.
MESSENGERS = re.compile(r"objc_msgSend|objcfast_site_send|_objc_msgForward|method_invoke"
                        r"|(call_out|enter_block)(_stret)?$|_dl_runtime_resolve")
# What the plugin or the linker puts between a send and its method.
THUNKS = re.compile(r"objcfast\.(send|enter|query)|.*(\.imp|@plt)$")
# A messenger takes fewer instructions than this, and may have no name.
LONGEST_MESSENGER = 200
# What a call such as objc_alloc_init, or a root class's method, sends on its caller's behalf.
IMPLIED_SENDS = {"alloc", "allocWithZone:", "new", "init", "copyWithZone:", "mutableCopyWithZone:",
                 "retain", "release", "autorelease", "dealloc", "self", "class", "isKindOfClass:",
                 "respondsToSelector:"}
# The first argument and the result, on x86-64 and on AArch64.
RECEIVER_REGISTERS = ["rdi", "rax", "x0"]


class Stepper:
    """Goes on with a step that has left the user's code, until it is back there."""

    def __init__(self, debugger: Debugger) -> None:
        self.debugger = debugger
        self.place = lru_cache(maxsize=None)(debugger.place)

    def pc(self) -> int:
        return next(self.debugger.frames())

    def is_users(self, address: int) -> bool:
        place = self.place(address)
        # Only by name is a static runtime known.
        return (place.has_debug_information
                and not Path(place.library).name.startswith(RUNTIME_LIBRARIES)
                and not MESSENGERS.match(place.function) and not THUNKS.match(place.function)
                and not place.function.startswith("objc_"))

    def finish_step(self) -> None:
        while not self.is_users(self.pc()) and self.reach_users_code():
            pc = self.pc()
            if prologue := self.debugger.prologue():
                while self.pc() in prologue:
                    self.debugger.step_instruction(into_calls=False)
            elif prologue is None and self.place(pc).line in (0, self.place(pc - 1).line):
                self.debugger.step_line()  # The line has more to do.

    def reach_users_code(self) -> bool:
        unnamed_steps = 0
        while not self.is_users(pc := self.pc()):
            function = self.place(pc).function
            if MESSENGERS.match(function) or THUNKS.match(function):
                unnamed_steps = LONGEST_MESSENGER
                self.debugger.step_instruction(into_calls=not MESSENGERS.match(function))
            elif unnamed_steps and not function:
                unnamed_steps -= 1
                self.debugger.step_instruction(into_calls=False)
            else:
                callers = itertools.islice(enumerate(self.debugger.frames()), 1, None)
                frame = next((n for n, address in callers if self.is_users(address - 1)), None)
                if frame is None:
                    return False
                # After an exception, the step ends in the handler.
                handler = self.debugger.address_of("objc_begin_catch")
                handlers = {handler} if handler and function != "objc_begin_catch" else set()
                self.debugger.return_to(frame, self.implied_methods() | handlers)
        return True

    def implied_methods(self) -> set[int]:
        found: set[int] = set()
        for receiver in set(filter(None, map(self.debugger.register, RECEIVER_REGISTERS))):
            try:
                found.update(Runtime(self.debugger).methods(receiver, IMPLIED_SENDS))
            except Unreadable:
                pass  # It is no object.
        return {method for method in found
                if self.is_users(method) or THUNKS.match(self.place(method).function)}
