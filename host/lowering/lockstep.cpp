#include "lockstep.h"

#include <fmt/core.h>
#include <spirv_cross/GLSL.std.450.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_map>

#include "fail.h"
#include "interface.h"

namespace impasto {
namespace {

using spirv::Id;
using spirv::Instruction;
using spirv::Instructions;
using spirv::Module;
using spirv::Words;

constexpr std::size_t kLanes = 4;
using Lanes = std::array<Id, kLanes>;

struct Block {
  Id label = 0;
  Instructions body;  ///< Without the label, the merge instruction and the terminator.
  Instruction terminator;
  Id merge = 0;
  Id continue_target = 0;  ///< Not 0 for the header of a loop.

  std::vector<Id> successors() const {
    std::vector<Id> labels;
    for (std::size_t i = terminator.op == spv::OpBranch ? 0 : 1; i < terminator.operands.size();
         ++i) {
      if (terminator.is_id[i]) labels.push_back(terminator.operands[i]);
    }
    return labels;
  }
};

std::map<Id, Block> split_blocks(const Instructions& code) {
  std::map<Id, Block> blocks;
  Block* block = nullptr;
  for (std::size_t i = 1; i + 1 < code.size(); ++i) {
    const Instruction& instruction = code[i];
    if (instruction.op == spv::OpLabel) {
      block = &blocks[instruction.result];
      block->label = instruction.result;
    } else if (block == nullptr) {
      continue;
    } else if (code[i + 1].op == spv::OpLabel || code[i + 1].op == spv::OpFunctionEnd) {
      block->terminator = instruction;
    } else if (instruction.op == spv::OpLoopMerge || instruction.op == spv::OpSelectionMerge) {
      block->merge = instruction.operands[0];
      if (instruction.op == spv::OpLoopMerge) block->continue_target = instruction.operands[1];
    } else {
      block->body.push_back(instruction);
    }
  }
  return blocks;
}

// Visiting a construct's merge block first puts it last, so each loop's blocks end up together.
void post_order(const std::map<Id, Block>& blocks, Id label, std::set<Id>& seen,
                std::vector<const Block*>& order) {
  if (label == 0 || !seen.insert(label).second) return;
  const Block& block = blocks.at(label);
  post_order(blocks, block.merge, seen, order);
  post_order(blocks, block.continue_target, seen, order);
  for (const Id next : block.successors()) post_order(blocks, next, seen, order);
  order.push_back(&block);
}

class Lockstep {
 public:
  Lockstep(const Module& scalar, const SourceLocation& where)
      : scalar_(scalar), module_(scalar), where_(where), blocks_(split_blocks(scalar.code)) {
    std::set<Id> seen;
    post_order(blocks_, scalar.code[1].result, seen, order_);
    std::ranges::reverse(order_);
  }

  Module run() {
    copy_globals();
    survey();
    for (const Block* block : order_) {
      if (!loops_.empty() && loops_.back().block->merge == block->label) close_loop();
      if (block->continue_target != 0) open_loop(*block);
      emit_block(*block);
    }
    Instructions& code = module_.code;
    code = {scalar_.code[0], scalar_.code[1]};
    code.insert(code.end(), variables_.begin(), variables_.end());
    code.insert(code.end(), code_.begin(), code_.end());
    code.push_back({spv::OpReturn});
    code.push_back({spv::OpFunctionEnd});
    return std::move(module_);
  }

 private:
  struct Loop {
    const Block* block;
    Id header, latch, exit;
    std::size_t first_kept;
  };

  Id value(spv::Op op, Id type, Words operands) {
    return module_.append(code_, op, type, std::move(operands));
  }
  void statement(spv::Op op, Words operands) { code_.push_back({op, 0, 0, std::move(operands)}); }
  void enter(Id label) {
    statement(spv::OpBranch, {label});
    code_.push_back({spv::OpLabel, 0, label});
  }
  Id in_lane(Id id, std::size_t lane) const {
    const auto found = lanes_.find(id);
    return found == lanes_.end() ? id : found->second[lane];
  }

  Lanes new_variables(Id type) {
    const Id pointer = module_.pointer_type(spv::StorageClassFunction, type);
    const Id zero = module_.intern(spv::OpConstantNull, type, {});
    Lanes ids{};
    for (Id& id : ids) {
      id = module_.new_id();
      variables_.push_back({spv::OpVariable, pointer, id, {spv::StorageClassFunction, zero}});
    }
    return ids;
  }

  // Returns what the variable holds afterwards.
  Id store_if(Id condition, Id variable, Id type, Id stored) {
    if (condition != true_) {
      stored =
          value(spv::OpSelect, type, {condition, stored, value(spv::OpLoad, type, {variable})});
    }
    statement(spv::OpStore, {variable, stored});
    return stored;
  }

  void copy_globals() {
    for (const Instruction& global : scalar_.globals) {
      types_[global.result] = global.type;
      if (global.op != spv::OpVariable || holds_uniforms(scalar_, global.result)) continue;
      const std::string name = scalar_.name(global.result);
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        lanes_[global.result][lane] =
            module_.add_variable(spv::StorageClassPrivate, scalar_.pointee(global.type),
                                 name.empty() ? name : fmt::format("{}_{}", name, lane),
                                 global.operands.size() > 1 ? global.operands[1] : 0);
      }
    }
  }

  // Finds the values that outlive their loop. A lane that left early must keep its own last value
  // while the others run on, so those get a variable.
  void survey() {
    std::vector<Id> open;                      // Merge blocks of the loops around a block.
    std::unordered_map<Id, Id> defining_loop;  // Likewise, of the innermost around a value.
    for (const Block* block : order_) {
      if (!open.empty() && open.back() == block->label) open.pop_back();
      if (block->continue_target != 0) open.push_back(block->merge);
      if (block != order_.front()) waiting_[block->label] = new_variables(bool_);
      const auto note_uses = [&](const Instruction& instruction) {
        for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
          const auto loop = defining_loop.find(instruction.operands[i]);
          if (instruction.is_id[i] && loop != defining_loop.end() &&
              std::ranges::find(open, loop->second) == open.end()) {
            outliving_.insert(loop->first);
          }
        }
      };
      for (const Instruction& instruction : block->body) {
        note_uses(instruction);
        types_[instruction.result] = instruction.type;
        if (!open.empty() && instruction.result != 0)
          defining_loop[instruction.result] = open.back();
        if (instruction.op == spv::OpPhi)
          phis_[instruction.result] = new_variables(instruction.type);
      }
      note_uses(block->terminator);
    }
  }

  Id any_waiting(const Block& block) {
    Id any = false_;
    for (const Id waiting : waiting_.at(block.label)) {
      any = value(spv::OpLogicalOr, bool_, {any, value(spv::OpLoad, bool_, {waiting})});
    }
    return any;
  }

  // The loop tests at both ends, for the reasons given beside DO in compute/shared/common.glsl.
  void open_loop(const Block& block) {
    const Loop& loop = loops_.emplace_back(
        Loop{&block, module_.new_id(), module_.new_id(), module_.new_id(), kept_.size()});
    enter(loop.header);
    statement(spv::OpLoopMerge, {loop.exit, loop.latch, spv::LoopControlMaskNone});
    enter(module_.new_id());
    leave_if_done(loop);
  }

  void leave_if_done(const Loop& loop) {
    const Id onward = module_.new_id();
    statement(spv::OpBranchConditional, {any_waiting(*loop.block), onward, loop.exit});
    code_.push_back({spv::OpLabel, 0, onward});
  }

  void close_loop() {
    const Loop loop = loops_.back();
    loops_.pop_back();
    leave_if_done(loop);
    enter(loop.latch);
    statement(spv::OpBranch, {loop.header});
    code_.push_back({spv::OpLabel, 0, loop.exit});
    for (std::size_t i = loop.first_kept; i < kept_.size(); ++i) {
      const auto& [id, variables] = kept_[i];
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        lanes_[id][lane] = value(spv::OpLoad, types_.at(id), {variables[lane]});
      }
    }
  }

  void emit_block(const Block& block) {
    active_.fill(true_);
    for (std::size_t lane = 0; lane < kLanes && &block != order_.front(); ++lane) {
      const Id waiting = waiting_.at(block.label)[lane];
      active_[lane] = value(spv::OpLoad, bool_, {waiting});
      statement(spv::OpStore, {waiting, false_});
    }
    for (const Instruction& instruction : block.body) {
      Lanes results{};
      for (std::size_t lane = 0; lane < kLanes; ++lane) results[lane] = emit(instruction, lane);
      if (outliving_.contains(instruction.result) && is_data(instruction.type)) {
        const Lanes kept =
            kept_.emplace_back(instruction.result, new_variables(instruction.type)).second;
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
          results[lane] = store_if(active_[lane], kept[lane], instruction.type, results[lane]);
        }
      }
      if (instruction.result != 0) lanes_[instruction.result] = results;
    }
    for (std::size_t lane = 0; lane < kLanes; ++lane) emit_branch(block, lane);
  }

  bool is_data(Id type) const {
    const spv::Op op = scalar_.global(type).op;
    return op != spv::OpTypePointer && op != spv::OpTypeImage && op != spv::OpTypeSampler &&
           op != spv::OpTypeSampledImage;
  }

  Id emit(const Instruction& instruction, std::size_t lane) {
    Words operands = instruction.operands;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (instruction.is_id[i]) operands[i] = in_lane(operands[i], lane);
    }
    const Id type = instruction.type;
    const Id first = instruction.operands.empty() ? 0 : instruction.operands[0];
    switch (instruction.op) {
      case spv::OpVariable:
        return variables_
            .emplace_back(Instruction{spv::OpVariable, type, module_.new_id(), operands})
            .result;
      case spv::OpPhi: return value(spv::OpLoad, type, {phis_.at(instruction.result)[lane]});
      case spv::OpStore:
        return store_if(active_[lane], operands[0], types_.at(instruction.operands[1]),
                        operands[1]);
      case spv::OpDPdx:
      case spv::OpDPdxFine: return difference(first, lane | 1, lane & 2);
      case spv::OpDPdy:
      case spv::OpDPdyFine: return difference(first, lane | 2, lane & 1);
      case spv::OpDPdxCoarse: return difference(first, 1, 0);
      case spv::OpDPdyCoarse: return difference(first, 2, 0);
      case spv::OpFwidth:
      case spv::OpFwidthFine: return width(first, lane);
      case spv::OpFwidthCoarse: return width(first, 0);
      case spv::OpImageSampleImplicitLod:
      case spv::OpImageSampleProjImplicitLod: return sample(instruction, operands, lane);
      case spv::OpImageSampleDrefImplicitLod:
      case spv::OpImageSampleProjDrefImplicitLod:
      case spv::OpImageQueryLod:
        fail_unsupported(where_,
                         "comparison samplers and level-of-detail queries are not supported");
      default: break;
    }
    if (instruction.result != 0) return value(instruction.op, type, operands);
    statement(instruction.op, operands);
    return 0;
  }

  Id difference(Id id, std::size_t to, std::size_t from) {
    return value(spv::OpFSub, types_.at(id), {in_lane(id, to), in_lane(id, from)});
  }

  Id intrinsic(GLSLstd450 function, Id type, Id argument) {
    return value(spv::OpExtInst, type, {module_.intrinsics(), static_cast<Id>(function), argument});
  }

  Id width(Id id, std::size_t lane) {
    const Id type = types_.at(id);
    return value(spv::OpFAdd, type,
                 {intrinsic(GLSLstd450FAbs, type, difference(id, lane | 1, lane & 2)),
                  intrinsic(GLSLstd450FAbs, type, difference(id, lane | 2, lane & 1))});
  }

  // Hardware picks one level for the quad, from the differences at its first pixel.
  Id sample(const Instruction& instruction, const Words& operands, std::size_t lane) {
    const Instruction& sampled = scalar_.global(types_.at(instruction.operands[0]));
    const Id size = scalar_.global(sampled.operands[0]).operands[1] == spv::Dim2D ? 2 : 3;
    const Id real = module_.intern(spv::OpTypeFloat, 0, {32});
    const Id vector = module_.intern(spv::OpTypeVector, 0, {real, size});
    const bool projective = instruction.op == spv::OpImageSampleProjImplicitLod;
    const auto place = [&](std::size_t of_lane) {
      const Id given = in_lane(instruction.operands[1], of_lane);
      Words shuffle{given, given, 0, 1, 2};
      shuffle.resize(2 + size);
      const Id at = value(spv::OpVectorShuffle, vector, shuffle);
      if (!projective) return at;
      const Id divisor = value(spv::OpCompositeExtract, real, {given, size});
      return value(spv::OpFDiv, vector,
                   {at, value(spv::OpCompositeConstruct, vector, Words(size, divisor))});
    };
    const Id origin = place(0);
    Id along_x = value(spv::OpFSub, vector, {place(1), origin});
    Id along_y = value(spv::OpFSub, vector, {place(2), origin});

    const std::uint32_t mask = operands.size() > 2 ? operands[2] : 0;
    std::size_t rest = 3;
    if ((mask & spv::ImageOperandsBiasMask) != 0) {
      const Id scale = intrinsic(GLSLstd450Exp2, real, operands[rest++]);
      along_x = value(spv::OpVectorTimesScalar, vector, {along_x, scale});
      along_y = value(spv::OpVectorTimesScalar, vector, {along_y, scale});
    }
    Words explicit_form{operands[0], projective ? place(lane) : operands[1],
                        (mask & ~spv::ImageOperandsBiasMask) | spv::ImageOperandsGradMask, along_x,
                        along_y};
    for (; rest < operands.size(); ++rest) explicit_form.push_back(operands[rest]);
    return value(spv::OpImageSampleExplicitLod, instruction.type, explicit_form);
  }

  void emit_branch(const Block& block, std::size_t lane) {
    const Words& operands = block.terminator.operands;
    Id remaining = active_[lane];
    const auto follow_if = [&](Id condition, Id target) {
      follow(block, target, lane, value(spv::OpLogicalAnd, bool_, {remaining, condition}));
      remaining = value(spv::OpLogicalAnd, bool_,
                        {remaining, value(spv::OpLogicalNot, bool_, {condition})});
    };
    if (block.terminator.op == spv::OpBranch) {
      follow(block, operands[0], lane, remaining);
    } else if (block.terminator.op == spv::OpBranchConditional) {
      follow_if(in_lane(operands[0], lane), operands[1]);
      follow(block, operands[2], lane, remaining);
    } else if (block.terminator.op == spv::OpSwitch) {
      for (std::size_t i = 2; i < operands.size(); i += 2) {
        const Id label = module_.intern(spv::OpConstant, types_.at(operands[0]), {operands[i]});
        follow_if(value(spv::OpIEqual, bool_, {in_lane(operands[0], lane), label}),
                  operands[i + 1]);
      }
      follow(block, operands[1], lane, remaining);
    }
  }

  void follow(const Block& from, Id target, std::size_t lane, Id taken) {
    const Id waiting = waiting_.at(target)[lane];
    statement(spv::OpStore, {waiting, value(spv::OpLogicalOr, bool_,
                                            {value(spv::OpLoad, bool_, {waiting}), taken})});
    for (const Instruction& phi : blocks_.at(target).body) {
      for (std::size_t i = 0; phi.op == spv::OpPhi && i < phi.operands.size(); i += 2) {
        if (phi.operands[i + 1] != from.label) continue;
        store_if(taken, phis_.at(phi.result)[lane], phi.type, in_lane(phi.operands[i], lane));
      }
    }
  }

  const Module& scalar_;
  Module module_;
  const SourceLocation& where_;
  const std::map<Id, Block> blocks_;
  const Id bool_ = module_.bool_type();
  const Id true_ = module_.intern(spv::OpConstantTrue, bool_, {});
  const Id false_ = module_.intern(spv::OpConstantFalse, bool_, {});
  std::vector<const Block*> order_;
  std::unordered_map<Id, Id> types_;
  std::unordered_map<Id, Lanes> lanes_;    ///< Each scalar value's four copies.
  std::unordered_map<Id, Lanes> waiting_;  ///< For a block: whether each lane is to run it next.
  std::unordered_map<Id, Lanes> phis_;
  std::set<Id> outliving_;
  std::vector<std::pair<Id, Lanes>> kept_;  ///< The variables of those emitted so far.
  std::vector<Loop> loops_;
  Lanes active_{};
  Instructions variables_, code_;
};

}  // namespace

Module quad_lockstep(const Module& scalar, const SourceLocation& where) {
  return Lockstep(scalar, where).run();
}

}  // namespace impasto
