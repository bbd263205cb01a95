// Splits the frame's slots into batches, and records each batch's commands.
#include "schedule.h"

#include <algorithm>

#include "chunks.h"
#include "draw_rules.h"
#include "slices.h"

namespace impasto::pipeline {
namespace {

using layout::kGranule;

constexpr std::uint32_t kHistoryFragments = 1U << 18;  // The most in one pixel's history.

class Scheduler {
 public:
  explicit Scheduler(const ScheduleInputs& inputs) : in_(inputs), chunks_(inputs, schedule_) {
    schedule_.tables = draw_tables(in_.frame, in_.plan, in_.meshes);
    schedule_.patch_sizes = static_cast<std::uint32_t>(in_.plan.draws.size() * layout::kDrawWords);
    schedule_.status.resize(schedule_.patch_sizes + in_.plan.patches);
  }

  Schedule run() {
    if (in_.plan.watched) open_log(kHistoryFragments, layout::kHistoryRows);
    if (in_.plan.coverage_blocks > 0) open_log(in_.plan.coverage_blocks, 1);
    std::uint32_t draw = 0;
    for (auto step = in_.frame.steps.begin(); step != in_.frame.steps.end();) {
      if (const auto sorted = in_.plan.sorted.find(draw);
          sorted != in_.plan.sorted.end() && std::holds_alternative<Draw>(*step)) {
        add_sorted(draw, sorted->second);
        step += sorted->second - draw;
        draw = sorted->second;
      } else {
        std::visit([&](const auto& s) { add(s, draw); }, *step++);
      }
    }
    finish_batch();
    for (std::uint32_t target = 0; target < in_.frame.targets.size(); ++target)
      flush_pending(target);
    resolve(in_.frame.output);
    return std::move(schedule_);
  }

 private:
  void add(const Draw& draw, std::uint32_t& next_draw) {
    if (draw.after_resolve) resolve(draw.target);
    add_draw(next_draw++);
  }

  // A clear or a copy must follow the draws before it, and a later vertex stage may sample the
  // result, so either one ends the batch.
  void add(const Clear& clear, std::uint32_t /*next_draw*/) {
    finish_batch();
    if (!clear.is_whole()) flush_pending(clear.target);  // What it keeps must be shaded.
    schedule_.commands.emplace_back(clear);
  }
  void add(const Copy& copy, std::uint32_t /*next_draw*/) {
    finish_batch();
    flush_pending(copy.target);
    const int samples = samples_of(copy.target);
    const std::uint32_t plane = samples > 1 ? samples : 0;
    if (samples > 1) downsample(copy.target, copy.aspect, plane);
    schedule_.commands.emplace_back(CopyPlane{copy, plane});
  }

  // The samples that the target has at this point of the frame.
  int samples_of(std::uint32_t target) const {
    return resolved_.contains(target) ? 1 : in_.frame.targets[target].samples;
  }

  // Makes it a target of one sample, whose pixels are where its first samples were.
  void resolve(std::uint32_t target) {
    if (samples_of(target) == 1) return;
    finish_batch();
    flush_pending(target);
    downsample(target, Aspect::Color, 0);
    resolved_.insert(target);
  }

  void launch_on_bands(Launch launch, std::uint32_t target) {
    launch.key.features.samples = samples_of(target);
    launch.target = target;
    for (; launch.band < in_.budget.bands_of(in_.frame.targets[target]).count; ++launch.band)
      schedule_.commands.emplace_back(launch);
  }

  void downsample(std::uint32_t target, Aspect aspect, std::uint32_t plane) {
    const ColorFormat format = in_.frame.targets[target].format;
    const std::uint32_t pixels = in_.budget.bands_of(in_.frame.targets[target]).pixels();
    Launch launch = make_launch(
        "downsample", layout::DownsampleArguments{pixels, plane, aspect == Aspect::Depth ? 1U : 0U},
        {pixels / (format == ColorFormat::Rgba16F ? 2 : 4)});
    launch.key.features.format = format;
    launch_on_bands(launch, target);
  }

  // Counts as shaded the fragments that a tile-based deferred GPU would still hold for the target.
  void flush_pending(std::uint32_t target) {
    if (may_have_pending_.erase(target) == 0 || in_.plan.count != Counting::All) return;
    const std::uint32_t pixels = in_.budget.bands_of(in_.frame.targets[target]).pixels();
    Launch flush =
        make_launch("flush", layout::FlushArguments{pixels},
                    {divide_up(pixels, samples_of(target) > 1 ? layout::kMultisampleFlushPixels
                                                              : layout::kFlushPixels)});
    flush.key.features.count = Counting::All;
    launch_on_bands(flush, target);
  }

  // Starts a log in the node buffer. It takes a status block of its own, for its two status words.
  void open_log(std::uint32_t fragments, std::uint32_t rows_each) {
    schedule_.log = schedule_.add_status() + layout::kStatusUnfinished;
    schedule_.log_capacity = fragments;
    schedule_.nodes = std::max(schedule_.nodes,
                               divide_up(std::uint64_t{fragments} * rows_each, layout::kNodeRows));
  }

  // Records a sorted stretch of draws. If its fragments overflowed the log, the draws are recorded
  // once for each part of the target.
  void add_sorted(std::uint32_t first, std::uint32_t end) {
    finish_batch();
    schedule_.commands.emplace_back(BeginSort{});
    const Target& target = in_.frame.output_target();
    const Box whole{0, 0, static_cast<std::uint32_t>(target.width),
                    static_cast<std::uint32_t>(target.height)};
    const auto learned = in_.splits.log_boxes.find(first);
    for (const Box& box :
         learned != in_.splits.log_boxes.end() ? learned->second : std::vector{whole}) {
      open_log(in_.budget.most.fragments, layout::kLogRows);
      chunks_.confine(box);
      for (std::uint32_t draw = first; draw < end; ++draw) add_draw(draw);
      finish_batch();
      schedule_.commands.emplace_back(Reorder{first, box, schedule_.log, schedule_.log_capacity});
      repeating_ = true;
    }
    repeating_ = false;
    chunks_.confine({});
  }

  const PlannedDraw& planned(const Slice& slice) const { return in_.plan.draws[slice.draw]; }

  bool fits(const Slice& slice) const {
    constexpr std::uint32_t kMaxGranules =
        layout::kMaxGroups * (layout::kUsualGroupSize / kGranule);
    return vertex_rows_ + slice.rows <= in_.budget.most.vertex_vectors &&
           granules_ + slice.granules <= kMaxGranules;
  }

  // Adds the draw's slots to the open batch as slices, and starts a new batch whenever that is
  // full.
  void add_draw(std::uint32_t index) {
    const PlannedDraw& draw = in_.plan.draws[index];
    const auto total = static_cast<std::uint32_t>(draw.amplification.slots());
    // The geometry kernels set a whole batch up either for one sample or for several.
    if (!slices_.empty() && (in_.frame.samples_of(*planned(slices_.back()).draw) > 1) !=
                                (in_.frame.samples_of(*draw.draw) > 1))
      finish_batch();
    if (may_pend(*draw.draw)) may_have_pending_.insert(draw.draw->target);
    for (std::uint32_t done = 0; done < total;) {
      const std::uint64_t start = draw.first_triangle + done;
      if (in_.splits.batches.contains(start) || slots_ == in_.budget.most.triangles) finish_batch();
      std::uint64_t count = std::min(total - done, in_.budget.most.triangles - slots_);
      if (const auto cut = in_.splits.batches.upper_bound(start); cut != in_.splits.batches.end()) {
        count = std::min(count, *cut - start);
      }
      Slice slice = make_slice(in_.plan, index, {done, done + static_cast<std::uint32_t>(count)});
      if (!fits(slice)) finish_batch();
      while (!fits(slice) && slice.divisible)
        slice = make_slice(in_.plan, index, {done, done + slice.slots.size() / 2});
      slices_.push_back(slice);
      slots_ += slice.slots.size();
      vertex_rows_ += slice.rows;
      granules_ += slice.granules;
      done = slice.slots.end;
    }
  }

  // Records the open batch: its geometry kernels, and then the merging of each run's part of it.
  void finish_batch() {
    if (slices_.empty()) return;
    record_slices(in_, slices_, repeating_, schedule_);
    std::uint32_t slot = 0;
    for (std::size_t i = 0; i < slices_.size();) {
      const Slice& first = slices_[i];
      SlotRange range{first.draw, planned(first).first_triangle + first.slots.first, slot};
      for (; i < slices_.size() && planned(slices_[i]).run == planned(first).run; ++i) {
        range.slots += slices_[i].slots.size();
      }
      chunks_.record(range);
      slot += range.slots;
    }
    slices_.clear();
    vertex_rows_ = slots_ = granules_ = 0;
  }

  const ScheduleInputs& in_;
  Schedule schedule_;
  ChunkRecorder chunks_;
  std::vector<Slice> slices_;
  std::set<std::uint32_t> may_have_pending_, resolved_;  ///< Targets.
  std::uint64_t vertex_rows_ = 0;
  std::uint32_t slots_ = 0, granules_ = 0;
  bool repeating_ = false;  ///< The draws were recorded before, for other pixels.
};

}  // namespace

std::uint32_t Schedule::add_status(std::size_t cell_queues) {
  const auto first = static_cast<std::uint32_t>(status.size());
  // An empty queue is a dispatch of 0 × 1 × 1 groups, with no entries.
  const auto add_queue = [&] { status.insert(status.end(), {0, 1, 1, 0}); };
  add_queue();
  add_queue();
  status.resize(first + layout::kStatusWords);
  for (std::size_t i = 0; i < cell_queues; ++i) add_queue();
  return first;
}

Schedule make_schedule(const ScheduleInputs& inputs) { return Scheduler(inputs).run(); }

}  // namespace impasto::pipeline
