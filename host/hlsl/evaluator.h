// Works out an expression's value from the tree alone. The parser uses it for constants. The tests
// give it variables and calls too, and hold compiled programs to it.
#pragma once

#include "tree.h"

namespace impasto::hlsl {

/// A number as a variable of that base would hold it.
double converted(double number, Base from, Base to);

class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// Nothing if the value depends on what is not known.
  std::optional<Scalars> evaluate(const Expr& expr);

 protected:
  /// The value of any expression that is not made from its operands' values alone: a variable, an
  /// assignment, a call. By default only constant variables are known.
  virtual std::optional<Scalars> evaluate_stateful(const Expr& expr);

  std::map<const Variable*, Scalars> values_;
};

}  // namespace impasto::hlsl
