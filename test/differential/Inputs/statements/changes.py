"""Methods and classes that change between two sends to one receiver."""
from model import METHODS, OBJECT
from scope import statement


def repeatable_send(s):
    """A receiver, a selector, and a statement that sends it."""
    any_worker, typed = s.worker(), s.typed()
    choices = [(any_worker, "weight", f"MIX({any_worker}.weight);")] * 2 + [
        (any_worker, "setWeight:", f"{any_worker}.weight = sum >> 9;"),
        (any_worker, "child", f"MIX({any_worker}.child.serial);"),
        (any_worker, "setChild:", f"{any_worker}.child = {s.worker()};"),
        (any_worker, "friend", f"MIX([{any_worker} friend].serial);"),
        (any_worker, "self", f"MIX([{any_worker} self].serial);")]
    return s.rng.choice(choices + [
        (typed, prop.name, f"MIX({typed}.{prop.name});") for prop in typed.cls.all_properties()
        if prop.type in ("long", "int", "short") and not prop.direct])


@statement(2.5)
def change_between_sends(s):
    receiver, selector, send = repeatable_send(s)
    holder = s.typed()
    change = s.choose(f'disturb({receiver}, "{selector}");',
                      f'if ({s.rarely()}) disturb({receiver}, "{selector}");',
                      f'[{holder} meddleWith:{receiver} selector:"{selector}"];')
    return f"{send} {change} {send}"


@statement(1.5)
def change_method(s):
    """The sends that notice are elsewhere: in callers, in callees or in the next turn."""
    cls = f"[{s.any_class().name} class]"
    method = f"{s.rng.choice(METHODS)[0]}:with:"
    target, selector = s.choose(
        (s.worker(), method), (s.workers[0], method), (s.workers[0], "weight"),
        (cls, s.choose("+alloc", "+new", "init", "+make", "+rank", "child", "setChild:")))
    return f'disturb({target}, "{selector}");'


@statement(1.5)
def change_in_dealloc(s):
    receiver, selector, send = repeatable_send(s)
    holder = s.typed()
    return (f'light_fuse({holder}, FUSE_DISTURBS, {receiver}, "{selector}"); '
            f"{send} {holder}.fuse = nil; {send} MIX({receiver}.serial);")


@statement(1.5)
def drop_in_dealloc(s):
    holder, parent, name = s.typed(), s.worker(), s.name()
    return (f"{s.only_child(parent)} light_fuse({holder}, FUSE_DROPS_CHILD, {parent}, 0);\n"
            f"{{ {OBJECT} {name} = KEPT({parent}.child); {holder}.fuse = nil; "
            f"MIX({name}.serial); }} MIX({parent}.serial);")


@statement(0.5)
def throw_in_dealloc(s):
    holder = s.typed()
    return (f"light_fuse({holder}, FUSE_THROWS, nil, 0); "
            f"@try {{ {holder}.fuse = nil; }} @catch (id thrown) {{ MIX({s.salt()}); }}")
