#include "invariance.h"

#include <bit>
#include <set>
#include <utility>

#include "code_writer.h"
#include "interface.h"

namespace impasto {
namespace {

using spirv::Id;
using spirv::Instruction;
using spirv::Words;

void mark_precise(spirv::Module& module, Id result) {
  module.decorations.push_back({spv::OpDecorate, 0, 0, {result, spv::DecorationNoContraction}});
}

// SPIRV-Cross declares only floats `precise`, so a flag or a count goes through one.
Id precise_copy(spirv::Module& module, Id type, Id value) {
  if (type != module.uint_type()) {
    const Id copy = module.append(module.code, spv::OpCopyObject, type, {value});
    mark_precise(module, copy);
    return copy;
  }
  const Id real = module.append(module.code, spv::OpConvertUToF,
                                module.intern(spv::OpTypeFloat, 0, {32}), {value});
  mark_precise(module, real);
  return module.append(module.code, spv::OpConvertFToU, type, {real});
}

// The formulas are those of GLSL 4.50, chapter 8. Sums run from the first component to the last.
class SumWriter : spirv::CodeWriter {
 public:
  using CodeWriter::CodeWriter;

  void run() {
    for (const Instruction& instruction : std::exchange(module_.code, {})) {
      const Words& operands = instruction.operands;
      const Id result = instruction.op == spv::OpExtInst
                            ? function(operands[1], Words(operands.begin() + 2, operands.end()))
                            : operation(instruction);
      module_.code.push_back(
          result == 0
              ? instruction
              : Instruction{spv::OpCopyObject, instruction.type, instruction.result, {result}});
    }
  }

 private:
  // Both return 0 for what needs no spelling out.
  Id operation(const Instruction& instruction) {
    const Words& x = instruction.operands;
    switch (instruction.op) {
      case spv::OpDot: return dot(x[0], x[1]);
      case spv::OpMatrixTimesVector: return transform(x[0], x[1]);
      case spv::OpVectorTimesMatrix:
        return from_columns(instruction.type, x[1], [&](Id column) { return dot(x[0], column); });
      case spv::OpMatrixTimesMatrix:
        return from_columns(instruction.type, x[1],
                            [&](Id column) { return transform(x[0], column); });
      case spv::OpFMod: return sub(x[0], mul(x[1], call(GLSLstd450Floor, div(x[0], x[1]))));
      default: return 0;
    }
  }

  Id function(std::uint32_t which, const Words& x) {
    switch (which) {
      case GLSLstd450FMix: {
        const Id from_first = mul(x[0], sub(like(1, x[2]), x[2]));
        return add(from_first, mul(x[1], x[2]));
      }
      case GLSLstd450SmoothStep: return smooth_step(x[0], x[1], x[2]);
      case GLSLstd450Length: return length(x[0]);
      case GLSLstd450Distance: return length(sub(x[0], x[1]));
      case GLSLstd450Normalize: return scale(x[0], call(GLSLstd450InverseSqrt, dot(x[0], x[0])));
      case GLSLstd450Cross: return cross(x[0], x[1]);
      case GLSLstd450Reflect: {
        const Id along = dot(x[1], x[0]);
        return sub(x[0], scale(x[1], add(along, along)));
      }
      case GLSLstd450Refract: return refract(x[0], x[1], x[2]);
      case GLSLstd450FaceForward: {
        const Id facing = dot(x[2], x[1]);
        return if_negative(facing, x[0], value(spv::OpFNegate, type_of(x[0]), {x[0]}));
      }
      case GLSLstd450Determinant: return determinant(x[0], 0, 0);
      default: return 0;
    }
  }

  Id add(Id a, Id b) { return value(spv::OpFAdd, type_of(a), {a, b}); }
  Id sub(Id a, Id b) { return value(spv::OpFSub, type_of(a), {a, b}); }
  Id mul(Id a, Id b) { return value(spv::OpFMul, type_of(a), {a, b}); }
  Id div(Id a, Id b) { return value(spv::OpFDiv, type_of(a), {a, b}); }
  Id scale(Id vector, Id factor) { return mul(vector, splat(factor, type_of(vector))); }
  Id call(GLSLstd450 which, Id x) { return intrinsic(which, type_of(x), {x}); }

  Id part(Id whole, std::uint32_t index) {
    const Id type = part_type(type_of(whole));
    return type == type_of(whole) ? whole : value(spv::OpCompositeExtract, type, {whole, index});
  }

  // The number, in the type of `model`.
  Id like(float number, Id model) {
    const Id type = type_of(model);
    const Id real = module_.intern(spv::OpTypeFloat, 0, {32});
    Id scalar = module_.intern(spv::OpConstant, real, {std::bit_cast<std::uint32_t>(number)});
    if (part_type(type) != real) scalar = value(spv::OpFConvert, part_type(type), {scalar});
    return splat(scalar, type);
  }

  Id if_negative(Id tested, Id then, Id otherwise) {
    const Id negative = value(spv::OpFOrdLessThan, module_.bool_type(), {tested, like(0, tested)});
    return value(spv::OpSelect, type_of(then), {negative, then, otherwise});
  }

  template <typename Make>
  Id from_columns(Id type, Id matrix, Make make) {
    Words parts;
    for (std::uint32_t i = 0; i < parts_of(type); ++i) parts.push_back(make(part(matrix, i)));
    return value(spv::OpCompositeConstruct, type, parts);
  }

  Id dot(Id a, Id b) {
    const Id products = mul(a, b);
    Id sum = part(products, 0);
    for (std::uint32_t i = 1; i < parts_of(type_of(a)); ++i) sum = add(sum, part(products, i));
    return sum;
  }

  Id transform(Id matrix, Id vector) {
    Id sum = 0;
    for (std::uint32_t i = 0; i < parts_of(type_of(vector)); ++i) {
      const Id column = part(matrix, i);
      const Id term = scale(column, part(vector, i));
      sum = i == 0 ? term : add(sum, term);
    }
    return sum;
  }

  Id length(Id x) {
    return parts_of(type_of(x)) == 1 ? call(GLSLstd450FAbs, x) : call(GLSLstd450Sqrt, dot(x, x));
  }

  Id cross(Id a, Id b) {
    const auto yzx_times_zxy = [&](Id first, Id second) {
      const Id yzx = value(spv::OpVectorShuffle, type_of(a), {first, first, 1, 2, 0});
      return mul(yzx, value(spv::OpVectorShuffle, type_of(a), {second, second, 2, 0, 1}));
    };
    const Id forward = yzx_times_zxy(a, b);
    return sub(forward, yzx_times_zxy(b, a));
  }

  Id smooth_step(Id low, Id high, Id x) {
    const Id rise = sub(x, low);
    const Id share = div(rise, sub(high, low));
    const Id t = intrinsic(GLSLstd450FClamp, type_of(x), {share, like(0, x), like(1, x)});
    const Id three = like(3, x);
    const Id square = mul(t, t);
    return mul(square, sub(three, add(t, t)));
  }

  Id refract(Id incident, Id normal, Id ratio) {
    const Id cosine = dot(normal, incident);
    const Id one = like(1, ratio);
    const Id sine_squared = sub(one, mul(cosine, cosine));
    const Id k = sub(one, mul(mul(ratio, ratio), sine_squared));
    const Id root = call(GLSLstd450Sqrt, k);
    const Id bend = scale(normal, add(mul(ratio, cosine), root));
    const Id refracted = sub(scale(incident, ratio), bend);
    return if_negative(k, like(0, incident), refracted);
  }

  // By cofactors, of the columns from `column` on and the rows that have no bit in `rows_used`.
  Id determinant(Id matrix, std::uint32_t column, std::uint32_t rows_used) {
    const std::uint32_t size = parts_of(type_of(matrix));
    Id sum = 0;
    bool negative = false;
    for (std::uint32_t row = 0; row < size; ++row) {
      if ((rows_used >> row & 1) != 0) continue;
      Id term = part(part(matrix, column), row);
      if (column + 1 < size)
        term = mul(term, determinant(matrix, column + 1, rows_used | 1U << row));
      sum = sum == 0 ? term : negative ? sub(sum, term) : add(sum, term);
      negative = !negative;
    }
    return sum;
  }
};

}  // namespace

void forbid_contraction(spirv::Module& module) {
  static const std::set kArithmetic = {spv::OpFAdd,
                                       spv::OpFSub,
                                       spv::OpFMul,
                                       spv::OpFDiv,
                                       spv::OpFRem,
                                       spv::OpVectorTimesScalar,
                                       spv::OpMatrixTimesScalar,
                                       spv::OpOuterProduct};
  std::erase_if(module.decorations, [](const Instruction& decoration) {
    return decoration.op == spv::OpDecorate &&
           decoration.operands[1] == spv::DecorationNoContraction;
  });
  for (const Instruction& instruction : module.code) {
    if (kArithmetic.contains(instruction.op) ||
        (instruction.op == spv::OpExtInst && instruction.operands[1] == GLSLstd450Fma)) {
      mark_precise(module, instruction.result);
    }
  }
}

void spell_out_sums(spirv::Module& module) { SumWriter(module).run(); }

void make_outputs_precise(spirv::Module& module) {
  std::unordered_map<Id, Id> pointer_types;  // Of the pointers into outputs.
  for (const Instruction& global : module.globals) {
    if (global.op == spv::OpVariable && holds_output(module, global.result))
      pointer_types[global.result] = global.type;
  }
  for (Instruction instruction : std::exchange(module.code, {})) {
    Words& operands = instruction.operands;
    if (instruction.op == spv::OpAccessChain && pointer_types.contains(operands[0]))
      pointer_types[instruction.result] = instruction.type;
    if (instruction.op == spv::OpStore && pointer_types.contains(operands[0])) {
      operands[1] = precise_copy(module, module.pointee(pointer_types[operands[0]]), operands[1]);
    }
    module.code.push_back(std::move(instruction));
  }
}

}  // namespace impasto
