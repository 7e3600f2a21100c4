"""Statements that take an object's other owners away, so that a missing retain shows."""
from model import OBJECT
from scope import can_nest, has_arc, statement


@statement(3)
def use_after_detaching(s):
    holder = s.worker()
    inner = s.nested() if can_nest(s) else s
    drop = s.choose(f"{holder}.child = nil;", f"{holder}.child = {s.fresh()};",
                    f"if ({s.rarely()}) {holder}.child = nil;")
    child, declaration = inner.declare(f"KEPT({holder}.child)")
    between = inner.statements(1) if inner is not s and s.rng.random() < 0.3 else ""
    text = f"{declaration} {drop} {between} {s.use(child)} MIX({child}.serial);"
    return f"{s.maybe(0.8, s.only_child(holder))}\n" + (text if inner is s else f"{{ {text} }}")


@statement(2, lambda s: s.in_method)
def park_in_ivar(s):
    """For a while the ivar owns the variable too, which is often the argument."""
    value, ivar = s.choose(s.workers[1], s.worker()), s.choose("self->_stock", "self->_child")
    after = s.choose(s.use(value), s.use_through_alias(value),
                     f"@synchronized ({value}) {{ MIX({value}.serial); }}",
                     f"MIX(call_block(^(Word x) {{ return x + {value}.serial; }}, sum));")
    return (f"STORE({ivar}, {value}); {s.choose(s.use(s.worker()), 'require_alive(self);')} "
            f"STORE({ivar}, nil); {after}")


@statement(3, lambda s: s.level > 0)
def lend(s):
    """The caller owns the argument once, and lets go of it even if the callee throws."""
    name = s.name()
    call, _ = s.call(s.choose(s.typed(), s.worker()), name)
    send = s.choose(f"(void){call};", f"@try {{ (void){call}; }} @catch (id thrown) {{ MIX(1); }}")
    return f"{{ {OBJECT} {name} = {s.fresh()}; {send} {s.maybe(0.5, f'MIX({name}.serial);')} }}"


@statement(1)
def alias(s):
    return s.use_through_alias(s.worker())


@statement(1.5)
def walk(s):
    each, turn = s.name(), s.name()
    inside = s.choose("", f"{each}.child = nil;", s.use(each))
    return (f"{OBJECT} {each} = {s.worker()};\n"
            f"for (int {turn} = 0; {each} && {turn} < 3; {turn}++) {{\n"
            f"{OBJECT} next = KEPT([{each} {s.choose('friend', 'child')}]); {inside} "
            f"MIX({each}.serial); {each} = next; }}")


@statement(2)
def relink(s):
    """Moves references through accessors alone, so that few calls lie between the counts."""
    one, two, name = s.worker(), s.worker(), s.name()
    return s.choose(
        f"{one}.child = {one}.child;", f"{one}.child = {one}.child.child;",
        f"{one}.child = [{one}.child friend];", f"{one}.child = {two}.child ?: {two};",
        f"{OBJECT} {name} = KEPT({one}.child); {one}.child = {two}.child; {two}.child = {name};")


@statement(1, has_arc)
def precise_lifetime(s):
    holder, name = s.worker(), s.name()
    check = s.choose("require_alive(bare);", "MIX(bare.serial);")
    return (f"{s.only_child(holder)} {{ PRECISE {OBJECT} {name} = {holder}.child; "
            f"__unsafe_unretained {OBJECT} bare = {name}; {holder}.child = nil; {check} }}")


@statement(1)
def inner_pointer(s):
    holder, name = s.worker(), s.name()
    owner = s.choose(f"KEPT({holder}.child)", s.fresh())
    return (f"{s.only_child(holder)} const Word *{name} = [{owner} serialAddress]; "
            f"{holder}.child = nil; if ({name}) MIX(*{name});")


@statement(1)
def unsafe_chain(s):
    """Each `bare` that is read has just been given a live object."""
    one, two, three = s.name(), s.name(), s.name()
    precise, root = "PRECISE" * s.arc, s.program.classes[0]
    values = [s.choose(s.typed(), s.fresh(root)) for _ in range(3)]
    return (f"{{ {precise} C0 *{one} = {values[0]}; {precise} C0 *{two} = {values[1]}; "
            f"{precise} C0 *{three} = {values[2]};\n"
            f"{three}.bare = nil; {two}.bare = {three}; {one}.bare = {two}; "
            + s.maybe(0.5, f"{one}.bare.bare.bare = {one}; ")
            + f"MIX({one}.bare.bare.serial); MIX({two}.bare.weight); }}")


@statement(1.5)
def weak_reference(s):
    """Read only where the target is surely alive, or surely dead."""
    holder, target, name = s.typed(), s.worker(), s.name()
    declaration, weak = s.choose((f"__weak {OBJECT} {name} = nil; ", name),
                                 ("", f"{holder}.observer"))
    return declaration + s.choose(
        f"{weak} = {target}; MIX({weak}.serial); require_alive({target});",
        f"@autoreleasepool {{ {OBJECT} brief = {s.fresh()}; {weak} = brief; MIX({weak}.weight); "
        f"require_alive(brief); }} MIX({weak} == nil);")


@statement(0.7, has_arc)
def retain_again(s):
    """A second reference to one value, taken after the first has become the only one."""
    slot = s.slot()
    return (f"{{ replace_slot({slot}, {s.fresh()}); {OBJECT} first = slots[{slot}]; "
            f"replace_slot({slot}, nil); {OBJECT} second = retained_again(first); "
            f"require_alive(first); replace_slot({slot}, second); }}")


@statement(0.7)
def out_parameter(s):
    holder = s.typed()
    child, declaration = s.declare("nil")
    return f"{declaration} MIX([{holder} takeChild:&{child}].serial);"


@statement(0.7)
def consumed_argument(s):
    value = s.choose(s.worker(), s.fresh())
    # Without ARC nothing releases what is sent to nil.
    holder = s.typed()
    return f"if ({'1' if s.arc else holder}) MIX([{holder} swallow:RETAINED({value})]);"


@statement(2)
def doomed_argument(s):
    """The callee drops the argument's last owner, or else the last but the caller."""
    holder, name = s.typed(), s.name()
    return (f"{s.choose('', '__unsafe_unretained ')}{OBJECT} {name}; @autoreleasepool {{\n"
            f"{holder}.child = {s.fresh()}; {name} = {holder}.child;\n}} "
            f"MIX([{holder} {s.choose('dropChildThenAsk', 'passOn')}:{name}]);")


@statement(1)
def doomed_receiver(s):
    """The callee drops its own last owner but the caller."""
    holder, name = s.typed(), s.name()
    return (f"{s.only_child(holder)} {{ C0 *{name} = (C0 *)KEPT({holder}.child); "
            f"MIX([{name} leave:{holder}]); }}")
