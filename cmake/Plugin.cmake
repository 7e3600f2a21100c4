# The plugin (target objcfast), with the runtime's fast paths embedded as bitcode.

# Bitcode records its source's path as given, so the source is named from the build folder.
set(bitcode_source fast-paths.c)
file(CONFIGURE OUTPUT ${bitcode_source} CONTENT "#include \"fast/bitcode.c\"\n")

# Each bitcode file is an object of its own, so changing a fast path recompiles no C++.
set(embedded_objects "")
foreach(processor IN LISTS OBJCFAST_PROCESSORS)
  set(bitcode "${PROJECT_BINARY_DIR}/objects/fast-paths-${processor}.bc")
  objcfast_compile("${bitcode}" "${bitcode_source}" ${OBJCFAST_RUNTIME_DIALECT}
    --target=${processor}-linux-gnu -ffreestanding -nostdlibinc -DNDEBUG -O2 -g0 -emit-llvm)
  objcfast_embed("${bitcode}" objcfast_bitcode_${processor})
  list(APPEND embedded_objects "${bitcode}.o")
endforeach()

file(GLOB_RECURSE plugin_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/plugin/*.cpp")
# Links to nothing: the Clang that loads it supplies every Clang and LLVM symbol.
add_library(objcfast MODULE ${plugin_sources} ${embedded_objects})
set_target_properties(objcfast PROPERTIES
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${OBJCFAST_LIB_DIR}"
  LINKER_LANGUAGE CXX
  CXX_STANDARD 17
  CXX_EXTENSIONS OFF
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  EXPORT_COMPILE_COMMANDS ON)
target_include_directories(objcfast PRIVATE "${PROJECT_SOURCE_DIR}/plugin" "${PROJECT_SOURCE_DIR}/runtime")
target_include_directories(objcfast SYSTEM PRIVATE "${OBJCFAST_LLVM_INCLUDE_DIR}")
target_compile_options(objcfast PRIVATE -fno-rtti -fno-exceptions ${OBJCFAST_WARNINGS}
  "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=" $<$<CONFIG:>:-O1 -DNDEBUG>)
install(TARGETS objcfast LIBRARY DESTINATION lib/objcfast)
