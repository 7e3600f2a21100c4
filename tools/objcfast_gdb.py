"""Teaches gdb objcfast's objects and sends: `print`, `po` and `step`. Load it with `source`."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Optional

import gdb

sys.path.append(str(Path(__file__).resolve().parent))
from objcfast_debug import (Debugger, Field, Interrupted, Place, Runtime, Stepper,  # noqa: E402
                            Unreadable)

# gdb takes these for NeXT's, and complains when it steps into one. A breakpoint comes first.
MISREAD_FUNCTIONS = ["objc_msgSend", "objc_msgSend_stret", "objc_msgSendSuper",
                     "objc_msgSendSuper_stret", "objc_getClass", "objc_getMetaClass"]


def output_of(command: str) -> str:
    return str(gdb.execute(command, to_string=True))


def real_frames() -> Iterator[Any]:
    frame = gdb.newest_frame()
    while frame:
        if frame.type() not in (gdb.INLINE_FRAME, gdb.TAILCALL_FRAME):
            yield frame
        frame = frame.older()


def was_interrupted() -> bool:
    """Our own breakpoints have negative numbers."""
    return bool(re.search(r"at breakpoint \d|with signal|not being run", output_of("info program")))


class Trap(gdb.Breakpoint):
    """Stops the selected thread, if the caller's frame is no deeper than `deepest`."""

    def __init__(self, address: int, deepest: int = 0) -> None:
        super().__init__(f"*{address:#x}", internal=True)
        self.thread = gdb.selected_thread().global_num
        self.deepest = deepest

    def stop(self) -> bool:
        caller = gdb.newest_frame().older()
        return not caller or int(caller.read_register("sp")) >= self.deepest


class Gdb(Debugger):
    def __init__(self) -> None:
        self.traps: list[Trap] = []
        self.step_mode_was: Optional[bool] = None

    def address_of(self, symbol: str) -> Optional[int]:
        try:
            found = re.search(r"0x[0-9a-f]+", output_of(f"info address {symbol}"))
        except gdb.error:
            return None
        return int(found[0], 16) if found else None

    def read(self, address: int, size: int) -> bytes:
        try:
            return bytes(gdb.selected_inferior().read_memory(address, size))
        except (gdb.error, OverflowError) as error:
            raise Unreadable(f"Cannot access memory at address {address:#x}") from error

    def fields_of(self, class_name: str) -> dict[str, Field]:
        symbol = gdb.lookup_static_symbol(class_name, gdb.SYMBOL_STRUCT_DOMAIN)
        fields = symbol.type.fields() if symbol and symbol.type is not None else []
        return {each.name: Field(each.type, each.bitpos, each.bitsize) for each in fields}

    def scalar_type(self, name: str) -> Any:
        return gdb.lookup_type(name)

    def address_type(self) -> Any:
        return gdb.lookup_type("void").pointer()

    def value_at(self, name: str, address: int, value_type: Any) -> Any:
        return gdb.Value(address).cast(value_type.pointer()).dereference()

    def evaluate(self, c_expression: str) -> int:
        with gdb.with_parameter("language", "c"), gdb.with_parameter("unwindonsignal", True):
            return int(gdb.parse_and_eval(c_expression))

    def pointer_named(self, expression: str) -> int:
        return int(gdb.parse_and_eval(expression)) % 2**64

    def register(self, name: str) -> Optional[int]:
        try:
            return int(gdb.newest_frame().read_register(name)) % 2**64
        except ValueError:
            return None

    def place(self, address: int) -> Place:
        symbol = re.match(r"(.*?)( \+ \d+)? in section ", output_of(f"info symbol {address:#x}"))
        line, block = gdb.find_pc_line(address).line, gdb.block_for_pc(address)
        return Place(symbol[1] if symbol else "", gdb.solib_name(address) or "",
                     bool(line or block and not block.is_static), line)

    def frames(self) -> Iterator[int]:
        return (frame.pc() for frame in real_frames())

    def prologue(self) -> Optional[range]:
        frame = next(real_frames())
        function, first = frame.function(), gdb.find_pc_line(frame.pc())
        if not function or int(function.value().address) != frame.pc():
            return None
        return range(frame.pc(), first.last + 1 if first.line == function.line else frame.pc())

    def run(self, command: str) -> None:
        try:
            with gdb.with_parameter("suppress-cli-notifications", True):
                output_of(command)
        finally:
            self.disarm()
        if was_interrupted():
            raise Interrupted

    def arm(self) -> None:
        """Prepares for gdb's own step."""
        self.step_mode_was = bool(gdb.parameter("step-mode"))
        gdb.set_parameter("step-mode", True)
        deepest = int(gdb.newest_frame().read_register("sp"))
        addresses = set(filter(None, map(self.address_of, MISREAD_FUNCTIONS)))
        self.traps = [Trap(address, deepest) for address in addresses]

    def disarm(self) -> None:
        if self.step_mode_was is not None:
            gdb.set_parameter("step-mode", self.step_mode_was)
        for trap in self.traps:
            if trap.is_valid():
                trap.delete()
        self.traps, self.step_mode_was = [], None

    def step_line(self) -> None:
        self.arm()
        self.run("step")

    def step_instruction(self, into_calls: bool) -> None:
        self.run("stepi" if into_calls else "nexti")

    def return_to(self, frame: int, unless_at: set[int]) -> None:
        frames = real_frames()
        callee = [next(frames) for _ in range(frame)][-1]
        address = next(frames).pc()
        self.traps = [Trap(each) for each in unless_at]
        callee.select()
        # Like `finish`, it notices an exception or a longjmp, but it leaves the history alone.
        self.run(f"until *{address:#x}")


class StepHooks:
    """A command named `step` could not call the one that it replaces, so this uses hooks."""

    def __init__(self) -> None:
        self.debugger = Gdb()
        self.is_finishing = False
        gdb.execute("define hook-step\npython objcfast_step_hooks.before_step()\nend")
        gdb.execute("define hook-stop\npython objcfast_step_hooks.before_stop()\nend")
        gdb.events.exited.connect(lambda event: self.debugger.disarm())

    def before_step(self) -> None:
        if self.is_finishing:
            return
        self.debugger.disarm()
        if (gdb.selected_thread() and self.debugger.address_of("objcfast_debug_table")
                and not gdb.parameter("step-mode")
                and Stepper(self.debugger).is_users(gdb.newest_frame().pc())):
            self.debugger.arm()

    def before_stop(self) -> None:
        """gdb says nothing of a stop after which this hook has run the program."""
        debugger = self.debugger
        if self.is_finishing or debugger.step_mode_was is None:
            return
        debugger.disarm()
        stepper = Stepper(debugger)
        if was_interrupted() or stepper.is_users(stepper.pc()):
            return
        start = gdb.newest_frame().pc()
        self.is_finishing = True
        try:
            stepper.finish_step()
        except Interrupted:
            gdb.execute("info program")
        except gdb.error as error:
            gdb.write(f"{error}\n", gdb.STDERR)
            return
        finally:
            self.is_finishing = False
        if gdb.selected_thread() and gdb.newest_frame().pc() != start:
            gdb.execute("frame")
            gdb.execute("display")


class ObjectPrinter:
    def __init__(self, runtime: Runtime, pointer: int) -> None:
        self.runtime, self.pointer = runtime, pointer

    def to_string(self) -> str:
        return self.runtime.summary(self.pointer)[0]

    def children(self) -> Iterator[tuple[str, Any]]:
        return ((ivar.name, ivar.shown) for ivar in self.runtime.ivars(self.pointer))


def is_object(value: Any) -> bool:
    """Objects are the structures that start with an isa, perhaps in a superclass."""
    pointer = value.type.strip_typedefs()
    if pointer.code != gdb.TYPE_CODE_PTR:
        return False
    target = pointer.target().strip_typedefs()
    while target.code == gdb.TYPE_CODE_STRUCT:
        fields = target.fields()
        if target.name in ("objc_object", "objc_class") or (fields and fields[0].name == "isa"):
            return True
        if not fields or not fields[0].is_base_class:
            break
        target = fields[0].type.strip_typedefs()
    return False


def find_printer(value: Any) -> Optional[ObjectPrinter]:
    try:
        return ObjectPrinter(Runtime(Gdb()), int(value)) if is_object(value) else None
    except Unreadable:
        return None


class PrintObject(gdb.Command):
    """Print an object's description.
Usage: po EXPRESSION"""

    def __init__(self) -> None:
        super().__init__("print-object", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        try:
            print(Runtime(Gdb()).description(argument))
        except (Unreadable, gdb.error) as error:
            raise gdb.GdbError(str(error)) from error


gdb.pretty_printers.append(find_printer)
PrintObject()
objcfast_step_hooks = StepHooks()
