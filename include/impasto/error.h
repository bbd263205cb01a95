// How the library reports problems. It neither prints nor exits.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace impasto {

/// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct SourceLocation {
  std::string file;
  int line = 0;
  int column = 0;
  bool operator==(const SourceLocation&) const = default;
};

enum class Severity { Note, Warning, Error };

struct Diagnostic {
  Severity severity = Severity::Error;
  SourceLocation where;
  std::string message;
  std::string rule;  ///< A stable name for the kind of problem; may be empty.
  std::string hint;  ///< The likely fix; may be empty.
  /// The line of code with a caret, and the macros and includes that led there; may be empty.
  std::string excerpt;
  bool operator==(const Diagnostic&) const = default;
};

/// Warnings and notes, in the order they arose.
using Diagnostics = std::vector<Diagnostic>;

/// `file:line:column: error: cause [rule]`, and then the excerpt and the hint.
std::string to_string(const Diagnostic& diagnostic);

enum class ErrorKind {
  BadInput,     ///< The input is wrong, or past a stated limit.
  Unsupported,  ///< The input is valid, and uses a feature that Impasto lacks.
  NoDevice,     ///< There is no usable OpenGL 4.5.
};

/// The exception that the library throws. `what()` is the formatted diagnostic.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, Diagnostic diagnostic, Diagnostics further = {});
  ErrorKind kind() const { return kind_; }
  const Diagnostic& diagnostic() const { return diagnostic_; }
  /// Later errors in the same shader.
  const Diagnostics& further() const { return further_; }

 private:
  ErrorKind kind_;
  Diagnostic diagnostic_;
  Diagnostics further_;
};

}  // namespace impasto
