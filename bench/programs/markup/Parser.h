#pragma once
#include "Node.h"

/// Reads headings, paragraphs and lists, with *emphasis*, `code` and [links](destination).
@interface Parser : NSObject
- (Element *)documentFromText:(Text *)source;
@end
