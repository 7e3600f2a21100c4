#pragma once
#include "Address.h"
@class Sheet;

enum { COLUMNS = 12, ROWS = 40 };

@protocol Formula
- (long)valueIn:(Sheet *)sheet;
@end

@interface Sheet : NSObject
- (void)setFormula:(id<Formula>)formula at:(Address *)address;
- (long)valueAt:(Address *)address;
@end
