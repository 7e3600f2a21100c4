#pragma once
#include "Node.h"

// Consumes one character. A plain Atom accepts any.
@interface Atom : Node
- (BOOL)acceptsCharacter:(unsigned char)character;
@end

@interface Literal : Atom
@property(nonatomic) unsigned char character;
@end

@interface CharacterSet : Atom
@property(nonatomic, getter=isInverted) BOOL inverted;
- (void)addCharactersFrom:(unsigned char)first through:(unsigned char)last;
@end
