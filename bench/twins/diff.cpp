// Compares each revision of a file with the one before, with strings as values.
#include "harness.h"
#include "list.h"

#include <memory>
#include <string>
#include <string_view>

using std::shared_ptr, std::string, std::string_view;
using Lines = List<string>;

enum { LINES = 160 };

static size_t hash_of(string_view text) {
  size_t hash = 5381;
  for (char character : text)
    hash = hash * 33 + character;
  return hash;
}

static string_view without_indent(string_view text) {
  size_t start = 0;
  while (start < text.size() && text[start] == ' ')
    start++;
  return text.substr(start);
}

static Lines lines_of(const string &text) {
  Lines lines;
  for (size_t start = 0, end = 0; end < text.size(); end++) {
    if (text[end] == '\n') {
      lines.add(text.substr(start, end - start));
      start = end + 1;
    }
  }
  return lines;
}

static void append_number(string &text, long number) {
  char digits[24];
  text.append(digits, std::snprintf(digits, sizeof digits, "%ld", number));
}

static void append_line(string &text, string_view line, const char *prefix) {
  text.append(prefix).append(line).append("\n");
}

struct LineMatcher {
  virtual ~LineMatcher() = default;
  virtual bool matches(string_view line, string_view other) const = 0;
};

struct ExactMatcher : LineMatcher {
  bool matches(string_view line, string_view other) const override { return line == other; }
};

struct IndentBlindMatcher : ExactMatcher {
  bool matches(string_view line, string_view other) const override {
    return ExactMatcher::matches(without_indent(line), without_indent(other));
  }
};

// A run of lines, and where it starts in its file.
struct Chunk {
  long position;
  Lines lines;
  Chunk(const Lines &file, long start, long end) : position(start) {
    for (long i = start; i < end; i++)
      lines.add(file[i]);
  }
  void write(string &output, const char *prefix) const {
    for (const string &line : lines)
      append_line(output, line, prefix);
  }
};

struct Hunk {
  Chunk removed, added;
  void write(string &output) const {
    append_number(output, removed.position + 1);
    output += !removed.lines.count() ? "a" : added.lines.count() ? "c" : "d";
    append_number(output, added.position + 1);
    output += "\n";
    removed.write(output, "< ");
    added.write(output, "> ");
  }
};

// Finds a shortest edit script by Myers's algorithm.
class Differ {
public:
  std::unique_ptr<LineMatcher> matcher;

  List<Hunk> hunks(const Lines &before, const Lines &after) const {
    auto end = path(before, after);
    List<const Snake *> snakes;
    for (const Snake *snake = end.get(); snake; snake = snake->previous.get())
      if (snake->length || !snakes.count())
        snakes.add(snake);
    List<Hunk> hunks;
    long last_x = 0, last_y = 0;
    for (size_t i = snakes.count(); i--;) {
      const Snake &snake = *snakes[i];
      long x = snake.x - snake.length, y = snake.y - snake.length;
      if (x > last_x || y > last_y)
        hunks.add({Chunk(before, last_x, x), Chunk(after, last_y, y)});
      last_x = snake.x;
      last_y = snake.y;
    }
    return hunks;
  }

private:
  // One edit and the matching lines after it, which end at x in the old file and y in the new.
  struct Snake {
    long x, y, length;
    shared_ptr<Snake> previous;
  };

  shared_ptr<Snake> path(const Lines &before, const Lines &after) const {
    long width = before.count(), height = after.count(), middle = width + height + 1;
    List<shared_ptr<Snake>> furthest;
    for (long i = 0; i <= 2 * middle; i++)
      furthest.add(nullptr);
    for (long edits = 0;; edits++) {
      for (long k = -edits; k <= edits; k += 2) {
        const auto &left = furthest[middle + k - 1], &above = furthest[middle + k + 1];
        bool down = k == -edits || (k != edits && left->x < above->x);
        long start = !edits ? 0 : down ? above->x : left->x + 1, x = start;
        while (x < width && x - k < height && matcher->matches(before[x], after[x - k]))
          x++;
        auto snake = std::make_shared<Snake>(Snake{x, x - k, x - start, down ? above : left});
        if (snake->x >= width && snake->y >= height)
          return snake;
        furthest[middle + k] = std::move(snake);
      }
    }
  }
};

static void append_statement(string &file) {
  static const char *const openings[] = {"if (count > ", "  total += ", "    return ", "case "};
  file += openings[random_below(4)];
  append_number(file, random_below(40));
  file += ";\n";
}

static string revise(const Lines &lines) {
  string file;
  for (const string &line : lines) {
    long choice = random_below(40);
    if (choice == 0 || (choice == 1 && lines.count() < LINES))
      append_statement(file);
    if (choice == 2)
      append_line(file, without_indent(line), "  ");
    else if (choice != 0 && (choice != 3 || lines.count() < LINES))
      append_line(file, line, "");
  }
  return file;
}

static long run(long revisions) {
  string original;
  for (int i = 0; i < LINES; i++)
    append_statement(original);
  Lines before = lines_of(original);
  Differ differ;
  long checksum = 0;
  for (long revision = 0; revision < revisions; revision++) {
    Lines after = lines_of(revise(before));
    if (revision % 3)
      differ.matcher = std::make_unique<ExactMatcher>();
    else
      differ.matcher = std::make_unique<IndentBlindMatcher>();
    string report;
    for (const Hunk &hunk : differ.hunks(before, after))
      hunk.write(report);
    checksum = (checksum * 31 + hash_of(report) % 1000003) % 1000000007;
    before = std::move(after);
  }
  return checksum;
}

int main() { return measure(run, 4000); }
