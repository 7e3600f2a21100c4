// Stands in for the linker, so that a link with LTO runs the optimiser's link-time stage.
//
// The drivers, the CMake targets and pkg-config pass -B for a folder that holds this program under
// each linker's name. Only here is it known, for all three, whether a link uses LTO and whether the
// user named a linker: Clang runs plain `ld` if not.
//
// The build defines LLD_PATH, LLD_PACKAGE, and TOOL_PREFIX for a cross linker.

#include "command_line.h"
#include "process.h"

#include <ar.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_at(int file, off_t offset, const char *magic) {
  char found[SARMAG];
  ssize_t length = (ssize_t)strlen(magic);
  return pread(file, found, length, offset) == length && memcmp(found, magic, length) == 0;
}

static bool has_bitcode_at(int file, off_t offset) { return has_at(file, offset, "BC\xc0\xde"); }

static bool archive_has_bitcode(int file) {
  struct ar_hdr member;
  for (off_t offset = SARMAG; pread(file, &member, sizeof member, offset) == sizeof member;) {
    offset += sizeof member;
    if (has_bitcode_at(file, offset))
      return true;
    member.ar_fmag[0] = 0; // Ends the size.
    long size = strtol(member.ar_size, NULL, 10);
    if (size < 0)
      break;
    offset += size + (size % 2);
  }
  return false;
}

static bool holds_bitcode(const char *path) {
  struct stat status;
  int file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY) : -1;
  if (file < 0)
    return false;
  bool result = has_bitcode_at(file, 0) || (has_at(file, 0, ARMAG) && archive_has_bitcode(file));
  close(file);
  return result;
}

// For -flto, Clang gives every linker but lld the plugin LLVMgold.so.
static bool uses_lto(const struct arguments *arguments) {
  for (size_t i = 0; i < arguments->count; i++) {
    const char *argument = arguments->items[i];
    if (strcmp(argument, "-o") == 0)
      i++;
    else if (strcmp(basename(argument), "LLVMgold.so") == 0 || holds_bitcode(argument))
      return true;
  }
  return false;
}

int main(int argc, char **argv) {
  const char *name = basename(argv[0]);
  struct arguments arguments = {0};
  bool used_response_file = expand_response_files(&arguments, argc - 1, argv + 1);
  bool is_default = strcmp(name, "ld") == 0, is_lld = strstr(name, "lld");
  bool has_lld = access(LLD_PATH, X_OK) == 0;

  // Reading every input is needless where lld runs anyway.
  bool may_be_lto = (has_lld && is_lld) || uses_lto(&arguments);
  if (may_be_lto && has_lld && (is_lld || is_default)) {
    // lld loads it only if it meets bitcode.
    APPEND(&arguments, format("--load-pass-plugin=%s/objcfast-passes.so", folder_above_program(2)));
    hand_over(LLD_PATH, &arguments, used_response_file);
  }
  if (may_be_lto) {
    program_invocation_short_name = "objcfast";
    warnx("warning: %s cannot run objcfast's optimiser, so the Objective-C that was compiled with "
          "-flto stays unoptimised; %s",
          name, has_lld ? "name no linker, or lld" : "install " LLD_PACKAGE);
  }
  hand_over(is_lld ? name : format(TOOL_PREFIX "%s", name), &arguments, used_response_file);
}
