// Executes a schedule's commands on the device, and holds all that they work on.
#pragma once

#include <functional>

#include "dispatcher.h"
#include "flush_pacer.h"
#include "scheduled_frame.h"
#include "sorter.h"
#include "status_buffer.h"
#include "target_buffers.h"
#include "working_buffers.h"

namespace impasto::pipeline {

class Executor {
 public:
  using Listener = std::function<void(const Command&)>;

  /// Uploads the frame, which must outlive this, and loads its schedule. Throws `Error`.
  Executor(gl::Context& context, const ScheduledFrame& scheduled, const RenderOptions& options);

  /// To be called whenever the frame has a new schedule.
  void load_schedule();
  void compile_kernels();

  /// Runs the vertex and hull stages of tessellated draws alone, which leaves the patches' sizes in
  /// the status.
  void measure_patches();
  /// Runs every command, and reads the status back. Throws `Error` if a shader's loop passes its
  /// bound, or the device is reset.
  void run(const Listener& after_each = {});

  std::span<const std::uint32_t> status() const { return status_.words(); }
  /// The output and the draws' results, as the last run left them.
  Capture capture() const;
  std::uint64_t working_bytes() const {
    return buffers_.bytes() + status_.bytes() + parameters_.bytes();
  }

 private:
  gl::KernelUses kernel_uses();
  void restart();
  /// Executes the first `commands` commands of the schedule, from a fresh status.
  void execute_first(std::size_t commands, const Listener& after_each);
  bool stopped_early();
  void dispatch(const Launch& launch);

  void execute(const Launch& launch);
  void execute(const ZeroScratch& zero) const { buffers_.zero(zero); }
  void execute(const Clear& clear) const { targets_[clear.target].clear(clear); }
  void execute(const CopyPlane& copy) const;
  void execute(const BeginSort& begin);
  void execute(const Reorder& reorder);

  const Schedule& schedule() const { return scheduled_.schedule(); }
  const TargetBuffers& output() const { return targets_[scheduled_.frame().output]; }

  gl::Context& context_;
  const ScheduledFrame& scheduled_;
  Dispatcher dispatcher_;
  gl::TextureStore textures_;
  std::vector<const gl::TextureSet*> texture_sets_;  ///< By material.
  std::vector<TargetBuffers> targets_;
  WorkingBuffers buffers_;
  StatusBuffer status_;
  ParameterBuffer parameters_;  ///< By launch, in the schedule's order.
  FlushPacer pacer_;

  // These last for one run.
  KernelResources resources_;
  std::size_t next_launch_ = 0;
  std::optional<std::uint32_t> bound_material_;
  std::optional<Sorter> sorter_;
};

}  // namespace impasto::pipeline
