"""Variables, properties, ivars and sends."""
from model import METHODS, OBJECT, STRUCTS
from scope import statement


@statement(4)
def declare(s):
    cls, other = s.any_class(), s.worker()
    return s.declare(*s.choose(
        (s.creation(cls), cls), (s.creation(cls), s.rng.choice(cls.lineage())), (s.fresh(), None),
        (f"KEPT(AS({cls.name}, {other}))", cls), (f"KEPT(slots[{s.slot()}])", None),
        (f"KEPT([{other} friend])", None), (f"KEPT({other}.child)", None), (other, other.cls),
        (f"sum & 28 ? {other} : tagged(sum & 255)", None)))[1]


def assignable(s):
    return [each for each in s.workers if each.assignable]


@statement(3, assignable)
def reassign(s):
    """In a method, the variable is often its argument."""
    variable = s.choose(assignable(s)[0], s.rng.choice(assignable(s)))
    if variable.cls:
        value = s.choose(s.fresh(variable.cls), f"KEPT(AS({variable.cls.name}, {s.worker()}))")
    else:
        value = s.choose(f"KEPT({variable}.child)", s.worker(), s.fresh(), f"{variable} ?: "
                         f"{s.worker()}", f"KEPT([{variable} friend])")
    return s.maybe(0.4, f"if ({s.rarely()}) ") + f"{variable} = {value};"


def read_property(s, receiver, prop):
    value, name = f"{receiver}.{prop.name}", s.name()
    if prop.type in STRUCTS:
        return f"{prop.type} {name} = {value}; MIX({name}.a); MIX({name}.b); MIX({name}.c);"
    if prop.type == "Block":
        return f"Block {name} = KEPT({value}); if ({name}) MIX({name}(sum));"
    if prop.ownership == "weak":
        return f"{OBJECT} {name} = {value}; require_alive({name});"
    if prop.type == OBJECT:
        variable, declaration = s.declare(f"KEPT({value})")
        return declaration + s.maybe(0.5, f" MIX({variable}.serial);")
    # A negative number has no value as a Word.
    return f"MIX((long){value});"


@statement(6)
def read(s):
    receiver = s.typed()
    return " ".join(read_property(s, receiver, s.rng.choice(receiver.cls.all_properties()))
                    for _ in range(s.choose(1, 1, 3)))


@statement(5)
def write(s):
    receiver = s.typed()
    prop, other = s.rng.choice(receiver.cls.all_properties()), s.worker()
    if prop.type in STRUCTS:
        value = f"({prop.type}){{.a = sum & 63, .b = {s.salt() % 99}, .c = sum >> 58}}"
    elif prop.type == "Block":
        value = f"^(Word x) {{ return x + sum + {other}.serial; }}"
    elif prop.type == OBJECT:
        value = s.choose(other, other, "nil", s.fresh())
    else:
        value = f"({prop.type})(sum & 0xffffffffff)"
    return f"{receiver}.{prop.name} = {value};"


@statement(3)
def use_protocol(s):
    """Any worker answers these, and two of the variables may be one object."""
    one, two = s.worker(), s.worker()
    return s.choose(f"MIX({one}.weight); {two}.weight = sum >> 9; MIX({one}.weight);",
                    f"{one}.weight = ({one}.weight + {two}.weight) & 0xffff;",
                    f"MIX({one}.child.weight);", f"MIX({one}.serial);", f"{one}.child = {two};")


@statement(3, lambda s: s.in_method)
def use_ivar(s):
    """What a send may have cached or moved is reached around the accessors too."""
    other = s.worker()
    if s.rng.random() < 0.25:
        return s.declare("KEPT(self->_stock)")[1]
    return s.choose(f"STORE(self->_stock, {other});", "STORE(self->_stock, nil);",
                    "MIX(self.weight); self->_weight = sum >> 7; MIX(self.weight);",
                    f"MIX(self->{s.hidden_ivar or '_weight'}++);", f"STORE(self->_child, {other});")


@statement(1)
def use_public_ivar(s):
    one = s.typed()
    return f"if ({one}) " + s.choose(
        f"{{ {one}.weight = sum >> 9; MIX({one}->_weight); }}", f"STORE({one}->_child, nil);",
        f"STORE({one}->_stock, {s.worker()});", f"MIX({one}->_serial);")


@statement(9, lambda s: s.level > 0)
def send(s):
    receiver = s.choose(s.worker(), s.worker(), s.worker(), f"KEPT({s.worker()}.child)", s.fresh())
    argument = s.choose(s.worker(), s.worker(), f"KEPT({s.worker()}.child)", s.fresh())
    call, result = s.call(receiver, argument)
    if result == "Word":
        return f"MIX({call});"
    return s.choose(lambda: s.declare(call)[1], lambda: f"MIX({call}.serial);",
                    lambda: f"(void){call};")()


@statement(1.5)
def store(s):
    value = s.worker()
    return s.choose(f"STORE(slots[{s.slot()}], {value});", f"weak_slots[{s.slot()}] = {value};",
                    f"replace_slot({s.slot()}, {value});")


@statement(1.5)
def ask(s):
    receiver, cls = s.worker(), s.any_class().name
    return "MIX(%s);" % s.choose(
        f"[{receiver} isKindOfClass:[{cls} class]]", f"[{receiver} class] == [{cls} class]",
        f"[{receiver} self] == {receiver}", f"(id){receiver} == (id){s.worker()}",
        f"[{receiver} respondsToSelector:@selector({s.rng.choice(METHODS)[0]}:with:)]",
        f"[{cls} rank]", f"[[{s.typed()} class] rank]", f"[{s.typed()} selfIfNamed] != nil")


@statement(0.4)
def associate(s):
    holder = s.typed()
    if s.rng.random() < 0.4:
        return s.declare(f"KEPT(objc_getAssociatedObject({holder}, slots))")[1]
    return (f"if ({holder}) objc_setAssociatedObject({holder}, slots, {s.worker()}, "
            "OBJC_ASSOCIATION_RETAIN_NONATOMIC);")


@statement(1.5, lambda s: not s.arc)
def count_by_hand(s):
    """Without ARC, every one of these sends must reach an override."""
    name, target = s.name(), s.worker()
    return (f"Word {name} = counting_calls; [[{target} retain] release]; "
            f"[[{target} retain] autorelease]; MIX(counting_calls - {name});")
