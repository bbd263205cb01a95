#include "compute_backend.h"

#include <bit>
#include <cstring>
#include <functional>

#include "assembly.h"
#include "draw_rules.h"
#include "fail.h"
#include "repaint.h"
#include "schedule.h"
#include "stopwatch.h"
#include "surface.h"

namespace impasto::pipeline {
namespace {

GLuint link_kernel(gl::Context& context, const KernelKey& key, const KernelSettings& settings) {
  const gl::StageSource source{GL_COMPUTE_SHADER, kernel_source(key, settings)};
  return context.program({&source, 1});
}

bool has_fused_fma(gl::Context& context) {
  // (1 + 2^-12)² − (1 + 2^-11) is 2^-24, which rounding the product loses.
  const gl::Buffer values = gl::make_buffer(std::vector{0x1.001p0F, 0x1.001p0F, -0x1.002p0F});
  glUseProgram(link_kernel(context, {Kernel::Probe}, {}));
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, values.get());
  glDispatchCompute(1, 1, 1);
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  return *gl::ReadBack(values, 0, sizeof(float)).as<float>() == 0x1p-24F;
}

PrimitiveCounts count_primitives(const PlannedDraw& planned, const std::uint32_t* words) {
  const std::uint32_t assembled = words[layout::kDrawAssembled];
  return {.input = planned.draw->mesh->primitive_count(),
          .tessellated = planned.expansion.tessellated(),
          .emitted = planned.draw->program->geometry ? assembled : 0,
          .culled = assembled - words[layout::kDrawRasterized],
          .clipped = words[layout::kDrawClipped],
          .rasterized = words[layout::kDrawRasterized]};
}

class ComputeJob final : public Job {
 public:
  ComputeJob(gl::Context& context, const Frame& frame, const RenderOptions& options,
             const Shapes& shapes, std::string fallback)
      : context_(context),
        frame_(as_drawn(frame)),
        options_(options),
        fallback_(std::move(fallback)),
        settings_{shapes, options.arithmetic.rounding, has_fused_fma(context),
                  !context.device().software || options.capacities.dispatch_steps != 0},
        budget_(options.capacities, settings_.shapes),
        patch_sizes_(count_patches(frame_)),
        plan_(plan_runs(frame_, options, patch_sizes_)),
        meshes_(plan_),
        textures_(frame_) {
    std::vector<Row> rows(meshes_.size());
    meshes_.write(rows);
    mesh_rows_ = ViewedBuffer(rows.size() * sizeof(Row), GL_RGBA32UI, rows.data());
    for (const Target& target : frame_.targets)
      surfaces_.emplace_back(target, budget_.bands_of(target), options.count);
    for (const Material& material : plan_.materials)
      texture_sets_.push_back(&textures_.set(material.textures));
    record();
    measure_patches();
    for (const Command& command : schedule_.commands) {
      if (const auto* launch = std::get_if<Launch>(&command)) kernel(launch->key);
    }
    context_.check_errors();
  }
  ~ComputeJob() override { context_.make_current(); }

  void run() override {
    const auto entered = context_.enter();
    measure_patches();
    // The cuts are kept, so only a job's first run can need more than one try. Patches can still
    // change size here, if a hull stage samples what earlier draws left.
    for (replay(); learn_cuts(schedule_, plan_, status_, cuts_) || adopt_patch_sizes(); replay())
      record();
  }

  std::map<std::string, double> time_stages() override {
    const auto entered = context_.enter();
    run();
    std::map<std::string, double> stages;
    Stopwatch watch;
    replay([&](const Command& command) {
      glFinish();
      const auto* launch = std::get_if<Launch>(&command);
      constexpr std::array kOthers = {"", "clear", "clear", "copy", "reorder", "reorder"};
      stages[launch != nullptr ? name_of(launch->key.kernel) : kOthers.at(command.index())] +=
          watch.lap_ms();
    });
    return stages;
  }

  std::vector<double> time_draws() override {
    fail({}, "the compute backend merges many draws in one dispatch, and cannot time them apart",
         "usage");
  }

  Capture capture() override {
    const auto entered = context_.enter();
    Capture capture = surfaces_[frame_.output].read();
    capture.renderer = context_.device().renderer;
    capture.fallback = fallback_;
    for (std::size_t i = 0; i < plan_.draws.size(); ++i) {
      const std::uint32_t* words = &status_[i * layout::kDrawWords];
      DrawResult& result = capture.draws.emplace_back();
      result.merge = reported_method(plan_.runs[plan_.draws[i].run].method);
      result.invalid_triangles = words[layout::kDrawInvalid];
      result.emitted_too_many = words[layout::kDrawEmittedTooMany] != 0;
      if (sorter_) result.painted = sorter_->painted(i);
      if (plan_.count == Counting::All) result.primitives = count_primitives(plan_.draws[i], words);
      std::memcpy(result.counts.data(), words + layout::kDrawCounts, sizeof result.counts);
    }
    if (plan_.watched) {
      const gl::ReadBack log(nodes_.buffer, 0, status_[schedule_.log] * sizeof(LoggedStep));
      capture.history =
          read_history({log.as<LoggedStep>(), status_[schedule_.log]}, plan_, capture.format);
    }
    if (sorter_) capture.conflicts = sorter_->conflicts();
    context_.check_errors();
    return capture;
  }

  std::uint64_t working_bytes() const override {
    return tables_.bytes + vertices_.bytes + records_.bytes + nodes_.bytes + scratch_.bytes +
           status_.size() * 8 + programs_.size() * parameter_stride_;
  }

 private:
  void record() {
    schedule_ = make_schedule({frame_, plan_, meshes_, budget_, cuts_});
    tables_ =
        ViewedBuffer(schedule_.tables.size() * sizeof(Row), GL_RGBA32UI, schedule_.tables.data());
    grow(vertices_, schedule_.vertex_rows);
    grow(records_, std::size_t{schedule_.records} * layout::kRecordRows);
    grow(nodes_, std::size_t{schedule_.nodes} * layout::kNodeRows);
    grow(scratch_, divide_up(schedule_.scratch_words, 4));
    execute(ZeroScratch{0, schedule_.zero_words});
    scratch_words_ = gl::make_texture(GL_TEXTURE_BUFFER);
    glTextureBuffer(scratch_words_.get(), GL_R32UI, scratch_.buffer.get());
    status_ = schedule_.status;
    status_.push_back(0);  // See `read_status`.
    last_run_.clear();
    first_status_ = gl::make_buffer(status_);
    status_buffer_ = gl::make_buffer(status_);

    std::vector<std::byte> parameters;
    programs_.clear();
    for (Command& command : schedule_.commands) {
      auto* launch = std::get_if<Launch>(&command);
      if (launch == nullptr) continue;
      launch->parameters.two = 2;
      parameters.resize(parameters.size() + parameter_stride_);
      std::memcpy(&parameters[programs_.size() * parameter_stride_], &launch->parameters,
                  sizeof launch->parameters);
      programs_.push_back(0);
    }
    parameters_ = gl::make_buffer(parameters);
    context_.check_errors();
  }

  std::span<const std::uint32_t> found_patch_sizes() const {
    return std::span(status_).subspan(schedule_.patch_sizes, plan_.patches);
  }

  // Plans again, and returns true, if the latest run found patches of other sizes than planned.
  bool adopt_patch_sizes() {
    if (std::ranges::equal(found_patch_sizes(), patch_sizes_)) return false;
    std::ranges::copy(found_patch_sizes(), patch_sizes_.begin());
    plan_ = plan_runs(frame_, options_, patch_sizes_);
    cuts_ = {};
    return true;
  }

  // Only the hull stage can tell how much room patches need, so it runs ahead of the frame.
  void measure_patches() {
    if (plan_.patches == 0) return;
    start_commands();
    for (const Command& command : schedule_.commands) {
      const auto* launch = std::get_if<Launch>(&command);
      if (launch == nullptr) continue;
      const auto& [kernel, program, features] = launch->key;
      if (kernel <= Kernel::Hull && program->tessellation) {
        execute(*launch);
      } else {
        ++next_launch_;
      }
    }
    read_status();
    if (adopt_patch_sizes()) record();
  }

  GLuint kernel(const KernelKey& key) {
    GLuint& program = kernels_[key];
    if (program == 0) program = link_kernel(context_, key, settings_);
    return program;
  }

  static void grow(ViewedBuffer& buffer, std::size_t rows) {
    const std::size_t bytes = std::max<std::size_t>(rows, 1) * sizeof(Row);
    if (buffer.bytes >= bytes) return;
    buffer = {};
    buffer = ViewedBuffer(bytes, GL_RGBA32UI);
  }

  void bind_buffers() const {
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, status_buffer_.get());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_STATUS, status_buffer_.get());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_SCRATCH, scratch_.buffer.get());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_VERTICES, vertices_.buffer.get());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_RECORDS, records_.buffer.get());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BUFFER_NODES, nodes_.buffer.get());
    tables_.bind_view(IMAGE_TABLES);
    mesh_rows_.bind_view(IMAGE_MESHES);
    vertices_.bind_view(IMAGE_VERTICES);
    records_.bind_view(IMAGE_RECORDS);
    nodes_.bind_view(IMAGE_NODES);
    scratch_.bind_view(IMAGE_SCRATCH_ROWS);
    glBindImageTexture(IMAGE_SCRATCH_WORDS, scratch_words_.get(), 0, GL_FALSE, 0, GL_READ_ONLY,
                       GL_R32UI);
  }

  GLsizeiptr status_bytes() const {
    return static_cast<GLsizeiptr>(status_.size() * sizeof(std::uint32_t));
  }

  using Listener = std::function<void(const Command&)>;

  void start_commands() {
    glCopyNamedBufferSubData(first_status_.get(), status_buffer_.get(), 0, 0, status_bytes());
    bind_buffers();
    next_launch_ = 0;
    bound_band_.reset();
    bound_material_.reset();
    last_status_.reset();
    unflushed_work_ = 0;
  }

  // A device that was reset may drop commands and say nothing, and an earlier run's status would
  // then read as success. So the last command puts a new number in the last word.
  void read_status() {
    const std::uint32_t stamp = ++stamps_;
    glClearNamedBufferSubData(status_buffer_.get(), GL_R32UI, status_bytes() - 4, 4, GL_RED_INTEGER,
                              GL_UNSIGNED_INT, &stamp);
    const gl::ReadBack words(status_buffer_, 0, status_bytes());
    std::copy_n(words.as<std::uint32_t>(), status_.size(), status_.begin());
    if (status_.back() != stamp) gl::fail_reset();
  }

  void execute_first(std::size_t commands, const Listener& after_each) {
    start_commands();
    for (const Command& command : std::span(schedule_.commands).first(commands)) {
      std::visit([&](const auto& c) { execute(c); }, command);
      if (after_each) after_each(command);
    }
  }

  // An overflow happens alike in both passes of a frame. But work near its bound may be stopped in
  // the first alone, whose status the second would overwrite.
  bool stopped_early() {
    if (!settings_.watchdog) return false;
    read_status();
    return std::ranges::any_of(schedule_.watches, [&](const Watch& watch) {
      return status_[watch.status + layout::kStatusUnfinished] != 0;
    });
  }

  // Some systems time all that a driver submits together, so the bound holds for that too. Until a
  // run has measured a batch or chunk, it is taken to need all that it may have.
  void flush_before(const layout::Dispatch& next) {
    if (!settings_.watchdog || next.most_work == 0 || next.status == last_status_) return;
    last_status_ = next.status;
    const std::uint32_t work =
        last_run_.empty() ? next.most_work : last_run_[next.status + layout::kStatusWork];
    unflushed_work_ += work;
    if (unflushed_work_ <= next.most_work) return;
    glFlush();
    unflushed_work_ = work;
  }

  // Runs every command, and reads back once.
  void replay(const Listener& after_each = {}) {
    for (const Surface& surface : surfaces_) surface.clear_counts();
    if (plan_.count == Counting::All && schedule_.hiding_commands > 0) {
      execute_first(schedule_.hiding_commands, after_each);  // To learn which writes get buried.
      if (stopped_early()) return;
      for (const Surface& surface : surfaces_) surface.clear_counts(layout::kBuriedPlane);
    }
    if (!plan_.sorted.empty()) sorter_.emplace(plan_);
    execute_first(schedule_.commands.size(), after_each);
    read_status();
    if (settings_.watchdog) last_run_ = status_;
    glFinish();
    context_.check_errors();
    if (!std::ranges::equal(found_patch_sizes(), patch_sizes_))
      return;  // It was not the real frame.
    for (std::size_t i = 0; i < plan_.draws.size(); ++i) {
      const std::uint32_t runaway = status_[i * layout::kDrawWords + layout::kDrawRunaway];
      if (runaway != 0) fail_runaway(*plan_.draws[i].draw->program, runaway);
    }
  }

  void execute(const Clear& clear) const { surfaces_[clear.target].clear(clear); }

  void execute(const Copy& copy) const {
    surfaces_[copy.target].copy_to(textures_.snapshot(copy.snapshot), copy.aspect);
  }

  void execute(const ZeroScratch& zero) const {
    gl::zero_words(scratch_.buffer, zero.first, zero.words);
  }

  void execute(const BeginSort& /*begin*/) { sorter_->begin(surfaces_[frame_.output].read()); }

  void execute(const Reorder& reorder) {
    const gl::ReadBack words(status_buffer_, std::size_t{4} * reorder.log, 8);
    if (words.as<std::uint32_t>()[1] != 0) return;  // The frame will be cut, and run again.
    const std::uint32_t logged = words.as<std::uint32_t>()[0];
    const gl::ReadBack log(nodes_.buffer, 0, logged * sizeof(LoggedFragment));
    const Repaints repaints = sorter_->sort({log.as<LoggedFragment>(), logged}, reorder.box);
    if (repaints.pixels.empty()) return;
    glUseProgram(kernel(repaint_kernel(plan_, frame_.output_target().format)));
    repaint(repaints, surfaces_[frame_.output]);
    bind_buffers();
    bound_band_.reset();
  }

  void execute(const Launch& launch) {
    flush_before(launch.parameters);
    if (const std::pair band{launch.target, launch.band}; bound_band_ != band) {
      surfaces_[launch.target].bind(launch.band);
      bound_band_ = band;
    }
    if (launch.material && launch.material != bound_material_) {
      texture_sets_[*launch.material]->bind();
      bound_material_ = launch.material;
    }
    GLuint& program = programs_[next_launch_];
    if (program == 0) program = kernel(launch.key);
    glUseProgram(program);
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, parameters_.get(),
                      static_cast<GLintptr>(next_launch_++ * parameter_stride_),
                      sizeof launch.parameters);
    if (launch.queue) {
      glDispatchComputeIndirect(GLintptr{4} * *launch.queue);
    } else {
      glDispatchCompute(launch.groups, 1, 1);
    }
    glMemoryBarrier(kAfterDispatch);
  }

  gl::Context& context_;
  const Frame frame_;
  const RenderOptions options_;
  const std::string fallback_;
  const KernelSettings settings_;
  const Budget budget_;
  std::vector<std::uint32_t> patch_sizes_;
  RunPlan plan_;
  const MeshPool meshes_;
  gl::TextureStore textures_;
  const std::size_t parameter_stride_ = std::max<std::size_t>(
      std::bit_ceil(sizeof(layout::Dispatch)), gl::integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT));
  std::vector<const gl::TextureSet*> texture_sets_;  ///< By material.
  std::vector<Surface> surfaces_;
  std::map<KernelKey, GLuint> kernels_;
  Cuts cuts_;
  std::optional<Sorter> sorter_;

  Schedule schedule_;
  std::vector<GLuint> programs_;  ///< By launch; 0 until it has run.
  ViewedBuffer mesh_rows_, tables_, vertices_, records_, nodes_, scratch_;
  gl::Texture scratch_words_;
  gl::Buffer parameters_, first_status_, status_buffer_;
  std::vector<std::uint32_t> status_;
  std::vector<std::uint32_t> last_run_;  ///< The status after the last whole run of this schedule.
  std::uint32_t stamps_ = 0;

  std::size_t next_launch_ = 0;
  std::optional<std::uint32_t> last_status_;
  std::uint64_t unflushed_work_ = 0;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> bound_band_;
  std::optional<std::uint32_t> bound_material_;
};

}  // namespace

std::unique_ptr<Job> load_compute(gl::Context& context, const Frame& frame,
                                  const RenderOptions& options, const Shapes& shapes,
                                  std::string fallback) {
  return std::make_unique<ComputeJob>(context, frame, options, shapes, std::move(fallback));
}

}  // namespace impasto::pipeline
