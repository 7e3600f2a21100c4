// A C program that knows nothing of Objective-C loads the runtime late, along with a module, and
// uses it from a thread that is older than the runtime and outlives the module.
// RUN: %cc -fobjc-arc -O2 -fPIC -shared -Dmain=run %sources -o %t.so
// RUN: %clang %test_include %s -o %t %if sanitize-thread %{ -rdynamic %}
// RUN: llvm-readelf --needed-libs %t | FileCheck --implicit-check-not=objc %s
// RUN: %run %t %t.so
// CHECK: libc.so
//
// The same from a host that ThreadSanitizer checks, which exports only part of its interface.
// RUN: %if native && !sanitized-runtime %{ %clang -fsanitize=thread %test_include %s -o %t.tsan %}
// RUN: %if native && !sanitized-runtime %{ %t.tsan %t.so %}
#include <dlfcn.h>

#include "check.h"

static void (*run)(void);
static sem_t loaded, ran, closed;

static void *older_thread(void *unused) {
  take(&loaded);
  run();
  sem_post(&ran);
  take(&closed);
  return unused;
}

int main(int argc, char **argv) {
  CHECK_EQ(argc, 2);
  sem_init(&loaded, 0, 0);
  sem_init(&ran, 0, 0);
  sem_init(&closed, 0, 0);
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, older_thread, NULL) == 0);

  void *module = dlopen(argv[1], RTLD_LAZY | RTLD_LOCAL);
  if (!module)
    FAIL("%s", dlerror());
  run = dlsym(module, "run");
  run();
  sem_post(&loaded);
  take(&ran);
  CHECK(dlclose(module) == 0);
  sem_post(&closed);
  CHECK(pthread_join(thread, NULL) == 0);
}
