"""Branches, loops, pools, locks, exceptions, blocks and fast enumeration."""
from model import OBJECT
from scope import Variable, can_nest, statement


@statement(2, can_nest)
def branch(s):
    condition = s.choose(f"sum & {1 << s.rng.randrange(8)}", s.rarely(), s.worker())
    return (f"if ({condition}) {s.nested().braces(3)}"
            + s.maybe(0.5, f" else {s.nested().braces(2)}"))


@statement(2, can_nest)
def loop(s):
    turn, inner = s.name(), s.nested()
    return (f"for (int {turn} = 0; {turn} < {s.choose(3, '(sum & 3)')}; {turn}++) {{\n"
            f"{inner.statements(3)}\n"
            + s.maybe(0.3, f"if ({s.rarely()}) {s.choose('break', 'continue')};\n"
                           f"{inner.use(inner.worker())}\n") + "}")


@statement(1, lambda s: s.may_return and s.depth > 0)
def return_early(s):
    return f"if ({s.rarely()}) {s.leave()}"


@statement(1, can_nest)
def pool(s):
    return f"@autoreleasepool {(s.nested() if s.arc else s.read_only()).braces(3)}"


@statement(1, can_nest)
def lock(s):
    return f"@synchronized ({s.worker()}) {s.nested().braces(2)}"


@statement(1)
def throw(s):
    """Often the argument, or another variable, has just been stored."""
    value = s.worker()
    store = s.choose(f"{s.typed()}.child = {value};", f"STORE(slots[{s.slot()}], {value});",
                     f"STORE(self->_stock, {value});" if s.in_method else "")
    thrown = s.choose("problem", "problem", s.fresh(), f"KEPT((id){value}) ?: problem")
    return (f"if (throwing && {s.rarely()}) {{ {s.maybe(0.7, store)} "
            f"{s.choose('', s.use(value), s.use_through_alias(value))} THROW({thrown}); }}")


@statement(2, can_nest)
def catch(s):
    inner, handler = s.nested(may_return=False), s.nested(may_return=False)
    body = inner.statements(3) + "\n" + s.choose(throw(inner), inner.use(inner.worker()))
    caught = s.choose("id ", "id ", f"{s.any_class().name} *")
    clause = (f"@catch ({caught}thrown) {{ MIX([thrown serial]); "
              f"{s.maybe(0.5, handler.use(handler.worker()))} }}")
    final = f"@finally {{ NOTE({s.worker()}.serial); }}"
    return f"@try {{\n{body}\n}} " + s.choose(clause, clause, f"{clause} {final}", final)


@statement(2, can_nest)
def block(s):
    """It stays on the stack, is passed to unknown code, or is copied on one path only."""
    name, inner = s.name(), s.read_only()
    shared, prefix, suffix = Variable(s.name()), "", ""
    if s.rng.random() < 0.4:
        prefix = f"__block {OBJECT} {shared} = {s.worker()}; "
        suffix = f" MIX({shared}.serial);"
        inner.workers.append(shared)
    literal = f"^Word(Word sum) {{\n{inner.statements(2)}\n{inner.use(s.worker())} return sum; }}"
    return prefix + s.choose(
        f"MIX(call_block({literal}, sum));", f"if (sum & 6) MIX(call_block({literal}, sum));",
        f"Block {name} = {literal}; MIX({name}(sum)); if ({s.rarely()}) MIX({name}(sum));",
        f"Block {name} = {literal}; if ({s.rarely()}) {name} = AUTORELEASED([{name} copy]); "
        f"MIX({name}(sum));") + suffix


@statement(2, can_nest)
def enumerate_list(s):
    """The loop alone may hold the list, and the list alone the elements."""
    holder, each, inner = s.typed(), Variable(s.name(), assignable=False), s.nested()
    inner.workers.append(each)
    made = (f"AUTORELEASED([[List alloc] initWith:{s.fresh()} and:{s.worker()} "
            f"and:{s.choose(s.fresh(), s.worker())}])")
    ending = s.choose("", "break;", f"if ({s.rarely()}) break;",
                      s.leave(each) if s.may_return and s.in_method else "break;")
    body = f"{s.maybe(0.3, inner.statements(2))} MIX({each}.serial); {ending}"
    if s.rng.random() < 0.3:
        return f"for ({OBJECT} {each} in {made}) {{\n{body}\n}}"
    return f"@autoreleasepool {{ {holder}.list = {made}; }}\n" + s.choose(
        f"for ({OBJECT} {each} in KEPT({holder}.list)) {{\n{holder}.list = nil; {body}\n}}",
        f"MIX([{holder} firstOfList].serial);")
