# Finds the Clang that the plugin is built for. Runs before project(), to offer it as the compiler.
#
# Sets OBJCFAST_CLANG, OBJCFAST_CLANG_MAJOR, and OBJCFAST_LLVM_{BIN,INCLUDE,LIB}_DIR.

set(OBJCFAST_CLANG_MAJORS 19 22)

function(objcfast_refuse_clang reason)
  list(JOIN OBJCFAST_CLANG_MAJORS " or " majors)
  list(GET OBJCFAST_CLANG_MAJORS 0 major)
  message(FATAL_ERROR "${reason}\nobjcfast needs Clang ${majors} with its headers. On Debian:\n"
    "  apt-get install clang-${major} libclang-${major}-dev llvm-${major}-dev llvm-${major}-tools\n"
    "  cmake -S . -B build -DLLVM_DIR=/usr/lib/llvm-${major}/lib/cmake/llvm\n")
endfunction()

# Sets the results in the caller's scope, or `problem` to the reason that this LLVM will not do.
function(objcfast_try_llvm llvm_config)
  execute_process(COMMAND "${llvm_config}" --version --bindir --includedir --libdir
    OUTPUT_VARIABLE answers)
  if(NOT answers MATCHES "^([0-9]+)[^\n]*\n([^\n]+)\n([^\n]+)\n([^\n]+)")
    set(problem "${llvm_config} does not run.")
  elseif(NOT CMAKE_MATCH_1 IN_LIST OBJCFAST_CLANG_MAJORS)
    set(problem "Clang ${CMAKE_MATCH_1} is not supported.")
  elseif(NOT EXISTS "${CMAKE_MATCH_2}/clang")
    set(problem "${CMAKE_MATCH_2}/clang is missing.")
  elseif(NOT EXISTS "${CMAKE_MATCH_3}/clang/AST/AST.h" OR NOT EXISTS "${CMAKE_MATCH_3}/llvm/Pass.h")
    set(problem "The headers of Clang ${CMAKE_MATCH_1} are missing from ${CMAKE_MATCH_3}.")
  else()
    set(problem "")
    set(OBJCFAST_CLANG "${CMAKE_MATCH_2}/clang" PARENT_SCOPE)
    set(OBJCFAST_CLANG_MAJOR "${CMAKE_MATCH_1}" PARENT_SCOPE)
    set(OBJCFAST_LLVM_BIN_DIR "${CMAKE_MATCH_2}" PARENT_SCOPE)
    set(OBJCFAST_LLVM_INCLUDE_DIR "${CMAKE_MATCH_3}" PARENT_SCOPE)
    set(OBJCFAST_LLVM_LIB_DIR "${CMAKE_MATCH_4}" PARENT_SCOPE)
  endif()
  set(problem "${problem}" PARENT_SCOPE)
endfunction()

if(LLVM_DIR)
  set(problem "LLVM_DIR is ${LLVM_DIR}, which belongs to no LLVM installation.")
  file(REAL_PATH "${LLVM_DIR}" llvm_dir)
  set(candidates "${llvm_dir}/bin/llvm-config" "${llvm_dir}/../../../bin/llvm-config")
else()
  set(problem "No Clang was found.")
  list(TRANSFORM OBJCFAST_CLANG_MAJORS PREPEND llvm-config- OUTPUT_VARIABLE candidates)
  list(APPEND candidates llvm-config)
  # A project that includes this one has already chosen the Clang that will load the plugin.
  if("${CMAKE_OBJC_COMPILER_VERSION}${CMAKE_OBJCXX_COMPILER_VERSION}" MATCHES "^[0-9]+")
    list(PREPEND candidates "llvm-config-${CMAKE_MATCH_0}")
  endif()
endif()

foreach(candidate IN LISTS candidates)
  unset(llvm_config)
  find_program(llvm_config "${candidate}" NO_CACHE)
  if(llvm_config)
    objcfast_try_llvm("${llvm_config}")
    if(NOT problem)
      break()
    endif()
  endif()
endforeach()
if(problem)
  objcfast_refuse_clang("${problem}")
endif()
message(STATUS "Building objcfast for Clang ${OBJCFAST_CLANG_MAJOR}: ${OBJCFAST_CLANG}")
