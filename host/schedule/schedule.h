// A whole frame as a list of commands, recorded once and replayed by each run.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <variant>

#include "budget.h"
#include "layout.h"
#include "tables.h"

namespace impasto::pipeline {

struct Launch {
  KernelKey key;
  layout::Dispatch parameters{};
  std::uint32_t groups = 0;
  std::optional<std::uint32_t> queue;     ///< The status word that gives the groups instead.
  std::optional<std::uint32_t> material;  ///< Whose textures to bind.
  std::uint32_t target = 0, band = 0;
};

struct ZeroScratch {
  std::uint32_t first = 0, words = 0;
};

/// Comes before a stretch of draws that is sorted at each pixel.
struct BeginSort {};

/// The host reads the log of that stretch over some pixels, and repaints those that need it.
struct Reorder {
  std::uint32_t first_draw = 0;
  Box box;
  std::uint32_t log = 0, log_capacity = 0;
};

using Command = std::variant<Launch, ZeroScratch, Clear, Copy, BeginSort, Reorder>;

/// Where to cut the work, learned from runs that overflowed. Triangles count through the frame.
struct Cuts {
  std::set<std::uint64_t> batches, chunks;
  std::map<std::uint64_t, int> screen_halvings;  ///< For single triangles that are too much.
  /// By a sorted stretch's first draw: parts of the target whose fragments fit in the log.
  std::map<std::uint32_t, std::vector<Box>> log_boxes;
};

/// Work that may overflow.
struct Watch {
  bool is_batch = false;
  std::uint64_t first_triangle = 0;
  std::uint32_t triangles = 0;
  std::uint32_t draw = 0;  ///< The first of its draws.
  std::uint32_t status = 0;
  std::uint32_t queue_capacity = 0, node_capacity = 0;
  std::uint64_t quads = 0;
};

struct Schedule {
  std::vector<Command> commands;
  std::vector<Row> tables;
  std::vector<std::uint32_t> status;  ///< As it stands before a run.
  std::uint32_t patch_sizes = 0;      ///< The status word of the first.
  std::vector<Watch> watches;
  std::uint32_t vertex_rows = 0, records = 0, nodes = 0, scratch_words = 0;
  /// Scratch begins with list heads and tile masks. They start at zero, and each chunk leaves them
  /// so.
  std::uint32_t zero_words = 0;
  /// The commands up to here hold every write that can hide a fragment.
  std::size_t hiding_commands = 0;
  std::uint32_t log = 0, log_capacity = 0;  ///< The latest log's status words and size.

  /// Adds a status block, followed by this many queues of cells.
  std::uint32_t add_status(std::size_t cell_queues = 0);
};

struct ScheduleInputs {
  const Frame& frame;
  const RunPlan& plan;
  const MeshPool& meshes;
  const Budget& budget;
  const Cuts& cuts;
};

Schedule make_schedule(const ScheduleInputs& inputs);

/// Adds cuts for whatever overflowed. Returns false if nothing did, so that the frame stands.
bool learn_cuts(const Schedule& schedule, const RunPlan& plan,
                std::span<const std::uint32_t> status, Cuts& cuts);

}  // namespace impasto::pipeline
