// What the disk cache keeps about a device: its tuned shapes, and its self-test's verdict.
#pragma once

#include "verdict.h"

namespace impasto::selftest {

std::optional<Shapes> load_shapes(const DeviceInfo& device);
/// Returns whether they were written.
bool save_shapes(const DeviceInfo& device, const Shapes& shapes);

/// A verdict holds for one driver, one build of the backend, and the shapes `own` that the device
/// would use if it passed.
std::optional<Verdict> load_verdict(const DeviceInfo& device, const Shapes& own);
void save_verdict(const DeviceInfo& device, const Shapes& own, const Verdict& verdict);

}  // namespace impasto::selftest
