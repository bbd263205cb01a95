#include "dialect.h"

#include <fmt/core.h>

#include "code_tokens.h"
#include "hlsl.h"
#include "text.h"

namespace impasto {
namespace {

// The scalar type of a name such as float, half3 or int2x2. Empty for any other word.
std::string_view scalar_of(std::string_view type) {
  const std::string_view scalar = type.substr(0, type.find_first_of("1234"));
  const bool known = scalar == "float" || scalar == "half" || scalar == "fixed" ||
                     scalar == "int" || scalar == "uint" || scalar == "bool";
  return known ? scalar : "";
}

bool is_arithmetic(std::string_view token) {
  return token == "+" || token == "-" || token == "*" || token == "/";
}

// The first token after the name at `i` and any members and subscripts that follow it.
std::size_t end_of_target(const CodeTokens& t, std::size_t i) {
  for (++i; t[i] == "." || t[i] == "[";) i = t[i] == "." ? i + 2 : t.end_of_expression(i + 1) + 1;
  return i;
}

// glslang folds `%` on constant floats to its left operand, and a cast of a constant to a matrix to
// zeros. It does not fold a comma expression, so this puts one into each, except where the language
// needs a constant: in subscripts, case labels and constant integers.
void stop_wrong_folding(CodeTokens& t) {
  int subscripts = 0;
  bool needs_constant = false;
  for (std::size_t i = 0; i < t.size(); ++i) {
    subscripts += t[i] == "[" ? 1 : t[i] == "]" ? -1 : 0;
    if (t[i] == ";" || t[i] == "{") needs_constant = false;
    if (t[i] == "case" || (t[i] == "const" && t[i + 1].ends_with("int"))) needs_constant = true;
    if (t[i] == "%" && t[i + 1] != "=" && subscripts == 0 && !needs_constant)
      t.prepend(i, "* (0, 1) ");
    const bool matrix = !scalar_of(t[i]).empty() && t[i].size() == scalar_of(t[i]).size() + 3;
    if (matrix && t[i - 1] == "(" && t[i + 1] == ")" && !t[i + 2].empty() &&
        is_digit(t[i + 2][0]) && t[i + 3] == ";") {
      t.prepend(i + 2, fmt::format("(0, ({})", scalar_of(t[i])));
      t.append(i + 2, ")");
    }
  }
}

// `k *= 0.5` on an integer must not truncate the 0.5 first, so it becomes `k = k * (0.5)`.
void spell_out_integer_updates(CodeTokens& t) {
  std::set<std::string_view> integers;
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (scalar_of(t[i]).ends_with("int")) {
      for (std::size_t name = i + 1; t.is_name(name) && scalar_of(t[name]).empty();
           name = t.end_of_expression(name) + 1) {
        integers.insert(t[name]);
        if (t[t.end_of_expression(name)] != ",") break;
      }
    }
    const std::size_t op = t[i + 1] == "." ? i + 3 : i + 1;
    if (!integers.contains(t[i]) || t[i - 1] == "." || t.in_macro(i) || !is_arithmetic(t[op]) ||
        t[op + 1] != "=")
      continue;
    t.replace(op + 1, fmt::format("{}{}{} {} (", t[i], op > i + 1 ? "." : "",
                                  op > i + 1 ? t[i + 2] : "", t[op]));
    t.replace(op, "=");
    t.prepend(t.end_of_expression(op), ")");
  }
}

// Rewrites `unsigned int` as `uint`, `0.xxx` as `(0).xxx` and, with `upgrade`,
// `mul(UNITY_MATRIX_MVP, v)` as `UnityObjectToClipPos(v)`.
void respell(CodeTokens& t, bool upgrade) {
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (upgrade && t[i] == "mul" && t[i + 1] == "(" && t[i + 2] == "UNITY_MATRIX_MVP" &&
        t[i + 3] == ",") {
      t.replace(i, "UnityObjectToClipPos");
      t.replace(i + 2, "");
      t.replace(i + 3, "");
    }
    if (t[i] == "unsigned" && scalar_of(t[i + 1]) == "int") {
      t.replace(i, "");
      t.prepend(i + 1, "u");
    }
    // In `0.xxx` the dot is a swizzle's, and not the number's.
    if (is_digit(t[i][0]) && t[i - 1] != "." && t[i + 1] == "." && t.touches_next(i + 1) &&
        t[i + 2].find_first_not_of("xr") == std::string_view::npos) {
      t.prepend(i, "(");
      t.append(i, ")");
    }
  }
}

// For each token: whether it names a struct of this text, or one of UnityCG's.
std::vector<bool> find_structs(const CodeTokens& t) {
  std::set<std::string_view> names = {"v2f_img"};
  std::vector<bool> found(t.size());
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (t[i - 1] == "struct") names.insert(t[i]);
    found[i] = names.contains(t[i]) || t[i].starts_with("appdata_");
  }
  return found;
}

// After a missing semicolon, glslang reads a struct's name as one more variable, and later crashes.
// This inserts a stray `?` there, so that the user gets a syntax error instead.
void expose_missing_semicolons(CodeTokens& t, const std::vector<bool>& structs) {
  const auto is_type = [&](std::size_t i) {
    return i < t.size() && (structs[i] || !scalar_of(t[i]).empty() || t[i].starts_with("sampler"));
  };
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (!structs[i] || !t.is_name(i + 1) || !t.is_name(i - 1) || t.in_macro(i) || t.in_macro(i - 1))
      continue;
    const bool after_list = t.depth(i) == 0 && t[i - 2] == ",";
    if (is_type(i - 1) || after_list || (is_type(i - 2) && !t.in_macro(i - 2)))
      t.append(i - 1, " ?");
  }
}

// glslang crashes on an entry point's struct parameter that has no name.
void name_struct_parameters(CodeTokens& t, const std::vector<bool>& structs) {
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (t.depth(i) != 0 || t[i] != "(" || !t.is_name(i - 2) || t.in_macro(i)) continue;
    const std::size_t closer = t.closer_of(i);
    if (t[closer + 1] != "{" && t[closer + 1] != ":") continue;
    for (std::size_t type = i + 1; type < closer; ++type) {
      const bool alone = t[type - 1] == "(" || t[type - 1] == "," || t[type - 1] == "in";
      if (structs[type] && alone && (t[type + 1] == "," || t[type + 1] == ")"))
        t.append(type, fmt::format(" impasto_unnamed{}", type));
    }
  }
}

// To glslang every global that is not static is a uniform: it loses its initializer, and cannot be
// written. So a global with an initializer becomes static, and a global that is written gets a
// static copy. `first` is the first token of a declaration.
void adapt_global(CodeTokens& t, std::size_t first, const Dialect& dialect) {
  const std::size_t type = t[first] == "uniform" ? first + 1 : first;
  if (scalar_of(t[type]).empty() || !t.is_name(type + 1) || t[type + 2] == "(") return;
  if (t[end_of_target(t, type + 1)] == "=" &&
      !dialect.settable.contains(std::string(t[type + 1]))) {
    return type == first ? t.prepend(first, "static ") : t.replace(first, "static");
  }
  std::string copies;
  std::size_t end = type;
  do {
    const std::size_t name = end + 1;
    end = t.end_of_expression(name);
    if (!dialect.assigned.contains(std::string(t[name])) || t[name + 1] == "[") continue;
    t.prepend(name, std::string(kUniformAlias));
    copies += fmt::format(" static {0} {1} = {2}{1};", t[type], t[name], kUniformAlias);
  } while (t[end] == ",");
  if (t[end] == ";") t.append(end, copies);
}

// Calls visit(name, closer) for each place that declares or calls the function, with the indices of
// its name and of its closing parenthesis.
template <typename Visit>
void for_each_list(const CodeTokens& t, const std::string& function, Visit visit) {
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (t[i] != function || t[i + 1] != "(") continue;
    std::size_t closer = i + 2;
    while (closer < t.size() && t.depth(closer) > t.depth(i)) ++closer;
    visit(i, closer);
  }
}

// Renames the intrinsics that glslang gets wrong to their repaired versions in
// ImpastoPlatform.cginc. A user's function of the same name stays an overload.
void redirect_intrinsics(CodeTokens& t) {
  for (const auto& [function, arguments] :
       {std::pair{"fmod", 2}, {"dot", 2}, {"ldexp", 2}, {"lit", 3}}) {
    const bool to_macro = arguments == 2;
    const int commas_needed = arguments - 1;
    for_each_list(t, function, [&](std::size_t name, std::size_t closer) {
      int commas = 0;
      for (std::size_t i = name + 2; i < closer; ++i)
        commas += t[i] == "," && t.depth(i) == t.depth(name) + 1 ? 1 : 0;
      const bool declares = t.is_name(name + 2) && t.is_name(name + 3);
      if (commas == commas_needed && t[name - 1] != "." && !(declares && to_macro))
        t.prepend(name, "impasto_");
    });
  }
}

}  // namespace

std::set<std::string> assigned_names(const std::string& text) {
  const CodeTokens t(text);
  std::set<std::string> names;
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (!t.is_name(i) || t.depth(i) == 0 || t[i - 1] == "." ||
        (t.is_name(i - 1) && t[i - 1] != "else"))
      continue;
    const std::size_t op = end_of_target(t, i);
    const bool steps = is_arithmetic(t[op]) && t[op + 1] == t[op] && t.touches_next(op);
    if (steps || (t[op] == "=" && t[op + 1] != "=") || (is_arithmetic(t[op]) && t[op + 1] == "="))
      names.emplace(t[i]);
  }
  return names;
}

std::string adapt_code(const std::string& text, const Dialect& dialect) {
  CodeTokens t(text);
  redirect_intrinsics(t);
  respell(t, dialect.upgrade);
  const std::vector<bool> structs = find_structs(t);
  expose_missing_semicolons(t, structs);
  name_struct_parameters(t, structs);
  stop_wrong_folding(t);
  spell_out_integer_updates(t);
  std::string_view previous = ";";
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (t.in_macro(i)) continue;
    if (t.depth(i) == 0 && (previous == ";" || previous == "}")) adapt_global(t, i, dialect);
    previous = t[i];
  }
  return t.edited();
}

std::string accept_vectors(const std::string& text, const std::string& function) {
  CodeTokens t(text);
  for_each_list(t, function, [&](std::size_t name, std::size_t closer) {
    for (std::size_t i = name + 2; i < closer; ++i) {
      if (t[i] == "bool") continue;  // glslang cannot parse `if (x)` for a bool1.
      if (scalar_of(t[i]) == t[i] && t.is_name(i + 1) && !t[i - 1].ends_with("out"))
        t.append(i, "1");
    }
  });
  return t.edited();
}

std::string drop_precision_overloads(const std::string& text, const std::string& function) {
  CodeTokens t(text);
  std::map<std::string, std::string> written_as;
  for_each_list(t, function, [&](std::size_t name, std::size_t closer) {
    if (t.depth(name) != 0 || t[closer + 1] != "{") return;
    std::string written;
    std::string meant;
    for (std::size_t i = name + 2; i < closer; ++i) {
      if (!t.is_name(i) || !t.is_name(i + 1)) continue;  // Only types and qualifiers count.
      const std::string_view scalar = scalar_of(t[i]);
      written += t[i];
      meant += scalar == "half" || scalar == "fixed"
                   ? "float" + std::string(t[i].substr(scalar.size()))
                   : std::string(t[i]);
    }
    if (written_as.try_emplace(meant, written).first->second != written)
      t.append(name, fmt::format("_unused{}", name));
  });
  return t.edited();
}

}  // namespace impasto
