// A send whose method is cached calls no allocator, while its site misses, learns and grows.
// REQUIRES: native
// RUN: %check_optimised -fobjc-arc %S/Inputs/Table.m
#import <objc/message.h>

#include "Inputs/Table.h"
#include "Inputs/rounds.h"

static volatile long allocations, right_answers;

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);

void *malloc(size_t size) { return allocations++, __libc_malloc(size); }
void *calloc(size_t nmemb, size_t size) { return allocations++, __libc_calloc(nmemb, size); }
void *realloc(void *ptr, size_t size) { return allocations++, __libc_realloc(ptr, size); }

/// More than one site can accept.
enum { CLASSES = 100 };
static Table *tables[CLASSES];
static Entry *entry;

static void on_signal(int signal) {
  for (int i = 0; i < CLASSES; i++) {
    right_answers += [tables[i] weightOfFirst] == 10 && tables[i].first == entry;
    [tables[i] keep:entry];
  }
}

int main(void) {
  (entry = [Entry new]).key = 1;
  for (int i = 0; i < CLASSES; i++) {
    char name[16];
    snprintf(name, sizeof name, "Table%d", i);
    Class cls = objc_allocateClassPair([Table class], name, 0);
    objc_registerClassPair(cls);
    (tables[i] = [cls new]).first = entry;
    // These fill the caches, and leave the handler's sites empty.
    CHECK(SEND(long, tables[i], @selector(weightOfFirst)) == 10);
    CHECK(SEND(id, tables[i], @selector(first)) == entry);
    ((void (*)(id, SEL, id))objc_msgSend)(tables[i], @selector(keep:), entry);
  }
  CHECK_LT(0, allocations);
  signal(SIGUSR1, on_signal);
  allocations = 0;
  EACH_ROUND raise(SIGUSR1);
  CHECK_EQ(allocations, 0);
  CHECK_EQ(right_answers, CLASSES * ROUNDS);
}
