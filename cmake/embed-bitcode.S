// Embeds the file BITCODE_FILE between the symbols BITCODE_NAME and BITCODE_NAME_end.

#define PASTE(a, b) a##b
#define END_OF(name) PASTE(name, _end)

  .section .rodata
  .balign 16
  .globl BITCODE_NAME, END_OF(BITCODE_NAME)
  .hidden BITCODE_NAME, END_OF(BITCODE_NAME)
BITCODE_NAME:
  .incbin BITCODE_FILE
END_OF(BITCODE_NAME):
  .byte 0

  .section .note.GNU-stack, "", %progbits
