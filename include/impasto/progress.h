// How long work tells its caller where it stands.
#pragma once

#include <functional>
#include <string_view>

namespace impasto {

/// A callback for long work: what is under way, and that `done` of its `steps` are finished.
using Progress = std::function<void(std::string_view what, std::size_t done, std::size_t steps)>;

}  // namespace impasto
