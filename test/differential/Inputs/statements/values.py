"""Values that are made, read, merged, carried round loops and stored in each other.

Values make no lasting cycle: a new one may refer to any other, but an old one is given only a
`leaf`, unless the link is undone at once.
"""
from model import OBJECT, STRUCTS
from scope import DEEPEST, STEP_LEVEL, Scope, Variable, can_nest, statement


def has_family(s):
    return s.program.family


def has_values(s):
    return s.values


def has_values_and_can_nest(s):
    return s.values and can_nest(s)


def assignable(s):
    return [each for each in s.values if each.assignable]


def any_value(s):
    return s.rng.choice(s.values + s.values[-1:])


def value_class(s):
    return s.program.family.any_class()


def item(s):
    return s.choose(s.worker(), s.worker(), s.worker(), s.fresh(), "nil")


def number(s):
    return s.choose("sum", "sum", "sum >> 7", s.salt())


def owned_value(s, older="nil"):
    """A new value that the caller must release."""
    cls = value_class(s)
    holding = f"[[{cls} alloc] initWithNumber$:{number(s)} item:{item(s)} next:{older}]"
    return s.choose(holding, holding, holding, holding,
                    f"[[{cls} alloc] initWithNumber$:{number(s)}]",
                    s.choose(f"[{cls} new]", f"[[{cls} alloc] init]",
                             f"[[{cls} allocWithZone:NULL] init]"))


def leaf(s):
    """A new value that refers to no older one."""
    return "(Value$ *)" + s.choose(f"AUTORELEASED({owned_value(s)})",
                                   f"[{value_class(s)} valueOf$:{number(s)}]")


def operand(s):
    return any_value(s) if s.values and s.rng.random() < 0.7 else leaf(s)


def expression(s):
    """A value by any means. It may be nil or an old one, and making it may throw."""
    one, two, cls = operand(s), operand(s), value_class(s)
    value = s.choose(
        leaf(s), leaf(s), leaf(s), f"AUTORELEASED({owned_value(s)})",
        f"AUTORELEASED({owned_value(s, one)})", f"[{one} plus$:{two}]",
        f"(sum & {s.choose(1, 8, 24)} ? {leaf(s)} : {s.choose(one, one, 'nil')})",
        s.choose(f"AUTORELEASED([[{cls} alloc] initChecking$:sum or:{s.choose(one, 'nil')}])",
                 f"[{cls} cached$:sum]", f"AUTORELEASED([{one} newCopy$])", f"KEPT({one}.next$)"))
    for _ in range(s.choose(0, 0, 0, 1, 2)):
        value = "[(Value$ *)%s %s]" % (value, s.choose(
            f"plus$:{operand(s)}", f"atLeast$:{s.salt() << 54}UL", f"larger$:{operand(s)}", "bump$",
            f"times$:{s.salt()}", f"prepend$:{item(s)}", "self"))
    return value


def declare(s, value):
    variable = Variable(s.name())
    s.values.append(variable)
    return variable, f"Value$ *{variable} = {value};"


def read(s, value):
    return "MIX(%s);" % s.choose(f"{value}.number$", f"[{value} total$]", f"[{value} total$]",
                                 f"{value}.item$.serial", f"[{value}.next$ total$]")


@statement(4, has_family)
def declare_value(s):
    return declare(s, expression(s))[1]


@statement(4, has_values)
def use_value(s):
    return read(s, any_value(s))


@statement(4, has_values)
def write_value(s):
    """The two variables may be one object."""
    one, two, type_ = any_value(s), any_value(s), s.program.family.part_type
    part = (f"{one}.part$ = ({type_}){{.a = sum & 63, .c = 5}}; MIX({two}.part$.a + {two}.part$.c);"
            if type_ in STRUCTS else
            f"{one}.part$ = ({type_})(sum & 0xffff); MIX((long){two}.part$);")
    return s.maybe(0.3, f"if ({s.rarely()}) ") + s.choose(
        f"{one}.number$ = sum >> 3;", f"{one}.number$ += {two}.number$;", part,
        f"{one}.item$ = {item(s)};", f"{one}.item$ = {two}.item$;", f"{one}.next$ = {leaf(s)};",
        f"{one}.next$ = nil;", f"{one}.next$.number$ = sum;",
        f"if ({one}) {one}->_number$ ^= sum;") + " " + read(s, two)


@statement(1.5, has_values)
def outlive_value(s):
    """What a value held is used once the value is gone."""
    holder, kept = s.name(), s.name()
    type_, getter, use = s.choose((OBJECT, "item$", f"MIX({kept}.serial);"),
                                  ("Value$ *", "next$", read(s, kept)))
    made = (f"AUTORELEASED([[{value_class(s)} alloc] initWithNumber$:sum item:{s.fresh()} "
            f"next:{leaf(s)}])")
    return (f"{type_} {kept}; @autoreleasepool {{ Value$ *{holder} = {made}; "
            f"{kept} = RETAINED({holder}.{getter}); }} (void)AUTORELEASED({kept}); "
            f"{s.maybe(0.3, 'scribble();')} {use}")


@statement(4, assignable)
def reassign_value(s):
    one, two, name = s.rng.choice(assignable(s)), s.rng.choice(assignable(s)), s.name()
    return s.choose(
        f"{one} = {expression(s)};", f"if ({s.rarely()}) {one} = {expression(s)};",
        f"if (sum & 4) {one} = {leaf(s)}; else {one} = {operand(s)};",
        f"switch (sum % 5) {{ case 0: {one} = {leaf(s)}; case 1: {two} = {one}; break; "
        f"case 2: {one} = nil; }}",
        f"Value$ *{name} = {one}; {one} = {two}; {two} = {name};",
        f"{one} = {one} ?: {leaf(s)};", f"[{operand(s)} takeNext$:&{one}];")


@statement(3, assignable)
def carry_value(s):
    """The object of one turn meets that of the next, which comes from the same allocation."""
    one, previous, turn = s.rng.choice(assignable(s)), s.name(), s.name()
    step = s.choose(f"{one} = [{one} plus$:{operand(s)}];", f"{one} = [{one} prepend$:{item(s)}];",
                    f"{one} = [{one} larger$:{leaf(s)}];", f"if (sum & 2) {one} = {leaf(s)};",
                    f"{one} = AUTORELEASED([{one} newCopy$]); {one}.number$ += {turn};")
    after = s.choose("", read(s, previous), f"MIX({previous} == {one}); {read(s, previous)}",
                     f"[{one} publish$:sum];", f"if ({s.rarely()}) break;")
    return (f"for (int {turn} = 0; {turn} < {s.choose(3, '(sum & 7)')}; {turn}++) {{ "
            f"Value$ *{previous} = {one}; {step} {after} }} {read(s, one)}")


@statement(4, has_values)
def choose_value(s):
    """A name that is a new value, an old one or nil by turns, and may be another's too."""
    first, best, turn, old = s.name(), s.name(), s.name(), any_value(s)

    def maybe_new():
        return f"(sum & {s.choose(2, 16, 48)} ? {leaf(s)} : {s.choose('nil', 'nil', old, leaf(s))})"

    one, two = s.name(), s.name()
    pick = s.choose(f"if ({one}.number$ > {best}.number$) {best} = {one};",
                    f"{best} = {one}.number$ & 1 ? {one} : {best};",
                    f"if ({one} && (!{best} || sum & 4)) {best} = {one};",
                    f"Value$ *{two} = {maybe_new()}; {best} = sum & 8 ? {one} : {two}; "
                    f"{two}.number$ += 3; MIX({best} == {two});")
    meanwhile = s.choose("", "", f"if ({s.rarely()}) scribble();", f"{best}.number$ += {turn};",
                         f"if ({s.rarely()}) [{s.choose(one, best, first)} publish$:sum];",
                         f"if ({s.rarely()}) {best} = nil;", f"{best}.item$ = {item(s)};",
                         f"MIX([{best} isKindOfClass:[{value_class(s)} class]]);")
    return (f"Value$ *{first} = {maybe_new()}, *{best} = {s.choose(first, first, 'nil', old)}; "
            f"for (int {turn} = 0; {turn} < (sum & 3) + {s.choose(0, 1)} && {turn} < 4; {turn}++) "
            f"{{ Value$ *{one} = {maybe_new()}; {pick} {meanwhile} MIX({one}.number$); }} "
            f"{s.maybe(0.5, f'MIX({best} == {first}); {read(s, first)}')} {read(s, best)}")


@statement(2, has_values)
def link_values(s):
    one, two, old = any_value(s), any_value(s), s.name()
    first, second = s.name(), s.name()
    between = s.choose("", f"[{first} publish$:sum];", f"{second}.next$.number$++;", "scribble();")
    return s.choose(
        f"Value$ *{old} = KEPT({one}.next$); {one}.next$ = {two}; {one}.next$.number$ += 9; "
        f"MIX({one}.next$.next$ == {one}); {read(s, two)} {one}.next$ = {old};",
        f"Value$ *{first} = {leaf(s)}, *{second} = {leaf(s)}; {first}.next$ = {second}; "
        f"{second}.next$ = {first}; {between} {read(s, f'{first}.next$.next$')} "
        f"{s.choose(first, second)}.next$ = nil;",
        f"Value$ *{first} = {leaf(s)}; {first}.next$ = {one}; {first}.next$.number$ += 9; "
        f"{read(s, first)} {read(s, one)}")


@statement(3, has_values)
def compare_values(s):
    """Both are used afterwards, or the second could be allocated where the first was."""
    one, two, address = any_value(s), any_value(s), s.name()
    other, declaration = declare(s, s.choose(leaf(s), expression(s), two))
    uses = f"MIX({one}.number$ - {other}.number$);"
    if s.rng.random() < 0.65:
        test = s.choose(f"{one} == {other}", f"{one} != {other}", f"{other} == nil",
                        f"{other}.next$ == {one}", f"[{one} sameAs$:{other}]",
                        f"[{one} isEqual:{other}]", f"[{one} hash] == [{other} hash]",
                        f"{other} == escaped_values[0]")
        return f"{declaration} MIX({test}); {uses}"
    test = s.choose(f"{address} == (Word){other}", f"{address} % 8", f"{address} != 0",
                    f"({address} < (Word){other}) + ({address} > (Word){other})",
                    f"(({'__bridge ' * s.arc}Value$ *)(void *){address}).number$ += 1")
    return f"Word {address} = (Word){one}; {declaration} MIX({test}); {uses}"


@statement(1.5, has_values)
def ask_value(s):
    one, cls = any_value(s), value_class(s)
    return "MIX(%s);" % s.choose(
        f"[{one} class] == [{cls} class]", f"[{one} isKindOfClass:[{cls} class]]",
        f"[{one} isMemberOfClass:[{cls} class]]", f"object_getClass({one}) == [{cls} class]",
        f"[{one} respondsToSelector:@selector(number$)]")


@statement(3, has_values)
def enumerate_values(s):
    cursor, each = s.name(), Variable(s.name(), assignable=False)
    inner = s.nested()
    inner.values.append(each)
    made = f"[Cursor$ from$:{operand(s)} count:{s.choose(3, 'sum & 3')}]"
    more = inner.statements(1) if can_nest(s) and s.rng.random() < 0.3 else ""
    body = f"{{ {read(s, each)} {more} {s.maybe(0.3, f'if ({s.rarely()}) break;')} }}"
    return s.choose(f"Cursor$ *{cursor} = {made}; "
                    f"for (Value$ *{each}; ({each} = [{cursor} nextObject$]);) {body}",
                    f"for (Value$ *{each} in {made}) {body}")


@statement(3, has_values)
def call_block_on_values(s):
    one, two, name, shared = any_value(s), any_value(s), s.name(), s.name()
    literal = f"^Word(Word sum) {{ {two}.number$ += sum; {read(s, any_value(s))} return sum; }}"
    return s.choose(
        f"MIX([{one} apply$:{literal}]);", f"MIX({literal}(sum));",
        f"Block {name} = {literal}; "
        f"MIX([{one} apply$:^Word(Word sum) {{ return {name}(sum) + {two}.number$; }}]);",
        f"Block {name} = {literal}; MIX({name}(sum)); if ({s.rarely()}) MIX({name}(1));",
        f"Block {name} = {literal}; MIX({s.rarely()} ? call_block({name}, sum) : {name}(sum));",
        f"__block Word {shared} = 0; [{one} each$:^(Value$ *each) {{ {shared} += [each total$]; "
        f"each.number$ = {two}.number$ + 1; }}]; MIX({shared});",
        f"__block Value$ *{shared} = {two}; [{one} each$:^(Value$ *each) {{ Value$ *old = {shared};"
        f" {shared} = {s.choose('[old plus$:each]', 'each')}; }}]; {read(s, shared)}"
        if s.arc else f"MIX([{one} apply$:{literal}]);",
        f"Value$ *{shared} = {leaf(s)}; {shared}.action$ = {literal}; "
        f"MIX({shared}.action$(sum)); {shared}.action$ = nil;") + " " + read(s, two)


@statement(2, has_values_and_can_nest)
def value_in_pool(s):
    inner = s.nested() if s.arc else s.read_only()
    return (f"@autoreleasepool {{\n{declare_value(inner)}\n{inner.statements(2)}\n"
            f"{use_value(inner)}\n}}")


@statement(2.5, has_values_and_can_nest)
def throw_past_values(s):
    inner, one = s.nested(may_return=False), any_value(s)
    checked = f"AUTORELEASED([[{value_class(s)} alloc] initChecking$:sum or:{one}])"
    body = [declare(inner, s.choose(checked, leaf(s)))[1], write_value(inner),
            s.choose(f"MIX([{any_value(inner)} require$:sum]);",
                     f"if (throwing && {s.rarely()}) THROW(problem);"), use_value(inner)]
    handler = s.choose("@catch (id thrown)", "@catch (id thrown)", "@finally")
    return "\n".join(["@try {", *body, f"}} {handler} {{ NOTE([{one} total$]); }}"])


@statement(2.5, lambda s: has_values_and_can_nest(s) and not s.in_method)
def call_function(s):
    """The function lies in any file, and returns a new value or an old one."""
    program, name, file = s.program, f"function$_{s.name()}", s.program.any_file()
    cls = program.classes[0]
    inner = Scope(program, file.arc, STEP_LEVEL, [Variable("worker", cls)], depth=DEEPEST,
                  values=[Variable("one"), Variable("two")], may_return=False)
    signature = f"Value$ *{name}(Value$ *one, Value$ *two, {cls.name} *worker, Word sum)"
    body = inner.statements(2)
    program.header.append(f"{s.maybe(0.15, '__attribute__((noinline)) ')}{signature};")
    definition = [f"{signature} {{", body, f"NOTE(sum); return {expression(inner)};", "}"]
    if s.rng.random() < 0.3:  # A function whose every caller is known.
        file.lines += ["static __attribute__((noinline))",
                       definition[0].replace(name, f"{name}_own"), *definition[1:]]
        definition[1:-1] = [f"Value$ *made = {name}_own(one, two, worker, sum);",
                            "NOTE(made.number$); return made;"]
    file.lines += definition
    return declare(s, f"{name}({any_value(s)}, {operand(s)}, {s.typed()}, sum)")[1]


@statement(1.5, has_values)
def value_lifetime(s):
    name, one = s.name(), any_value(s)
    by_hand = f"[{name} retain]; [{name} release]; {read(s, name)} [{name} release];"
    return s.choose(
        f"const Word *{name} = [{leaf(s)} cell$]; {s.maybe(0.5, 'scribble();')} MIX(*{name});",
        f"{{ {'PRECISE' * s.arc} Value$ *{name} = {leaf(s)}; __unsafe_unretained Value$ *bare = "
        f"{name}; bare.item$ = {s.fresh()}; {read(s, 'bare')} }}",
        f"if ({'1' if s.arc else one}) MIX([{one} swallow$:{owned_value(s)}]);",
        f"Value$ *{name} = {owned_value(s, one)}; {read(s, name) if s.arc else by_hand}",
        f"Value$ *{name}[2] = {{{one}, {leaf(s)}}}; {read(s, f'{name}[sum & 1]')}",
        f"(void){leaf(s)};")
