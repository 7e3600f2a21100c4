// Block_copy and Block_release, under the name that C programs know.
#include <objc/blocks_runtime.h>
