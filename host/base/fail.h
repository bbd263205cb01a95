// Shorthands for raising errors and warnings.
#pragma once

#include <string>

#include "impasto/error.h"

namespace impasto {

/// Throws `Error` for bad input. `rule` names the check that failed, and is printed in brackets
/// after the message. `hint` says how to fix the input, and is printed as a note.
[[noreturn]] void fail(const SourceLocation& where, std::string message, std::string rule = {},
                       std::string hint = {});
/// Throws `Error` for valid input that uses a feature which Impasto lacks.
[[noreturn]] void fail_unsupported(const SourceLocation& where, std::string message);
/// Throws `Error` because there is no usable OpenGL device.
[[noreturn]] void fail_device(std::string message, std::string hint = {});

/// Adds a warning, unless the same one is there already.
void warn(Diagnostics& diagnostics, const SourceLocation& where, std::string message,
          std::string rule = {}, std::string hint = {});

/// Like `warn`, but adds a note: for input that goes unused without spoiling the picture.
void note(Diagnostics& diagnostics, const SourceLocation& where, std::string message,
          std::string rule = "unused");

/// The rule of a warning that something is not drawn, or could not be read.
inline constexpr const char* kLeftOutRule = "left-out";

/// Turns an error into a warning that what it concerns is left out. Returns the cause on one line,
/// with its place and its fix, for `LeftOut::cause`.
std::string report_left_out(const Diagnostic& error, Diagnostics& diagnostics);

}  // namespace impasto
