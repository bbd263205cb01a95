// HLSL's typing rules. Each function builds a node of the tree, with its conversions, or throws
// `Error`.
#pragma once

#include "tree.h"

namespace impasto::hlsl {

using Operands = std::vector<const Expr*>;

/// Grows with how much an implicit conversion changes: precision, kind of number, then shape.
/// Nothing if there is no such conversion.
std::optional<int> conversion_cost(const Type& from, const Type& to);
/// The least cost of a conversion that changes a value's shape.
inline constexpr int kReshapingCost = 1 << 10;
/// What it costs to make a float a whole number.
inline constexpr int kTruncatingCost = 96;

class Typing {
 public:
  explicit Typing(Tree& tree) : tree_(tree), types_(tree.types) {}

  Types& types() { return types_; }
  /// Fills in the node's depth and effects, and adds it to the tree.
  const Expr* add(Expr expr);

  const Expr* constant(double number, Base base, const Place& place);
  const Expr* read(Variable& variable, const Place& place);
  Variable& temporary(const Type* type, const Place& place);
  /// Evaluates `value` once, for the expression that `use` makes of it.
  const Expr* let(const Expr* value, const std::function<const Expr*(const Expr*)>& use);
  const Expr* unsupported(const Type* type, const Place& place, std::string why);

  // Conversions.
  const Expr* convert(const Expr* value, const Type* type);
  const Expr* convert(const Expr* value, Base base) {
    return convert(value, types_.with_base(number_type(value), base));
  }
  const Expr* cast(const Expr* value, const Type* type, const Place& place);
  /// A constructor or an initializer: all the values' scalars, dealt out in order.
  const Expr* compose(const Type* type, const Operands& values, const Place& place);
  /// Some of the value's scalars.
  const Expr* pick(const Expr* value, const Type* type, std::vector<std::uint32_t> picks,
                   const Place& place);
  /// The scalar bool of an `if` or a loop.
  const Expr* condition(const Expr* value) { return convert(value, types_.numeric(Base::Bool)); }
  /// The type that operands are brought to: the highest base, and the smallest shape that is no
  /// scalar.
  const Type* common_type(const Operands& values, const Place& place);
  /// The value's type. Fails if it is no scalar, vector or matrix.
  static const Type* number_type(const Expr* value);

  // Operators.
  const Expr* member(const Expr* value, const Token& name);
  const Expr* index(const Expr* value, const Expr* position, const Place& place);
  const Expr* unary(std::string_view symbol, const Expr* value, const Place& place);
  const Expr* binary(std::string_view symbol, const Expr* left, const Expr* right,
                     const Place& place);
  const Expr* select(const Expr* test, const Expr* first, const Expr* second, const Place& place);
  const Expr* sequence(Operands values);
  const Expr* assign(const Expr* target, const Expr* value, const Place& place);
  /// Like `assign`, but the variable may be `const`.
  const Expr* initialize(Variable& variable, const Expr* value);
  /// As in `target += value`. With `postfix` it gives the old value.
  const Expr* update(std::string_view symbol, const Expr* target, const Expr* value,
                     const Place& place, bool postfix = false);

  // Calls.
  /// The overload with the cheapest conversions, and the greatest of their costs; null if none
  /// fits.
  static std::pair<const Function*, int> choose(std::span<Function* const> overloads,
                                                const Operands& arguments);
  const Expr* call(const Function& function, const Operands& arguments, const Place& place);
  const Expr* intrinsic(Operation operation, const Type* type, Operands operands,
                        const Place& place);
  const Operation* keep(Operation operation) {
    return &tree_.operations.emplace_back(std::move(operation));
  }

 private:
  const Expr* swizzle(const Expr* value, const Token& name);
  const Expr* out_argument(const Expr* target, const Variable& parameter);
  /// Fails unless it can be assigned to, and notes that its variable is.
  static void mark_written(const Expr* target);

  Tree& tree_;
  Types& types_;
  std::uint64_t scalars_composed_ = 0;
};

/// Null if no intrinsic has that name, or none of that name takes such arguments.
const Expr* call_intrinsic(Typing& typing, std::string_view name, const Operands& arguments,
                           const Place& place);
std::vector<std::string_view> intrinsic_names();

/// Likewise, for `tex2D` and its kin.
const Expr* call_texture_function(Typing& typing, std::string_view name, const Operands& arguments,
                                  const Place& place);
/// A method of a texture, stream or buffer.
const Expr* call_object_method(Typing& typing, const Expr* object, const Token& name,
                               const Operands& arguments);
/// `texture[place]`, or an element of a buffer.
const Expr* index_object(Typing& typing, const Expr* object, const Expr* position,
                         const Place& place);

}  // namespace impasto::hlsl
