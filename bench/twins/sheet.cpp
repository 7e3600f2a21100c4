// Edits and recalculates a spreadsheet, with addresses as values.
#include "harness.h"

#include <memory>

enum { COLUMNS = 12, ROWS = 40, LONGEST_RANGE = 8 };

struct Address {
  int column, row;
};

class Sheet;

struct Formula {
  virtual ~Formula() = default;
  virtual long value_in(Sheet &sheet) const = 0;
};

class Sheet {
public:
  void set(Address address, std::unique_ptr<Formula> formula) {
    cells_[address.column][address.row] = std::make_unique<Cell>(Cell{std::move(formula), 0, 0});
    version_++;
  }
  long value_at(Address address) {
    Cell &cell = *cells_[address.column][address.row];
    if (cell.version != version_) {
      cell.value = cell.formula->value_in(*this) % 1000003;
      cell.version = version_;
    }
    return cell.value;
  }

private:
  struct Cell {
    std::unique_ptr<Formula> formula;
    long value, version;
  };
  std::unique_ptr<Cell> cells_[COLUMNS][ROWS];
  long version_ = 0;
};

struct Constant : Formula {
  long number = 0;
  long value_in(Sheet &) const override { return number; }
};

struct Reference : Formula {
  Address address{};
  long value_in(Sheet &sheet) const override { return sheet.value_at(address); }
};

struct Total : Reference {
  int rows = 0;
  long value_in(Sheet &sheet) const override {
    long total = 0;
    for (int taken = 0; taken < rows; taken++)
      total += sheet.value_at({address.column, address.row + taken});
    return total;
  }
};

struct Product : Formula {
  std::unique_ptr<Formula> left, right;
  long value_in(Sheet &sheet) const override {
    return left->value_in(sheet) % 1009 * (right->value_in(sheet) % 1013) + 1;
  }
};

static std::unique_ptr<Formula> random_formula(int column, int depth) {
  long kind = column ? random_below(depth ? 4 : 3) : 0;
  if (kind == 0) {
    auto constant = std::make_unique<Constant>();
    constant->number = random_below(1000);
    return constant;
  }
  if (kind == 3) {
    auto product = std::make_unique<Product>();
    product->left = random_formula(column, depth - 1);
    product->right = random_formula(column, depth - 1);
    return product;
  }
  Address address{column - 1, (int)random_below(ROWS - LONGEST_RANGE)};
  if (kind == 1) {
    auto reference = std::make_unique<Reference>();
    reference->address = address;
    return reference;
  }
  auto total = std::make_unique<Total>();
  total->address = address;
  total->rows = 1 + (int)random_below(LONGEST_RANGE);
  return total;
}

static long run(long edits) {
  auto sheet = std::make_unique<Sheet>();
  for (int column = 0; column < COLUMNS; column++)
    for (int row = 0; row < ROWS; row++)
      sheet->set({column, row}, random_formula(column, 3));
  long checksum = 0;
  for (long edit = 0; edit < edits; edit++) {
    int column = (int)random_below(COLUMNS);
    Address edited{column, (int)random_below(ROWS)};
    sheet->set(edited, random_formula(column, 3));
    for (int row = 0; row < ROWS; row++)
      checksum += sheet->value_at({COLUMNS - 1, row});
  }
  return checksum;
}

int main() { return measure(run, 6000); }
