# scripts/foundation has libdispatch's own build include this, before it defines its library.

function(objcfast_give_blocks_pools)
  target_sources(dispatch PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../driver/dispatch_pools.c")
  target_link_options(dispatch PRIVATE LINKER:--wrap=_dispatch_call_block_and_release)
endfunction()

cmake_language(DEFER CALL objcfast_give_blocks_pools)
