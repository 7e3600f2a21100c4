"""Boxes: short-lived objects that escape on some paths or on none, and so need not be allocated.

Nothing records a box's birth. Its leak or early death shows in the worker that it holds. `next` is
set once, to an older box, so boxes alone make no cycle.
"""
from scope import Variable, can_nest, statement


def has_boxes(s):
    return s.boxes


def any_box(s):
    return s.rng.choice(s.boxes + s.boxes[-1:])


def new_box(s, number="sum"):
    cls = s.choose("Box", "Box", "Box", "BigBox")
    item = s.choose(s.fresh(), s.worker(), "nil")
    older = any_box(s) if s.boxes and s.rng.random() < 0.4 else "nil"
    return s.choose(f"[{cls} boxOf:{number}]",
                    f"AUTORELEASED([[{cls} alloc] initWithNumber:{number} item:{item} "
                    f"next:{older}])")


def box_value(s):
    choices = [new_box(s)] * 4 + [
        f"(sum & 24 ? {new_box(s)} : nil)", "AUTORELEASED([Box new])",
        "AUTORELEASED([[Box alloc] initChecking:sum])", "KEPT((Box *)escaped_box)"]
    if s.boxes:
        choices += [any_box(s), f"KEPT({any_box(s)}.next)",
                    f"(sum & 8 ? {any_box(s)} : (Box *){new_box(s)})"]
    value = s.rng.choice(choices)
    for _ in range(s.choose(0, 0, 1, 2)):
        value = s.choose(f"[{value} plus:{any_box(s) if s.boxes else new_box(s, s.salt())}]",
                         f"[{value} atLeast:{s.salt() << 54}UL]")
    return value


@statement(4)
def declare_box(s):
    value, box = box_value(s), Variable(s.name())
    s.boxes.append(box)
    return f"Box *{box} = {value};" + s.maybe(0.5, f" MIX({box}.number);")


@statement(8, has_boxes)
def use_box(s):
    one, two = any_box(s), any_box(s)
    if s.rng.random() < 0.15:
        return s.declare(f"KEPT({one}.item)")[1]
    return s.choose(
        f"MIX({one}.number);", f"MIX({one}.item.serial);", f"MIX({one}.next.number);",
        f"{one}.number = sum >> 3; MIX({two}.number);", f"MIX({one} == {two});",
        f"{one}.item = {s.choose(s.worker(), s.fresh(), 'nil')};", f"MIX({one}.next == {two});",
        f"MIX([{one} class] == [Box class]);", f"{s.use(s.worker())} MIX({one}.number);",
        f"scribble(); MIX({one}.number);")


@statement(2, lambda s: any(box.assignable for box in s.boxes))
def reassign_box(s):
    box, turn = s.rng.choice([box for box in s.boxes if box.assignable]), s.name()
    return s.choose(f"{box} = {box_value(s)};",
                    f"for (int {turn} = 0; {turn} < (sum & 7); {turn}++) "
                    f"{box} = [{box} plus:{new_box(s, f'{s.worker()}.weight')}];")


@statement(4, has_boxes)
def escape_box(s):
    """Afterwards both names must mean one object."""
    box, holder, name = any_box(s), s.typed(), s.name()
    condition = s.maybe(0.7, f"if ({s.rarely()}) ")
    return s.choose(
        f"{condition}STORE(escaped_box, {box}); {box}.number += 3; "
        f"MIX(((Box *)escaped_box).number); MIX({box} == escaped_box);",
        f"{condition}{holder}.box = {box}; {holder}.box.number += 5; MIX({box}.number);",
        f"{condition}watch({box});",
        f"{condition}@synchronized ({box}) {{ {box}.number += 7; }}",
        f"{condition}MIX(call_block(^(Word x) {{ return {box}.number += x; }}, sum));",
        f"__weak Box *{name} = nil; {condition}{name} = {box}; MIX({name}.number); "
        f"MIX({box}.number);",
        f"{condition}if ({box}) objc_setAssociatedObject({box}, slots, {s.fresh()}, "
        f"OBJC_ASSOCIATION_RETAIN); MIX([objc_getAssociatedObject({box}, slots) serial]); "
        f"MIX({box}.number);")


@statement(2, has_boxes)
def change_box(s):
    box = any_box(s)
    target, selector = s.choose(
        (box, "number"), ("[Box class]", "number"),
        ("[Box class]", s.choose("+alloc", "init", "+boxOf:", "plus:", "setItem:", "item")))
    return f'MIX({box}.number); disturb({target}, "{selector}"); MIX({box}.number);'


@statement(1.5, can_nest)
def box_in_pool(s):
    inner = s.nested() if s.arc else s.read_only()
    return (f"@autoreleasepool {{\n{declare_box(inner)}\n{inner.statements(2)}\n"
            f"{use_box(inner)}\n}}")


@statement(1.5)
def box_lifetime(s):
    box, name = s.name(), s.name()
    holding = f"AUTORELEASED([[Box alloc] initWithNumber:sum item:{s.fresh()} next:nil])"
    return s.choose(
        f"const Word *{name} = [{new_box(s)} cell]; scribble(); MIX(*{name});",
        f"{{ {'PRECISE' * s.arc} Box *{box} = {holding}; __unsafe_unretained id bare; "
        f"@autoreleasepool {{ bare = {box}.item; }} require_alive(bare); }}",
        f"{{ Box *{box} = {holding}; {box}.next = {box}; MIX({box}.next.next.item.serial); "
        f"{box}.next = nil; }}",
        f"__weak Box *{name}; @autoreleasepool {{ {name} = {holding}; }} MIX({name} == nil);",
        f"@autoreleasepool {{ Box *{box} = {new_box(s, 'MARKED_NUMBER')}; hook_marked_boxes(); "
        f"MIX({box}.number); }}")
