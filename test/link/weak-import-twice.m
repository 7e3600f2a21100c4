// Two files may use the same weakly imported class.
// RUN: %enter_scratch
// RUN: %cc -c -DFUNCTION=other %s -o other.o
// RUN: %cc -c -DFUNCTION=main %s -o main.o
// RUN: %each_linker %cc main.o other.o
#import <objc/NSObject.h>

__attribute__((weak_import))
@interface Absent : NSObject
@end

int FUNCTION(void) { return [Absent new] != nil; }
