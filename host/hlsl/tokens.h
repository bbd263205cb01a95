// Tokens, and where each was written. A token keeps its place through includes and macros.
#pragma once

#include <deque>
#include <vector>

#include "hlsl_source.h"

namespace impasto::hlsl {

/// A file, or the part of one after a `#line`.
struct SourceFile;
/// One use of a macro.
struct Expansion;

struct Place {
  const SourceFile* file = nullptr;
  const char* spot = nullptr;  ///< The first byte, in the text that was lexed.
  int line = 0;
  const Expansion* expansion = nullptr;  ///< Set for a token of a macro's body.
};

struct SourceFile {
  std::string name;
  std::string_view text;
  Place included_at;  ///< Its `file` is null for the program itself.
};

struct Expansion {
  std::string_view macro;
  Place used_at;
};

struct Token {
  enum class Kind : std::uint8_t { End, Word, Number, String, Symbol };
  std::string_view text;
  Place place;
  Kind kind = Kind::End;
  bool follows_space = false, starts_line = false;
  bool is_final =
      false;  ///< It names a macro that was being expanded, and is never expanded again.

  bool is(std::string_view wanted) const { return text == wanted; }
  bool is_word() const { return kind == Kind::Word; }
};
using Tokens = std::vector<Token>;

/// Splits text into tokens, without its comments. Any bytes will do: one that belongs to no token
/// is a symbol of its own.
class Lexer {
 public:
  explicit Lexer(const SourceFile& file) : file_(&file), rest_(file.text) {}

  Token next();
  /// Whether the next token is on another line, or there is none.
  bool at_line_end();
  /// For `#line`: says where the next line is.
  void renumber(const SourceFile& file, int next_line) { file_ = &file, line_ = next_line - 1; }
  const SourceFile& file() const { return *file_; }

 private:
  /// Skips spaces and comments, up to a token or the end of the line.
  void skip_blanks();
  void skip(std::size_t bytes);
  std::size_t number_length() const;

  const SourceFile* file_;
  std::string_view rest_;
  int line_ = 1;
  bool follows_space_ = false, starts_line_ = true;
};

/// Owns what tokens and places point to.
struct SourceArena {
  std::deque<std::string> texts;
  std::deque<SourceFile> files;
  std::deque<Expansion> expansions;

  const SourceFile& add_file(std::string name, std::string text, const Place& included_at = {}) {
    return files.emplace_back(
        SourceFile{std::move(name), texts.emplace_back(std::move(text)), included_at});
  }
};

/// The place in a file: for a token of a macro's body, that of the outermost use of a macro.
SourceLocation location_of(const Place& place);
bool is_built_in(const Place& place);

/// An error with the line and a caret, and the macros and includes that led there.
Diagnostic diagnose(const Place& place, std::string message, std::string rule = "compile",
                    std::string hint = {});
/// These throw `Error` with such a diagnostic.
[[noreturn]] void refuse(const Place& place, std::string message, std::string hint = {});
[[noreturn]] void refuse_unsupported(const Place& place, std::string message);
/// `what` is over the limit, as in "the macros' text".
[[noreturn]] void refuse_limit(const Place& place, std::string_view what, std::uint64_t limit);

}  // namespace impasto::hlsl
