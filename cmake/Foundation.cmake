# Installs what scripts/foundation added to the build, if it has run, as the component `foundation`.

install(DIRECTORY "${OBJCFAST_LIB_DIR}/foundation" DESTINATION lib/objcfast COMPONENT foundation
  OPTIONAL USE_SOURCE_PERMISSIONS MESSAGE_NEVER)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/pkgconfig" DESTINATION lib COMPONENT foundation
  FILES_MATCHING PATTERN "objcfast-*.pc")

file(REAL_PATH "${OBJCFAST_LIB_DIR}" library_dir)
install(CODE "set(OLD [[${library_dir}/foundation]])
  get_filename_component(NEW \"\${CMAKE_INSTALL_PREFIX}/lib/objcfast/foundation\" ABSOLUTE)
  set(COPY \"\$ENV{DESTDIR}\${NEW}\")
  if(EXISTS \"\${OLD}\")
    include([[${PROJECT_SOURCE_DIR}/cmake/RelocateFoundation.cmake]])
  endif()" COMPONENT foundation)
