#import <objc/NSObject.h>

void report(id object);

int main(void) { report([NSObject new]); }
