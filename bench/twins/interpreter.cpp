// Evaluates a random expression tree over small number values.
#include "harness.h"

#include <memory>

using std::make_shared, std::shared_ptr;

struct Number {
  unsigned value;
  bool isConstant = false;
};

struct Expression {
  virtual ~Expression() = default;
  virtual Number evaluate(Number argument) const = 0;
};

struct Constant : Expression {
  unsigned value;
  explicit Constant(unsigned value) : value(value) {}
  Number evaluate(Number) const override { return {value, true}; }
};

struct Argument : Expression {
  Number evaluate(Number argument) const override { return argument; }
};

struct Sum : Expression {
  shared_ptr<Expression> left, right;
  virtual unsigned combine(unsigned a, unsigned b) const { return a + b; }
  Number evaluate(Number argument) const override {
    Number a = left->evaluate(argument), b = right->evaluate(argument);
    return {combine(a.value, b.value)};
  }
};

struct Product : Sum {
  unsigned combine(unsigned a, unsigned b) const override { return a * b + Sum::combine(a, 1); }
};

struct Choice : Sum {
  Number evaluate(Number argument) const override {
    Number test = left->evaluate(argument);
    return test.isConstant || test.value & 4 ? right->evaluate(test) : test;
  }
};

static shared_ptr<Expression> grow(int depth, unsigned &seed) {
  unsigned roll = (seed = seed * 1664525 + 1013904223) >> 16;
  if (depth == 0) {
    if (roll & 1)
      return make_shared<Argument>();
    return make_shared<Constant>(roll);
  }
  shared_ptr<Sum> node;
  if (roll % 3 == 0)
    node = make_shared<Sum>();
  else if (roll % 3 == 1)
    node = make_shared<Product>();
  else
    node = make_shared<Choice>();
  node->left = grow(depth - 1, seed);
  node->right = grow(depth - 1, seed);
  return node;
}

static long run(long rounds) {
  unsigned seed = 1;
  auto program = grow(9, seed);
  long sum = 0;
  for (unsigned i = 0; i < rounds; i++)
    sum += program->evaluate({i}).value;
  return sum;
}

int main() { return measure(run, 8000); }
