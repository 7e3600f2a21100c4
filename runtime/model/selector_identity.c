// What the plugin calls where a program looks at a selector's address. Each function takes any
// word, since programs keep sentinels in variables of type SEL.
#include "model/selector.h"
#include "model/selector_ranges.h"

#include <string.h>

/// For == and !=. Unlike the next, it leaves the choice of a name's identity open.
EXPORTED const void *objcfast_selector_key(const void *word);
/// For casts and ordering: what sel_registerName gives for the name.
EXPORTED const void *objcfast_selector_identity(const void *word);
/// memcmp, for memory that holds selectors.
EXPORTED int objcfast_selector_memcmp(const void *first, const void *second, size_t size);

static const void *identity_or_word(const void *word) {
  struct selector_name *name = selector_name_at(word);
  return name ? selector_identity(name) : word;
}

const void *objcfast_selector_key(const void *word) { return selector_key_or_word(word); }
const void *objcfast_selector_identity(const void *word) { return identity_or_word(word); }

int objcfast_selector_memcmp(const void *first, const void *second, size_t size) {
  const char *left = first, *right = second;
  for (; size >= sizeof(SEL); size -= sizeof(SEL), left += sizeof(SEL), right += sizeof(SEL)) {
    const void *words[2];
    memcpy((void *)&words[0], left, sizeof(SEL));
    memcpy((void *)&words[1], right, sizeof(SEL));
    if (words[0] == words[1])
      continue;
    words[0] = identity_or_word(words[0]);
    words[1] = identity_or_word(words[1]);
    if (words[0] != words[1])
      return memcmp((const void *)&words[0], (const void *)&words[1], sizeof(SEL));
  }
  return size ? memcmp(left, right, size) : 0;
}
