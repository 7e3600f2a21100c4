#include "Button.h"

@implementation Button
- (instancetype)initWithCharacters:(long)characters {
  if ((self = [super initWithCharacters:characters]))
    self.style = [self.style styleWithPadding:6];
  return self;
}

- (Size)sizeThatFitsWidth:(double)width {
  double margins = 2 * self.style.padding;
  Size text = [super sizeThatFitsWidth:width - margins];
  return (Size){text.width + margins, text.height + margins};
}

- (long)handleTouch:(Touch *)touch {
  return self.isEnabled ? 100 * self.characters : [super handleTouch:touch];
}
@end
