// Pool tokens, the _np counting functions and weak loads, as Foundation uses them.
// RUN: %check_program
#include "Inputs/foundation.h"

static void tokens_survive_being_popped(void) {
  void *outer = objc_autoreleasePoolPush();
  id thing = [[Thing new] autorelease];
  void *inner = objc_autoreleasePoolPush();
  [[thing retain] autorelease];
  CHECK_EQ(objc_arc_autorelease_count_for_object_np(thing), 2);
  objc_autoreleasePoolPop(inner);
  [[Thing new] autorelease];
  objc_autoreleasePoolPop(inner);
  CHECK(sent.deallocs == 1 && objc_arc_autorelease_count_np() == 1);
  objc_autoreleasePoolPop(outer);
  objc_autoreleasePoolPop(inner);
  CHECK(sent.deallocs == 2 && objc_arc_autorelease_count_np() == 0);
}

static void np_functions_send_nothing(void) {
  id proxy = [NSProxy alloc], weak;
  objc_initWeak(&weak, proxy);
  CHECK_EQ(object_getRetainCount_np(objc_retain_fast_np(proxy)), 2);
  CHECK(!objc_release_fast_no_destroy_np(proxy));
  CHECK(objc_release_fast_no_destroy_np(proxy));
  CHECK(objc_loadWeakRetained(&weak) == nil);
  objc_delete_weak_refs(proxy);
  objc_delete_weak_refs(proxy);
  CHECK_EQ(sent.retains + sent.releases + sent.deallocs, 0);
  object_dispose(proxy);
  objc_destroyWeak(&weak);
}

static void weak_variables_hide_only_mortal_objects(void) {
  id weak = nil, thing = [Thing new];
  CHECK(objc_storeWeak(&weak, [Thing class]) == [Thing class] && weak == [Thing class]);
  CHECK(objc_storeWeak(&weak, thing) == thing && weak != thing);
  CHECK(objc_loadWeakRetained(&weak) == thing && [thing retainCount] == 2);
  [thing release];
  [thing release];
  CHECK(weak == nil);
}

static BOOL is_dying;
static id vet(id object) { return is_dying ? nil : object; }

static void hook_vets_weak_loads(void) {
  _objc_weak_load = vet;
  id proxy = [NSProxy alloc], weak;
  objc_initWeak(&weak, proxy);
  CHECK(objc_loadWeakRetained(&weak) == proxy && sent.retains == 1);
  [proxy release];
  is_dying = YES;
  CHECK(objc_loadWeakRetained(&weak) == nil);
  objc_destroyWeak(&weak);
  [proxy release];
}

RUN_CASES(CASE(tokens_survive_being_popped), CASE(np_functions_send_nothing),
          CASE(weak_variables_hide_only_mortal_objects), CASE(hook_vets_weak_loads))
