#include "device_records.h"

#include <fmt/core.h>

#include "cache_records.h"

namespace impasto {
IMPASTO_RECORD(Shapes, block_height, blocks_x, blocks_y, quads_x, quads_y, block_width)
}  // namespace impasto

namespace impasto::selftest {

IMPASTO_RECORD(Verdict, shapes, tiled, atomic, failure)

namespace {

constexpr std::string_view kSavedShapes = "shapes", kSavedVerdicts = "selftests";

// Tuning takes minutes, so this key leaves out the build, and saved shapes survive an upgrade. The
// size of `Shapes` guards against a change in that struct.
std::string shapes_key(const DeviceInfo& device) {
  return fmt::format("{}\n{}", device.renderer, sizeof(Shapes));
}

std::string verdict_key(const DeviceInfo& device, const Shapes& own) {
  return fmt::format("{}\n{}\n{}\n{}\n{}x{} {}x{} {}x{}", device.vendor, device.renderer,
                     device.version, IMPASTO_BACKEND, own.block_width, own.block_height,
                     own.blocks_x, own.blocks_y, own.quads_x, own.quads_y);
}

}  // namespace

std::optional<Shapes> load_shapes(const DeviceInfo& device) {
  return load_record<Shapes>(kSavedShapes, shapes_key(device));
}

bool save_shapes(const DeviceInfo& device, const Shapes& shapes) {
  return save_record(kSavedShapes, shapes_key(device), shapes);
}

std::optional<Verdict> load_verdict(const DeviceInfo& device, const Shapes& own) {
  return load_record<Verdict>(kSavedVerdicts, verdict_key(device, own));
}

void save_verdict(const DeviceInfo& device, const Shapes& own, const Verdict& verdict) {
  save_record(kSavedVerdicts, verdict_key(device, own), verdict);
}

}  // namespace impasto::selftest
