// Searches a server's log with backtracking regular expressions: chains of nodes that call super.
#include "../../harness.h"
#include "Regex.h"

enum { PATTERNS = 5 };
static const char *const patterns[PATTERNS] = {
    "([0-9]+)\\.([0-9]+)\\.[0-9]+\\.[0-9]+", "(GET|PUT|POST) (/[a-z]+)+(\\.html|\\.png)?",
    "([a-z]+)@([a-z]+\\.)+(test|example)", "[?&]([a-z]+)=([^& ]*)", " (4|5)0. .*slow"};

static Text *random_line(void) {
  static const char *const verbs[] = {"GET", "GET", "POST", "HEAD"};
  static const char *const paths[] = {"/index.html", "/images/icons/home.png",
                                      "/search?q=maps&page=2", "/account/orders"};
  static const char *const users[] = {"-", "admin@mail.shop.example", "guest@kiosk.test", "robot"};
  long network = random_below(256), host = random_below(256), verb = random_below(4);
  long path = random_below(4), user = random_below(4), status = 200 + 100 * random_below(4);
  char line[128];
  snprintf(line, sizeof line, "10.%ld.0.%ld %s %s %s %ld %s", network, host, users[user],
           verbs[verb], paths[path], status, host % 5 ? "in time" : "too slow");
  return [Text textWithCString:line];
}

static long run(long lines) {
  Regex *regexes[PATTERNS];
  for (int i = 0; i < PATTERNS; i++)
    regexes[i] = [[Regex alloc] initWithPattern:[Text textWithCString:patterns[i]]];
  long checksum = 0;
  while (lines--)
    @autoreleasepool {
      Text *line = random_line();
      for (int i = 0; i < PATTERNS; i++) {
        Range found = {0, 0};
        for (Match *match; (match = [regexes[i] firstMatchInText:line
                                                            from:found.location + found.length]);) {
          for (NSUInteger group = 1; group < regexes[i].groupCount; group++)
            checksum = (checksum * 31 + match[group].hash % 65521) % 1000000007;
          found = [match rangeOfGroup:0];
        }
      }
    }
  return checksum;
}

int main(void) { return measure(run, 4000); }
