#include "tree.h"

#include <algorithm>

namespace impasto::hlsl {
namespace {

// Searches a function and its callees for a store to one member.
class WriteFinder {
 public:
  WriteFinder(const Type& type, std::string_view member) : type_(type), member_(member) {}

  bool search(const Function& first) {
    for (add(first); !waiting_.empty();) {
      const Function& function = *waiting_.back();
      waiting_.pop_back();
      if (function.body && writes(*function.body)) return true;
    }
    return false;
  }

 private:
  void add(const Function& function) {
    if (seen_.insert(&function).second) waiting_.push_back(&function);
  }

  bool writes(const Statement& statement) {
    return writes(statement.value) || writes(statement.step) ||
           std::ranges::any_of(statement.body,
                               [&](const Statement& inner) { return writes(inner); });
  }

  bool writes(const Expr* expr) {
    if (expr == nullptr) return false;
    if (expr->function != nullptr) add(*expr->function);
    if (expr->kind == Expr::Kind::Assign || expr->kind == Expr::Kind::OutArgument) {
      for (const Expr* part = expr->operands[0]; !part->operands.empty();
           part = part->operands[0]) {
        if (part->kind == Expr::Kind::Member && part->operands[0]->type == &type_ &&
            type_.members[part->index].name == member_)
          return true;
      }
    }
    return std::ranges::any_of(expr->operands,
                               [&](const Expr* operand) { return writes(operand); });
  }

  const Type& type_;
  std::string_view member_;
  std::set<const Function*> seen_;
  std::vector<const Function*> waiting_;
};

}  // namespace

const Attribute* Function::attribute(std::string_view wanted) const {
  const auto found = std::ranges::find(attributes, wanted, &Attribute::name);
  return found != attributes.end() ? &*found : nullptr;
}

const Function* Tree::function(std::string_view name) const {
  const auto found = std::find_if(functions.rbegin(), functions.rend(), [&](const Function& each) {
    return each.name == name && each.body;
  });
  return found != functions.rend() ? &*found : nullptr;
}

const Variable* Tree::global(std::string_view name) const {
  const auto found = std::ranges::find(globals, name, &Variable::name);
  return found != globals.end() ? *found : nullptr;
}

bool writes_member(const Function& function, const Type& type, std::string_view member) {
  return WriteFinder(type, member).search(function);
}

}  // namespace impasto::hlsl
