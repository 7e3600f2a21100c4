// Compares each revision of a file with the one before: strings, a matcher protocol, shared paths.
#include "../../harness.h"
#include "Differ.h"

enum { LINES = 160 };

static void append_statement(MutableText *file) {
  static const char *const openings[] = {"if (count > ", "  total += ", "    return ", "case "};
  [file appendCString:openings[random_below(4)]];
  [file appendNumber:random_below(40)];
  [file appendCString:";\n"];
}

static Text *revise(List<Text *> *lines) {
  MutableText *file = [[MutableText alloc] init];
  for (NSUInteger i = 0; i < lines.count; i++) {
    long choice = random_below(40);
    if (choice == 0 || (choice == 1 && lines.count < LINES))
      append_statement(file);
    if (choice == 2)
      [file appendLine:[lines[i] textByTrimmingIndent] prefix:"  "];
    else if (choice != 0 && (choice != 3 || lines.count < LINES))
      [file appendLine:lines[i] prefix:""];
  }
  return file;
}

static long run(long revisions) {
  MutableText *original = [[MutableText alloc] init];
  for (int i = 0; i < LINES; i++)
    append_statement(original);
  List<Text *> *before = [original lines];
  Differ *differ = [[Differ alloc] init];
  long checksum = 0;
  for (long revision = 0; revision < revisions; revision++)
    @autoreleasepool {
      List<Text *> *after = [revise(before) lines];
      differ.matcher = revision % 3 ? [ExactMatcher new] : [IndentBlindMatcher new];
      List<Hunk *> *hunks = [differ hunksFrom:before to:after];
      MutableText *report = [[MutableText alloc] init];
      for (NSUInteger i = 0; i < hunks.count; i++)
        [hunks[i] writeTo:report];
      checksum = (checksum * 31 + report.hash % 1000003) % 1000000007;
      before = after;
    }
  return checksum;
}

int main(void) { return measure(run, 4000); }
