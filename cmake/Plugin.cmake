# The plugin (target objcfast) and its IR stage alone (target objcfast-passes), with
# the runtime's fast paths embedded as bitcode.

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

file(GLOB_RECURSE pass_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/plugin/*.cpp")
# Most of the time goes into LLVM's headers, so each folder is compiled as one file.
foreach(source IN LISTS pass_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
endforeach()
set(rewrite_sources ${pass_sources})
list(FILTER pass_sources EXCLUDE REGEX "/plugin/Rewrite/[^/]*$")
list(FILTER rewrite_sources INCLUDE REGEX "/plugin/Rewrite/[^/]*$")

# They link to nothing: the program that loads one supplies every Clang and LLVM symbol.
add_library(objcfast-pass-objects OBJECT ${pass_sources})
add_library(objcfast-passes MODULE $<TARGET_OBJECTS:objcfast-pass-objects> ${embedded_objects})
add_library(objcfast MODULE ${rewrite_sources} $<TARGET_OBJECTS:objcfast-pass-objects> ${embedded_objects})
# Both would otherwise race to make the embedded objects.
add_dependencies(objcfast objcfast-passes)
foreach(target objcfast-pass-objects objcfast-passes objcfast)
  set_target_properties(${target} PROPERTIES
    PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY "${OBJCFAST_LIB_DIR}"
    LINKER_LANGUAGE CXX
    POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD ON
    UNITY_BUILD_MODE GROUP
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    EXPORT_COMPILE_COMMANDS ON)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/plugin" "${PROJECT_SOURCE_DIR}/runtime")
  target_include_directories(${target} SYSTEM PRIVATE "${OBJCFAST_LLVM_INCLUDE_DIR}")
  target_compile_options(${target} PRIVATE -fno-rtti -fno-exceptions ${OBJCFAST_WARNINGS}
    "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=" $<$<CONFIG:>:-O1 -DNDEBUG>)
endforeach()
install(TARGETS objcfast objcfast-passes LIBRARY DESTINATION lib/objcfast)
