// Previews notes in a light markup: a scanner, a document tree and two visitors.
#include "../../harness.h"
#include "HTMLWriter.h"
#include "Parser.h"
#include "Statistics.h"

enum { NOTES = 16, BLOCKS_PER_NOTE = 30 };

static void append_line(MutableText *note, const char *prefix, long length) {
  static const char *const phrases[] = {"the meeting",
                                        "is",
                                        "moved to",
                                        "Friday",
                                        "and",
                                        "we need",
                                        "a",
                                        "new plan for",
                                        "R&D",
                                        "*before* noon",
                                        "*the `main` branch*",
                                        "`x < limit`",
                                        "[notes](notes.html)",
                                        "[the *old* report](2019/report.html)",
                                        "with",
                                        "everyone"};
  [note appendCString:prefix];
  for (long i = 0; i < length; i++) {
    [note appendCString:phrases[random_below(sizeof phrases / sizeof *phrases)]];
    [note appendCharacter:' '];
  }
  [note appendCharacter:'\n'];
}

static Text *make_note(void) {
  MutableText *note = [MutableText textWithCString:"# Notes\n\n"];
  for (int block = 0; block < BLOCKS_PER_NOTE; block++) {
    long kind = random_below(5);
    if (kind == 0)
      append_line(note, "# ", 2);
    else
      for (long lines = 1 + random_below(5); lines > 0; lines--)
        append_line(note, kind == 1 ? "- " : "", 3 + random_below(6));
    [note appendCharacter:'\n'];
  }
  return note;
}

static long run(long previews) {
  Text *notes[NOTES];
  for (int i = 0; i < NOTES; i++)
    notes[i] = make_note();

  Parser *parser = [Parser new];
  long checksum = 0;
  for (long i = 0; i < previews; i++) {
    @autoreleasepool {
      Element *document = [parser documentFromText:notes[i % NOTES]];
      Statistics *statistics = [Statistics new];
      [document acceptVisitor:statistics];
      checksum += (long)([HTMLWriter HTMLForNode:document].hash % 1000003 + statistics.words +
                         statistics.links * statistics.longestSection);
    }
  }
  return checksum;
}

int main(void) { return measure(run, 400); }
