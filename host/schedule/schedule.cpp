// Cuts the frame's slots into batches, and learns from overflows where else to cut.
#include "schedule.h"

#include <fmt/core.h>

#include <algorithm>

#include "chunks.h"
#include "draw_rules.h"
#include "fail.h"
#include "slices.h"

namespace impasto::pipeline {
namespace {

using layout::kGranule;

constexpr std::uint32_t kHistoryFragments = 1U << 18;

class Scheduler {
 public:
  explicit Scheduler(const ScheduleInputs& inputs) : in_(inputs), chunks_(inputs, schedule_) {
    schedule_.tables = draw_tables(in_.frame, in_.plan);
    schedule_.patch_sizes = static_cast<std::uint32_t>(in_.plan.draws.size() * layout::kDrawWords);
    schedule_.status.resize(schedule_.patch_sizes + in_.plan.patches);
  }

  Schedule run() {
    if (in_.plan.watched) open_log(kHistoryFragments, layout::kHistoryRows);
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
    return std::move(schedule_);
  }

 private:
  void add(const Draw& /*draw*/, std::uint32_t& next_draw) { add_draw(next_draw++); }

  // A later vertex stage may sample what these make, so the batch ends.
  void add(const Clear& clear, std::uint32_t /*next_draw*/) {
    finish_batch();
    schedule_.commands.emplace_back(clear);
  }
  void add(const Copy& copy, std::uint32_t /*next_draw*/) {
    finish_batch();
    flush_pending(copy.target);
    schedule_.commands.emplace_back(copy);
  }

  void flush_pending(std::uint32_t target) {
    if (may_have_pending_.erase(target) == 0 || in_.plan.count != Counting::All) return;
    const Bands bands = in_.budget.bands_of(in_.frame.targets[target]);
    for (std::uint32_t band = 0; band < bands.count; ++band) {
      schedule_.commands.emplace_back(
          Launch{.key = {Kernel::Flush, nullptr, {.count = Counting::All}},
                 .parameters = {.band_pixels = bands.pixels()},
                 .groups = divide_up(bands.pixels(), layout::kFlushPixels * layout::kGeometryLanes),
                 .target = target,
                 .band = band});
    }
  }

  void open_log(std::uint32_t fragments, std::uint32_t rows_each) {
    schedule_.log = schedule_.add_status() + layout::kStatusUnfinished;
    schedule_.log_capacity = fragments;
    schedule_.nodes = std::max(schedule_.nodes, fragments * rows_each / layout::kNodeRows);
  }

  // The draws are recorded once for each part of the target.
  void add_sorted(std::uint32_t first, std::uint32_t end) {
    finish_batch();
    schedule_.commands.emplace_back(BeginSort{});
    const Target& target = in_.frame.output_target();
    const Box whole{0, 0, static_cast<std::uint32_t>(target.width),
                    static_cast<std::uint32_t>(target.height)};
    const auto learned = in_.cuts.log_boxes.find(first);
    for (const Box& box :
         learned != in_.cuts.log_boxes.end() ? learned->second : std::vector{whole}) {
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
    constexpr std::uint32_t kMaxGranules = layout::kMaxGroups * (layout::kGeometryLanes / kGranule);
    return vertex_rows_ + slice.rows <= in_.budget.most.vertex_vectors &&
           granules_ + slice.granules <= kMaxGranules;
  }

  void add_draw(std::uint32_t index) {
    const PlannedDraw& draw = in_.plan.draws[index];
    const auto total = static_cast<std::uint32_t>(draw.expansion.slots());
    if (may_pend(*draw.draw)) may_have_pending_.insert(draw.draw->target);
    for (std::uint32_t done = 0; done < total;) {
      const std::uint64_t start = draw.first_triangle + done;
      if (in_.cuts.batches.contains(start) || slots_ == in_.budget.most.triangles) finish_batch();
      std::uint64_t count = std::min(total - done, in_.budget.most.triangles - slots_);
      if (const auto cut = in_.cuts.batches.upper_bound(start); cut != in_.cuts.batches.end()) {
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

  void finish_batch() {
    if (slices_.empty()) return;
    record_slices(in_, slices_, in_.plan.count == Counting::All && !repeating_, schedule_);
    std::uint32_t slot = 0;
    for (std::size_t i = 0; i < slices_.size();) {
      const Slice& first = slices_[i];
      Stretch stretch{first.draw, planned(first).first_triangle + first.slots.first, slot};
      for (; i < slices_.size() && planned(slices_[i]).run == planned(first).run; ++i) {
        stretch.slots += slices_[i].slots.size();
      }
      chunks_.record(stretch);
      slot += stretch.slots;
    }
    slices_.clear();
    vertex_rows_ = slots_ = granules_ = 0;
  }

  const ScheduleInputs& in_;
  Schedule schedule_;
  ChunkRecorder chunks_;
  std::vector<Slice> slices_;
  std::set<std::uint32_t> may_have_pending_;  ///< Targets.
  std::uint64_t vertex_rows_ = 0;
  std::uint32_t slots_ = 0, granules_ = 0;
  bool repeating_ = false;  ///< The draws were recorded before, for other pixels.
};

// Into how many parts the work should go; 1 if it fitted.
std::uint32_t parts_needed(const Watch& watch, std::span<const std::uint32_t> block) {
  constexpr std::uint32_t kWithoutMeasure = 4;
  std::uint32_t parts = 1;
  for (const auto& [queue, capacity] : {std::pair{layout::kStatusQueue, watch.queue_capacity},
                                        {layout::kStatusNodes, watch.node_capacity}}) {
    const std::uint64_t asked = block[queue + layout::kQueueCount];
    if (asked > capacity) parts = std::max(parts, divide_up(asked + asked / 4, capacity));
  }
  return parts == 1 && block[layout::kStatusUnfinished] != 0 ? kWithoutMeasure : parts;
}

void cut_box(const Box& box, std::uint64_t parts, std::vector<Box>& boxes) {
  if (parts <= 1 || box.quads() == 1) return boxes.push_back(box);
  for (const Box& half : box.halves()) cut_box(half, (parts + 1) / 2, boxes);
}

// The status words are the number logged, and whether that was too many; the number may wrap.
bool learn_log_boxes(const Schedule& schedule, std::span<const std::uint32_t> status, Cuts& cuts) {
  const auto refuse = [&] {
    fail({},
         fmt::format("over {} fragments at one place are too many to list", schedule.log_capacity),
         "limit");
  };
  bool overflowed = false;
  cuts.log_boxes.clear();
  for (const Command& command : schedule.commands) {
    const auto* reorder = std::get_if<Reorder>(&command);
    if (reorder == nullptr) continue;
    const bool fitted = status[reorder->log + 1] == 0;
    if (!fitted && reorder->box.quads() == 1) refuse();
    const std::uint32_t parts =
        divide_up(std::uint64_t{status[reorder->log]} * 2, reorder->log_capacity);
    cut_box(reorder->box, fitted ? 1 : std::max(parts, 2U), cuts.log_boxes[reorder->first_draw]);
    overflowed |= !fitted;
  }
  if (!overflowed && schedule.log_capacity > 0 && status[schedule.log + 1] != 0) refuse();
  return overflowed;
}

}  // namespace

std::uint32_t Schedule::add_status(std::size_t cell_queues) {
  const auto first = static_cast<std::uint32_t>(status.size());
  const auto add_queue = [&] { status.insert(status.end(), {0, 1, 1, 0}); };
  add_queue();
  add_queue();
  status.resize(first + layout::kStatusWords);
  for (std::size_t i = 0; i < cell_queues; ++i) add_queue();
  return first;
}

Schedule make_schedule(const ScheduleInputs& inputs) { return Scheduler(inputs).run(); }

bool learn_cuts(const Schedule& schedule, const RunPlan& plan,
                std::span<const std::uint32_t> status, Cuts& cuts) {
  bool overflowed = learn_log_boxes(schedule, status, cuts);
  std::map<std::uint64_t, int> halvings;
  for (const Watch& watch : schedule.watches) {
    const std::uint64_t parts = parts_needed(watch, status.subspan(watch.status));
    if (parts == 1) continue;
    overflowed = true;
    if (watch.triangles > 1) {
      const std::uint64_t pieces = std::min<std::uint64_t>(parts, watch.triangles);
      for (std::uint64_t i = 1; i < pieces; ++i) {
        (watch.is_batch ? cuts.batches : cuts.chunks)
            .insert(watch.first_triangle + watch.triangles * i / pieces);
      }
    } else if (watch.quads > 1) {
      int& more = halvings[watch.first_triangle];
      more = std::max(more, static_cast<int>(std::bit_width(parts - 1)));
    } else {
      fail(plan.draws[watch.draw].draw->program->where,
           "this driver ends the shader's loops before one pixel is done", "runaway-loop");
    }
  }
  for (const auto& [triangle, more] : halvings) cuts.screen_halvings[triangle] += more;
  return overflowed;
}

}  // namespace impasto::pipeline
