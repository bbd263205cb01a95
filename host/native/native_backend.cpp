#include "native_backend.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "assembly.h"
#include "count_images.h"
#include "draw_rules.h"
#include "fail.h"
#include "gl_textures.h"
#include "instancing.h"
#include "native_source.h"
#include "native_state.h"
#include "native_target.h"
#include "stopwatch.h"

namespace impasto {
namespace {

struct ResidentMesh {
  gl::Buffer indices;
  std::array<gl::Buffer, kAttributeCount> streams;
  gl::VertexArray array;

  explicit ResidentMesh(const Mesh& mesh) : indices(gl::make_buffer(mesh.indices)) {
    for (std::size_t i = 0; i < kAttributeCount; ++i) {
      if (!mesh.streams.at(i).empty()) streams.at(i) = gl::make_buffer(mesh.streams.at(i));
    }
    array = make_array();
  }

  gl::VertexArray make_array() const {
    gl::VertexArray made = gl::make_vertex_array();
    glVertexArrayElementBuffer(made.get(), indices.get());
    for (GLuint location = 0; location < kAttributeCount; ++location) {
      if (streams.at(location).get() != 0) attach(made, location, streams.at(location), 0, 1);
    }
    return made;
  }

  // `first` and `stride` are in vectors.
  static void attach(const gl::VertexArray& array, GLuint location, const gl::Buffer& buffer,
                     std::size_t first, std::size_t stride) {
    glVertexArrayVertexBuffer(array.get(), location, buffer.get(),
                              static_cast<GLintptr>(first * sizeof(glm::vec4)),
                              static_cast<GLsizei>(stride * sizeof(glm::vec4)));
    glVertexArrayAttribFormat(array.get(), location, 4, GL_FLOAT, GL_FALSE, 0);
    glEnableVertexArrayAttrib(array.get(), location);
  }
};

// An instanced draw's values, and its mesh with them as further attributes.
struct ResidentInstances {
  gl::Buffer rows;
  gl::VertexArray array;

  ResidentInstances(const Draw& draw, const ResidentMesh& mesh)
      : rows(gl::make_buffer(pack_instances(draw))), array(mesh.make_array()) {
    for (std::size_t vector = 0; const GLuint location : instance_locations(*draw.program)) {
      ResidentMesh::attach(array, location, rows, vector++, instance_rows_of(*draw.program));
      glVertexArrayBindingDivisor(array.get(), location, 1);
    }
  }
};

struct Range {
  GLintptr offset = 0;
  GLsizeiptr bytes = 0;
  bool operator==(const Range&) const = default;
};

// One draw, with all that replaying it needs prepared.
struct Call {
  const Draw* draw = nullptr;
  RenderState state;
  GLuint program = 0, array = 0;
  const gl::TextureSet* textures = nullptr;
  std::array<Range, 2> uniforms;  // By binding.
  Range report;     // Where the shaders report a runaway loop; empty if they have no loop.
  gl::Query query;  // Of the samples that passed, if the job counts.
  GLuint instance_rows = 0;
};

class NativeJob final : public Job {
 public:
  NativeJob(gl::Context& context, const Frame& frame, const RenderOptions& options)
      : context_(context), frame_(as_drawn(frame)), textures_(frame_) {
    for (const Target& target : frame_.targets) targets_.emplace_back(context, target);
    if (options.native_pixel_counts) counts_.emplace();
    const std::vector<bool> passes_depth = sure_to_pass_depth(frame_);
    for (const Draw* draw : frame_.draws()) {
      const bool may_fail = !passes_depth[calls_.size()] || draw->state.stencil.tests();
      calls_.push_back(prepare(*draw, options.count != Counting::None, may_fail));
      if (counts_ && may_fail) untested_calls_.push_back(untested(calls_.back()));
    }
    if (counts_) counts_->allocate(frame_.targets);
    uniforms_ = gl::make_buffer(packed_);
    reports_ = gl::make_buffer(report_bytes_);
    context_.check_errors();
  }
  ~NativeJob() override { context_.make_current(); }

  void run() override { replay(nullptr); }

  std::vector<double> time_draws() override {
    std::vector<double> times;
    replay(&times);
    return times;
  }

  void replay(std::vector<double>* draw_times) {
    const auto entered = context_.enter();
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_MULTISAMPLE);
    glDisable(GL_DITHER);
    for (NativeTarget& target : targets_) target.restart();
    for (GLuint location = 0; location < kAttributeCount; ++location) {
      const glm::vec4 value = default_value(static_cast<Attribute>(location));
      glVertexAttrib4f(location, value.x, value.y, value.z, value.w);
    }
    gl::zero_words(reports_, 0, report_bytes_ / sizeof(GLuint));
    if (counts_) counts_->clear();
    previous_ = nullptr;
    next_call_ = 0;
    for (const Step& step : frame_.steps) {
      const auto work = [&] { std::visit([&](const auto& s) { execute(s); }, step); };
      if (draw_times != nullptr && std::holds_alternative<Draw>(step)) {
        draw_times->push_back(context_.time_ms(work));
      } else {
        work();
      }
    }
    targets_[frame_.output].blit(GL_COLOR_BUFFER_BIT);
    if (counts_) count_rasterized();
    glFinish();
    check_reports();
    context_.check_errors();
  }

  std::map<std::string, double> time_stages() override {
    Stopwatch watch;
    run();
    return {{"draw", watch.lap_ms()}};
  }

  Capture capture() override {
    const auto entered = context_.enter();
    const Target& target = frame_.output_target();
    Capture capture = gl::blank_capture(target);
    capture.renderer = context_.device().renderer;
    resolve_depth(frame_.output);
    const gl::PixelFormat color = gl::pixel_format(target.format, Aspect::Color);
    const gl::PixelFormat depth = gl::pixel_format(target.format, Aspect::Depth);
    std::vector<std::uint8_t> colors(target.width * color.bytes);
    std::vector<std::uint32_t> words(target.width);
    const auto read = [&](Aspect aspect, const gl::PixelFormat& format, int row, void* pixels) {
      glGetTextureSubImage(targets_[frame_.output].texture(aspect), 0, 0, row, 0, target.width, 1,
                           1, format.layout, format.type,
                           static_cast<GLsizei>(target.width * format.bytes), pixels);
    };
    for (int row = 0; row < target.height; ++row) {
      read(Aspect::Color, color, row, colors.data());
      read(Aspect::Depth, depth, row, words.data());
      gl::capture_row(capture, row, colors.data(), words.data());
    }
    if (counts_) counts_->read(frame_.output, capture);
    for (const Call& call : calls_) {
      DrawResult& result = capture.draws.emplace_back();
      if (call.query.get() == 0) continue;
      glGetQueryObjectui64v(call.query.get(), GL_QUERY_RESULT,
                            &result.counts[Counter::SamplesPassed]);
      if (frame_.samples_of(*call.draw) == 1)
        result.counts[Counter::Passed] = result.counts[Counter::SamplesPassed];
    }
    context_.check_errors();
    return capture;
  }

  std::uint64_t working_bytes() const override { return packed_.size() * sizeof(glm::vec4); }

 private:
  // A draw that no test can fail runs its shader for all that it rasterizes.
  void choose_layers(const Draw& draw, bool may_fail, NativeVariant& variant) {
    std::set<Counter> when_shaded, when_kept;
    if (!may_fail) when_shaded.insert(Counter::Rasterized);
    if (needs_shading(draw)) when_shaded.insert(Counter::Shaded);
    (draw.program->can_discard ? when_kept : when_shaded).insert(Counter::Passed);
    variant.layer_when_shaded = counts_->layer_for(when_shaded);
    variant.layer_when_kept = counts_->layer_for(when_kept);
  }

  Call prepare(const Draw& draw, bool count, bool may_fail) {
    const Program& program = *draw.program;
    const bool advanced = is_advanced(draw.state.blend.color.op);
    if (advanced && !context_.device().advanced_blending) {
      fail_unsupported(program.where,
                       "this driver lacks coherent advanced blending, so only the "
                       "compute backend can draw this pass");
    }
    if (const std::optional<Geometry>& geometry = program.geometry) {
      const std::uint32_t floats = 4 * (1 + program.varyings()) * geometry->max_vertices;
      const std::uint32_t most = gl::integer(GL_MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS);
      if (floats > most) {
        fail_unsupported(
            program.where,
            fmt::format("this driver's geometry stage emits at most {} floats, so only the compute "
                        "backend can draw this pass, with {}",
                        most, floats));
      }
    }
    // Early tests write depth and stencil even for a fragment that is then discarded.
    const bool may_test_early =
        !program.writes_depth && (!may_discard(draw) || (counts_ && !draw.state.depth_write &&
                                                         !draw.state.stencil.writes()));
    NativeVariant variant{.advanced_blending = advanced,
                          .tests_early = may_test_early && (counts_ || !program.loops.empty()),
                          .multisampled = frame_.samples_of(draw) > 1};
    if (counts_) choose_layers(draw, may_fail, variant);
    const ResidentMesh& mesh = meshes_.try_emplace(draw.mesh.get(), *draw.mesh).first->second;
    Call call{&draw, draw.state, link(program, variant), mesh.array.get(),
              &textures_.set(resolve_textures(program, draw.bindings))};
    if (instance_rows_of(program) > 0 && draw.instances > 0) {
      const ResidentInstances& instances = instances_.emplace_back(draw, mesh);
      call.array = instances.array.get();
      call.instance_rows = instances.rows.get();
    }
    call.uniforms[kVertexUniforms] = pack(draw, kVertexUniforms);
    call.uniforms[kFragmentUniforms] = pack(draw, kFragmentUniforms);
    if (!program.loops.empty()) {
      call.report = {static_cast<GLintptr>(report_bytes_), sizeof(GLuint)};
      report_bytes_ += std::max(gl::integer(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT), 4);
    }
    if (count) call.query = gl::make_query(GL_SAMPLES_PASSED);
    return call;
  }

  GLuint link(const Program& program, const NativeVariant& variant) {
    GLuint& linked = programs_[{&program, variant}];
    if (linked == 0) linked = context_.program(native_stages(program, variant));
    return linked;
  }

  // The same draw with no tests and no writes, which counts every rasterized fragment. A fragment
  // that fails an early test runs no shader, so the real draw cannot count it.
  Call untested(const Call& call) {
    RenderState state = call.state;
    state.depth_test = Compare::Always;
    state.depth_write = false;
    state.stencil = {};
    state.blend = {};
    state.color_mask = 0;
    state.alpha_to_coverage = false;
    return {
        call.draw,
        state,
        link(*call.draw->program,
             {.layer_when_shaded = counts_->layer_for({Counter::Rasterized}), .only_counts = true}),
        call.array,
        call.textures,
        call.uniforms,
        call.report,
        {},
        call.instance_rows};
  }

  void count_rasterized() {
    previous_ = nullptr;
    for (const Call& call : untested_calls_) execute(call);
  }

  // Appends the draw's uniforms for one binding, and returns their range. If the draw before had
  // the same values, its range is reused, which saves binding it again.
  Range pack(const Draw& draw, GLuint binding) {
    std::vector<glm::vec4> values;
    if (binding == kVertexUniforms) pack_vertex_uniforms(draw, values);
    if (binding == kFragmentUniforms) pack_uniforms(draw.program->fragment, draw.bindings, values);
    if (values.empty()) values.emplace_back(0);
    const auto bytes = static_cast<GLsizeiptr>(values.size() * sizeof(glm::vec4));
    if (!calls_.empty()) {
      const Range& last = calls_.back().uniforms.at(binding);
      const glm::vec4* last_values = &packed_[last.offset / sizeof(glm::vec4)];
      if (last.bytes == bytes &&
          std::ranges::equal(std::as_bytes(std::span(values)),
                             std::as_bytes(std::span(last_values, values.size()))))
        return last;
    }
    while (packed_.size() * sizeof(glm::vec4) % uniform_alignment_ != 0) packed_.emplace_back(0);
    const auto offset = static_cast<GLintptr>(packed_.size() * sizeof(glm::vec4));
    packed_.insert(packed_.end(), values.begin(), values.end());
    return {offset, bytes};
  }

  void resolve_depth(std::uint32_t target) {
    if (targets_[target].has_exact_depth()) return;
    targets_[target].resolve_depth_exactly();
    previous_ = nullptr;
  }

  void execute(const Clear& clear) {
    const Target& target = frame_.targets[clear.target];
    if (targets_[clear.target].is_resolved()) resolve_depth(clear.target);
    glBindFramebuffer(GL_FRAMEBUFFER, targets_[clear.target].framebuffer());
    apply_state({.scissor = clear.rect}, nullptr, target);  // A draw's masks would hold it back.
    previous_ = nullptr;
    if (!clear.keeps_color) glClearBufferfv(GL_COLOR, 0, &clear.color.x);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, clear.depth, clear.stencil);
    // Until its next flush after a clear, zink in Mesa 26.2 takes GL_ALWAYS for GL_LEQUAL in a draw
    // that writes depth.
    if (context_.device().renderer.starts_with("zink")) glFlush();
  }

  void execute(const Copy& copy) {
    targets_[copy.target].copy_to(textures_.snapshot(copy.snapshot), copy.aspect);
    if (frame_.targets[copy.target].samples > 1) previous_ = nullptr;
  }

  void execute(const Draw& draw) {
    if (draw.after_resolve) {
      targets_[draw.target].resolve();
      if (draw.state.depth_write || draw.state.depth_test != Compare::Always)
        resolve_depth(draw.target);
    }
    execute(calls_[next_call_++]);
  }

  void execute(const Call& call) {
    const Draw& draw = *call.draw;
    const Call* last = previous_ != nullptr && previous_->draw->target == draw.target &&
                               previous_->draw->after_resolve == draw.after_resolve
                           ? previous_
                           : nullptr;
    previous_ = &call;
    if (last == nullptr)
      glBindFramebuffer(GL_FRAMEBUFFER, targets_[draw.target].framebuffer_for(draw));
    if (last == nullptr && counts_) counts_->bind(draw.target);
    apply_state(call.state, last != nullptr ? &last->state : nullptr, frame_.targets[draw.target]);
    if (last == nullptr || last->program != call.program) {
      glUseProgram(call.program);
      (draw.program->sets_point_size ? glEnable : glDisable)(GL_PROGRAM_POINT_SIZE);
    }
    if (last == nullptr || last->array != call.array) glBindVertexArray(call.array);
    if (last == nullptr || last->textures != call.textures) call.textures->bind();
    for (const GLuint binding : {kVertexUniforms, kFragmentUniforms}) {
      const Range& range = call.uniforms.at(binding);
      if (last != nullptr && last->uniforms.at(binding) == range) continue;
      glBindBufferRange(GL_UNIFORM_BUFFER, binding, uniforms_.get(), range.offset, range.bytes);
    }
    if (call.report.bytes != 0) {
      glBindBufferRange(GL_SHADER_STORAGE_BUFFER, kRunawayReport, reports_.get(),
                        call.report.offset, call.report.bytes);
    }
    if (call.instance_rows != 0)
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, kInstanceRows, call.instance_rows);
    if (call.query.get() != 0) glBeginQuery(GL_SAMPLES_PASSED, call.query.get());
    if (draw.program->tessellation) {
      draw_patches(call);
    } else {
      constexpr std::array<GLenum, 3> kModes = {GL_POINTS, GL_LINES, GL_TRIANGLES};
      glDrawElementsInstanced(kModes.at(corners_of(draw.mesh->topology) - 1),
                              static_cast<GLsizei>(draw.mesh->indices.size()), GL_UNSIGNED_INT,
                              nullptr, static_cast<GLsizei>(draw.instances));
    }
    if (call.query.get() != 0) glEndQuery(GL_SAMPLES_PASSED);
  }

  // Mesa's software drivers number a call's tessellated points in 16 bits, and scramble the rest.
  // So there each call draws only as many patches as fit at the most points, 65 × 65 each.
  void draw_patches(const Call& call) const {
    constexpr std::uint32_t kSafePatches = 65535 / (65 * 65);
    const Mesh& mesh = *call.draw->mesh;
    const std::uint32_t corners = corners_of(mesh.topology);
    const std::uint32_t patches = mesh.primitive_count();
    const std::uint32_t step = context_.device().software ? kSafePatches : patches;
    const GLint first_patch = glGetUniformLocation(call.program, kFirstPatch);
    glPatchParameteri(GL_PATCH_VERTICES, static_cast<GLint>(corners));
    for (std::uint32_t first = 0; first < patches; first += step) {
      if (first_patch >= 0) glUniform1i(first_patch, static_cast<GLint>(first));
      glDrawElements(GL_PATCHES, static_cast<GLsizei>(std::min(step, patches - first) * corners),
                     GL_UNSIGNED_INT, std::bit_cast<const void*>(sizeof(GLuint) * first * corners));
    }
  }

  // Throws `Error` if any shader reported a loop that passed its bound.
  void check_reports() const {
    if (report_bytes_ == 0) return;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const gl::ReadBack words(reports_, 0, report_bytes_);
    for (const Call& call : calls_) {
      const std::uint32_t runaway = words.as<std::uint32_t>()[call.report.offset / sizeof(GLuint)];
      if (call.report.bytes != 0 && runaway != 0) fail_runaway(*call.draw->program, runaway);
    }
  }

  gl::Context& context_;
  const Frame frame_;
  gl::TextureStore textures_;
  const std::size_t uniform_alignment_ = gl::integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
  std::vector<NativeTarget> targets_;
  std::vector<ResidentInstances> instances_;
  std::map<const Mesh*, ResidentMesh> meshes_;
  std::map<std::pair<const Program*, NativeVariant>, GLuint> programs_;
  std::optional<CountImages> counts_;
  std::vector<Call> calls_, untested_calls_;
  std::vector<glm::vec4> packed_;
  std::size_t report_bytes_ = 0;
  gl::Buffer uniforms_, reports_;
  const Call* previous_ = nullptr;
  std::size_t next_call_ = 0;
};

}  // namespace

std::map<int, std::vector<glm::ivec2>> native_sample_positions(gl::Context& context) {
  std::map<int, std::vector<glm::ivec2>> positions;
  for (const int samples : context.device().sample_counts) {
    if (samples > 1)
      positions[samples] =
          NativeTarget(context, {.width = 1, .height = 1, .samples = samples}).sample_positions();
  }
  return positions;
}

std::unique_ptr<Job> load_native(gl::Context& context, const Frame& frame,
                                 const RenderOptions& options) {
  return std::make_unique<NativeJob>(context, frame, options);
}

}  // namespace impasto
