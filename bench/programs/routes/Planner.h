#pragma once
#include "List.h"
#include "Map.h"
#include "Step.h"

@interface Planner : NSObject
/// `streets` maps each Place to a List of the Roads that leave it.
- (instancetype)initWithStreets:(Map *)streets;
/// The last step of the quickest route, or nil if there is none.
- (Step *)routeFrom:(Place *)start to:(Place *)goal;
@end
