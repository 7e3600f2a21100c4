#import "Table.h"

#include <stdarg.h>

#if __has_feature(objc_arc)
#define IN_POOL(object) (object)
#define WITHOUT_ARC(statement)
#else
#define IN_POOL(object) [[(object) retain] autorelease]
#define WITHOUT_ARC(statement) statement
#endif

long live_entries, computations, rejections;

@implementation Entry
+ (Entry *)entryWithKey:(long)key {
  Entry *entry = [self new];
  entry.key = key;
  WITHOUT_ARC([entry autorelease]);
  return entry;
}
- (instancetype)init {
  live_entries++;
  return [super init];
}
- (void)dealloc {
  live_entries--;
  *(volatile long *)&_key = -1;
  WITHOUT_ARC([_next release];[super dealloc]);
}
- (long)weight {
  return self.key * 10;
}
- (long)chainLength {
  return 1 + [self.next chainLength];
}
- (long)weightOf:(Entry *)other {
  return [other weight] + 1;
}
- (BOOL)hasKey:(long)key {
  return self.key == key;
}
@end

@implementation Table {
  long _cachedKey, _cachedSquare;
}
- (Entry *)entryForKey:(long)key {
  for (Entry *each = self.first; each; each = each.next)
    if ([each hasKey:key])
      return IN_POOL(each);
  return nil;
}
- (Entry *)requiredEntryForKey:(long)key {
  Entry *found = [self entryForKey:key];
  if (found)
    return found;
  rejections++;
  @throw self;
}
- (long)cachedSquareOf:(long)key {
  if (__builtin_expect(key != _cachedKey, 0)) {
    computations++;
    _cachedKey = key;
    _cachedSquare = key * key;
  }
  return _cachedSquare;
}
- (long)sumOfSquare:(long)key andWeight:(Entry *)entry {
  return [self cachedSquareOf:key] + [entry weight];
}
- (Range)rangeAround:(Entry *)entry {
  return (Range){entry.key - 0.5, entry.key + 0.5};
}
- (Digest)digestOf:(Entry *)entry {
  return (Digest){{1, 2, 3, 4, entry.key}};
}
- (float)scaled:(Entry *)entry by:(float)factor plus:(signed char)offset {
  return entry.key * factor + offset;
}
- (long)weightOfFirst {
  return [self.first weight];
}
- (long)keyOnceItIsNot:(long)key {
  while (self.first.key == key) {
  }
  return self.first.key;
}

- (id)either:(id)first or:(id)second {
  return IN_POOL(first ? first : second);
}
- (void)keep:(id)object {
  self.kept = nil;
  self.kept = object;
}
- (long)keyAfterClearing:(Entry *)entry {
  WITHOUT_ARC([[entry retain] autorelease]);
  self.first = nil;
  return entry.key;
}
- (SEL)commandWith:(id)object {
  self.kept = object;
  return _cmd;
}
- (id)lastOf:(id)first, ... {
  va_list rest;
  va_start(rest, first);
  id last = first;
  for (id each; (each = va_arg(rest, id));)
    last = each;
  va_end(rest);
  return last;
}
- (id)pick:(long)place a:(id)a b:(id)b c:(id)c d:(id)d e:(id)e f:(id)f g:(id)g h:(id)h {
  self.kept = nil;
  return (id[]){a, b, c, d, e, f, g, h}[place];
}
- (id)after:(Range)range digest:(Digest)digest take:(id)object {
  self.kept = nil;
  return range.high == digest.words[4] ? object : nil;
}
- (void)swallow:(id)__attribute__((ns_consumed)) object {
  self.kept = object;
  WITHOUT_ARC([object release]);
}
- (Entry *)newEntry {
  return [Entry new];
}
@end
