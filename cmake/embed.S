// Places the contents of EMBEDDED_FILE between the symbols EMBEDDED_NAME and EMBEDDED_NAME_end.

#define PASTE(a, b) a##b
#define END_OF(name) PASTE(name, _end)

  .section .rodata
  .balign 16
  .globl EMBEDDED_NAME, END_OF(EMBEDDED_NAME)
  .hidden EMBEDDED_NAME, END_OF(EMBEDDED_NAME)
EMBEDDED_NAME:
  .incbin EMBEDDED_FILE
END_OF(EMBEDDED_NAME):
  .byte 0

  .section .note.GNU-stack, "", %progbits
