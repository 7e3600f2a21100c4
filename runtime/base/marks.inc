// For assembly files: the note by which an object says that it obeys CET, or BTI, PAC and GCS. An
// image has a feature only if all its objects do.
#pragma once

#ifdef __x86_64__
#include <cet.h>
#else
#define LANDING_PAD hint #34 // bti c
#define SIGN_RETURN hint #25; .cfi_negate_ra_state // paciasp
#define CHECK_RETURN hint #29; .cfi_negate_ra_state // autiasp

  .pushsection .note.gnu.property, "a", %note
  .p2align 3
  .word 4, 16, 5 // The sizes of the name and the property, and NT_GNU_PROPERTY_TYPE_0
  .asciz "GNU"
  .word 0xc0000000, 4, 7, 0 // GNU_PROPERTY_AARCH64_FEATURE_1_AND, with all three bits
  .popsection
#endif
