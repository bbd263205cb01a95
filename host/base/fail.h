// Shorthands for raising errors and warnings.
#pragma once

#include <string>

#include "impasto/error.h"

namespace impasto {

[[noreturn]] void fail(const SourceLocation& where, std::string message, std::string rule = {},
                       std::string hint = {});
[[noreturn]] void fail_unsupported(const SourceLocation& where, std::string message);
[[noreturn]] void fail_device(std::string message, std::string hint = {});

/// Adds a warning, unless the same one is there already.
void warn(Diagnostics& diagnostics, const SourceLocation& where, std::string message,
          std::string rule = {}, std::string hint = {});

/// Likewise, for something that is left unused and does not spoil the picture.
void note(Diagnostics& diagnostics, const SourceLocation& where, std::string message,
          std::string rule = "unused");

}  // namespace impasto
