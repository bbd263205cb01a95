// Macros, and their expansion by C's rules.
#pragma once

#include <memory>
#include <unordered_map>

#include "tokens.h"

namespace impasto::hlsl {

class Macros {
 public:
  explicit Macros(SourceArena& arena) : arena_(arena) {}

  /// `line` is what follows `#define`. As in Unity, a macro may be defined again.
  void define(const Tokens& line, const Place& directive);
  void undefine(std::string_view name) { macros_.erase(name); }
  bool is_defined(std::string_view name) const { return macros_.contains(name); }

  /// Takes tokens from `next` until it gives the end, and returns them with their macros expanded.
  /// In a condition, the operand of `defined` is left alone. Throws `Error`.
  Tokens expand(const std::function<Token()>& next, bool in_condition = false);
  Tokens expand(const Tokens& tokens, bool in_condition = false);

 private:
  struct Macro {
    bool takes_arguments = false, is_variadic = false;
    std::vector<std::string_view> parameters;
    Tokens body;
    bool is_open = false;  ///< It is being expanded, and so cannot be again.
  };
  class Reader;

  static std::vector<Tokens> read_arguments(const Token& name, const Macro& macro, Reader& reader);
  Tokens substitute(const Token& name, const Macro& macro, const std::vector<Tokens>& arguments,
                    bool in_condition);
  /// Appends `right`, with its first token joined to the last of `result`.
  void paste(Tokens& result, const Tokens& right);
  Token made_token(std::string text, Token::Kind kind, const Place& place);
  /// Counts work against the limit.
  void spend(std::size_t tokens, const Place& place);

  SourceArena& arena_;
  std::unordered_map<std::string_view, std::shared_ptr<Macro>> macros_;
  std::size_t spent_ = 0;
  int depth_ = 0, counter_ = 0;
};

/// Whether the condition of an `#if` holds. Its macros are expanded already. Throws `Error`.
bool condition_holds(const Tokens& tokens, const Macros& macros, const Place& directive);

}  // namespace impasto::hlsl
