// The messengers, which pass every argument on untouched and so cannot be written in C.
//
// They may change only r10 and r11: al counts a variadic call's vector arguments. In the _stret
// forms the result's address comes first, so self and _cmd are in rsi and rdx.
#include "abi/offsets.h"
#include "base/marks.inc"

.macro FUNCTION name
  .globl \name
  .type \name, @function
  .p2align 6
\name:
  .cfi_startproc
  _CET_ENDBR
.endm

.macro END name
  .cfi_endproc
  .size \name, . - \name
.endm

// Jumps to the method if the class in r10 has it in the selector's home slot.
.macro TRY_HOME_SLOT selector, collided
  mov CLASS_CACHE_OFFSET(%r10), %r10
  mov (\selector), %r11
  and CACHE_MASK_OFFSET(%r10), %r11
  add %r11, %r10
  mov (\selector), %r11
  cmp CACHE_SLOTS_OFFSET(%r10), %r11
  jne \collided
  jmp *CACHE_SLOTS_OFFSET + SLOT_IMP_OFFSET(%r10)
.endm

// The same for any slot. Otherwise it falls through, with r10 still the class.
.macro TRY_EVERY_SLOT selector
  mov %rax, -8(%rsp)
  mov %r10, -16(%rsp)
  mov CLASS_CACHE_OFFSET(%r10), %r10
  mov (\selector), %r11
1:
  and CACHE_MASK_OFFSET(%r10), %r11
  mov CACHE_SLOTS_OFFSET(%r10, %r11), %rax
  cmp (\selector), %rax
  jne 2f
  mov -8(%rsp), %rax
  jmp *CACHE_SLOTS_OFFSET + SLOT_IMP_OFFSET(%r10, %r11)
2:
  add $SLOT_SIZE, %r11
  test %rax, %rax
  jnz 1b
  mov -8(%rsp), %rax
  mov -16(%rsp), %r10
.endm

.macro LOAD_TAGGED_CLASS self_low
  movzbl \self_low, %r11d
  and $TAG_MASK, %r11d
  mov ENTRY(stand_ins)@GOTPCREL(%rip), %r10
  mov (%r10, %r11, 8), %r10
.endm

.macro CALL_OUT handler, suffix
  lea \handler(%rip), %r11
  jmp call_out\suffix
.endm

.macro MESSENGER name, self, self_low, selector, if_nil, suffix
FUNCTION \name
.L\name:
  test $TAG_MASK, \self_low
  jnz .L\name\()_tagged
  test \self, \self
  jz \if_nil
  mov (\self), %r10
  TRY_HOME_SLOT \selector, .L\name\()_collided
.L\name\()_tagged:
  LOAD_TAGGED_CLASS \self_low
  TRY_HOME_SLOT \selector, .L\name\()_tagged_collided
.L\name\()_tagged_collided:
  LOAD_TAGGED_CLASS \self_low
  jmp .L\name\()_probe
.L\name\()_collided:
  mov (\self), %r10
.L\name\()_probe:
  mov collision_sum@gottpoff(%rip), %r11
  addl $COLLISION_STEP, %fs:(%r11)
  jc .L\name\()_sampled
  TRY_EVERY_SLOT \selector
.L\name\()_missed:
  xor %r10d, %r10d
  CALL_OUT send_missed, \suffix
.L\name\()_sampled:
  CALL_OUT send_collided, \suffix
END \name
.endm

// The entry points that have an ordinary and a _stret form.
.macro FAMILY suffix, self, self_low, selector, if_nil
MESSENGER objc_msgSend\suffix, \self, \self_low, \selector, \if_nil, \suffix

FUNCTION objc_msgSendSuper\suffix
  mov SUPER_CLASS_OFFSET(\self), %r10
  mov (\self), \self
  test \self, \self
  jz \if_nil
  TRY_EVERY_SLOT \selector
  CALL_OUT send_missed, \suffix
END objc_msgSendSuper\suffix

FUNCTION method_invoke\suffix
  mov (\selector), %r11
  mov METHOD_SELECTOR_OFFSET(\selector), \selector
  jmp *%r11
END method_invoke\suffix

FUNCTION _objc_msgForward\suffix
  CALL_OUT forward_called, \suffix
END _objc_msgForward\suffix
.endm

.macro SITE_SEND name, self, self_low, selector, suffix
FUNCTION \name
  mov ENTRY(thread)@gottpoff(%rip), %r11
  decl %fs:THREAD_MISSES_OFFSET(%r11)
  js 1f
  mov SITE_SELECTOR_OFFSET(\selector), \selector
  // A site that sees more classes than it can accept comes here often, so the probe is not shared.
  test $TAG_MASK, \self_low
  jnz .Lobjc_msgSend\suffix
  test \self, \self
  jz .Lobjc_msgSend\suffix
  mov (\self), %r10
  TRY_HOME_SLOT \selector, .Lobjc_msgSend\suffix\()_collided
1:
  CALL_OUT site_missed, \suffix
END \name
.endm

// Vector arguments may be 512 bits wide, and any C library function may clear their upper parts.
// xsave takes longer than the rest of a forwarded send, so it is kept for when those are in use.
#define UPPER_STATE 0x44 // The upper parts of ymm0-15 and zmm0-15
#define VECTOR_STATE (UPPER_STATE | 2)
#define VECTOR_AREA 2048
#define VECTOR_HEADER 512
#define VECTOR_CONTROL 24
#define SAVED_RDI (-56)
#define UPPER_IN_USE (-64)

// Calls the handler in r11 with the class in r10, as dispatch/lookup.h describes.
.macro CALL_OUT_ROUTINE name, self_offset, returns_struct
  .hidden \name
FUNCTION \name
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  .irp register, rax, r9, r8, rcx, rdx, rsi, rdi
  push %\register
  .endr
  xor %eax, %eax
  cmpb $0, processor_has_avx(%rip)
  je 0f
  movzbl processor_tracks_use(%rip), %ecx // Register 1 says what is in use, and 0 what exists.
  xgetbv
0:
  and $UPPER_STATE, %eax
  push %rax
  sub $VECTOR_AREA, %rsp
  and $-64, %rsp
  test %eax, %eax
  jnz 1f
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  movaps %xmm\n, 16 * \n(%rsp)
  .endr
  jmp 2f
1:
  xor %edx, %edx
  .irp offset, 0, 8, 16, 24, 32, 40, 48, 56
  mov %rdx, VECTOR_HEADER + \offset(%rsp)
  .endr
  mov $VECTOR_STATE, %eax
  xsave (%rsp)
2:
  lea SAVED_RDI + \self_offset(%rbp), %rdi
  lea 8(%rdi), %rsi
  mov %r10, %rdx
  mov $\returns_struct, %ecx
  call *%r11
  mov %rax, %r11
  cmpl $0, UPPER_IN_USE(%rbp)
  jne 3f
  cmpb $0, processor_has_avx(%rip)
  je 0f
  vzeroupper // A wide argument's upper part may have been zero.
0:
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  movaps 16 * \n(%rsp), %xmm\n
  .endr
  jmp 4f
3:
  stmxcsr VECTOR_CONTROL(%rsp) // +initialize may have set a rounding mode.
  xor %edx, %edx
  mov $VECTOR_STATE, %eax
  xrstor (%rsp)
4:
  lea SAVED_RDI(%rbp), %rsp
  .irp register, rdi, rsi, rdx, rcx, r8, r9, rax, rbp
  pop %\register
  .endr
  .cfi_def_cfa %rsp, 8
  jmp *%r11
END \name
.endm

  .text
FAMILY , %rdi, %dil, %rsi, return_zero
FAMILY _stret, %rsi, %sil, %rdx, return_struct
MESSENGER objc_msgSend_fpret, %rdi, %dil, %rsi, return_long_double
MESSENGER objc_msgSend_fp2ret, %rdi, %dil, %rsi, return_two_long_doubles
SITE_SEND ENTRY(site_send), %rdi, %dil, %rsi
SITE_SEND ENTRY(site_send_stret), %rsi, %sil, %rdx, _stret
CALL_OUT_ROUTINE call_out, 0, 0
CALL_OUT_ROUTINE call_out_stret, 8, 1

  .hidden return_zero
FUNCTION return_zero
  xor %eax, %eax
  xor %edx, %edx
  xorps %xmm0, %xmm0
  xorps %xmm1, %xmm1
  ret
return_struct:
  mov %rdi, %rax
  ret
return_two_long_doubles:
  fldz
return_long_double:
  fldz
  ret
END return_zero

  .section .note.GNU-stack, "", @progbits
