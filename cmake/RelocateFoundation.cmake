# Makes COPY, a copy of the GNUstep tree that was at OLD, fit for use at NEW.
#
# Its programs and libraries work anywhere, but gnustep-make's scripts and makefiles hold its path.

execute_process(COMMAND grep --recursive --files-with-matches -I --fixed-strings -e "${OLD}"
  WORKING_DIRECTORY "${COPY}" OUTPUT_VARIABLE names)
string(REGEX MATCHALL "[^\n]+" names "${names}")
foreach(name IN LISTS names)
  file(READ "${COPY}/${name}" text)
  string(REPLACE "${OLD}" "${NEW}" text "${text}")
  file(WRITE "${COPY}/${name}" "${text}")
endforeach()
