#include "Text.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

@interface Text ()
@property(nonatomic) char *bytes;
@property(nonatomic, readwrite) NSUInteger length;
@end

@implementation Text
- (void)dealloc {
  free(_bytes);
}
- (Text *)textFrom:(NSUInteger)start to:(NSUInteger)end {
  Text *text = [[Text alloc] init];
  text.length = end - start;
  text.bytes = memcpy(malloc(text.length + 1), self.bytes + start, text.length);
  return text;
}
- (char)characterAtIndex:(NSUInteger)index {
  return _bytes[index];
}
- (BOOL)isEqualToText:(Text *)other {
  return self.length == other.length && memcmp(self.bytes, other.bytes, self.length) == 0;
}
- (NSUInteger)hash {
  NSUInteger hash = 5381;
  for (NSUInteger i = 0; i < _length; i++)
    hash = hash * 33 + _bytes[i];
  return hash;
}
- (Text *)textByTrimmingIndent {
  NSUInteger start = 0;
  while (start < self.length && [self characterAtIndex:start] == ' ')
    start++;
  return start ? [self textFrom:start to:self.length] : self;
}
- (List<Text *> *)lines {
  List<Text *> *lines = [List list];
  for (NSUInteger start = 0, end = 0; end < self.length; end++) {
    if ([self characterAtIndex:end] == '\n') {
      [lines addObject:[self textFrom:start to:end]];
      start = end + 1;
    }
  }
  return lines;
}
@end

@implementation MutableText {
  NSUInteger _capacity;
}
- (void)appendBytes:(const char *)bytes length:(NSUInteger)length {
  if (self.length + length >= _capacity) {
    _capacity = 2 * (self.length + length) + 16;
    self.bytes = realloc(self.bytes, _capacity);
  }
  memcpy(self.bytes + self.length, bytes, length);
  self.length += length;
}
- (void)appendCString:(const char *)string {
  [self appendBytes:string length:strlen(string)];
}
- (void)appendNumber:(long)number {
  char digits[24];
  [self appendBytes:digits length:snprintf(digits, sizeof digits, "%ld", number)];
}
- (void)appendLine:(Text *)line prefix:(const char *)prefix {
  [self appendCString:prefix];
  [self appendBytes:line.bytes length:line.length];
  [self appendCString:"\n"];
}
@end
