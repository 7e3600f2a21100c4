#pragma once
#include "Colour.h"
#include "Vector.h"
@class Scene;

@protocol Material <NSObject>
- (Colour *)shade:(Ray *)ray
               at:(Vector *)point
           normal:(Vector *)normal
            scene:(Scene *)scene
            depth:(int)depth;
@end

@interface Matte : NSObject <Material>
@property(nonatomic, readonly) Colour *colour;
- (instancetype)initWithColour:(Colour *)colour;
@end

@interface Chequered : Matte
@end

@interface Polished : Matte
@end
