// Another name for <Block_private.h>.
#include <Block_private.h>
