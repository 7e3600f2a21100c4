// Saves and loads a `struct registers` (exception_frame.h) for the shortcut.

#define SAVED(number, base) (8 * number)(base)
#define FRAME_SIZE (8 * 19) // The registers, the record, and padding.

  .text

// void exception_launch(struct thrown *thrown)
  .globl exception_launch
  .hidden exception_launch
  .type exception_launch, @function
  .p2align 4
exception_launch:
  .cfi_startproc
  mov (%rsp), %rax
  lea 8(%rsp), %rcx
  sub $FRAME_SIZE, %rsp
  .cfi_adjust_cfa_offset FRAME_SIZE
  mov %rbx, SAVED(3, %rsp)
  mov %rbp, SAVED(6, %rsp)
  mov %rcx, SAVED(7, %rsp)
  mov %r12, SAVED(12, %rsp)
  mov %r13, SAVED(13, %rsp)
  mov %r14, SAVED(14, %rsp)
  mov %r15, SAVED(15, %rsp)
  mov %rax, SAVED(16, %rsp)
  mov %rdi, SAVED(17, %rsp)
  mov %rsp, %rsi
  call exception_try_shortcut
  mov SAVED(17, %rsp), %rdi
  add $FRAME_SIZE, %rsp
  .cfi_adjust_cfa_offset -FRAME_SIZE
  jmp exception_raise
  .cfi_endproc
  .size exception_launch, . - exception_launch

// void exception_land(const struct registers *, uintptr_t pad, void *exception, intptr_t selector)
  .globl exception_land
  .hidden exception_land
  .type exception_land, @function
  .p2align 4
exception_land:
  .cfi_startproc
  .cfi_undefined %rip
  mov %rdx, %rax
  mov %rcx, %rdx
  mov SAVED(3, %rdi), %rbx
  mov SAVED(6, %rdi), %rbp
  mov SAVED(12, %rdi), %r12
  mov SAVED(13, %rdi), %r13
  mov SAVED(14, %rdi), %r14
  mov SAVED(15, %rdi), %r15
  mov SAVED(7, %rdi), %rsp // Last: from here on a signal may overwrite the structure.
  jmp *%rsi
  .cfi_endproc
  .size exception_land, . - exception_land

  .section .note.GNU-stack, "", @progbits
