#include "macros.h"

#include <fmt/core.h>

#include <algorithm>

#include "impasto/limits.h"

namespace impasto::hlsl {

// Reads the results of the macros that are open, the innermost first, and then the source.
class Macros::Reader {
 public:
  explicit Reader(const std::function<Token()>& source) : source_(source) {}
  ~Reader() {
    while (!open_.empty()) close();
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  Token next() {
    while (!open_.empty() && open_.back().tokens.empty()) close();
    if (open_.empty()) return source_();
    const Token token = open_.back().tokens.back();
    open_.back().tokens.pop_back();
    return token;
  }
  /// `macro` is null to put tokens back.
  void push(Tokens tokens, std::shared_ptr<Macro> macro = nullptr) {
    std::ranges::reverse(tokens);
    if (macro) macro->is_open = true;
    open_.push_back({std::move(tokens), std::move(macro)});
  }

 private:
  struct Open {
    Tokens tokens;  // Those still to come, last first.
    std::shared_ptr<Macro> macro;
  };
  void close() {
    if (open_.back().macro) open_.back().macro->is_open = false;
    open_.pop_back();
  }

  const std::function<Token()>& source_;
  std::vector<Open> open_;
};

void Macros::define(const Tokens& line, const Place& directive) {
  if (line.empty() || !line[0].is_word())
    refuse(line.empty() ? directive : line[0].place, "#define needs a name");
  const auto macro = std::make_shared<Macro>();
  auto at = line.begin() + 1;
  if ((macro->takes_arguments = at != line.end() && at->is("(") && !at->follows_space)) {
    for (++at; at != line.end() && !at->is(")"); ++at) {
      if (at->is(",")) continue;
      if (!at->is_word() && !at->is("..."))
        refuse(at->place, "syntax error: expected the name of a parameter");
      macro->is_variadic = at->is("...");
      macro->parameters.push_back(macro->is_variadic ? "__VA_ARGS__" : at->text);
    }
    if (at == line.end()) refuse(line.back().place, "syntax error: expected ')'");
    if (macro->parameters.size() > limits::kMaxNesting)
      refuse_limit(at->place, "this macro's count of parameters", limits::kMaxNesting);
    ++at;
  }
  macro->body.assign(at, line.end());
  macros_[line[0].text] = macro;
}

void Macros::spend(std::size_t tokens, const Place& place) {
  if ((spent_ += tokens + 1) > limits::kMaxShaderTokens)
    refuse_limit(place, "the count of tokens that this program's macros make",
                 limits::kMaxShaderTokens);
}

Token Macros::made_token(std::string text, Token::Kind kind, const Place& place) {
  spend(text.size(), place);
  return {arena_.texts.emplace_back(std::move(text)), place, kind};
}

std::vector<Tokens> Macros::read_arguments(const Token& name, const Macro& macro, Reader& reader) {
  std::vector<Tokens> arguments(1);
  for (int depth = 0;;) {
    const Token token = reader.next();
    if (token.kind == Token::Kind::End)
      refuse(name.place, fmt::format("syntax error: the arguments of '{}' have no ')'", name.text));
    if (token.is(")") && depth == 0) break;
    depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    if (token.is(",") && depth == 0 &&
        !(macro.is_variadic && arguments.size() == macro.parameters.size())) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  if (macro.parameters.empty() && arguments[0].empty()) arguments.erase(arguments.begin());
  if (macro.is_variadic && arguments.size() + 1 == macro.parameters.size())
    arguments.emplace_back();
  if (arguments.size() != macro.parameters.size()) {
    refuse(name.place, fmt::format("the macro '{}' takes {} arguments, and is given {}", name.text,
                                   macro.parameters.size(), arguments.size()));
  }
  return arguments;
}

void Macros::paste(Tokens& result, const Tokens& right) {
  const Token left = result.back();
  result.pop_back();
  // Microsoft's compiler lets the two stay apart, if they make no single token.
  const SourceFile joined{
      {}, made_token(std::string(left.text).append(right[0].text), left.kind, left.place).text};
  Lexer lexer(joined);
  for (Token token; (token = lexer.next()).kind != Token::Kind::End;)
    result.push_back({token.text, left.place, token.kind});
  result.insert(result.end(), right.begin() + 1, right.end());
}

Tokens Macros::substitute(const Token& name, const Macro& macro,
                          const std::vector<Tokens>& arguments, bool in_condition) {
  const Expansion& expansion = arena_.expansions.emplace_back(Expansion{name.text, name.place});
  const Tokens& body = macro.body;
  const auto parameter_at = [&](std::size_t i) -> std::size_t {
    return i < body.size()
               ? std::ranges::find(macro.parameters, body[i].text) - macro.parameters.begin()
               : arguments.size();
  };
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  Tokens result;
  bool joins = false, last_was_empty = true;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body[i].is("##")) {
      joins = true;
      continue;
    }
    Tokens own{body[i]};
    own[0].place.expansion = &expansion;
    const Tokens* piece = &own;
    if (const std::size_t p = parameter_at(i); p < arguments.size()) {
      const bool is_pasted = joins || (i + 1 < body.size() && body[i + 1].is("##"));
      if (!is_pasted && !expanded[p]) expanded[p] = expand(arguments[p], in_condition);
      piece = is_pasted ? &arguments[p] : &*expanded[p];
    } else if (body[i].is("#") && parameter_at(i + 1) < arguments.size()) {
      std::string text = "\"";
      for (const Token& token : arguments[parameter_at(++i)])
        text.append(token.follows_space && text.size() > 1 ? " " : "").append(token.text);
      own[0] = made_token(text + '"', Token::Kind::String, own[0].place);
    }
    spend(piece->size(), name.place);
    if (joins && !last_was_empty && !piece->empty() && !result.empty()) {
      paste(result, *piece);
    } else {
      result.insert(result.end(), piece->begin(), piece->end());
    }
    last_was_empty = piece->empty() && (last_was_empty || !joins);
    joins = false;
  }
  return result;
}

Tokens Macros::expand(const std::function<Token()>& next, bool in_condition) {
  Reader reader(next);
  Tokens result;
  const auto follows_defined = [&] {
    const std::size_t size = result.size();
    return in_condition && size > 0 &&
           (result.back().is("defined") ||
            (size > 1 && result.back().is("(") && result[size - 2].is("defined")));
  };
  for (Token token; (token = reader.next()).kind != Token::Kind::End;) {
    spend(0, token.place);
    const auto found = token.is_word() && !token.is_final && !follows_defined()
                           ? macros_.find(token.text)
                           : macros_.end();
    if (found == macros_.end() || (token.is_final = found->second->is_open)) {
      if (token.is("__LINE__"))
        token = made_token(std::to_string(location_of(token.place).line), Token::Kind::Number,
                           token.place);
      if (token.is("__COUNTER__"))
        token = made_token(std::to_string(counter_++), Token::Kind::Number, token.place);
      result.push_back(token);
      continue;
    }
    const std::shared_ptr<Macro> macro = found->second;  // Reading on may pass an #undef.
    if (macro->takes_arguments) {
      if (const Token after = reader.next(); !after.is("(")) {
        result.push_back(token);
        reader.push({after});
        continue;
      }
    }
    const std::vector<Tokens> arguments =
        macro->takes_arguments ? read_arguments(token, *macro, reader) : std::vector<Tokens>{};
    for (const Tokens& argument : arguments) spend(argument.size(), token.place);
    reader.push(substitute(token, *macro, arguments, in_condition), macro);
  }
  return result;
}

Tokens Macros::expand(const Tokens& tokens, bool in_condition) {
  if (tokens.empty()) return {};
  if (depth_ == limits::kMaxNesting)
    refuse_limit(tokens[0].place, "the nesting of these macros", limits::kMaxNesting);
  ++depth_;
  const std::shared_ptr<void> on_exit(nullptr, [this](void* /*none*/) { --depth_; });
  std::size_t at = 0;
  return expand([&] { return at < tokens.size() ? tokens[at++] : Token{}; }, in_condition);
}

}  // namespace impasto::hlsl
