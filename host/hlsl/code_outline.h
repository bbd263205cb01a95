// The structs, functions and globals that preprocessed HLSL declares.
#pragma once

#include <set>

#include "code_tokens.h"

namespace impasto {

/// A struct's member, or a function's parameter.
struct Declaration {
  std::string qualifiers;  ///< Each with a space after it.
  std::string type, name;
  std::string dimensions;  ///< Such as "[3]".
  std::string semantic;    ///< In upper case.

  bool is_output() const { return qualifiers.find("out ") != std::string::npos; }
};

struct Function {
  std::string name;
  std::vector<Declaration> parameters;
  std::size_t begin = 0, end = 0;  ///< Its tokens, from its name to its last brace.
};

/// Types are named as their structs are, whatever typedef the code goes through.
class CodeOutline {
 public:
  explicit CodeOutline(std::string text);

  /// Those with a body, in the order of the text.
  const std::vector<Function>& functions() const { return functions_; }
  const CodeTokens& tokens() const { return tokens_; }
  /// The type that the token names.
  std::string type_at(std::size_t i) const;
  /// Null if the type is not a struct.
  const std::vector<Declaration>* members_of(const std::string& type) const;
  const Declaration* member(const std::string& type, std::string_view name) const;
  bool has_global(const std::string& name) const { return globals_.contains(name); }

  /// Whether the function, or one that it calls, sets that member of a variable of that type.
  bool writes(const Function& function, const std::string& type, std::string_view name) const;

 private:
  std::vector<Declaration> declarations_in(std::size_t opener) const;
  std::size_t read_function(std::size_t name);
  bool is_written(std::size_t variable) const;

  CodeTokens tokens_;
  std::map<std::string, std::vector<Declaration>> structs_;
  std::map<std::string, std::string> aliases_;
  std::vector<Function> functions_;
  std::multimap<std::string, std::size_t, std::less<>> by_name_;
  std::set<std::string> globals_;
};

}  // namespace impasto
