#include "Entry.h"

@implementation Entry
@end
