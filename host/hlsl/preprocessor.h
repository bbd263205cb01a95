// The one preprocessor. It gives the parser its tokens, and ShaderLab its pragmas.
#pragma once

#include "tokens.h"

namespace impasto {

struct Pragma {
  std::vector<std::string> words;  ///< After `#pragma`; never empty.
  SourceLocation where;
  /// It is in a file that a plain `#include` names, where Unity does not look.
  bool is_hidden = false;

  /// Whether it is `#pragma vertex`, `#pragma surface` or the like.
  bool names_entry_point() const;
};

/// Which of the branches of an `#if` count. The second is all but those of `#if 0`, for code whose
/// macros are not known yet.
enum class Branches : std::uint8_t { Taken, All };

/// The pragmas, but for those of Impasto's own includes. A mistake in
/// a directive is passed over, since compiling reports it.
std::vector<Pragma> find_pragmas(const HlslSource& source, Branches branches = Branches::Taken);

namespace hlsl {

/// The program's tokens, which point into `arena`, and then one of the kind `End`. `defined` is one
/// more macro, if it is not empty. Throws `Error`.
Tokens preprocess(const HlslSource& source, SourceArena& arena, const std::string& defined = {});

}  // namespace hlsl
}  // namespace impasto
