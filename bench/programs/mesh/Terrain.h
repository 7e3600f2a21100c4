#pragma once
#include "Vertex.h"

@protocol HeightField <NSObject>
- (long)heightAtPoint:(Point)point;
@end

@interface Plain : NSObject <HeightField>
@end

// Stands on other ground.
@interface Hill : NSObject <HeightField>
@property(nonatomic, strong) id<HeightField> ground;
@property(nonatomic) Point centre;
@property(nonatomic) long radius;
@end

// A hill whose top has fallen in.
@interface Crater : Hill
@end
