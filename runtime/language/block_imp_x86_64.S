// A method gets (self, _cmd, ...) and a block gets (block, self, ...): two moves convert the call.
#include "base/marks.inc"
#include "language/block_imp.h"

	.section .rodata
	.p2align 4 // C takes any array of this size to be aligned.
	.globl trampoline_template
	.hidden trampoline_template
trampoline_template:
0:	endbr64
	lea 0b + TRAMPOLINE_SPAN(%rip), %r11
	jmp *TRAMPOLINE_ENTRY_OFFSET(%r11)
	.org 0b + TRAMPOLINE_SIZE, 0xcc

.macro ENTER_BLOCK name, first, second
	.globl \name
	.hidden \name
	.type \name, @function
\name:
	.cfi_startproc
	endbr64
	mov \first, \second
	mov (%r11), \first
	jmp *BLOCK_INVOKE_OFFSET(\first)
	.cfi_endproc
	.size \name, . - \name
.endm

	.text
	ENTER_BLOCK enter_block, %rdi, %rsi
	ENTER_BLOCK enter_block_stret, %rsi, %rdx

	.section .note.GNU-stack, "", @progbits
