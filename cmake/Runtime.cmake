# The runtime (target objc) and the root library (target objcfast-root), shared and static.

set(runtime_dir "${PROJECT_SOURCE_DIR}/runtime")

# How the runtime's C is read, for the libraries and for the plugin's bitcode alike.
set(OBJCFAST_RUNTIME_DIALECT
  -std=gnu23 -D_GNU_SOURCE -fPIC -fvisibility=hidden -fexceptions -fblocks -ftls-model=initial-exec
  "-I${runtime_dir}" "-I${runtime_dir}/include" ${OBJCFAST_WARNINGS})
# Calling an IMP means casting it to its real type.
list(APPEND OBJCFAST_RUNTIME_DIALECT -Wno-cast-function-type-mismatch)
# Only a Debug build records where the checkout is; any other is the same wherever it is made.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  list(APPEND OBJCFAST_RUNTIME_DIALECT
    "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=" -ffile-compilation-dir=.)
endif()

if(CMAKE_BUILD_TYPE STREQUAL "Debug")
  set(optimization -O0 -g)
elseif(OBJCFAST_SANITIZE)
  set(optimization -O1 -g)
elseif(CMAKE_BUILD_TYPE MATCHES "^(Release|MinSizeRel)$")
  set(optimization -O2 -DNDEBUG)
else()
  set(optimization -O2 -g -DNDEBUG)
endif()
separate_arguments(extra_flags UNIX_COMMAND "${OBJCFAST_RUNTIME_FLAGS}")
# The entry points are short and called often: each should start a cache line.
list(APPEND optimization -falign-functions=64)
# Sanitizers and profilers follow frame pointers from the runtime to the user's line.
list(APPEND optimization -fno-omit-frame-pointer -momit-leaf-frame-pointer)
# An image keeps its control-flow protection only if every object in it has the same.
if(OBJCFAST_PROCESSOR STREQUAL "x86_64")
  set(protection -fcf-protection=full)
else()
  set(protection -mbranch-protection=standard)
endif()
# DWARF 4 is the newest that Debian 12's Valgrind reads.
set(compile_flags ${OBJCFAST_RUNTIME_DIALECT} ${OBJCFAST_ABI_FLAGS} ${optimization} -fno-plt
  -fdebug-default-version=4 ${protection} ${extra_flags})

# Calls within a library bind directly. Data and _objc_msgForward, whose address programs compare, do
# not: an executable that is not position-independent has its own address for them.
set(link_flags ${OBJCFAST_ABI_FLAGS} -Wl,-z,nodelete -Wl,-z,noexecstack -Wl,-z,relro -Wl,-z,now
  -Wl,--dynamic-list-data "-Wl,--export-dynamic-symbol=_objc_msgForward*"
  ${extra_flags})
# The libraries need nothing from the system's start files, which may lack that protection.
list(APPEND link_flags -nostartfiles)

set(patterns "")
foreach(layer base abi fast heap model dispatch object reflection language exceptions load)
  list(APPEND patterns "${runtime_dir}/${layer}/*.c" "${runtime_dir}/${layer}/*${OBJCFAST_PROCESSOR}.S")
endforeach()
file(GLOB runtime_sources CONFIGURE_DEPENDS ${patterns})
list(REMOVE_ITEM runtime_sources "${runtime_dir}/fast/bitcode.c")
file(GLOB root_classes CONFIGURE_DEPENDS "${runtime_dir}/root/*.m")
file(GLOB root_helpers CONFIGURE_DEPENDS "${runtime_dir}/root/*.c")

objcfast_compile_all(runtime_objects SOURCES ${runtime_sources} FLAGS ${compile_flags})
objcfast_link_shared(libobjc.so 4.6 INPUTS ${runtime_objects} FLAGS ${link_flags})
# Internal symbols have plain names, which must not meet the program's. A symbol can only be made
# local once it has left its comdat group.
objcfast_archive(libobjc INPUTS ${runtime_objects}
  LINK_FLAGS -Wl,--force-group-allocation OBJCOPY_FLAGS --localize-hidden)

# Clang marks an object for BTI, but gives the constructor that it generates no landing pad.
set(landing_pad -mllvm "-forceattrs-csv-path=${PROJECT_SOURCE_DIR}/cmake/landing-pad.csv")
set(start_object "${OBJCFAST_LIB_DIR}/objcfast-start.o")
objcfast_compile_all(plain_start_object SOURCES "${PROJECT_SOURCE_DIR}/driver/start.m"
  FLAGS ${OBJCFAST_ABI_FLAGS} -fno-sanitize=all -fobjc-runtime=gnustep-2.0 -fPIC -O2
        ${protection} ${landing_pad} "-I${runtime_dir}/include")
add_custom_command(OUTPUT "${start_object}"
  COMMAND "${OBJCFAST_LLVM_BIN_DIR}/llvm-objcopy" --rename-section .init_array=.init_array.100
          ${plain_start_object} "${start_object}"
  DEPENDS ${plain_start_object}
  COMMENT "Giving the start object its priority"
  VERBATIM)
install(FILES "${start_object}" DESTINATION lib/objcfast)

add_custom_target(objc ALL
  DEPENDS "${OBJCFAST_LIB_DIR}/libobjc.so" "${OBJCFAST_LIB_DIR}/libobjc.a" "${start_object}")

objcfast_compile_all(root_objects SOURCES ${root_classes}
  FLAGS ${compile_flags} ${landing_pad} -fobjc-runtime=gnustep-2.0)
objcfast_compile_all(root_helper_objects SOURCES ${root_helpers} FLAGS ${compile_flags})
list(APPEND root_objects ${root_helper_objects})
objcfast_link_shared(libobjcfast-root.so ${PROJECT_VERSION_MAJOR}
  INPUTS "${start_object}" ${root_objects} "${OBJCFAST_LIB_DIR}/libobjc.so"
  FLAGS ${link_flags} "-Wl,-rpath,$ORIGIN" "-Wl,--version-script=${runtime_dir}/root/exports.map")
objcfast_archive(libobjcfast-root INPUTS ${root_objects})
add_custom_target(objcfast-root ALL
  DEPENDS "${OBJCFAST_LIB_DIR}/libobjcfast-root.so" "${OBJCFAST_LIB_DIR}/libobjcfast-root.a")
add_dependencies(objcfast-root objc)

install(DIRECTORY "${runtime_dir}/include/" DESTINATION include/objcfast)
