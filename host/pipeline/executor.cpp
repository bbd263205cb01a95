#include "executor.h"

#include <algorithm>
#include <set>

#include "draw_results.h"
#include "mesh_rows.h"
#include "repaint.h"

namespace impasto::pipeline {

Executor::Executor(gl::Context& context, const ScheduledFrame& scheduled,
                   const RenderOptions& options)
    : context_(context),
      scheduled_(scheduled),
      dispatcher_(context, options, scheduled.budget().tuning),
      textures_(scheduled.frame()),
      buffers_(mesh_rows(scheduled.meshes(), scheduled.plan().footprints, textures_)) {
  for (const Target& target : scheduled.frame().targets)
    targets_.emplace_back(target, scheduled.budget().bands_of(target), options.count);
  for (const Material& material : scheduled.plan().materials)
    texture_sets_.push_back(&textures_.set(material.textures));
  load_schedule();
}

void Executor::load_schedule() {
  buffers_.fit(schedule());
  status_.load(schedule().status);
  pacer_ = {};
  std::vector<Parameters> parameters;
  for (const Command& command : schedule().commands) {
    if (const auto* launch = std::get_if<Launch>(&command))
      parameters.push_back(launch->parameters);
  }
  parameters_ = ParameterBuffer(parameters);
  context_.check_errors();
}

gl::KernelUses Executor::kernel_uses() {
  gl::KernelUses uses;
  std::set<KernelKey> seen;
  for (const Command& command : schedule().commands) {
    const auto* launch = std::get_if<Launch>(&command);
    if (launch == nullptr || !seen.insert(launch->key).second) continue;
    uses.try_emplace(dispatcher_.source(launch->key), [this, launch] {
      KernelResources resources;
      resources.set(Storage::Status, status_.buffer());
      buffers_.offer(resources);
      targets_[launch->target].offer(launch->band, resources);
      resources.bind_for(*launch->key.kernel);
      if (launch->material) texture_sets_[*launch->material]->bind();
    });
  }
  return uses;
}

void Executor::compile_kernels() {
  if (context_.compiles_in_parallel()) context_.compile_together(kernel_uses());
  for (const Command& command : schedule().commands) {
    if (const auto* launch = std::get_if<Launch>(&command)) dispatcher_.program(launch->key);
  }
  context_.check_errors();
}

void Executor::restart() {
  status_.restart();
  glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, status_.buffer().get());
  resources_ = {};
  resources_.set(Storage::Status, status_.buffer());
  buffers_.offer(resources_);
  pacer_.restart();
  next_launch_ = 0;
  bound_material_.reset();
}

void Executor::measure_patches() {
  restart();
  for (const Command& command : schedule().commands) {
    const auto* launch = std::get_if<Launch>(&command);
    if (launch == nullptr) continue;
    if (launch->measures_patches) {
      execute(*launch);
    } else {
      ++next_launch_;
    }
  }
  status_.read_back();
}

void Executor::execute_first(std::size_t commands, const Listener& after_each) {
  restart();
  for (const Command& command : std::span(schedule().commands).first(commands)) {
    std::visit([&](const auto& c) { execute(c); }, command);
    if (after_each) after_each(command);
  }
}

// Whether the watchdog stopped any work in the first of a frame's two passes. An overflow happens
// alike in both. But work near its bound may be stopped in the first alone, and the second pass
// would overwrite the status that says so.
bool Executor::stopped_early() {
  if (!dispatcher_.settings().watchdog) return false;
  status_.read_back();
  return std::ranges::any_of(schedule().overflow_checks, [&](const OverflowCheck& check) {
    return status()[check.status + layout::kStatusUnfinished] != 0;
  });
}

void Executor::run(const Listener& after_each) {
  const RunPlan& plan = scheduled_.plan();
  for (const TargetBuffers& target : targets_) target.clear_counts();
  // Whether a fragment is hidden depends on what comes after it. So a first pass learns how many of
  // each pixel's writes get buried, and only that plane of counts is kept.
  if (plan.count == Counting::All && schedule().hiding_commands > 0 && plan.sorted.empty()) {
    execute_first(schedule().hiding_commands, after_each);
    if (stopped_early()) return;
    for (const TargetBuffers& target : targets_) target.clear_all_but_buried();
  }
  if (!plan.sorted.empty()) sorter_.emplace(plan);
  execute_first(schedule().commands.size(), after_each);
  status_.read_back();
  if (dispatcher_.settings().watchdog) pacer_.learn(status());
  glFinish();
  context_.check_errors();
  if (scheduled_.patches_were_as_planned(status())) check_loops(plan, status());
}

void Executor::dispatch(const Launch& launch) {
  targets_[launch.target].offer(launch.band, resources_);
  if (launch.material && launch.material != bound_material_) {
    texture_sets_[*launch.material]->bind();
    bound_material_ = launch.material;
  }
  dispatcher_.dispatch(launch, resources_);
}

void Executor::execute(const Launch& launch) {
  if (dispatcher_.settings().watchdog && pacer_.must_flush_before(launch.parameters.work))
    glFlush();
  parameters_.bind(next_launch_++);
  dispatch(launch);
}

void Executor::execute(const CopyPlane& copy) const {
  targets_[copy.target].copy_to(textures_.snapshot(copy.snapshot), copy.aspect, copy.plane);
}

void Executor::execute(const BeginSort& /*begin*/) { sorter_->begin(output().read()); }

void Executor::execute(const Reorder& reorder) {
  const gl::ReadBack words(status_.buffer(), std::size_t{4} * reorder.log, 8);
  const std::uint32_t logged = words.as<std::uint32_t>()[0];
  const bool overflowed = words.as<std::uint32_t>()[1] != 0;
  if (overflowed) return;  // The target will be split, and the frame run again.
  const gl::ReadBack log(buffers_.nodes(), 0, logged * sizeof(LoggedFragment));
  const Repaints repaints = sorter_->sort({log.as<LoggedFragment>(), logged}, reorder.box);
  if (repaints.pixels.empty()) return;

  const RepaintWork work =
      plan_repaint(repaints, scheduled_.frame(), scheduled_.plan(), output().shape());
  const ViewedBuffer tasks(work.task_rows.size() * sizeof(Row), GL_RGBA32UI, work.task_rows.data());
  resources_.set(BufferView::RepaintTasks, tasks.view);
  for (const Launch& launch : work.launches) {
    const ParameterBuffer parameters({&launch.parameters, 1});
    parameters.bind(0);
    dispatch(launch);
  }
  // The view of the tasks is about to be deleted, and OpenGL may reuse its name.
  resources_.forget_bindings();
}

Capture Executor::capture() const {
  const RunPlan& plan = scheduled_.plan();
  Capture capture = output().read();
  capture.draws = read_draw_results(plan, status());
  if (plan.watched) {
    const std::uint32_t logged = status()[schedule().log];
    const gl::ReadBack log(buffers_.nodes(), 0, logged * sizeof(LoggedStep));
    capture.history = read_history({log.as<LoggedStep>(), logged}, plan, capture.format);
  }
  if (const std::uint32_t logged = plan.coverage_blocks > 0 ? status()[schedule().log] : 0;
      logged > 0) {
    const gl::ReadBack log(buffers_.nodes(), 0, logged * sizeof(Row));
    for (const Row& row : std::span(log.as<Row>(), logged)) {
      capture.coverage.push_back({row.y, static_cast<int>(row.x & 0xffffU),
                                  capture.height - 1 - static_cast<int>(row.x >> 16),
                                  static_cast<std::uint16_t>(row.z)});
    }
  }
  if (sorter_) {
    capture.conflicts = sorter_->conflicts();
    for (std::size_t i = 0; i < capture.draws.size(); ++i)
      capture.draws[i].painted = sorter_->painted(i);
  }
  return capture;
}

}  // namespace impasto::pipeline
