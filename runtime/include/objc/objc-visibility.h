// Another name for <objc/objc-types.h>.
#include <objc/objc-types.h>
