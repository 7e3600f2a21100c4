#include "Text.h"
#include <stdlib.h>
#include <string.h>

@implementation Text {
  char *_bytes;
}
- (instancetype)initWithBytes:(const char *)bytes length:(NSUInteger)length {
  if ((self = [super init])) {
    _bytes = strndup(bytes, length);
    _length = length;
  }
  return self;
}
+ (instancetype)textWithCString:(const char *)string {
  return [[self alloc] initWithBytes:string length:strlen(string)];
}
- (void)dealloc {
  free(_bytes);
}
- (unsigned char)characterAtIndex:(NSUInteger)index {
  return index < _length ? _bytes[index] : 0;
}
- (Text *)textInRange:(Range)range {
  return [[Text alloc] initWithBytes:_bytes + range.location length:range.length];
}
- (NSUInteger)hash {
  NSUInteger hash = 5381;
  for (NSUInteger i = 0; i < _length; i++)
    hash = hash * 33 + [self characterAtIndex:i];
  return hash;
}
@end
