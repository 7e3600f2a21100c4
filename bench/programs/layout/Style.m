#include "Style.h"

static Style *body;

@implementation Style
+ (void)initialize {
  body = [[Style alloc] init];
  body.glyphWidth = 7;
  body.lineHeight = 16;
}

+ (Style *)body {
  return body;
}

- (Style *)styleWithPadding:(double)padding {
  Style *style = [[[self class] alloc] init];
  style.glyphWidth = self.glyphWidth;
  style.lineHeight = self.lineHeight;
  style.padding = padding;
  return style;
}
@end
