// Searches a server's log with backtracking regular expressions.
#include "harness.h"
#include "list.h"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>

using std::make_shared, std::shared_ptr, std::string, std::weak_ptr;

static size_t hashOf(const string &text) {
  size_t hash = 5381;
  for (unsigned char character : text)
    hash = hash * 33 + character;
  return hash;
}

struct Range {
  size_t location, length;
};

// Marks 2N and 2N + 1 bound group N. Group 0 is the whole match.
class Match {
public:
  explicit Match(const string &subject) : subject_(&subject) { marks_.fill(-1); }
  const string &subject() const { return *subject_; }
  long moveMark(size_t mark, long position) { return std::exchange(marks_[mark], position); }
  Range rangeOf(size_t group) const {
    return {size_t(marks_[2 * group]), size_t(marks_[2 * group + 1] - marks_[2 * group])};
  }
  std::optional<string> operator[](size_t group) const {
    if (marks_[2 * group] < 0)
      return std::nullopt;
    Range range = rangeOf(group);
    return subject_->substr(range.location, range.length);
  }

private:
  static constexpr size_t MAX_GROUPS = 6;
  const string *subject_;
  std::array<long, 2 * MAX_GROUPS> marks_;
};

// A node matches its own part and then the rest of the chain. A plain Node consumes nothing.
struct Node {
  shared_ptr<Node> next;
  virtual ~Node() = default;
  virtual bool matchAt(Match &match, size_t position) const {
    return !next || next->matchAt(match, position);
  }
};
using NodePtr = shared_ptr<Node>;

static NodePtr chain(NodePtr head, NodePtr tail) {
  Node *last = head.get();
  while (last->next)
    last = last->next.get();
  last->next = std::move(tail);
  return head;
}

struct Mark : Node {
  size_t index;
  explicit Mark(size_t index) : index(index) {}
  bool matchAt(Match &match, size_t position) const override {
    long former = match.moveMark(index, long(position));
    if (Node::matchAt(match, position))
      return true;
    match.moveMark(index, former);
    return false;
  }
};

struct Branch : Node {
  NodePtr first, second;
  Branch(NodePtr one, NodePtr other) {
    next = make_shared<Node>();
    first = chain(std::move(one), next);
    second = chain(std::move(other), next);
  }
  bool matchAt(Match &match, size_t position) const override {
    return first->matchAt(match, position) || second->matchAt(match, position);
  }
};

// Matches its body, which must consume something, once or more.
struct Repeat : Node {
  struct End : Node {
    weak_ptr<Repeat> loop;
    bool matchAt(Match &match, size_t position) const override {
      auto owner = loop.lock();
      return owner->matchAt(match, position) || owner->next->matchAt(match, position);
    }
  };
  NodePtr body;
  static NodePtr of(NodePtr body) {
    auto loop = make_shared<Repeat>();
    auto end = make_shared<End>();
    end->loop = loop;
    loop->body = chain(std::move(body), end);
    return loop;
  }
  bool matchAt(Match &match, size_t position) const override {
    return body->matchAt(match, position);
  }
};

// Consumes one character. A plain Atom accepts any.
struct Atom : Node {
  virtual bool accepts(unsigned char) const { return true; }
  bool matchAt(Match &match, size_t position) const override {
    const string &subject = match.subject();
    return position < subject.size() && accepts(subject[position]) &&
           Node::matchAt(match, position + 1);
  }
};

struct Literal : Atom {
  unsigned char character;
  explicit Literal(unsigned char character) : character(character) {}
  bool accepts(unsigned char candidate) const override { return candidate == character; }
};

struct CharacterSet : Atom {
  bool members[256] = {}, inverted = false;
  void add(unsigned char first, unsigned char last) {
    for (int character = first; character <= last; character++)
      members[character] = true;
  }
  bool accepts(unsigned char character) const override { return members[character] != inverted; }
};

// Knows . [] [^] () | ? * + and backslash. The pattern must be well formed.
class Regex {
public:
  explicit Regex(string pattern) : pattern_(std::move(pattern)) { start_ = parseGroup(); }
  size_t groupCount() const { return groupCount_; }
  std::optional<Match> firstMatch(const string &text, size_t start) const {
    Match match(text);
    for (size_t position = start; position < text.size(); position++)
      if (start_->matchAt(match, position))
        return match;
    return std::nullopt;
  }

private:
  unsigned char peek() const { return pattern_[cursor_]; }
  unsigned char take() { return pattern_[cursor_++]; }
  bool skip(unsigned char character) { return peek() == character && take(); }
  NodePtr parseSet() {
    auto set = make_shared<CharacterSet>();
    set->inverted = skip('^');
    while (!skip(']')) {
      unsigned char first = take();
      set->add(first, skip('-') ? take() : first);
    }
    return set;
  }
  NodePtr parseAtom() {
    if (skip('('))
      return parseGroup();
    if (skip('['))
      return parseSet();
    if (skip('.'))
      return make_shared<Atom>();
    skip('\\');
    return make_shared<Literal>(take());
  }
  NodePtr parseSequence() {
    if (!peek() || peek() == '|' || peek() == ')')
      return make_shared<Node>();
    NodePtr node = parseAtom();
    bool starred = skip('*');
    if (starred || skip('+'))
      node = Repeat::of(node);
    if (starred || skip('?'))
      node = make_shared<Branch>(node, make_shared<Node>());
    return chain(node, parseSequence());
  }
  NodePtr parseGroup() {
    size_t group = groupCount_++;
    NodePtr body = parseSequence();
    while (skip('|'))
      body = make_shared<Branch>(body, parseSequence());
    skip(')');
    return chain(chain(make_shared<Mark>(2 * group), body), make_shared<Mark>(2 * group + 1));
  }
  string pattern_;
  size_t cursor_ = 0, groupCount_ = 0;
  NodePtr start_;
};

static const char *const patterns[] = {
    "([0-9]+)\\.([0-9]+)\\.[0-9]+\\.[0-9]+", "(GET|PUT|POST) (/[a-z]+)+(\\.html|\\.png)?",
    "([a-z]+)@([a-z]+\\.)+(test|example)", "[?&]([a-z]+)=([^& ]*)", " (4|5)0. .*slow"};

static string randomLine() {
  static const char *const verbs[] = {"GET", "GET", "POST", "HEAD"};
  static const char *const paths[] = {"/index.html", "/images/icons/home.png",
                                      "/search?q=maps&page=2", "/account/orders"};
  static const char *const users[] = {"-", "admin@mail.shop.example", "guest@kiosk.test", "robot"};
  long network = random_below(256), host = random_below(256), verb = random_below(4);
  long path = random_below(4), user = random_below(4), status = 200 + 100 * random_below(4);
  char line[128];
  std::snprintf(line, sizeof line, "10.%ld.0.%ld %s %s %s %ld %s", network, host, users[user],
                verbs[verb], paths[path], status, host % 5 ? "in time" : "too slow");
  return line;
}

static long run(long lines) {
  List<Regex> regexes;
  for (const char *pattern : patterns)
    regexes.add(Regex(pattern));
  long checksum = 0;
  while (lines--) {
    string line = randomLine();
    for (const Regex &regex : regexes) {
      Range found{0, 0};
      while (auto match = regex.firstMatch(line, found.location + found.length)) {
        for (size_t group = 1; group < regex.groupCount(); group++) {
          auto text = (*match)[group];
          checksum = (checksum * 31 + (text ? hashOf(*text) % 65521 : 0)) % 1000000007;
        }
        found = match->rangeOf(0);
      }
    }
  }
  return checksum;
}

int main() { return measure(run, 4000); }
