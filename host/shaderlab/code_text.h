// Prepares a shader program's text as Unity does before compiling it, and collects its pragmas and
// includes.
#pragma once

#include <string>
#include <vector>

#include "impasto/error.h"

namespace impasto {

struct Pragma {
  std::vector<std::string> words;  ///< After `#pragma`; never empty.
  SourceLocation where;
  /// For a pragma inside an `#if`, a macro that the prepared text defines if that branch is taken.
  /// Running the preprocessor then shows whether the pragma applies. Empty for any other pragma.
  std::string guard;

  /// Whether it is `#pragma vertex`, `#pragma surface` or the like.
  bool names_entry_point() const;
};

struct Include {
  std::string name;
  bool with_pragmas = false;  ///< Unity reads a file's pragmas only for `#include_with_pragmas`.
  std::string guard;          ///< Like `Pragma::guard`; set only if `with_pragmas`.
};

struct PreparedCode {
  std::string text;  ///< With #line directives that keep every line at its place in the file.
  std::vector<Pragma> pragmas;
  std::vector<Include> includes;
};

/// A `#line` directive that gives the next line the location `where`.
std::string line_directive(const SourceLocation& where);

/// Removes comments, whatever their encoding, `#if 0` blocks and pragmas, and allows macros to be
/// redefined. `where` is the location of the code's first line.
PreparedCode prepare_code(std::string_view code, const SourceLocation& where);

}  // namespace impasto
