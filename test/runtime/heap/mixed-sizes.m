// Threads trade objects of every size while the heap swells and shrinks. Each new object is zeroed
// and aligned, and none overlaps another or loses its contents.
//
// RUN: %cc -O2 %s -o %t && %run %t
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

enum { THREADS = 3, PLACES = 12000, TIDES = 4 };

@interface Blob : NSObject {
@public
  long word_count;
}
@end
@implementation Blob
@end

@interface AlignedBlob : Blob {
  _Alignas(64) char line[64];
}
@end
@implementation AlignedBlob
@end

static Blob *places[PLACES];

static Blob *make(long word_count, BOOL is_aligned) {
  Class classes[] = {[Blob class], [AlignedBlob class]};
  Blob *blob = class_createInstance(classes[is_aligned], word_count * sizeof(long));
  CHECK_EQ((long)blob % (is_aligned ? 64 : 16), 0);
  blob->word_count = word_count;
  long *words = object_getIndexedIvars(blob);
  for (long i = 0; i < word_count; i++) {
    CHECK_EQ(words[i], 0);
    words[i] = (long)blob + i;
  }
  return blob;
}

static void replace(long place, Blob *replacement) {
  Blob *blob = __atomic_exchange_n((void **)&places[place], replacement, __ATOMIC_ACQ_REL);
  if (!blob)
    return;
  CHECK_EQ([blob retainCount], 1);
  long *words = object_getIndexedIvars(blob);
  for (long i = 0; i < blob->word_count; i++)
    CHECK_EQ(words[i], (long)blob + i);
  [blob release];
}

static void trade(long thread) {
  unsigned seed = thread;
  for (long tide = 0; tide < scaled(TIDES); tide++) {
    long most_words_log2 = tide % 2 ? 7 : 13;
    for (long i = 0; i < PLACES / 2; i++) {
      long word_count = rand_r(&seed) % (2L << rand_r(&seed) % most_words_log2);
      replace(rand_r(&seed) % PLACES, make(word_count, i % 8 == 0));
    }
    for (long place = thread; place < PLACES; place += THREADS)
      if (rand_r(&seed) % 16)
        replace(place, nil);
  }
}

// A burst leaves the heap with little allowance for idle pages, so that they go back as others
// work.
static void make_and_free_a_burst(void) {
  for (long place = 0; place < PLACES; place++)
    replace(place, make(500, NO));
  for (long place = 0; place < PLACES; place++)
    replace(place, nil);
}

int main(void) {
  make_and_free_a_burst();
  run_threads(THREADS, trade);
  make_and_free_a_burst();
}
