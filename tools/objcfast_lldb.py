"""Teaches LLDB objcfast's objects and sends: variables, `po` and `step`.

Load it with `command script import`.
"""
from collections.abc import Iterator
from typing import Any, Optional

import lldb

from objcfast_debug import Debugger, Field, Interrupted, Ivar, Place, Runtime, Stepper, Unreadable


class NotAnObject(Exception):
    """The message is the value."""


class Lldb(Debugger):
    def __init__(self, target: Any) -> None:
        self.target, self.process = target, target.process
        self.thread = self.process.selected_thread

    def address_of(self, symbol: str) -> Optional[int]:
        addresses = (each.symbol.addr.GetLoadAddress(self.target)
                     for each in self.target.FindSymbols(symbol)
                     if each.symbol.type != lldb.eSymbolTypeTrampoline)
        return next((each for each in addresses if each != lldb.LLDB_INVALID_ADDRESS), None)

    def read(self, address: int, size: int) -> bytes:
        data = self.process.ReadMemory(address % 2**64, size, lldb.SBError()) if size else b""
        if data is None or len(data) < size:
            raise Unreadable(f"Cannot access memory at address {address:#x}")
        return bytes(data)

    def fields_of(self, class_name: str) -> dict[str, Field]:
        return {each.name: Field(each.type, each.bit_offset, each.bitfield_bit_size)
                for declared in self.target.FindTypes(class_name) for each in declared.fields}

    def scalar_type(self, name: str) -> Any:
        return self.target.FindFirstType(name)

    def address_type(self) -> Any:
        return self.target.GetBasicType(lldb.eBasicTypeVoid).GetPointerType()

    def value_at(self, name: str, address: int, value_type: Any) -> Any:
        return self.target.CreateValueFromAddress(name, lldb.SBAddress(address, self.target),
                                                  value_type)

    def evaluate(self, c_expression: str) -> int:
        options = lldb.SBExpressionOptions()
        options.SetLanguage(lldb.eLanguageTypeC)
        options.SetSuppressPersistentResult(True)
        options.SetIgnoreBreakpoints(True)
        result = self.target.EvaluateExpression(c_expression, options)
        if result.error.fail:
            raise Unreadable(result.error.description)
        return int(result.unsigned)

    def pointer_named(self, expression: str) -> int:
        value = self.thread.GetSelectedFrame().GetValueForVariablePath(expression)
        if not value.IsValid() or value.error.fail:
            value = self.target.EvaluateExpression(expression)
        if value.error.fail:
            raise Unreadable(value.error.description)
        if not is_object_type(value.type, None):
            raise NotAnObject(str(value))
        return pointer_in(value)

    def register(self, name: str) -> Optional[int]:
        value = self.thread.GetFrameAtIndex(0).FindRegister(name)
        return int(value.unsigned) if value.IsValid() else None

    def place(self, address: int) -> Place:
        found = self.target.ResolveLoadAddress(address)
        name = found.symbol.name or ""
        if found.symbol.type == lldb.eSymbolTypeTrampoline:
            name += "@plt"
        line = found.line_entry.line
        return Place("" if name.startswith("___lldb_unnamed") else name,
                     found.module.file.basename or "", bool(line or found.function), line)

    def real_frames(self) -> Iterator[Any]:
        index = 0
        while (frame := self.thread.GetFrameAtIndex(index)).IsValid():
            if not frame.is_inlined and not frame.IsArtificial():
                yield frame
            index += 1

    def frames(self) -> Iterator[int]:
        return (frame.pc for frame in self.real_frames())

    def prologue(self) -> Optional[range]:
        frame = next(self.real_frames())
        if frame.function.addr.GetLoadAddress(self.target) != frame.pc:
            return None
        return range(frame.pc, frame.pc + frame.function.prologue_size)

    def check_stop(self, ours: frozenset[int] = frozenset()) -> None:
        if self.process.state != lldb.eStateStopped:
            raise Interrupted
        for thread in self.process:
            reason = thread.stop_reason
            if reason == lldb.eStopReasonBreakpoint:
                hits = range(0, thread.GetStopReasonDataCount(), 2)
                if not set(map(thread.GetStopReasonDataAtIndex, hits)) <= ours:
                    raise Interrupted
            elif reason not in (lldb.eStopReasonNone, lldb.eStopReasonPlanComplete,
                                lldb.eStopReasonTrace):
                raise Interrupted

    def step_line(self) -> None:
        self.target.debugger.GetCommandInterpreter().HandleCommand(
            "thread step-in --step-in-avoids-no-debug false --step-out-avoids-no-debug false",
            lldb.SBCommandReturnObject())
        self.check_stop()

    def step_instruction(self, into_calls: bool) -> None:
        # LLDB would step over a jump to another function too.
        instruction = self.target.ReadInstructions(self.thread.GetFrameAtIndex(0).addr, 1)[0]
        is_call = instruction.GetMnemonic(self.target).startswith(("call", "bl"))
        self.thread.StepInstruction(is_call and not into_calls)
        self.check_stop()

    def return_to(self, frame: int, unless_at: set[int]) -> None:
        frames = self.real_frames()
        caller = [next(frames) for _ in range(frame + 1)][-1]
        address, depth = caller.pc, caller.sp
        traps = [self.target.BreakpointCreateByAddress(each) for each in {address, *unless_at}]
        try:
            for trap in traps:
                trap.SetThreadID(self.thread.id)
            while True:
                self.process.Continue()
                self.check_stop(frozenset(trap.id for trap in traps))
                # A recursive call returns to the same address.
                newest = self.thread.GetFrameAtIndex(0)
                if newest.pc != address or newest.sp >= depth:
                    return
        finally:
            for trap in traps:
                self.target.BreakpointDelete(trap.id)


def step(debugger: Any, arguments: str, context: Any, result: Any, session: Any) -> None:
    """Step into a call or a send. With arguments, this is `thread step-in`."""
    interpreter, ours = debugger.GetCommandInterpreter(), Lldb(context.target)
    stepper = Stepper(ours)
    if arguments or not context.frame.IsValid() or not stepper.is_users(stepper.pc()):
        interpreter.HandleCommand(f"thread step-in {arguments}", result)
        return
    was_async = debugger.GetAsync()
    debugger.SetAsync(False)
    try:
        ours.step_line()
        stepper.finish_step()
    except Interrupted:
        pass
    finally:
        debugger.SetAsync(was_async)
    interpreter.HandleCommand("process status", result)


def print_object(debugger: Any, arguments: str, context: Any, result: Any, session: Any) -> None:
    """Print an object's description, or any other value as `p` does."""
    try:
        result.AppendMessage(Runtime(Lldb(context.target)).description(arguments))
    except NotAnObject as value:
        result.AppendMessage(str(value))
    except Unreadable as error:
        result.SetError(str(error))


def is_object_type(value_type: Any, session: Any) -> bool:
    canonical = value_type.GetCanonicalType()
    return bool(canonical.GetTypeClass() == lldb.eTypeClassObjCObjectPointer
                or canonical.is_pointer
                and canonical.GetPointeeType().name in ("objc_object", "objc_class"))


def pointer_in(value: Any) -> int:
    return int(value.GetNonSyntheticValue().unsigned)


def one_line(shown: Any) -> str:
    if not isinstance(shown, lldb.SBValue):
        return str(shown)
    return shown.summary or shown.value or "{%s}" % ", ".join(
        one_line(each) if shown.type.IsArrayType() else f"{each.name} = {one_line(each)}"
        for each in shown)


def summarise(value: Any, session: Any) -> str:
    """LLDB does not open a pointer unasked, so the ivars are here too."""
    try:
        runtime, pointer = Runtime(Lldb(value.target)), pointer_in(value)
        ivars = [f"{each.name} = {one_line(each.shown)}" for each in runtime.ivars(pointer)]
        return runtime.summary(pointer)[0] + (f" = {{{', '.join(ivars)}}}" if ivars else "")
    except Unreadable as error:
        return f"<{error}>"


class Ivars:
    """An object's children. LLDB's own are the static class's, at offsets that may be wrong."""

    def __init__(self, value: Any, session: Any) -> None:
        self.value = value
        self.ivars: list[Ivar] = []

    def update(self) -> None:
        try:
            self.ivars = list(Runtime(Lldb(self.value.target)).ivars(pointer_in(self.value)))
        except Unreadable:
            self.ivars = []

    def num_children(self) -> int:
        return len(self.ivars)

    def get_child_index(self, name: str) -> int:
        return next((n for n, each in enumerate(self.ivars) if each.name == name), -1)

    def get_child_at_index(self, index: int) -> Any:
        name, address, is_object, shown = self.ivars[index]
        target = self.value.target
        if is_object:
            return self.value.CreateValueFromAddress(name, address,
                                                     target.GetBasicType(lldb.eBasicTypeObjCID))
        if isinstance(shown, lldb.SBValue):
            return shown
        if isinstance(shown, int):
            data = lldb.SBData.CreateDataFromSInt64Array(target.byte_order, 8, [shown])
            return self.value.CreateValueFromData(name, data,
                                                  target.GetBasicType(lldb.eBasicTypeLong))
        size = len(bytes.fromhex(shown))
        return self.value.CreateValueFromAddress(
            name, address, target.GetBasicType(lldb.eBasicTypeUnsignedChar).GetArrayType(size))


def __lldb_init_module(debugger: Any, session: Any) -> None:
    recognised = f"--category objcfast --recognizer-function {__name__}.is_object_type"
    commands = [f"type summary add {recognised} --python-function {__name__}.summarise",
                f"type synthetic add {recognised} --python-class {__name__}.Ivars",
                "type category enable objcfast"]
    for name, function in [("po", print_object), ("step", step), ("s", step)]:
        if debugger.GetCommandInterpreter().AliasExists(name):
            commands.append(f"command unalias {name}")
        commands.append(f"command script add --overwrite --function {__name__}.{function.__name__} "
                        f"{name}")
    for command in commands:
        debugger.HandleCommand(command)
