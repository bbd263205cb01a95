#include "tree_repairs.h"

#include <fmt/core.h>
#include <glslang/Include/intermediate.h>

#include "fail.h"

namespace impasto {
namespace {

using namespace glslang;  // Nodes come from glslang's pool, which frees them with the shader.

constexpr int kMarker = 0x6d756c;

int int_value(const TIntermNode* node) {
  return node->getAsConstantUnion()->getConstArray()[0].getIConst();
}

TIntermTyped* int_node(int value) {
  TConstUnionArray values(1);
  values[0].setIConst(value);
  return new TIntermConstantUnion(values, TType(EbtInt, EvqConst));
}

TIntermTyped* element(TIntermTyped* composite, int index) {
  auto* node = new TIntermBinary(EOpIndexDirect);
  node->setLeft(composite);
  node->setRight(int_node(index));
  node->setType(TType(composite->getType(), 0));
  return node;
}

class Repairs : public TIntermTraverser {
 public:
  bool visitBinary(TVisit /*visit*/, TIntermBinary* node) override {
    if (node->getOp() == EOpMatrixTimesMatrix && !inside_marker()) node->setOp(EOpMul);
    if (node->getOp() == EOpMatrixTimesMatrixAssign) node->setOp(EOpMulAssign);
    if (node->getOp() == EOpMatrixSwizzle) spell_out_swizzle(*node);
    return true;
  }

  // On integers, mad(a, b, c) becomes (a * b + c).
  bool visitAggregate(TVisit /*visit*/, TIntermAggregate* node) override {
    if (node->getOp() != EOpFma || node->getType().isFloatingDomain()) return true;
    TIntermSequence& operands = node->getSequence();
    const auto binary = [&](TOperator op, TIntermNode* left, TIntermNode* right) {
      auto* made = new TIntermBinary(op);
      made->setLeft(left->getAsTyped());
      made->setRight(right->getAsTyped());
      made->setType(node->getType());
      return made;
    };
    operands[0] = binary(EOpAdd, binary(EOpMul, operands[0], operands[1]), operands[2]);
    operands.resize(1);
    node->setOp(EOpComma);
    return true;
  }

 private:
  bool inside_marker() {
    const TIntermAggregate* parent = getParentNode()->getAsAggregate();
    if (parent == nullptr || parent->getOp() != EOpComma) return false;
    const TIntermNode* first = parent->getSequence().front();
    return first->getAsConstantUnion() != nullptr && int_value(first) == kMarker;
  }

  // m._m03_m13 becomes float2(m[0][3], m[1][3]).xy, since the node must stay a binary one.
  static void spell_out_swizzle(TIntermBinary& node) {
    const TIntermSequence& places = node.getRight()->getAsAggregate()->getSequence();
    const int size = static_cast<int>(places.size() / 2);
    auto* vector = new TIntermAggregate(static_cast<TOperator>(EOpConstructVec2 + size - 2));
    vector->setType(TType(node.getBasicType(), EvqTemporary, size));
    auto* in_order = new TIntermAggregate(EOpSequence);
    for (int i = 0; i < size; ++i) {
      TIntermTyped* row = element(node.getLeft(), int_value(places[2UL * i]));
      vector->getSequence().push_back(element(row, int_value(places[2UL * i + 1])));
      in_order->getSequence().push_back(int_node(i));
    }
    node.setOp(EOpVectorSwizzle);
    node.setLeft(vector);
    node.setRight(in_order);
  }
};

// The definitions of a function, or the calls to it, in order.
class Finder : public TIntermTraverser {
 public:
  Finder(TOperator op, const std::string& function) : op_(op), prefix_(function + '(') {}

  bool visitAggregate(TVisit /*visit*/, TIntermAggregate* node) override {
    if (node->getOp() == op_ && std::string_view(node->getName()).starts_with(prefix_))
      found.push_back(node);
    return true;
  }

  std::vector<TIntermAggregate*> found;

 private:
  TOperator op_;
  std::string prefix_;
};

}  // namespace

void repair_output_patch(TIntermNode& root, const std::string& hull) {
  Finder calls(EOpFunctionCall, '@' + hull);
  root.traverse(&calls);
  for (TIntermAggregate* call : calls.found) {
    TIntermSequence& arguments = call->getSequence();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i]->getAsConstantUnion() == nullptr)
        arguments[i] = calls.found.front()->getSequence()[i];
    }
  }
}

void refuse_arrays_in_corners(TIntermNode& root, const std::string& function, bool returns_corner,
                              const SourceLocation& where) {
  const auto check = [&](const TType& type) {
    if (!type.isStruct()) return;
    for (const auto& [member, place] : *type.getStruct()) {
      if (!member->containsArray()) continue;
      fail_unsupported(
          place.name != nullptr ? SourceLocation{place.name->c_str(), place.line} : where,
          fmt::format(
              "the array '{}' cannot be part of a vertex of '{}'; make each element a member",
              member->getFieldName().c_str(), function));
    }
  };
  Finder definitions(EOpFunction, function);
  root.traverse(&definitions);
  for (TIntermAggregate* definition : definitions.found) {
    if (returns_corner) check(definition->getType());
    for (TIntermNode* parameter : definition->getSequence()[0]->getAsAggregate()->getSequence()) {
      if (parameter->getAsTyped()->isArray()) check(parameter->getAsTyped()->getType());
    }
  }
}

void repair_tree(TIntermNode& root) {
  Repairs repairs;
  root.traverse(&repairs);
}

}  // namespace impasto
