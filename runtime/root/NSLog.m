#include "root/string_support.h"
#include "root/text.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

static void write_prefix(FILE *out) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  struct tm local = {0};
  localtime_r(&now.tv_sec, &local);
  char stamp[32] = "";
  strftime(stamp, sizeof stamp, "%F %T", &local);
  fprintf(out, "%s.%03ld %s[%d:%d] ", stamp, now.tv_nsec / 1000000, program_invocation_short_name,
          getpid(), gettid());
}

static void write_line(NSString *format, va_list arguments) {
  SCOPED_TEXT(line);
  write_prefix(line.stream);
  string_write_format(line.stream, format, arguments);
  text_finish(&line);
  // The null byte's place takes the newline, so that the line is one write.
  size_t size = line.size;
  if (line.bytes[size - 1] != '\n')
    line.bytes[size++] = '\n';
  fwrite(line.bytes, 1, size, stderr);
}

void NSLogv(NSString *format, va_list arguments) {
  int saved_errno = errno;
  write_line(format, arguments);
  errno = saved_errno;
}

void NSLog(NSString *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  NSLogv(format, arguments);
  va_end(arguments);
}
