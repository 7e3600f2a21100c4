"""Values that escape, mostly on rare paths, and value classes that change while instances live."""
from scope import statement

from .values import any_value, declare, has_values, leaf, read, value_class


def condition(s):
    return s.choose(f"if ({s.rarely()}) ", f"if ({s.rarely()}) ", "if (disturbing) ", "")


@statement(5, has_values)
def escape_value(s):
    """Afterwards both names must mean one object, and so must those of what it holds."""
    one, index, when = any_value(s), s.rng.randrange(2), condition(s)
    escape = s.choose(f"{when}STORE(escaped_values[{index}], {one});", f"[{one} publish$:sum];",
                      f"{when}STORE(escaped_values[{index}], {one}.next$);",
                      f"{when}((Value$ *)escaped_values[{index}]).next$ = nil;")
    if s.rng.random() < 0.3:
        return escape
    other, declaration = declare(s, f"KEPT(escaped_values[{index}])")
    return (f"{escape} {one}.number$ += 3; {declaration} {other}.number$ += 5; "
            f"{other}.next$.number$ += 7; MIX({one} == {other}); {read(s, one)} {read(s, other)}")


@statement(2, has_values)
def show_value_to_runtime(s):
    one, when = any_value(s), condition(s)
    return s.choose(
        f"{when}watch({one});", f"{when}@synchronized ({one}) {{ {one}.number$ += 7; }}",
        f"{when}MIX(call_block(^(Word x) {{ return {one}.number$ += x; }}, sum));",
        f"{when}MIX(((Word (*)(id, SEL))objc_msgSend)({one}, @selector(number$)));",
        f"{when}if (throwing) @try {{ THROW({one} ?: {leaf(s)}); }} "
        "@catch (Value$ *thrown) { thrown.number$ += 1; }") + " " + read(s, one)


@statement(2, has_values)
def weak_value(s):
    """Read only where the target is surely alive, or surely dead."""
    one, holder, name = any_value(s), any_value(s), s.name()
    declaration, weak = s.choose((f"__weak Value$ *{name} = nil;", name),
                                 (f"{holder}.owner$ = nil;", f"{holder}.owner$"))
    return declaration + s.choose(
        f" {condition(s)}{weak} = {one}; {weak}.number$ += 1; MIX({weak} == {one}); {read(s, one)}",
        f" @autoreleasepool {{ Value$ *brief = AUTORELEASED([{value_class(s)} new]); "
        f"{condition(s)}{weak} = brief; MIX({weak} != nil); {read(s, 'brief')} }} "
        f"MIX({weak} == nil);")


@statement(1.5, has_values)
def associate_value(s):
    one, worker = any_value(s), s.typed()
    holder, held, key, use = s.choose(
        (one, s.fresh(), "slots", "[%s serial]"), (one, leaf(s), "&problem", "[%s total$]"),
        (worker, one, "&problem", "[%s total$]"))
    return (f"{condition(s)}if ({holder}) objc_setAssociatedObject({holder}, {key}, {held}, "
            f"OBJC_ASSOCIATION_RETAIN_NONATOMIC); {condition(s)}"
            f"MIX({use % f'objc_getAssociatedObject({holder}, {key})'}); {read(s, one)}")


@statement(4, has_values)
def change_value_class(s):
    """Only some of these let the value escape. It and the next one must both see the change."""
    one, cls = any_value(s), f"[{value_class(s)} class]"
    selector = s.choose("+alloc", "+allocWithZone:", "+new", "init", "init", "initWithNumber$:",
                        "+valueOf$:", "plus$:", "number$", "total$", "item$", "setItem$:", "class")
    change = s.choose(f'disturb({cls}, "{selector}");', f'disturb({cls}, "{selector}");',
                      f'disturb({one}, "{s.choose("number$", "total$")}");', "load_late_file();",
                      'exchange_now_and_then("Value$", "number$", "spare$");')
    return (f"{read(s, one)} {s.choose('', 'if (disturbing) ')}{change} {read(s, one)} "
            f"{declare(s, leaf(s))[1]} {read(s, s.values[-1])}")


@statement(2, has_values)
def hook_value_deaths(s):
    """The value may be older than the hook, which must still see it die."""
    return (f"{s.choose('', 'if (disturbing) ')}hook_deaths([{value_class(s)} class]); "
            f"[{any_value(s)} mark$];")
