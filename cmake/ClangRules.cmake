# Build rules that run the matching Clang, whatever compilers the enclosing project uses.
#
# The libraries need that Clang, and may be for another processor than the plugin and the drivers.

# objcfast_compile(OUTPUT SOURCE FLAG...)
function(objcfast_compile output source)
  cmake_path(GET output PARENT_PATH directory)
  cmake_path(RELATIVE_PATH output BASE_DIRECTORY "${PROJECT_BINARY_DIR}" OUTPUT_VARIABLE name)
  file(MAKE_DIRECTORY "${directory}")
  add_custom_command(OUTPUT "${output}"
    COMMAND ${CMAKE_C_COMPILER_LAUNCHER} "${OBJCFAST_CLANG}" ${ARGN}
            -MD -MF "${output}.d" -c "${source}" -o "${output}"
    DEPENDS "${source}"
    DEPFILE "${output}.d"
    COMMENT "Compiling ${name}"
    VERBATIM)
endfunction()

# objcfast_compile_all(RESULT SOURCES file... FLAGS flag...) sets RESULT to the object files.
function(objcfast_compile_all result)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  set(objects "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE name)
    objcfast_compile("${PROJECT_BINARY_DIR}/objects/${name}.o" "${source}" ${arg_FLAGS})
    list(APPEND objects "${PROJECT_BINARY_DIR}/objects/${name}.o")
  endforeach()
  set(${result} "${objects}" PARENT_SCOPE)
endfunction()

# objcfast_link_shared(NAME SOVERSION INPUTS file... FLAGS flag...) makes NAME and NAME.SOVERSION.
function(objcfast_link_shared name soversion)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "INPUTS;FLAGS")
  set(link "${OBJCFAST_LIB_DIR}/${name}")
  add_custom_command(OUTPUT "${link}.${soversion}" "${link}"
    COMMAND "${OBJCFAST_CLANG}" -shared "-Wl,-soname,${name}.${soversion}" ${arg_INPUTS} ${arg_FLAGS}
            -o "${link}.${soversion}"
    COMMAND "${CMAKE_COMMAND}" -E create_symlink "${name}.${soversion}" "${link}"
    DEPENDS ${arg_INPUTS}
    COMMENT "Linking ${name}"
    VERBATIM)
  install(FILES "${link}.${soversion}" "${link}" DESTINATION lib/objcfast)
endfunction()

# objcfast_archive(NAME INPUTS file... LINK_FLAGS flag... OBJCOPY_FLAGS flag...)
# The archive has one member, so a link takes all of it, categories and constructors included.
function(objcfast_archive name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INPUTS;LINK_FLAGS;OBJCOPY_FLAGS")
  set(archive "${OBJCFAST_LIB_DIR}/${name}.a")
  set(member "${PROJECT_BINARY_DIR}/objects/${name}.o")
  set(target_flag ${OBJCFAST_ABI_FLAGS})
  list(FILTER target_flag INCLUDE REGEX "^--target=")
  add_custom_command(OUTPUT "${archive}"
    COMMAND "${OBJCFAST_CLANG}" ${target_flag} -r ${arg_LINK_FLAGS} ${arg_INPUTS} -o "${member}"
    COMMAND "${OBJCFAST_LLVM_BIN_DIR}/llvm-objcopy" ${arg_OBJCOPY_FLAGS} "${member}"
    COMMAND "${OBJCFAST_LLVM_BIN_DIR}/llvm-ar" rcsD "${archive}" "${member}"
    DEPENDS ${arg_INPUTS}
    COMMENT "Archiving ${name}.a"
    VERBATIM)
  install(FILES "${archive}" DESTINATION lib/objcfast)
endfunction()

# objcfast_embed(FILE SYMBOL) makes FILE.o, which holds the contents of FILE at SYMBOL.
function(objcfast_embed file symbol)
  set(source "${PROJECT_SOURCE_DIR}/cmake/embed.S")
  add_custom_command(OUTPUT "${file}.o"
    COMMAND "${OBJCFAST_CLANG}" -DEMBEDDED_NAME=${symbol} "-DEMBEDDED_FILE=\"${file}\""
            -c "${source}" -o "${file}.o"
    DEPENDS "${file}" "${source}"
    COMMENT "Embedding ${symbol}"
    VERBATIM)
endfunction()
