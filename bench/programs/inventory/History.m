#include "History.h"
#include "Stack.h"

@interface History ()
@property(nonatomic, strong) Stack<id<Command>> *undoStack, *redoStack;
@end

@implementation History
- (instancetype)init {
  if ((self = [super init])) {
    _undoStack = [Stack new];
    _redoStack = [Stack new];
  }
  return self;
}

- (BOOL)canUndo {
  return !self.undoStack.empty;
}

- (BOOL)canRedo {
  return !self.redoStack.empty;
}

- (BOOL)performCommand:(id<Command>)command {
  if (![command perform])
    return NO;
  [self.undoStack push:command];
  [self.redoStack removeAllObjects];
  return YES;
}

- (void)undo {
  id<Command> command = [self.undoStack pop];
  [command revert];
  [self.redoStack push:command];
}

- (void)redo {
  id<Command> command = [self.redoStack pop];
  if ([command perform])
    [self.undoStack push:command];
}

- (void)clear {
  [self.undoStack removeAllObjects];
  [self.redoStack removeAllObjects];
}
@end
