// What Unity does to a program's lines before its compiler sees them.
#pragma once

#include <string>
#include <vector>

#include "impasto/error.h"

namespace impasto {

struct Pragma {
  std::vector<std::string> words;  ///< After `#pragma`; never empty.
  SourceLocation where;
  /// For one inside an `#if`: a macro that the prepared text defines if that branch is taken.
  std::string guard;

  /// Whether it is `#pragma vertex`, `#pragma surface` or the like.
  bool names_entry_point() const;
};

struct Include {
  std::string name;
  bool with_pragmas = false;  ///< Unity reads a file's pragmas only for `#include_with_pragmas`.
  std::string guard;          ///< As for a pragma.
};

struct PreparedCode {
  std::string text;  ///< With #line directives that keep every line at its place in the file.
  std::vector<Pragma> pragmas;
  std::vector<Include> includes;
};

/// A line that makes the next one count as `where`.
std::string line_directive(const SourceLocation& where);

/// Takes out comments, whatever their encoding, `#if 0` blocks and pragmas, and lets a macro be
/// defined again.
PreparedCode prepare_code(std::string_view code, const SourceLocation& where);

}  // namespace impasto
