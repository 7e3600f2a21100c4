"""Objects that two threads hand to each other through a mailbox, whose flag says who may use it."""
from model import OBJECT, STRUCTS
from scope import statement

# A type, and a value of it that is not zero.
FLAGS = [("BOOL", "1"), ("int", "1"), ("long", "1"), ("float", "1"), ("double", "1"),
         ("long double", "1"), ("void *", "slots"), ("Class", "[NSObject class]"),
         ("SEL", "@selector(self)"), ("id", "problem"), *((name, None) for name in STRUCTS)]


def in_step(s):
    return not s.in_method and s.depth <= 1


def add_mailbox(s, properties, job):
    """Defines a mailbox and the partner's job. Returns its name and the code that starts it."""
    name, file = f"Mailbox{s.name()}", s.program.any_file()
    s.program.header += [f"@interface {name} : NSObject", properties,
                         "@property(nonatomic, strong) C0 *message;",
                         "@property(nonatomic, strong) id subject;", "@end",
                         f"void serve{name}(__unsafe_unretained id mailbox);"]
    dealloc = "- (void)dealloc { [_message release]; [_subject release]; [super dealloc]; }"
    file.lines += [f"@implementation {name}", dealloc * (not file.arc), "@end"]
    s.program.any_file().lines += [
        f"void serve{name}(__unsafe_unretained id mailbox) {{", f"{name} *box = mailbox;", job, "}"]
    return name, f"{name} *box = AUTORELEASED([{name} new]); hire_partner(serve{name}, box);"


def random_flag(s):
    """The flag's declaration, and the code that reads, sets and clears it."""
    type_, value = s.rng.choice(s.choose(FLAGS[:3], FLAGS))
    is_struct = type_ in STRUCTS
    read = f"full = box.flag{'.a' * is_struct} != 0;"
    values = (f"({type_}){{1}}", f"({type_}){{0}}") if is_struct else (value, "0")
    fill, empty = (f"box.flag = {each};" for each in values)
    guard = s.choose("%s", "%s", "%s", "@synchronized (box) { %s }",
                     "pthread_mutex_lock(&mailbox_lock); %s pthread_mutex_unlock(&mailbox_lock);")
    attributes = ("atomic" if guard == "%s" else "nonatomic") + ", strong" * (type_ == "id")
    return (f"@property({attributes}) {type_} flag;", f"({{ BOOL full; {guard % read} full; }})",
            guard % fill, guard % empty)


@statement(1.2, in_step)
def hand_over(s):
    """Once the flag is clear, the partner drops the message and may change a method."""
    flag, is_full, fill, empty = random_flag(s)
    change = s.maybe(0.5, 'disturb(box.subject, "weight");')
    name, start = add_mailbox(s, flag, f"if ({is_full}) return;\nrequire_alive(box.message); "
                                       f"box.message = {s.fresh()}; {change}\n{fill}")
    wait = f"while (!{is_full}) let_partner_run();"
    weigh = s.maybe(0.6, "MIX(subject.weight);")
    give = s.maybe(0.4, f"box.message = {s.maybe(0.5, 'AS(C0, subject) ?: ')}{s.fresh()};")
    loop = (f"for (int handed = 0; handed < 3; handed++) {{\nset_tripwire(); {give} {weigh}\n"
            f"{{ C0 *message = KEPT(box.message); {empty} PREEMPT(); "
            f"MIX({s.choose('message.serial', 'message->_serial')}); }}\n{wait} {weigh}\n}}")
    if s.rng.random() < 0.7:
        # In a function of its own, the mailbox is not known to be new.
        signature = f"Word empty{name}({name} *box, {OBJECT} subject, Word sum)"
        s.program.header.append(f"__attribute__((noinline)) {signature};")
        s.program.any_file().lines += [f"{signature} {{", loop, "return sum;", "}"]
        loop = f"sum = empty{name}(box, subject, sum);"
    return (f"if (sum % 4 == 0) {{\n{OBJECT} subject = {s.worker()}; {start} "
            f"box.subject = subject;\n{wait}\n{loop}\n}}")


@statement(0.3, in_step)
def poll(s):
    """A loop sees another thread's write through a send, even to a nonatomic getter."""
    _, start = add_mailbox(s, "@property(nonatomic) BOOL done;", "box.done = YES;")
    return (f"if (sum % 4 == 0) {{ {start} set_tripwire(); "
            "while (!box.done) PREEMPT_VOLATILE(); }")
