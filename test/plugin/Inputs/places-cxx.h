// The places for a send that only Objective-C++ has.
#include "Root.h"

id global = [[Root alloc] init];
const id constant_global = [Root alloc];
thread_local __unsafe_unretained id per_thread = [Root alloc];
inline id inline_global = [Root alloc];
id const &bound_temporary = [Root alloc];

namespace outer {
namespace {
id hidden() { return [Root alloc]; }
} // namespace
inline namespace inner {
id member = [Root alloc];
extern "C" {
id with_c_linkage() { return hidden() ?: [Root alloc]; }
}
} // namespace inner
} // namespace outer

void with_default(id first = [Root alloc], int second = [[[Root alloc] init] value]);
void nested_default(int unused = (with_default(), 0));
void default_arguments() {
  with_default();
  with_default(nil);
  nested_default();
}

struct Implicit {
  id direct = [Root alloc];
  int nested = [[[Root alloc] init] value];
};

struct Members {
  id field = [Root alloc];
  id through_this = [[field class] alloc];
  union {
    __unsafe_unretained id anonymous;
  };
  static id shared;
  static inline id shared_inline = [Root alloc];

  Members() = default;
  Members(int) : field([[Root alloc] init]), anonymous([Root alloc]) {}
  Members(char, id = [Root alloc]) : Members([[Root alloc] value]) {}
  Members(long) try : field([Root alloc]) {
  } catch (...) {
    use([Root alloc]);
  }
  virtual ~Members() { use([Root alloc]); }
  id inline_member() { return [Root alloc]; }
  id outside();
  virtual id only_in_vtable() { return [Root alloc]; }
  __attribute__((used)) id forced() { return [Root alloc]; }
  operator Class() const { return [[Root alloc] class]; }
  friend id befriended(Members &) { return [Root alloc]; }
  struct Nested {
    static id get() { return [Root alloc]; }
  };
};
id Members::shared = [Root alloc];
id Members::outside() { return [Root alloc]; }

struct Inheriting : Members {
  using Members::Members;
  id own = [Root alloc];
};
struct Outer {
  Implicit implicit;
};

void classes() {
  Outer outer;
  Implicit aggregate{}, array[4] = {{nil}};
  struct Plain {
    id given, defaulted = [Root alloc];
  } parenthesised([Root alloc]);
  Members plain, from_int(1), from_char('c'), from_long(1L);
  Inheriting inheriting(1);
  use(plain.inline_member());
  use(befriended(plain));
  use(Members::Nested::get());
  use([static_cast<Class>(plain) alloc]);
  use([static_cast<id>([Root alloc]) init]);
  delete new Members([[Root alloc] value]);
  static id once = [Root alloc];
  auto [direct, nested] = Implicit{[Root alloc]};
  if (id condition = [Root alloc]; condition)
    throw [Root alloc];
  for (id each : (id[]){[Root alloc]})
    use(each);
  struct Local {
    static id get() try { return [Root alloc]; } catch (...) {
      return nil;
    }
  };
  use(Local::get());
}

@interface Holder : Root {
  Implicit implicit;
}
@end
@implementation Holder
@end

auto global_lambda = [] { return [Root alloc]; };
void lambdas(Class cls) {
  use(global_lambda());
  use([=] { return [cls alloc]; }());
  use([held = [Root alloc]] { return held; }());
  use([](id given = [Root alloc]) { return given; }());
  auto generic = [](auto receiver) { return [[receiver alloc] init]; };
  use(generic(cls));
  use(generic(id(cls)));
  id (^converted)(void) = [] { return (id)[Root alloc]; };
}

using InType = decltype([] { return [Root alloc]; });
using OnlyConverted = decltype([] { use([Root alloc]); });
template <auto Function> id as_template_argument() { return Function(); }
void (*lambdas_in_types(id (*given)() = [] { return (id)[Root alloc]; }))() {
  use(InType()());
  use(as_template_argument<[] { return [[Root alloc] init]; }>());
  return OnlyConverted();
}
void lambda_as_default() { lambdas_in_types(); }

void overloaded(Root *);
void overloaded(void *);

// The parts that do not depend on T are shared between the instances.
template <typename T> id function_template(T *given = [T alloc]) {
  overloaded([Root alloc]);
  auto deduced = [[Root alloc] init];
  deduced.next = [Root alloc].next;
  ^{
    use([T alloc]);
  }();
  return [[T alloc] init];
}
template <typename T> id variable_template = [T alloc];
template <typename T> struct ClassTemplate {
  id field = [T alloc];
  id fixed = [Root alloc];
  static id shared;
  id get() { return [T allocWithZone:nullptr]; }
};
template <typename T> id ClassTemplate<T>::shared = [T alloc];
template <typename... T> void pack() { (use([[(T *)0 class] alloc]), ...); }
template <typename T> auto deduced_early() { return overloaded([Root alloc]), [T alloc]; }

template id function_template<Root>(Root *);
template struct ClassTemplate<Root>;
void first_instances() { use(deduced_early<Root>()); }

void templates() {
  use(deduced_early<Holder>());
  use(function_template<Holder>());
  use(variable_template<Holder>);
  use(ClassTemplate<Holder>().get());
  use(ClassTemplate<Holder>::shared);
  pack<Root, Holder>();
  use(inline_global);
  use(per_thread);
}

constexpr bool sometimes_constant(bool send) { return send && [Root alloc]; }
bool constants(bool send) { return sometimes_constant(send); }
static_assert(!sometimes_constant(false));
