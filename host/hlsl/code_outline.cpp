#include "code_outline.h"

#include <algorithm>

#include "text.h"

namespace impasto {

CodeOutline::CodeOutline(std::string text) : tokens_(std::move(text)) {
  const CodeTokens& t = tokens_;
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (t[i] == "struct" && t[i + 2] == "{") {
      structs_[std::string(t[i + 1])] = declarations_in(i + 2);
      i = tokens_.closer_of(i + 2);
    } else if (t[i] == "typedef" && t[i + 3] == ";") {
      aliases_[std::string(t[i + 2])] = type_at(i + 1);
    } else if (t.is_name(i) && t.is_name(i - 1) && t[i + 1] == "(") {
      i = read_function(i);
    } else if (t.is_name(i)) {
      globals_.emplace(t[i]);
    }
  }
}

std::string CodeOutline::type_at(std::size_t i) const {
  const std::string written(tokens_[i]);
  return aliases_.contains(written) ? aliases_.at(written) : written;
}

// A name alone after a comma shares the type before it, as in `float2 a, b;`.
std::vector<Declaration> CodeOutline::declarations_in(std::size_t opener) const {
  const CodeTokens& t = tokens_;
  std::vector<Declaration> found;
  const std::size_t closer = tokens_.closer_of(opener);
  for (std::size_t first = opener + 1; first < closer; ++first) {
    if (!t.is_name(first)) continue;
    std::size_t name = first;
    while (t.is_name(name + 1)) ++name;
    std::size_t next = name + 1;
    if (t[next] == "(") {  // A method.
      next = tokens_.closer_of(next) + 1;
      first = t[next] == "{" ? tokens_.closer_of(next) : next;
      continue;
    }
    Declaration made{.name = std::string(t[name])};
    if (name > first) {
      made.type = type_at(name - 1);
      for (std::size_t i = first; i + 1 < name; ++i) made.qualifiers.append(t[i]) += ' ';
    } else if (!found.empty()) {
      made.type = found.back().type;
      made.qualifiers = found.back().qualifiers;
    }
    while (t[next] == "[") {
      for (const std::size_t end = tokens_.closer_of(next); next <= end; ++next)
        made.dimensions += t[next];
    }
    if (t[next] == ":") made.semantic = upper(t[next + 1]);
    if (!made.type.empty()) found.push_back(std::move(made));
    first = t.end_of_expression(first);
  }
  return found;
}

// Returns the function's last token.
std::size_t CodeOutline::read_function(std::size_t name) {
  const std::size_t closer = tokens_.closer_of(name + 1);
  const std::size_t body = tokens_[closer + 1] == ":" ? closer + 3 : closer + 1;
  if (tokens_[body] != "{") return closer;
  const std::size_t end = tokens_.closer_of(body);
  if (end == tokens_.size()) return end;
  by_name_.emplace(tokens_[name], functions_.size());
  functions_.push_back({std::string(tokens_[name]), declarations_in(name + 1), name, end});
  return end;
}

const std::vector<Declaration>* CodeOutline::members_of(const std::string& type) const {
  const auto found = structs_.find(type);
  return found == structs_.end() ? nullptr : &found->second;
}

const Declaration* CodeOutline::member(const std::string& type, std::string_view name) const {
  const std::vector<Declaration>* members = members_of(type);
  if (members == nullptr) return nullptr;
  const auto found = std::ranges::find(*members, name, &Declaration::name);
  return found == members->end() ? nullptr : &*found;
}

// Whether the variable's member, or a part of it, is assigned to or passed for an output.
bool CodeOutline::is_written(std::size_t variable) const {
  const CodeTokens& t = tokens_;
  std::size_t next = variable + 1;
  while (t[next] == "." || t[next] == "[")
    next = t[next] == "." ? next + 2 : tokens_.closer_of(next) + 1;
  const bool updates = t[next].find_first_of("+-*/") == 0 && t[next + 1] == "=";
  if (updates || (t[next] == "=" && t[next + 1] != "=")) return true;
  if (t[next] != "," && t[next] != ")") return false;
  std::size_t place = 0;
  std::size_t opener = variable - 1;
  for (; opener > 0 && t.depth(opener) >= t.depth(variable); --opener)
    place += t[opener] == "," && t.depth(opener) == t.depth(variable) ? 1 : 0;
  const auto [first, last] = by_name_.equal_range(t[opener - 1]);
  return std::any_of(first, last, [&](const auto& entry) {
    const std::vector<Declaration>& parameters = functions_[entry.second].parameters;
    return place < parameters.size() && parameters[place].is_output();
  });
}

bool CodeOutline::writes(const Function& function, const std::string& type,
                         std::string_view name) const {
  const CodeTokens& t = tokens_;
  std::set<std::string_view> called;
  for (std::vector<const Function*> waiting = {&function}; !waiting.empty();) {
    const Function& current = *waiting.back();
    waiting.pop_back();
    std::set<std::string_view> variables;
    for (std::size_t i = current.begin + 1; i < current.end; ++i) {
      if (t.is_name(i + 1) && type_at(i) == type) variables.insert(t[i + 1]);
      if (variables.contains(t[i]) && t[i + 1] == "." && t[i + 2] == name && is_written(i))
        return true;
      if (t[i + 1] != "(" || !called.insert(t[i]).second) continue;
      for (auto [callee, last] = by_name_.equal_range(t[i]); callee != last; ++callee)
        waiting.push_back(&functions_[callee->second]);
    }
  }
  return false;
}

}  // namespace impasto
