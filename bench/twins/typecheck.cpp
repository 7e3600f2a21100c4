// Infers the types of random functional programs, with shared types and scopes on the stack.
#include "harness.h"
#include "list.h"

#include <memory>

using std::make_shared, std::make_unique, std::shared_ptr, std::unique_ptr;

enum { NAMES = 4, DEFINITIONS = 300 };
enum class Kind { Number, Boolean, Function, Pair };

struct Type;
struct TypeVariable;
using TypePtr = shared_ptr<Type>;

struct Type {
  virtual ~Type() = default;
  virtual TypeVariable *as_variable() { return nullptr; }
  virtual bool contains(const Type &type) const { return this == &type; }
  virtual unsigned long fingerprint() const { return 7; }
};

struct TypeVariable : Type {
  TypePtr binding;
  TypeVariable *as_variable() override { return this; }
  bool contains(const Type &type) const override {
    return Type::contains(type) || (binding && binding->contains(type));
  }
  unsigned long fingerprint() const override {
    return binding ? binding->fingerprint() : Type::fingerprint();
  }
};

struct ConstructedType : Type {
  Kind kind;
  List<TypePtr> arguments;
  explicit ConstructedType(Kind kind) : kind(kind) {}
  ConstructedType(Kind kind, TypePtr first, TypePtr second) : kind(kind) {
    arguments.add(std::move(first));
    arguments.add(std::move(second));
  }
  bool contains(const Type &type) const override {
    for (const TypePtr &argument : arguments)
      if (argument->contains(type))
        return true;
    return false;
  }
  unsigned long fingerprint() const override {
    unsigned long fingerprint = int(kind) + 1;
    for (const TypePtr &argument : arguments)
      fingerprint = fingerprint * 31 + argument->fingerprint();
    return fingerprint;
  }
};

// The type that this one has turned out to be.
static TypePtr resolved(const TypePtr &type) {
  TypeVariable *variable = type->as_variable();
  if (!variable || !variable->binding)
    return type;
  return variable->binding = resolved(variable->binding);
}

struct Scope {
  const Scope *parent;
  int name;
  TypePtr type;
  TypePtr find(int wanted) const {
    return wanted == name ? type : parent ? parent->find(wanted) : nullptr;
  }
};

struct CheckerDelegate {
  virtual ~CheckerDelegate() = default;
  virtual void mismatch(const Type &expected, const Type &found) = 0;
  virtual void unknown_name(int name) = 0;
};

class Checker {
public:
  std::weak_ptr<CheckerDelegate> delegate;
  void expect(const TypePtr &expected, const TypePtr &found) const {
    if (unify(expected, found))
      return;
    if (auto observer = delegate.lock())
      observer->mismatch(*expected, *found);
  }

private:
  static bool unify(const TypePtr &one, const TypePtr &other) {
    TypePtr first = resolved(one), second = resolved(other);
    if (first == second)
      return true;
    if (TypeVariable *variable = first->as_variable()) {
      if (second->contains(*first))
        return false;
      variable->binding = std::move(second);
      return true;
    }
    if (second->as_variable())
      return unify(second, first);
    auto &left = static_cast<ConstructedType &>(*first),
         &right = static_cast<ConstructedType &>(*second);
    if (left.kind != right.kind)
      return false;
    for (size_t i = 0; i < left.arguments.count(); i++)
      if (!unify(left.arguments[i], right.arguments[i]))
        return false;
    return true;
  }
};

// A plain Term is a number.
struct Term {
  int name = 0;
  unique_ptr<Term> first, second, third;
  virtual ~Term() = default;
  virtual TypePtr type(const Scope *, const Checker &) const {
    return make_shared<ConstructedType>(Kind::Number);
  }
};

struct Reference : Term {
  TypePtr type(const Scope *scope, const Checker &checker) const override {
    if (TypePtr found = scope ? scope->find(name) : nullptr)
      return found;
    if (auto observer = checker.delegate.lock())
      observer->unknown_name(name);
    return make_shared<TypeVariable>();
  }
};

struct Lambda : Term {
  TypePtr type(const Scope *scope, const Checker &checker) const override {
    Scope inner{scope, name, make_shared<TypeVariable>()};
    TypePtr result = first->type(&inner, checker);
    return make_shared<ConstructedType>(Kind::Function, std::move(inner.type), std::move(result));
  }
};

struct Call : Term {
  TypePtr type(const Scope *scope, const Checker &checker) const override {
    TypePtr callee = first->type(scope, checker), argument = second->type(scope, checker);
    TypePtr result = make_shared<TypeVariable>();
    checker.expect(make_shared<ConstructedType>(Kind::Function, std::move(argument), result),
                   callee);
    return result;
  }
};

struct Let : Term {
  TypePtr type(const Scope *scope, const Checker &checker) const override {
    Scope inner{scope, name, first->type(scope, checker)};
    return second->type(&inner, checker);
  }
};

struct Pair : Term {
  TypePtr type(const Scope *scope, const Checker &checker) const override {
    TypePtr left = first->type(scope, checker), right = second->type(scope, checker);
    return make_shared<ConstructedType>(Kind::Pair, std::move(left), std::move(right));
  }
};

struct Comparison : Term {
  TypePtr type(const Scope *scope, const Checker &checker) const override {
    TypePtr left = first->type(scope, checker);
    checker.expect(left, second->type(scope, checker));
    return make_shared<ConstructedType>(Kind::Boolean);
  }
};

struct Conditional : Term {
  TypePtr type(const Scope *scope, const Checker &checker) const override {
    TypePtr condition = first->type(scope, checker);
    checker.expect(make_shared<ConstructedType>(Kind::Boolean), condition);
    TypePtr result = second->type(scope, checker);
    checker.expect(result, third->type(scope, checker));
    return result;
  }
};

struct Log : CheckerDelegate {
  unsigned long digest = 0;
  void mismatch(const Type &expected, const Type &found) override {
    digest = digest * 33 + expected.fingerprint() - found.fingerprint();
  }
  void unknown_name(int name) override { digest += name; }
};

template <class T> static unique_ptr<Term> make_term() { return make_unique<T>(); }

static unique_ptr<Term> random_term(int depth) {
  struct Form {
    unique_ptr<Term> (*make)();
    int operands;
  };
  static const Form leaves[] = {
      {make_term<Term>, 0}, {make_term<Reference>, 0}, {make_term<Reference>, 0}};
  static const Form branches[] = {{make_term<Lambda>, 1},     {make_term<Call>, 2},
                                  {make_term<Let>, 2},        {make_term<Pair>, 2},
                                  {make_term<Comparison>, 2}, {make_term<Conditional>, 3}};
  bool leaf = depth == 0 || random_below(6) == 0;
  const Form &form = leaf ? leaves[random_below(3)] : branches[random_below(6)];
  unique_ptr<Term> term = form.make();
  term->name = int(random_below(NAMES));
  if (form.operands > 0)
    term->first = random_term(depth - 1);
  if (form.operands > 1)
    term->second = random_term(depth - 1);
  if (form.operands > 2)
    term->third = random_term(depth - 1);
  return term;
}

static long run(long edits) {
  List<unique_ptr<Term>> definitions;
  for (int i = 0; i < DEFINITIONS; i++) {
    auto definition = make_unique<Lambda>();
    definition->first = random_term(5);
    definitions.add(std::move(definition));
  }
  auto log = make_shared<Log>();
  Checker checker;
  checker.delegate = log;
  while (edits--) {
    Term &edited = *definitions[random_below(DEFINITIONS)];
    edited.first = random_term(5);
    for (const auto &definition : definitions) {
      TypePtr type = definition->type(nullptr, checker);
      log->digest += type->fingerprint();
    }
  }
  return log->digest % 1000000007;
}

int main() { return measure(run, 190); }
