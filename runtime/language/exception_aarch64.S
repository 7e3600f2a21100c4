// Saves and loads a `struct registers` (exception_frame.h) for the shortcut.

#define FRAME_SIZE (8 * 42) // The registers, then the record and the return address.

.macro preserved_registers pair, base
  \pair x19, x20, [\base, #8 * 19]
  \pair x21, x22, [\base, #8 * 21]
  \pair x23, x24, [\base, #8 * 23]
  \pair x25, x26, [\base, #8 * 25]
  \pair x27, x28, [\base, #8 * 27]
  \pair x29, x30, [\base, #8 * 29]
  \pair d8, d9, [\base, #8 * 32]
  \pair d10, d11, [\base, #8 * 34]
  \pair d12, d13, [\base, #8 * 36]
  \pair d14, d15, [\base, #8 * 38]
.endm

  .text

// void exception_launch(struct thrown *thrown)
  .globl exception_launch
  .hidden exception_launch
  .type exception_launch, %function
  .p2align 4
exception_launch:
  .cfi_startproc
  mov x9, sp
  sub sp, sp, #FRAME_SIZE
  .cfi_adjust_cfa_offset FRAME_SIZE
  stp x0, x30, [sp, #8 * 40]
  .cfi_offset x30, -8
  preserved_registers stp, sp
  str x9, [sp, #8 * 31]
  mov x1, sp
  bl exception_try_shortcut
  ldp x0, x30, [sp, #8 * 40]
  .cfi_restore x30
  add sp, sp, #FRAME_SIZE
  .cfi_adjust_cfa_offset -FRAME_SIZE
  b exception_raise
  .cfi_endproc
  .size exception_launch, . - exception_launch

// void exception_land(const struct registers *, uintptr_t pad, void *exception, intptr_t selector)
  .globl exception_land
  .hidden exception_land
  .type exception_land, %function
  .p2align 4
exception_land:
  .cfi_startproc
  .cfi_undefined x30
  preserved_registers ldp, x0
  ldr x9, [x0, #8 * 31]
  mov x10, x1
  mov x0, x2
  mov x1, x3
  mov sp, x9 // Last: from here on a signal may overwrite the structure.
  br x10
  .cfi_endproc
  .size exception_land, . - exception_land

  .section .note.GNU-stack, "", %progbits
