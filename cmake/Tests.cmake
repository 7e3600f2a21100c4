# Writes BUILD/lit, which runs the suite or the given tests, and adds the target check.

find_program(OBJCFAST_LIT NAMES lit lit.py NAMES_PER_DIR
  HINTS "${OBJCFAST_LLVM_BIN_DIR}" "${OBJCFAST_LLVM_BIN_DIR}/../build/utils/lit")

configure_file(cmake/lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(cmake/lit.in lit @ONLY)

add_custom_target(check COMMAND "${PROJECT_BINARY_DIR}/lit" USES_TERMINAL)
add_dependencies(check objc objcfast-root objcfast objcfast-cc objcfast-cxx objcfast-linker)
