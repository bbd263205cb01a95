#include "bounds.h"

#include <algorithm>
#include <utility>

#include "code_writer.h"

namespace impasto {
namespace {

using spirv::Id;
using spirv::Instruction;
using spirv::Words;

class AccessClamper : spirv::CodeWriter {
 public:
  using CodeWriter::CodeWriter;

  void clamp_indices() {
    for (Instruction instruction : std::exchange(module_.code, {})) {
      Words& operands = instruction.operands;
      switch (instruction.op) {
        case spv::OpAccessChain:
        case spv::OpInBoundsAccessChain: clamp_path(operands); break;
        case spv::OpVectorExtractDynamic:
        case spv::OpVectorInsertDynamic:
          operands.back() = within(operands.back(), parts_of(type_of(operands[0])));
          break;
        default: break;
      }
      module_.code.push_back(std::move(instruction));
    }
  }

  void guard_texel_loads() {
    for (Instruction instruction : std::exchange(module_.code, {})) {
      // Only buffers and multisampled textures have no level, and both are refused later.
      if (instruction.op == spv::OpImageFetch && instruction.operands.size() >= 4 &&
          (instruction.operands[2] & spv::ImageOperandsLodMask) != 0) {
        load_texel(instruction);
      } else {
        module_.code.push_back(std::move(instruction));
      }
    }
  }

 private:
  Id int_constant(std::uint32_t number) { return module_.intern(spv::OpConstant, int_, {number}); }

  Id within(Id index, std::uint32_t size) {
    const Instruction* constant = module_.find_global(index);
    if (constant != nullptr && constant->op == spv::OpConstant && constant->operands[0] < size)
      return index;
    // An unsigned index that has wrapped round is past the end, and not before the start.
    const Id type = type_of(index);
    if (type != int_)
      return intrinsic(GLSLstd450UMin, type,
                       {index, module_.intern(spv::OpConstant, type, {size - 1})});
    return intrinsic(GLSLstd450SClamp, int_, {index, int_constant(0), int_constant(size - 1)});
  }

  // `operands` is a pointer, and then an index for each level below it.
  void clamp_path(Words& operands) {
    Id type = module_.pointee(type_of(operands[0]));
    for (std::size_t i = 1; i < operands.size(); ++i) {
      const Instruction level = module_.global(type);
      if (level.op == spv::OpTypeStruct) {
        type = level.operands.at(module_.global(operands[i]).operands.at(0));
      } else {
        if (level.op != spv::OpTypeRuntimeArray) operands[i] = within(operands[i], parts_of(type));
        type = level.operands[0];
      }
    }
  }

  // `operands` is the image, the place, a mask, the level, and perhaps an offset.
  void load_texel(const Instruction& fetch) {
    const Words& operands = fetch.operands;
    if (std::ranges::none_of(module_.header, [](const Instruction& i) {
          return i.op == spv::OpCapability && i.operands[0] == spv::CapabilityImageQuery;
        })) {
      module_.header.insert(module_.header.begin(),
                            {spv::OpCapability, 0, 0, {spv::CapabilityImageQuery}});
    }
    const Id image = operands[0];
    const std::uint32_t axes = parts_of(type_of(operands[1]));
    const Id place_type = vector_of(int_, axes);
    const Id zero = module_.intern(spv::OpConstantNull, place_type, {});
    const auto below = [&](Id wanted, Id end, Id type, Id least) {
      const Id last = value(spv::OpISub, type, {end, splat(int_constant(1), type)});
      return intrinsic(GLSLstd450SClamp, type, {wanted, least, last});
    };
    const Id level =
        below(operands[3], value(spv::OpImageQueryLevels, int_, {image}), int_, int_constant(0));
    const Id wanted =
        value(spv::OpIAdd, place_type, {operands[1], operands.size() > 4 ? operands[4] : zero});
    const Id place = below(wanted, value(spv::OpImageQuerySizeLod, place_type, {image, level}),
                           place_type, zero);

    const Id boolean = module_.bool_type();
    Id inside = value(spv::OpIEqual, vector_of(boolean, axes), {place, wanted});
    if (axes > 1) inside = value(spv::OpAll, boolean, {inside});
    inside = value(spv::OpLogicalAnd, boolean,
                   {inside, value(spv::OpIEqual, boolean, {level, operands[3]})});
    const Id texel =
        value(spv::OpImageFetch, fetch.type, {image, place, spv::ImageOperandsLodMask, level});
    module_.code.push_back({spv::OpSelect,
                            fetch.type,
                            fetch.result,
                            {inside, texel, module_.intern(spv::OpConstantNull, fetch.type, {})}});
  }

  const Id int_ = module_.intern(spv::OpTypeInt, 0, {32, 1});
};

}  // namespace

void clamp_indices(spirv::Module& module) { AccessClamper(module).clamp_indices(); }
void guard_texel_loads(spirv::Module& module) { AccessClamper(module).guard_texel_loads(); }

}  // namespace impasto
