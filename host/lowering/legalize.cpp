#include "legalize.h"

#include <algorithm>
#include <map>
#include <spirv-tools/optimizer.hpp>

#include "bounds.h"
#include "fail.h"
#include "impasto/limits.h"
#include "invariance.h"
#include "powers.h"

namespace impasto {
namespace {

using spirv::Id;
using spirv::Instruction;
using spirv::Instructions;
using spirv::Module;

bool uses_buffers(const Module& module) {
  return std::ranges::any_of(module.globals, [&](const Instruction& global) {
    return global.op == spv::OpVariable &&
           (global.operands[0] == spv::StorageClassStorageBuffer ||
            module.decoration(module.pointee(global.type), spv::DecorationBufferBlock) != nullptr);
  });
}

// Rewrites the two things that may not end as they do in a fragment shader: discards and loops.
class ExitRewriter {
 public:
  ExitRewriter(Module& module, const hlsl::GlslStage* hlsl, Program& program)
      : module_(module), hlsl_(hlsl), program_(program) {
    for (const Instruction& source : module.sources) {
      if (source.op == spv::OpString) files_[source.result] = source.text(0);
    }
  }

  void run() {
    const Instructions original = std::move(module_.code);
    module_.code.clear();
    Id loop_merge = 0;
    for (const Instruction& instruction : original) {
      switch (instruction.op) {
        case spv::OpLine:
          line_ = hlsl_ != nullptr ? hlsl_->origin_of(instruction.operands[1])
                                   : SourceLocation{files_[instruction.operands[0]],
                                                    static_cast<int>(instruction.operands[1])};
          continue;
        case spv::OpNoLine: continue;
        case spv::OpDemoteToHelperInvocation: flag_discard(); continue;
        case spv::OpKill:
        case spv::OpTerminateInvocation:
          flag_discard();
          leave_function();
          continue;
        // The block after an endless loop becomes reachable once the loop is bounded.
        case spv::OpUnreachable: leave_function(); continue;
        case spv::OpFunction: return_type_ = instruction.type; break;
        case spv::OpLoopMerge: loop_merge = instruction.operands[0]; break;
        case spv::OpBranch:
          if (loop_merge == 0) break;
          guard_loop(std::exchange(loop_merge, 0), instruction.operands[0]);
          continue;
        default: break;
      }
      module_.code.push_back(instruction);
    }
    module_.sources.clear();
    std::erase_if(module_.globals, [](const Instruction& i) { return i.op == spv::OpLine; });
  }

 private:
  Id value(spv::Op op, Id type, spirv::Words operands) {
    return module_.append(module_.code, op, type, std::move(operands));
  }
  void statement(spv::Op op, spirv::Words operands) {
    module_.code.push_back({op, 0, 0, std::move(operands)});
  }
  void label(Id id) { module_.code.push_back({spv::OpLabel, 0, id}); }

  void flag_discard() {
    if (discarded_ == 0) {
      program_.first_discard = line_;
      discarded_ =
          module_.add_variable(spv::StorageClassOutput, module_.uint_type(), kDiscardedOutput);
    }
    statement(spv::OpStore, {discarded_, module_.uint_constant(1)});
  }

  void leave_function() {
    if (module_.global(return_type_).op == spv::OpTypeVoid) {
      statement(spv::OpReturn, {});
    } else {
      statement(spv::OpReturnValue, {module_.intern(spv::OpConstantNull, return_type_, {})});
    }
  }

  // Opens the loop with: if (++passes > bound) { report the first such loop; break; }
  void guard_loop(Id merge, Id body) {
    const Id uint = module_.uint_type();
    const Id boolean = module_.bool_type();
    if (passes_ == 0) {
      passes_ = module_.add_variable(spv::StorageClassOutput, uint, kPassesOutput);
      runaway_ = module_.add_variable(spv::StorageClassOutput, uint, kRunawayOutput);
    }
    program_.loops.push_back(line_);
    const Id guard = module_.new_id();
    statement(spv::OpBranch, {guard});
    label(guard);
    const Id before = value(spv::OpLoad, uint, {passes_});
    const Id bound = module_.uint_constant(limits::kMaxLoopPasses);
    statement(spv::OpStore,
              {passes_, value(spv::OpIAdd, uint, {before, module_.uint_constant(1)})});
    const Id is_first = value(spv::OpIEqual, boolean, {before, bound});
    const Id this_loop = module_.uint_constant(static_cast<std::uint32_t>(program_.loops.size()));
    statement(spv::OpStore,
              {runaway_, value(spv::OpSelect, uint,
                               {is_first, this_loop, value(spv::OpLoad, uint, {runaway_})})});
    // glslang's own blocks that follow may hold phis, but none names the loop's header.
    statement(spv::OpBranchConditional,
              {value(spv::OpULessThan, boolean, {before, bound}), body, merge});
  }

  Module& module_;
  const hlsl::GlslStage* hlsl_;
  Program& program_;
  std::map<Id, std::string> files_;
  SourceLocation line_;
  Id return_type_ = 0, discarded_ = 0, passes_ = 0, runaway_ = 0;
};

}  // namespace

Module legalize(const SpirvStage& source, ShaderStage stage, Program& program) {
  const SourceLocation& where = program.where;
  Module module(source.words);
  // The optimizer would turn an index that it can prove out of range into an invalid instruction.
  clamp_indices(module);
  // Two passes over one mesh must reach the same positions, whatever else they compute.
  const bool invariant = stage != ShaderStage::Fragment;
  if (invariant) forbid_contraction(module);  // Or the optimizer would regroup constants.
  ExitRewriter(module, source.hlsl, program).run();

  std::string complaint;
  const auto listen = [&](spv_message_level_t level, const char*, const spv_position_t&,
                          const char* text) {
    if (level <= SPV_MSG_ERROR && complaint.empty()) complaint = text;
  };
  spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_6);
  optimizer.SetMessageConsumer(listen);
  optimizer.RegisterLegalizationPasses();
  optimizer.RegisterPass(spvtools::CreateBlockMergePass());
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);  // It is run once, on the result.
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  tools.SetMessageConsumer(listen);
  spvtools::ValidatorOptions rules;
  rules.SetSkipBlockLayout(true);  // Uniforms are packed anew.

  const spirv::Words input = module.binary();
  spirv::Words output;
  const bool optimized = optimizer.Run(input.data(), input.size(), &output, options);
  if (optimized && uses_buffers(Module(output))) {
    fail_unsupported(where, "buffers, such as StructuredBuffer, are not supported");
  }
  const auto differentiates = [](const Instruction& i) {
    return i.op >= spv::OpDPdx && i.op <= spv::OpFwidthCoarse;
  };
  if (optimized && stage != ShaderStage::Fragment &&
      std::ranges::any_of(Module(output).code, differentiates)) {
    fail(where,
         std::string("the ") + name_of(stage) +
             " function uses ddx, ddy or fwidth, which only a fragment function can",
         "compile");
  }
  if (!optimized || !tools.Validate(output.data(), output.size(), rules)) {
    fail_unsupported(where, "the compiler cannot translate this program: " +
                                complaint.substr(0, complaint.find('\n')));
  }
  Module legal(output);
  if (std::ranges::count(legal.code, spv::OpFunctionCall, &Instruction::op) != 0) {
    fail(where, "a function calls itself, which a shader may not", "compile");
  }
  if (source.hlsl != nullptr) {
    expand_powers(legal);
    define_divisions_by_zero(legal);
  }
  if (invariant) {
    spell_out_sums(legal);
    forbid_contraction(legal);
  }
  return legal;
}

}  // namespace impasto
