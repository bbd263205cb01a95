#include "slices.h"

#include <algorithm>
#include <utility>

#include "impasto/limits.h"
#include "instancing.h"

namespace impasto::pipeline {
namespace {

using layout::kGranule;

static_assert(layout::kMaxPointSize == limits::kMaxPointSize);

std::uint32_t rows_of(const Stage& stage) { return 1 + stage.varyings; }

std::uint32_t rows_of(const Tessellation& tessellation) {
  return layout::kPatchConstants + tessellation.constants +
         tessellation.control_points * rows_of(tessellation.hull);
}

// A slice's primitives as the next stage reads them. The two rows are kSlicePrimitives and
// kSliceVertices of compute/layout.h.
struct Feed {
  Row primitives, vertices;
  Features features;
  Row instances{0};  ///< For an instanced draw: the row ahead of those two.
};

// Slices that agree in all of this share one dispatch of a kernel.
struct DispatchKey {
  const Program* program = nullptr;
  Features features;
  std::optional<std::uint32_t> material;  // Only if the stages before the fragment stage sample.
  auto operator<=>(const DispatchKey&) const = default;
};
// The granules of each of one kernel's dispatches.
using StageWork = std::map<DispatchKey, std::vector<Row>>;

class SliceRecorder {
 public:
  SliceRecorder(const ScheduleInputs& inputs, bool repeated, Schedule& schedule)
      : in_(inputs),
        repeated_(repeated),
        count_primitives_(inputs.plan.count == Counting::All && !repeated),
        schedule_(schedule) {}

  void add(const Slice& slice) {
    planned_ = &in_.plan.draws[slice.draw];
    const Program& program = *planned_->draw->program;
    Feed feed = add_vertices(slice);
    if (program.tessellation) feed = add_patches(slice, *program.tessellation, feed);
    if (program.geometry) feed = add_geometry(slice, *program.geometry, feed);

    divisible_ = divisible_ || slots_ > 0 || slice.divisible;
    feed.primitives.x = slots_;
    feed.features.samples = samples_ = std::min(in_.frame.samples_of(*planned_->draw), 2);
    const bool is_point_or_line = feed.features.topology != Topology::Triangles;
    if (count_primitives_ && !is_point_or_line) feed.features.count = Counting::Basic;
    const std::uint32_t row = write(feed);
    if (is_point_or_line)
      schedule_.tables.emplace_back(program.sets_point_size ? program.varyings() : 0);
    add_granules(
        granules_for(is_point_or_line ? setup_points_lines_ : setup_, nullptr, feed.features), row,
        slice.slots.size());
    slots_ += slice.slots.size();
    if (is_point_or_line) points_and_lines_ += slice.slots.size();
  }

  void finish(const Slice& first) {
    work_ = {.status = schedule_.add_status(), .most_work = divisible_ ? in_.budget.most_work : 0};
    pool_ = {.first_piece = slots_,
             .capacity = in_.budget.clip_pieces_for(slots_, points_and_lines_),
             .clip_queue = schedule_.zero_words,
             .count_invalid = repeated_ ? 0U : 1U,
             .count_primitives = count_primitives_ ? 1U : 0U};
    record<layout::StageArguments>("vertex", vertex_);
    record<layout::StageArguments>("hull", hull_);
    record<layout::StageArguments>("domain", domain_);
    record<layout::StageArguments>("connect", connect_);
    record<layout::StageArguments>("geometry", geometry_);
    record<layout::SetupArguments>("setup", setup_, pool_);
    record<layout::SetupArguments>("setup_points_lines", setup_points_lines_, pool_);
    Launch clip = make_launch("clip", layout::ClipArguments{pool_},
                              from_queue(work_.status + layout::kStatusQueue), work_);
    clip.key.features.samples = samples_;
    schedule_.commands.emplace_back(clip);

    schedule_.overflow_checks.push_back(
        {.is_batch = true,
         .first_triangle = in_.plan.draws[first.draw].first_triangle + first.slots.first,
         .triangles = slots_,
         .draw = first.draw,
         .status = work_.status,
         .queue_capacity = slots_,
         .node_capacity = pool_.capacity});
    schedule_.vertex_rows = std::max(schedule_.vertex_rows, rows_);
    schedule_.records = std::max(schedule_.records, slots_ + pool_.capacity);
    schedule_.scratch_words = std::max(schedule_.scratch_words, pool_.clip_queue + slots_);
  }

 private:
  // `rest` are the kernel's arguments after its granules.
  template <typename Arguments>
  void record(KernelTaking<Arguments> kernel, const StageWork& stage, const auto&... rest) {
    for (const auto& [key, rows] : stage) {
      const layout::Granules granules{static_cast<std::uint32_t>(schedule_.tables.size()),
                                      static_cast<std::uint32_t>(rows.size())};
      schedule_.tables.insert(schedule_.tables.end(), rows.begin(), rows.end());
      layout::Work work = work_;
      work.divisible = granules.count > 1 ? 1 : 0;
      // llvmpipe bounds the passes of all an invocation's loops, and one shader may need them all.
      const bool takes_several = &stage != &hull_ && &stage != &geometry_ &&
                                 (key.program == nullptr || key.program->loops.empty());
      const std::uint64_t items = rows.size() * kGranule;
      Launch launch = make_launch(
          kernel, Arguments{granules, rest...},
          takes_several ? over_items(items, in_.budget.tuning) : LaunchSize{items}, work);
      launch.key.program = key.program;
      launch.key.features = key.features;
      launch.material = key.material;
      launch.measures_patches =
          &stage == &hull_ || (&stage == &vertex_ && key.program->tessellation);
      schedule_.commands.emplace_back(launch);
    }
  }

  // Allots rows of the vertex buffer, and returns the first.
  std::uint32_t take_rows(std::uint32_t rows) { return std::exchange(rows_, rows_ + rows); }

  // Appends a slice's first two rows to the tables, and returns the first. The caller appends any
  // further rows that the stage takes.
  std::uint32_t write(const Feed& feed) {
    if (feed.features.instanced) schedule_.tables.push_back(feed.instances);
    schedule_.tables.insert(schedule_.tables.end(), {feed.primitives, feed.vertices});
    return static_cast<std::uint32_t>(schedule_.tables.size() - 2);
  }

  std::vector<Row>& granules_for(StageWork& stage, const Program* program,
                                 const Features& features = {}) const {
    const bool samples = program != nullptr && program->vertex_textures > 0;
    return stage[{program, features, samples ? std::optional(planned_->material) : std::nullopt}];
  }

  // Hands out a slice's items, a few to each granule. `row` is the slice's in the tables.
  static void add_granules(std::vector<Row>& granules, std::uint32_t row, std::uint32_t items,
                           std::uint32_t patch = 0) {
    for (std::uint32_t item = 0; item < items; item += kGranule)
      granules.emplace_back(row, item, items, patch);
  }

  Feed add_vertices(const Slice& slice) {
    const Draw& draw = *planned_->draw;
    const std::uint32_t first = slice.sources.primitives.first;
    const std::uint32_t rows = rows_of(draw.program->vertex);
    const std::uint32_t vertices = slice.vertices * slice.instances.size();
    const Feed feed{
        {0, in_.meshes.primitive_row(*draw.mesh) + first, slice.draw, slice.unindexed ? 1 : 0},
        {take_rows(vertices * rows), rows, slice.lowest_index, first},
        {.topology = draw.mesh->topology, .instanced = is_instanced(draw)},
        {slice.instances.first, slice.vertices, slice.sources.primitives.size(), 0}};
    add_granules(granules_for(vertex_, draw.program.get(), feed.features), write(feed), vertices);
    int word = 0;
    for (const Attribute attribute : draw.program->attributes) {
      if (word % 4 == 0) schedule_.tables.emplace_back(0);
      schedule_.tables.back()[word++ % 4] = in_.meshes.stream_word(*draw.mesh, attribute);
    }
    return feed;
  }

  Feed add_patches(const Slice& slice, const Tessellation& tessellation, const Feed& feed) {
    const Program* program = planned_->draw->program.get();
    const Range patches = slice.sources.primitives;
    const std::uint32_t first_patch = take_rows(patches.size() * rows_of(tessellation));
    add_granules(granules_for(hull_, program, feed.features), write(feed), patches.size());
    schedule_.tables.emplace_back(first_patch, rows_of(tessellation),
                                  schedule_.patch_sizes + planned_->first_patch + patches.first, 0);

    const Range triangles = planned_->amplification.triangles_of(patches);
    const std::uint32_t first_triangle = take_rows(triangles.size());
    const std::uint32_t rows = rows_of(tessellation.domain);
    const std::uint32_t row =
        write({feed.primitives, {first_patch, rows_of(tessellation), rows, patches.first}});
    std::vector<Row>& connections = granules_for(connect_, program);
    for (std::uint32_t patch = 0, triangle = first_triangle; patch < patches.size(); ++patch) {
      const std::uint32_t size = planned_->amplification.patch_sizes()[patches.first + patch];
      schedule_.tables.emplace_back(take_rows(points_in(size) * rows), triangle, size, 0);
      if (size != 0) add_granules(granules_for(domain_, program), row, points_in(size), patch);
      add_granules(connections, row, room_in(size), patch);
      triangle += room_in(size);
    }
    return {{0, first_triangle + slice.sources.assembled.first - triangles.first, slice.draw, 0},
            Row(0),
            {.made = true}};
  }

  Feed add_geometry(const Slice& slice, const Geometry& geometry, const Feed& feed) {
    const Range invocations = slice.sources.invocations;
    const std::uint32_t each = planned_->amplification.slots_each();
    const std::uint32_t first_primitive = take_rows(invocations.size() * each);
    add_granules(granules_for(geometry_, planned_->draw->program.get(), feed.features), write(feed),
                 invocations.size());
    schedule_.tables.emplace_back(
        take_rows(invocations.size() * geometry.max_vertices * rows_of(geometry.stage)),
        first_primitive, invocations.first % geometry.instances, 0);
    return {{0, first_primitive + slice.slots.first % each, slice.draw, 0},
            Row(0),
            {.topology = geometry.output, .made = true}};
  }

  const ScheduleInputs& in_;
  bool repeated_, count_primitives_;
  Schedule& schedule_;
  const PlannedDraw* planned_ = nullptr;
  StageWork vertex_, hull_, domain_, connect_, geometry_, setup_, setup_points_lines_;
  layout::Work work_{};
  layout::RecordPool pool_{};
  std::uint32_t slots_ = 0, points_and_lines_ = 0, rows_ = 0;
  int samples_ = 1;         ///< 2 for any several: they are set up alike.
  bool divisible_ = false;  ///< Whether smaller batches would each have less work.
};

// Chooses the vertices to shade: the range that the slice's indices span or, if that is longer than
// the list of indices, one vertex for each corner.
void find_vertices(const Mesh& mesh, Slice& slice) {
  const Range primitives = slice.sources.primitives;
  const std::size_t each = corners_of(mesh.topology);
  const auto corners =
      std::span(mesh.indices).subspan(each * primitives.first, each * primitives.size());
  slice.vertices = mesh.vertex_count();
  if (corners.size() == mesh.indices.size() && slice.vertices <= corners.size()) return;
  const auto [low, high] = std::ranges::minmax(corners);
  slice.lowest_index = low;
  slice.unindexed = high - low >= corners.size();
  slice.vertices = slice.unindexed ? static_cast<std::uint32_t>(corners.size()) : high - low + 1;
}

// Shortens a slice to whole instances, or else to part of one. Its primitives become those of each.
void find_instances(std::uint32_t each, Slice& slice) {
  const std::uint32_t instance = slice.slots.first / each, first = slice.slots.first % each;
  const std::uint32_t count = first == 0 ? std::max(slice.slots.size() / each, 1U) : 1;
  slice.instances = {instance, instance + count};
  slice.slots.end = std::min(slice.slots.end, slice.instances.end * each);
  slice.sources.primitives = {first, first + slice.slots.size() / count};
}

}  // namespace

Slice make_slice(const RunPlan& plan, std::uint32_t draw, Range slots) {
  const Amplification& amplification = plan.draws[draw].amplification;
  const Program& program = *plan.draws[draw].draw->program;
  Slice slice{draw, slots, amplification.sources_of(slots)};
  const Mesh& mesh = *plan.draws[draw].draw->mesh;
  if (is_instanced(*plan.draws[draw].draw)) find_instances(mesh.primitive_count(), slice);
  find_vertices(mesh, slice);
  const Range primitives = slice.sources.primitives;
  const std::uint64_t vertices = std::uint64_t{slice.vertices} * slice.instances.size();
  slice.rows = vertices * rows_of(program.vertex);
  slice.granules = divide_up(std::max<std::uint64_t>(vertices, slice.slots.size()), kGranule);
  slice.divisible = primitives.size() > 1 || slice.instances.size() > 1;
  if (const std::optional<Tessellation>& tessellation = program.tessellation) {
    const std::uint64_t points = amplification.points_of(primitives);
    const std::uint64_t triangles = amplification.triangles_of(primitives).size();
    slice.rows += std::uint64_t{primitives.size()} * rows_of(*tessellation) + triangles +
                  points * rows_of(tessellation->domain);
    slice.granules = std::max(slice.granules,
                              divide_up(std::max(points, triangles), kGranule) + primitives.size());
  }
  if (const std::optional<Geometry>& geometry = program.geometry) {
    const std::uint64_t invocations = slice.sources.invocations.size();
    slice.rows += invocations *
                  (geometry->max_vertices * rows_of(geometry->stage) + amplification.slots_each());
    slice.divisible |= invocations > 1;
  }
  return slice;
}

void record_slices(const ScheduleInputs& inputs, std::span<const Slice> slices, bool repeated,
                   Schedule& schedule) {
  SliceRecorder recorder(inputs, repeated, schedule);
  for (const Slice& slice : slices) recorder.add(slice);
  recorder.finish(slices.front());
}

}  // namespace impasto::pipeline
