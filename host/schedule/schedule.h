// A whole frame as a list of commands, recorded once and replayed each time the frame is drawn.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <variant>

#include "budget.h"
#include "launch.h"
#include "tables.h"

namespace impasto::pipeline {

/// Fills some words of the scratch buffer with zeros.
struct ZeroScratch {
  std::uint32_t first = 0, words = 0;
};

/// Has the host read the target, before a stretch of draws whose fragments are sorted at each
/// pixel.
struct BeginSort {};

/// Follows a sorted stretch. The host reads the fragments logged in `box`, and repaints the pixels
/// where they were out of order.
struct Reorder {
  std::uint32_t first_draw = 0;
  Box box;
  std::uint32_t log = 0, log_capacity = 0;
};

/// A `Copy`, from one plane of its target's buffers.
struct CopyPlane : Copy {
  std::uint32_t plane = 0;
};

using Command = std::variant<Launch, ZeroScratch, Clear, CopyPlane, BeginSort, Reorder>;

/// Where to split the work, learned from tries that overflowed. Triangles are numbered through the
/// whole frame.
struct Splits {
  std::set<std::uint64_t> batches, chunks;  ///< The triangles at which a new one must start.
  /// By triangle: how many times to halve the screen, for a triangle that overflows on its own.
  std::map<std::uint64_t, int> screen_halvings;
  /// By a sorted stretch's first draw: parts of the target whose fragments fit in the log.
  std::map<std::uint32_t, std::vector<Box>> log_boxes;
};

/// A batch or a chunk whose status the host reads after a run, to see whether it had room.
struct OverflowCheck {
  bool is_batch = false;
  std::uint64_t first_triangle = 0;
  std::uint32_t triangles = 0;
  std::uint32_t draw = 0;    ///< The first of its draws.
  std::uint32_t status = 0;  ///< The first word of its status block.
  std::uint32_t queue_capacity = 0, node_capacity = 0;
  std::uint64_t quads = 0;  ///< In a chunk's rectangle; a single quad cannot be halved.
};

struct Schedule {
  std::vector<Command> commands;
  std::vector<Row> tables;
  std::vector<std::uint32_t> status;  ///< As it stands before a run.
  std::uint32_t patch_sizes = 0;      ///< The status word that holds the first patch's size.
  std::vector<OverflowCheck> overflow_checks;
  /// How large the working buffers must be.
  std::uint32_t vertex_rows = 0, records = 0, nodes = 0, scratch_words = 0;
  /// Scratch begins with this many words of list heads and tile masks. They start at zero, and each
  /// chunk leaves them zero for the next.
  std::uint32_t zero_words = 0;
  /// The first this many commands hold every write that can hide a fragment. With all counters,
  /// they are run once ahead of the frame; see compute/count/count.glsl.
  std::size_t hiding_commands = 0;
  std::uint32_t log = 0, log_capacity = 0;  ///< The latest log's status words and size.

  /// Adds a status block, followed by this many queues of cells. Returns the block's first word.
  std::uint32_t add_status(std::size_t cell_queues = 0);
};

struct ScheduleInputs {
  const Frame& frame;
  const RunPlan& plan;
  const MeshPool& meshes;
  const Budget& budget;
  const Splits& splits;
};

Schedule make_schedule(const ScheduleInputs& inputs);

}  // namespace impasto::pipeline
