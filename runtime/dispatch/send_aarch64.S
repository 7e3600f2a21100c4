// The messengers, which pass every argument on untouched and so cannot be written in C.
//
// They may change only x9 to x17. A result in memory has its address in x8, which displaces no
// argument, so each _stret form is another name for the ordinary one.
//
// Ordering: the loads from isa to slot each depend on the one before. The slot's IMP does not depend
//   on its key, nor the method's own loads on the IMP, so both are acquired.
#include "abi/offsets.h"
#include "base/marks.inc"

  .arch_extension sve

.macro ALIAS name
  .globl \name
  .type \name, %function
  .variant_pcs \name // Lazy binding would change registers that some methods must keep.
\name:
.endm

.macro FUNCTION name, aliases:vararg
  .p2align 4
  .irp each, \name, \aliases
  .ifnb \each
  ALIAS \each
  .endif
  .endr
  .cfi_startproc
  LANDING_PAD
.endm

.macro END name, aliases:vararg
  .cfi_endproc
  .irp each, \name, \aliases
  .ifnb \each
  .size \each, . - \name
  .endif
  .endr
.endm

.macro TRY_SLOT otherwise
  add x13, x9, x12
  ldar x14, [x13]
  cmp x14, x10
  b.ne \otherwise
  add x13, x13, #SLOT_IMP_OFFSET
  ldar x17, [x13]
  br x17
.endm

// Jumps to the method if the class in x16 has it cached. Otherwise it falls through. Now and then a
// collision goes to `sampled`, if there is such a label.
.macro TRY_CACHE sampled
  ldr x9, [x16, #CLASS_CACHE_OFFSET]
  ldr x10, [x1]
  ldr x11, [x9, #CACHE_MASK_OFFSET]
  add x9, x9, #CACHE_SLOTS_OFFSET
  and x12, x10, x11
  .ifnb \sampled
  TRY_SLOT 0f
0:
  adrp x13, :gottprel:collision_sum
  ldr x13, [x13, :gottprel_lo12:collision_sum]
  mrs x15, tpidr_el0
  add x13, x13, x15
  ldr w15, [x13]
  add w15, w15, #COLLISION_STEP & 0xfff
  adds w15, w15, #COLLISION_STEP >> 12, lsl #12
  str w15, [x13]
  b.cs \sampled
  .endif
1:
  TRY_SLOT 2f
2:
  add x12, x12, #SLOT_SIZE
  and x12, x12, x11
  cbnz x14, 1b
.endm

.macro CALL_OUT handler
  adrp x17, \handler
  add x17, x17, :lo12:\handler
  b call_out
.endm

  .text
FUNCTION objc_msgSend, objc_msgSend_stret, objc_msgSend_fpret
.Lsend:
  ands x9, x0, #TAG_MASK
  b.ne .Ltagged
  cbz x0, .Lreturn_zero
  ldr x16, [x0]
.Lprobe:
  TRY_CACHE .Lsampled
  mov x16, xzr
  CALL_OUT send_missed
.Lsampled:
  CALL_OUT send_collided
.Ltagged:
  adrp x10, :got:ENTRY(stand_ins)
  ldr x10, [x10, :got_lo12:ENTRY(stand_ins)]
  ldr x16, [x10, x9, lsl #3]
  b .Lprobe
END objc_msgSend, objc_msgSend_stret, objc_msgSend_fpret

FUNCTION objc_msgSendSuper, objc_msgSendSuper_stret
  ldr x16, [x0, #SUPER_CLASS_OFFSET]
  ldr x0, [x0]
  cbz x0, .Lreturn_zero
  TRY_CACHE
  CALL_OUT send_missed
END objc_msgSendSuper, objc_msgSendSuper_stret

FUNCTION method_invoke, method_invoke_stret
  ldar x17, [x1]
  ldr x1, [x1, #METHOD_SELECTOR_OFFSET]
  br x17
END method_invoke, method_invoke_stret

FUNCTION _objc_msgForward, _objc_msgForward_stret
  CALL_OUT forward_called
END _objc_msgForward, _objc_msgForward_stret

FUNCTION ENTRY(site_send), ENTRY(site_send_stret)
  adrp x9, :gottprel:ENTRY(thread)
  ldr x9, [x9, :gottprel_lo12:ENTRY(thread)]
  mrs x10, tpidr_el0
  add x9, x9, x10
  ldr w10, [x9, #THREAD_MISSES_OFFSET]
  subs w10, w10, #1
  str w10, [x9, #THREAD_MISSES_OFFSET]
  b.mi 1f
  ldr x1, [x1, #SITE_SELECTOR_OFFSET]
  b .Lsend
1:
  CALL_OUT site_missed
END ENTRY(site_send), ENTRY(site_send_stret)

#define SAVED_X0 16
#define FRAME_SIZE (SAVED_X0 + 10 * 8)

.macro MOVE_ARGUMENTS pair, single
  \pair x0, x1, [sp, #SAVED_X0]
  \pair x2, x3, [sp, #SAVED_X0 + 16]
  \pair x4, x5, [sp, #SAVED_X0 + 32]
  \pair x6, x7, [sp, #SAVED_X0 + 48]
  \single x8, [sp, #SAVED_X0 + 64]
.endm

// A method that takes SVE values has them in z0-z7 and p0-p3, and its caller expects z8-z23 and
// p4-p15 to be kept. Under aarch64_vector_pcs it expects the same of q8-q23. C keeps none of them.
#define VECTORS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23
#define VECTOR_COUNT 24
#define PREDICATES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define PREDICATE_AREA 2 // In vector lengths

.macro CALL_KEEPING_NEON
  sub sp, sp, #16 * VECTOR_COUNT
  .irp n, VECTORS
  str q\n, [sp, #16 * \n]
  .endr
  blr x17
  .irp n, VECTORS
  ldr q\n, [sp, #16 * \n]
  .endr
.endm

.macro MOVE_SVE_STATE move
  .irp n, PREDICATES
  \move p\n, [sp, #\n, mul vl]
  .endr
  .irp n, VECTORS
  \move z\n, [sp, #PREDICATE_AREA + \n, mul vl]
  .endr
.endm

.macro CALL_KEEPING_SVE
  addvl sp, sp, #-(PREDICATE_AREA + VECTOR_COUNT)
  MOVE_SVE_STATE str
  blr x17
  MOVE_SVE_STATE ldr
.endm

// Calls the handler in x17 with the class in x16, as dispatch/lookup.h describes.
  .hidden call_out
FUNCTION call_out
  SIGN_RETURN
  stp x29, x30, [sp, #-FRAME_SIZE]!
  .cfi_def_cfa_offset FRAME_SIZE
  .cfi_offset x29, -FRAME_SIZE
  .cfi_offset x30, -FRAME_SIZE + 8
  mov x29, sp
  .cfi_def_cfa_register x29
  MOVE_ARGUMENTS stp, str
  add x0, sp, #SAVED_X0
  add x1, x0, #8
  mov x2, x16
  mov w3, wzr
  adrp x9, processor_has_sve
  ldrb w9, [x9, :lo12:processor_has_sve]
  cbnz w9, 1f
  CALL_KEEPING_NEON
  b 2f
1:
  CALL_KEEPING_SVE
2:
  mov sp, x29
  .cfi_def_cfa_register sp
  mov x17, x0
  MOVE_ARGUMENTS ldp, ldr
  ldp x29, x30, [sp], #FRAME_SIZE
  .cfi_def_cfa_offset 0
  .cfi_restore x29
  .cfi_restore x30
  CHECK_RETURN
  br x17
END call_out

  .hidden return_zero
FUNCTION return_zero
.Lreturn_zero:
  mov x0, xzr
  mov x1, xzr
  .irp register, v0, v1, v2, v3
  movi \register\().2d, #0
  .endr
  ret
END return_zero

  .section .note.GNU-stack, "", %progbits
