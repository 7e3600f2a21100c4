// Every way to come by a selector named "ping". They are different records.
#pragma once

#import <objc/NSObject.h>
#include <objc/runtime.h>

#include "check.h"

@interface Pinger : NSObject
@property SEL action;
- (SEL)ping;
@end

@implementation Pinger
- (SEL)ping {
  return _cmd;
}
@end

enum { SOURCES = 5 };

static NOINLINE SEL ping_from(int source) {
  static Pinger *pinger;
  if (!pinger)
    pinger = [Pinger new];
  switch (source) {
  case 0:
    return @selector(ping);
  case 1:
    return [pinger ping];
  case 2:
    return sel_registerName("ping");
  case 3:
    return sel_registerTypedName_np("ping", "v@:");
  default:
    return method_getName(class_getInstanceMethod([Pinger class], @selector(ping)));
  }
}

static void for_each_pair(void (*check)(SEL, SEL)) {
  for (int first = 0; first < SOURCES; first++)
    for (int second = 0; second < SOURCES; second++)
      check(ping_from(first), ping_from(second));
}
