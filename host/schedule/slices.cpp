#include "slices.h"

#include <algorithm>
#include <utility>

#include "impasto/limits.h"

namespace impasto::pipeline {
namespace {

using layout::kGranule;

static_assert(layout::kMaxPointSize == limits::kMaxPointSize);

std::uint32_t rows_of(const Stage& stage) { return 1 + stage.varyings; }

std::uint32_t rows_of(const Tessellation& tessellation) {
  return layout::kPatchConstants + tessellation.constants +
         tessellation.control_points * rows_of(tessellation.hull);
}

// A slice's primitives as a stage reads them; the first two are its rows in compute/layout.h.
struct Feed {
  Row primitives, vertices;
  Features features;
};

class SliceRecorder {
 public:
  SliceRecorder(const ScheduleInputs& inputs, bool census, Schedule& schedule)
      : in_(inputs), census_(census), schedule_(schedule) {}

  void add(const Slice& slice) {
    planned_ = &in_.plan.draws[slice.draw];
    const Program& program = *planned_->draw->program;
    Feed feed = add_vertices(slice);
    if (program.tessellation) feed = add_patches(slice, *program.tessellation, feed);
    if (program.geometry) feed = add_geometry(slice, *program.geometry, feed);

    divisible_ = divisible_ || slots_ > 0 || slice.divisible;
    feed.primitives.x = slots_;
    const bool strokes = feed.features.topology != Topology::Triangles;
    if (census_ && !strokes) feed.features.count = Counting::Basic;
    const std::uint32_t row = write(feed);
    if (strokes) schedule_.tables.emplace_back(program.sets_point_size ? program.varyings() : 0);
    add_granules({strokes ? Kernel::Stroke : Kernel::Setup, nullptr, feed.features}, row,
                 slice.slots.size());
    slots_ += slice.slots.size();
    if (strokes) strokes_ += slice.slots.size();
  }

  void finish(const Slice& first) {
    const layout::Dispatch parameters{.status = schedule_.add_status(),
                                      .queue = schedule_.zero_words,
                                      .capacity = in_.budget.clip_pieces_for(slots_, strokes_),
                                      .pool = slots_,
                                      .flags = census_ ? layout::kFlagCensus : 0,
                                      .most_work = divisible_ ? in_.budget.most_work : 0};
    for (const auto& [group, granules] : work_) {  // In the order of the stages.
      Launch launch{.key = group.first, .parameters = parameters, .material = group.second};
      launch.parameters.first = static_cast<std::uint32_t>(schedule_.tables.size());
      launch.parameters.count = static_cast<std::uint32_t>(granules.size());
      launch.groups = divide_up(granules.size() * kGranule, layout::kGeometryLanes);
      schedule_.tables.insert(schedule_.tables.end(), granules.begin(), granules.end());
      schedule_.commands.emplace_back(launch);
    }
    schedule_.commands.emplace_back(
        Launch{{Kernel::Clip}, parameters, 0, parameters.status + layout::kStatusQueue});

    schedule_.watches.push_back(
        {true, in_.plan.draws[first.draw].first_triangle + first.slots.first, slots_, first.draw,
         parameters.status, slots_, parameters.capacity});
    schedule_.vertex_rows = std::max(schedule_.vertex_rows, rows_);
    schedule_.records = std::max(schedule_.records, slots_ + parameters.capacity);
    schedule_.scratch_words = std::max(schedule_.scratch_words, parameters.queue + slots_);
  }

 private:
  std::uint32_t take_rows(std::uint32_t rows) { return std::exchange(rows_, rows_ + rows); }

  std::uint32_t write(const Feed& feed) {
    schedule_.tables.insert(schedule_.tables.end(), {feed.primitives, feed.vertices});
    return static_cast<std::uint32_t>(schedule_.tables.size() - 2);
  }

  // All of a program's slices share a dispatch, unless these stages sample textures.
  std::vector<Row>& granules_for(const KernelKey& key) {
    const bool samples = key.program != nullptr && key.program->vertex_textures > 0;
    return work_[{key, samples ? std::optional(planned_->material) : std::nullopt}];
  }

  static void add_granules(std::vector<Row>& granules, std::uint32_t row, std::uint32_t items,
                           std::uint32_t patch = 0) {
    for (std::uint32_t item = 0; item < items; item += kGranule)
      granules.emplace_back(row, item, items, patch);
  }
  void add_granules(const KernelKey& key, std::uint32_t row, std::uint32_t items) {
    add_granules(granules_for(key), row, items);
  }

  Feed add_vertices(const Slice& slice) {
    const Draw& draw = *planned_->draw;
    const std::uint32_t first = slice.sources.primitives.first;
    const std::uint32_t rows = rows_of(draw.program->vertex);
    const Feed feed{
        {0, in_.meshes.primitive_row(*draw.mesh) + first, slice.draw, slice.unindexed ? 1 : 0},
        {take_rows(slice.vertices * rows), rows, slice.lowest_index, first},
        {.topology = draw.mesh->topology}};
    add_granules({Kernel::Vertex, draw.program.get(), feed.features}, write(feed), slice.vertices);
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
    add_granules({Kernel::Hull, program, feed.features}, write(feed), patches.size());
    schedule_.tables.emplace_back(first_patch, rows_of(tessellation),
                                  schedule_.patch_sizes + planned_->first_patch + patches.first, 0);

    const Range triangles = planned_->expansion.triangles_of(patches);
    const std::uint32_t first_triangle = take_rows(triangles.size());
    const std::uint32_t rows = rows_of(tessellation.domain);
    const std::uint32_t row =
        write({feed.primitives, {first_patch, rows_of(tessellation), rows, patches.first}});
    std::vector<Row>& connections = granules_for({Kernel::Connect, program});
    for (std::uint32_t patch = 0, triangle = first_triangle; patch < patches.size(); ++patch) {
      const std::uint32_t size = planned_->expansion.patch_sizes()[patches.first + patch];
      schedule_.tables.emplace_back(take_rows(points_in(size) * rows), triangle, size, 0);
      if (size != 0)
        add_granules(granules_for({Kernel::Domain, program}), row, points_in(size), patch);
      add_granules(connections, row, room_in(size), patch);
      triangle += room_in(size);
    }
    return {{0, first_triangle + slice.sources.assembled.first - triangles.first, slice.draw, 0},
            Row(0),
            {.made = true}};
  }

  Feed add_geometry(const Slice& slice, const Geometry& geometry, const Feed& feed) {
    const Range invocations = slice.sources.invocations;
    const std::uint32_t each = planned_->expansion.slots_each();
    const std::uint32_t first_primitive = take_rows(invocations.size() * each);
    add_granules({Kernel::Geometry, planned_->draw->program.get(), feed.features}, write(feed),
                 invocations.size());
    schedule_.tables.emplace_back(
        take_rows(invocations.size() * geometry.max_vertices * rows_of(geometry.stage)),
        first_primitive, invocations.first % geometry.instances, 0);
    return {{0, first_primitive + slice.slots.first % each, slice.draw, 0},
            Row(0),
            {.topology = geometry.output, .made = true}};
  }

  const ScheduleInputs& in_;
  bool census_;
  Schedule& schedule_;
  const PlannedDraw* planned_ = nullptr;
  std::map<std::pair<KernelKey, std::optional<std::uint32_t>>, std::vector<Row>> work_;
  std::uint32_t slots_ = 0, strokes_ = 0, rows_ = 0;
  bool divisible_ = false;  ///< Whether smaller batches would each have less work.
};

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

}  // namespace

Slice make_slice(const RunPlan& plan, std::uint32_t draw, Range slots) {
  const Expansion& expansion = plan.draws[draw].expansion;
  const Program& program = *plan.draws[draw].draw->program;
  Slice slice{draw, slots, expansion.sources_of(slots)};
  find_vertices(*plan.draws[draw].draw->mesh, slice);
  const Range primitives = slice.sources.primitives;
  slice.rows = std::uint64_t{slice.vertices} * rows_of(program.vertex);
  slice.granules = divide_up(std::max(slice.vertices, slots.size()), kGranule);
  slice.divisible = primitives.size() > 1;
  if (const std::optional<Tessellation>& tessellation = program.tessellation) {
    const std::uint64_t points = expansion.points_of(primitives);
    const std::uint64_t triangles = expansion.triangles_of(primitives).size();
    slice.rows += std::uint64_t{primitives.size()} * rows_of(*tessellation) + triangles +
                  points * rows_of(tessellation->domain);
    slice.granules = std::max(slice.granules,
                              divide_up(std::max(points, triangles), kGranule) + primitives.size());
  }
  if (const std::optional<Geometry>& geometry = program.geometry) {
    const std::uint64_t invocations = slice.sources.invocations.size();
    slice.rows +=
        invocations * (geometry->max_vertices * rows_of(geometry->stage) + expansion.slots_each());
    slice.divisible |= invocations > 1;
  }
  return slice;
}

void record_slices(const ScheduleInputs& inputs, std::span<const Slice> slices, bool census,
                   Schedule& schedule) {
  SliceRecorder recorder(inputs, census, schedule);
  for (const Slice& slice : slices) recorder.add(slice);
  recorder.finish(slices.front());
}

}  // namespace impasto::pipeline
