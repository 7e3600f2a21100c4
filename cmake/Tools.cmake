# The drivers, objcfast-explain and the gdb support.

function(objcfast_add_driver target name compiler)
  add_executable(${target} "${PROJECT_SOURCE_DIR}/driver/main.c"
                           "${PROJECT_SOURCE_DIR}/driver/command_line.c")
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME "${name}"
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
    C_STANDARD 17
    EXPORT_COMPILE_COMMANDS ON)
  list(TRANSFORM OBJCFAST_ABI_FLAGS REPLACE ".+" "\"\\0\"," OUTPUT_VARIABLE quoted_flags)
  list(JOIN quoted_flags "" quoted_flags)
  target_compile_definitions(${target} PRIVATE
    _GNU_SOURCE "CLANG_PATH=\"${compiler}\"" "ABI_FLAGS=${quoted_flags}")
  target_compile_options(${target} PRIVATE ${OBJCFAST_WARNINGS} $<$<CONFIG:>:-O2>)
  install(TARGETS ${target} RUNTIME DESTINATION bin)
endfunction()

objcfast_add_driver(objcfast-cc objcfast-cc "${OBJCFAST_CLANG}")
objcfast_add_driver(objcfast-cxx objcfast-c++ "${OBJCFAST_CLANG}++")

# Copied, not linked, so that a script finds the drivers beside itself.
function(objcfast_add_scripts pattern destination)
  file(GLOB scripts CONFIGURE_DEPENDS LIST_DIRECTORIES false "${PROJECT_SOURCE_DIR}/tools/${pattern}")
  foreach(script IN LISTS scripts)
    cmake_path(GET script FILENAME name)
    configure_file("${script}" "${PROJECT_BINARY_DIR}/${destination}/${name}" COPYONLY)
    install(FILES "${script}" DESTINATION ${destination} ${ARGN})
  endforeach()
endfunction()

objcfast_add_scripts(objcfast-explain bin
  PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
objcfast_add_scripts(*.py share/objcfast)
