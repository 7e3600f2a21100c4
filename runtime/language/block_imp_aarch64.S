// A method gets (self, _cmd, ...) and a block gets (block, self, ...): two moves convert the call.
#include "base/marks.inc"
#include "language/block_imp.h"

	.section .rodata
	.balign 4
	.globl trampoline_template
	.hidden trampoline_template
trampoline_template:
0:	LANDING_PAD
	adr x16, 0b + TRAMPOLINE_SPAN
	ldr x17, [x16, #TRAMPOLINE_ENTRY_OFFSET]
	br x17
	.org trampoline_template + TRAMPOLINE_SIZE

	.text
	.balign 4
	.globl enter_block, enter_block_stret
	.hidden enter_block, enter_block_stret
	.type enter_block, %function
enter_block:
// A result in memory has its own register, x8.
enter_block_stret:
	.cfi_startproc
	LANDING_PAD
	mov x1, x0
	ldr x0, [x16]
	ldr x16, [x0, #BLOCK_INVOKE_OFFSET]
	br x16
	.cfi_endproc
	.size enter_block, . - enter_block

	.section .note.GNU-stack, "", %progbits
