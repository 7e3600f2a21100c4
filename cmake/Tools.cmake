# The drivers, objcfast-explain and the gdb support.

# ccache knows a compiler by its program file alone, so the drivers must change with the plugin.
set(plugin_hash "${PROJECT_BINARY_DIR}/objects/plugin-hash")
add_custom_command(OUTPUT "${plugin_hash}"
  COMMAND "${CMAKE_COMMAND}" -E sha256sum objcfast.so > "${plugin_hash}"
  WORKING_DIRECTORY "${OBJCFAST_LIB_DIR}"
  DEPENDS objcfast
  COMMENT "Hashing the plugin"
  VERBATIM)
objcfast_embed("${plugin_hash}" objcfast_plugin_hash)
add_library(objcfast-driver STATIC
  driver/arguments.c driver/command_line.cpp driver/frameworks.c driver/process.c "${plugin_hash}.o")
target_include_directories(objcfast-driver SYSTEM PRIVATE "${OBJCFAST_LLVM_INCLUDE_DIR}")
target_compile_options(objcfast-driver PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti -fno-exceptions>)
# Loading Clang's shared library would take as long as a small compilation, so its parts come first.
foreach(names "clangOptions;clangDriver;clang-cpp" "LLVMOption;LLVM" "LLVMSupport;LLVM" "LLVMDemangle;LLVM")
  unset(library)
  find_library(library NAMES ${names} PATHS "${OBJCFAST_LLVM_LIB_DIR}" NO_DEFAULT_PATH NO_CACHE REQUIRED)
  target_link_libraries(objcfast-driver PRIVATE "${library}")
endforeach()
target_link_options(objcfast-driver INTERFACE LINKER:--undefined=objcfast_plugin_hash)
target_compile_definitions(objcfast-driver PUBLIC _GNU_SOURCE)
target_compile_options(objcfast-driver PUBLIC ${OBJCFAST_WARNINGS} $<$<CONFIG:>:-O2>)
set_target_properties(objcfast-driver PROPERTIES EXPORT_COMPILE_COMMANDS ON)

function(objcfast_add_driver target name compiler)
  add_executable(${target} driver/main.c)
  target_link_libraries(${target} PRIVATE objcfast-driver)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME "${name}"
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
    EXPORT_COMPILE_COMMANDS ON)
  list(TRANSFORM OBJCFAST_ABI_FLAGS REPLACE ".+" "\"\\0\"," OUTPUT_VARIABLE quoted_flags)
  list(JOIN quoted_flags "" quoted_flags)
  target_compile_definitions(${target} PRIVATE "CLANG_PATH=\"${compiler}\"" "ABI_FLAGS=${quoted_flags}")
  install(TARGETS ${target} RUNTIME DESTINATION bin)
endfunction()

objcfast_add_driver(objcfast-cc objcfast-cc "${OBJCFAST_CLANG}")
objcfast_add_driver(objcfast-cxx objcfast-c++ "${OBJCFAST_CLANG}++")

add_executable(objcfast-linker driver/linker.c)
target_link_libraries(objcfast-linker PRIVATE objcfast-driver)
set_target_properties(objcfast-linker PROPERTIES
  OUTPUT_NAME ld
  RUNTIME_OUTPUT_DIRECTORY "${OBJCFAST_LIB_DIR}/linker"
  EXPORT_COMPILE_COMMANDS ON)
target_compile_definitions(objcfast-linker PRIVATE
  "LLD_PATH=\"${OBJCFAST_LLVM_BIN_DIR}/ld.lld\"" "LLD_PACKAGE=\"lld-${OBJCFAST_CLANG_MAJOR}\""
  "TOOL_PREFIX=\"$<$<BOOL:${OBJCFAST_TARGET}>:${OBJCFAST_TARGET}->\"")
install(TARGETS objcfast-linker RUNTIME DESTINATION lib/objcfast/linker)
file(MAKE_DIRECTORY "${OBJCFAST_LIB_DIR}/linker")
foreach(linker bfd gold mold lld lld-${OBJCFAST_CLANG_MAJOR})
  file(CREATE_LINK ld "${OBJCFAST_LIB_DIR}/linker/ld.${linker}" SYMBOLIC)
  install(FILES "${OBJCFAST_LIB_DIR}/linker/ld.${linker}" DESTINATION lib/objcfast/linker)
endforeach()

configure_file(driver/root-version.map "${OBJCFAST_LIB_DIR}" COPYONLY)
install(FILES driver/root-version.map DESTINATION lib/objcfast)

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
