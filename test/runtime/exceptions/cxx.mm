// Objects and C++ values cross the frames of C++, Objective-C and Objective-C++ in both directions.
// RUN: %check_program %S/Inputs/objc_frames.m %S/Inputs/cxx_frames.cpp
// RUN: %if !sanitized-runtime %{ %cxx -O1 -static %s %S/Inputs/objc_frames.m %S/Inputs/cxx_frames.cpp \
// RUN:   -o %t.static && %run %t.static %}
// RUN: %if !sanitized-runtime %{ %cxx -O1 -static-libgcc -static-libstdc++ %s %S/Inputs/objc_frames.m \
// RUN:   %S/Inputs/cxx_frames.cpp -o %t.own && %run %t.own %}
#include "Inputs/problems.h"

#include <exception>
#include <stdexcept>

extern "C" {
extern int finals;
void objc_finally(void (*body)());
id objc_catch(void (*body)());
void objc_rethrow(void (*body)());
void cxx_rethrow(void (*body)());
int cxx_swallow(void (*body)());
}

static int errors_alive;

struct Error : std::runtime_error {
  Error() : runtime_error("error") { errors_alive++; }
  Error(const Error &) = delete;
  ~Error() override { errors_alive--; }
};

static void mixed_finally(void (*body)()) {
  @try {
    body();
  } @finally {
    finals++;
  }
}

static void mixed_rethrow(void (*body)()) {
  @try {
    body();
  } @catch (Unrelated *caught) {
    FAIL("the wrong class matched");
  } @catch (...) {
    @throw;
  }
}

static void via_exception_ptr(void (*body)()) {
  std::exception_ptr kept;
  try {
    body();
  } catch (...) {
    kept = std::current_exception();
  }
  std::rethrow_exception(kept);
}

static void inside_other_handler(void (*body)()) {
  try {
    throw 1;
  } catch (int) {
    body();
  }
}

static void (*const LAYERS[])(void (*)()) = {objc_finally,        objc_rethrow,  cxx_rethrow,
                                             mixed_finally,       mixed_rethrow, via_exception_ptr,
                                             inside_other_handler};
static size_t layer_choices, layers_left;
static Problem *problem;

// Goes through `layers_left` layers, chosen by the digits of `layer_choices`, and then throws.
static void descend() {
  if (layers_left-- == 0) {
    if (problem)
      fail(problem);
    throw Error();
  }
  auto layer = LAYERS[layer_choices % COUNT_OF(LAYERS)];
  layer_choices /= COUNT_OF(LAYERS);
  layer(descend);
}

static int clause_for(void (*body)()) {
  try {
    body();
  } catch (const std::runtime_error &error) {
    return errors_alive == 1 && strcmp(error.what(), "error") == 0 ? 1 : -1;
  } catch (void *) {
    return -1;
  } catch (WorseProblem *caught) {
    return -1;
  } catch (Problem *caught) {
    return caught == problem ? 2 : -1;
  }
  return 0;
}

static void every_stack_of_three_layers() {
  const size_t kinds = COUNT_OF(LAYERS);
  for (size_t choice = 0; choice < kinds * kinds * kinds * 6; choice++) {
    problem = choice % 2 ? [Problem new] : nil;
    layer_choices = choice / 6;
    layers_left = 3;
    @autoreleasepool {
      if (choice % 6 < 2)
        CHECK_EQ(clause_for(descend), problem ? 2 : 1);
      else if (choice % 6 < 4)
        CHECK(objc_catch(descend) == problem);
      else
        CHECK_EQ(cxx_swallow(descend), 1);
    }
    CHECK(errors_alive == 0 && std::uncaught_exceptions() == 0 && !std::current_exception());
    CHECK_EQ([problem retainCount], problem ? 1 : 0);
    [problem release];
  }
}

static void exception_ptr_keeps_the_object() {
  std::exception_ptr kept;
  problem = [Problem new];
  try {
    throw problem;
  } catch (id) {
    kept = std::current_exception();
  }
  [problem release];
  CHECK_THROWS(problem, std::rethrow_exception(kept));
  CHECK_EQ(problems_freed, 0);
  kept = nullptr;
  CHECK_EQ(problems_freed, 1);
}

static void fail_with_problem() { fail([Problem new]); }
static void promise_not_to_throw(void (*body)()) noexcept { body(); }

static void uncaught_objects_are_reported() {
  const char *report = "uncaught exception of class Problem: it went wrong";
  CHECK_ABORTS(report, mixed_finally(fail_with_problem));
  CHECK_ABORTS(report, cxx_rethrow(fail_with_problem));
  CHECK_ABORTS(report, promise_not_to_throw(fail_with_problem));
  CHECK_ABORTS("Error", mixed_finally([] { throw Error(); }));
  CHECK_ABORTS("Error", objc_finally([] { throw Error(); }));
}

static void *exit_through_layers(void *) {
  mixed_finally([] { mixed_rethrow([] { objc_finally([] { pthread_exit(&finals); }); }); });
  return nullptr;
}

static void threads_exit_through_finally() {
  pthread_t thread;
  void *result;
  CHECK(pthread_create(&thread, nullptr, exit_through_layers, nullptr) == 0);
  CHECK(pthread_join(thread, &result) == 0);
  CHECK(result == &finals && finals == 2);
}

RUN_CASES(CASE(every_stack_of_three_layers), CASE(exception_ptr_keeps_the_object),
          CASE(uncaught_objects_are_reported), CASE(threads_exit_through_finally))
