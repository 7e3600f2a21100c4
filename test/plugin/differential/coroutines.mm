// Sends in coroutines, and in the functions that the compiler calls for them, are rewritten.
// RUN: %same_calls %s -std=c++20 -Xclang -disable-llvm-passes
// RUN: %same_calls %s -std=c++20 -Xclang -disable-llvm-passes -fobjc-arc
#include "../Inputs/Root.h"

namespace std {
template <typename Result, typename...> struct coroutine_traits : Result {};
template <typename = void> struct coroutine_handle {
  coroutine_handle() = default;
  template <typename Promise> coroutine_handle(coroutine_handle<Promise>) noexcept {}
  static coroutine_handle from_address(void *) noexcept;
};
} // namespace std

struct Awaiter {
  bool await_ready() noexcept;
  void await_suspend(std::coroutine_handle<>, id = [Root alloc]) noexcept;
  id await_resume() noexcept;
};

struct Task {
  struct promise_type {
    id made = [Root alloc];
    Task get_return_object();
    Awaiter initial_suspend(id = [Root alloc]);
    Awaiter yield_value(id);
    Awaiter await_transform(id);
    void return_value(id);
    void unhandled_exception();
    struct Final : Awaiter {
      void await_suspend(std::coroutine_handle<>) noexcept;
      void await_resume() noexcept;
    };
    Final final_suspend() noexcept;
  };
};

Task coroutine(Class cls) {
  use(co_await (co_await [[cls alloc] init]));
  co_yield [Root alloc];
  co_return [(Class) co_await [Root alloc] alloc];
}

template <typename T> Task instance() { co_return [T alloc]; }

void lambda() {
  []() -> Task { co_return [Root alloc]; }();
  instance<Root>();
}
