#include "stage_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "code_outline.h"
#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

// Token numbers. The end is exclusive.
struct Span {
  std::size_t first = 0, end = 0;
};

class StageRewriter {
 public:
  StageRewriter(std::string text, const HlslSource& source)
      : source_(source), outline_(std::move(text)), t_(outline_.tokens()) {}

  std::string run(ShaderStage stage) {
    const Function& entry = function(entry_of(source_, stage), name_of(stage));
    for (const auto& [name, arguments] : attributes_of(entry))
      t_.replace(arguments.first - 2, name);
    for (const Span parameter : parameters_of(entry)) drop_semantic_of_corners(parameter);
    if (stage == ShaderStage::Hull) rewrite_hull(entry);
    if (stage == ShaderStage::Geometry) rewrite_geometry(entry);
    return t_.edited();
  }

 private:
  [[noreturn]] void refuse(std::size_t token, std::string message) const {
    fail(t_.location_of(token, source_.where), std::move(message), "compile");
  }

  const Function& function(std::string_view name, const char* role) const {
    const auto found = std::ranges::find(outline_.functions(), name, &Function::name);
    if (found != outline_.functions().end()) return *found;
    fail(source_.where, fmt::format("the {} function '{}' is not defined", role, name),
         "entry-point");
  }

  std::string text_of(Span span) const {
    std::string text;
    for (std::size_t i = span.first; i < span.end; ++i)
      text.append(t_[i]) += t_.touches_next(i) ? "" : " ";
    return text;
  }

  // The first such token, or the span's end.
  std::size_t find(Span span, std::initializer_list<std::string_view> words) const {
    while (span.first < span.end && std::ranges::count(words, t_[span.first]) == 0) ++span.first;
    return span.first;
  }

  // The first token of the declaration that holds this one.
  std::size_t start_of_declaration(std::size_t i) const {
    while (i > 0 && !(t_.depth(i - 1) == 0 && (t_[i - 1] == ";" || t_[i - 1] == "}"))) --i;
    return i;
  }

  // The arguments of each, by its name in lower case.
  std::map<std::string, Span> attributes_of(const Function& function) const {
    std::map<std::string, Span> found;
    for (std::size_t i = start_of_declaration(function.begin); i < function.begin; ++i) {
      if (t_[i] == "[" && t_[i + 2] == "(") found[lower(t_[i + 1])] = {i + 3, t_.closer_of(i + 2)};
    }
    return found;
  }

  // The word in an attribute's quotes, in lower case; empty if there is no such attribute.
  std::string word_in(const Function& function, const char* attribute) const {
    const auto attributes = attributes_of(function);
    return attributes.contains(attribute) ? lower(t_[attributes.at(attribute).first + 1]) : "";
  }

  std::vector<Span> parameters_of(const Function& function) const {
    std::vector<Span> found;
    const std::size_t closer = t_.closer_of(function.begin + 1);
    int angles = 0;
    for (std::size_t first = function.begin + 2, i = first; i <= closer; ++i) {
      angles += t_[i] == "<" ? 1 : t_[i] == ">" ? -1 : 0;
      if (i < closer && (t_[i] != "," || angles != 0)) continue;
      if (i > first) found.push_back({first, i});
      first = i + 1;
    }
    return found;
  }

  std::size_t name_in(Span parameter) const { return find(parameter, {"[", ":"}) - 1; }

  // As in `triangle v2g corners[3] : SV_POSITION`, where it means nothing.
  void drop_semantic_of_corners(Span parameter) {
    const std::size_t type = name_in(parameter) - 1;
    if (t_[type] != ">" && outline_.members_of(outline_.type_at(type)) == nullptr) return;
    for (std::size_t i = find(parameter, {":"}); i < parameter.end; ++i) t_.replace(i, "");
  }

  // The token of the type of the vertices in the function's stream.
  std::optional<std::size_t> stream_of(const Function& function) const {
    const Span list{function.begin, t_.closer_of(function.begin + 1)};
    const std::size_t stream = find(list, {"PointStream", "LineStream", "TriangleStream"});
    return stream < list.end ? std::optional(stream + 2) : std::nullopt;
  }

  // glslang assigns whatever any function appends to the entry point's stream, without a check.
  void rewrite_geometry(const Function& entry) {
    const Span list{entry.begin, t_.closer_of(entry.begin + 1)};
    const std::size_t kind = find(list, {"point", "line", "triangle", "lineadj", "triangleadj"});
    const std::optional<std::size_t> stream = stream_of(entry);
    if (kind == list.end || t_[find({kind, list.end}, {"[", ",", ":"})] != "[")
      refuse(entry.begin,
             "a geometry function takes an array of corners, as in 'triangle v2g corners[3]'");
    if (!stream)
      refuse(entry.begin,
             "a geometry function takes a stream, as in 'inout TriangleStream<g2f> stream'");
    const std::string type = outline_.type_at(*stream);
    if (outline_.members_of(type) == nullptr)
      refuse(*stream, "a stream's vertices must be structs");

    std::vector<Span> of_other_streams;
    std::size_t first_use = entry.begin;
    for (const Function& other : outline_.functions()) {
      const std::optional<std::size_t> its = stream_of(other);
      if (its && outline_.type_at(*its) != type)
        of_other_streams.push_back({other.begin, other.end});
      if (its && outline_.type_at(*its) == type) first_use = std::min(first_use, other.begin);
    }
    t_.prepend(start_of_declaration(first_use),
               fmt::format("{0} {1}({0} v) {{ return v; }} ", type, kAppendCheck));
    for (std::size_t i = 0; i < t_.size(); ++i) {
      if (t_[i] != "." || t_[i + 1] != "Append" || t_[i + 2] != "(") continue;
      if (std::ranges::any_of(of_other_streams, [&](Span s) { return s.first < i && i < s.end; })) {
        t_.replace(i, ",");
        t_.replace(i + 1, "");
      } else {
        t_.append(i + 2, fmt::format("{}(", kAppendCheck));
        t_.append(t_.closer_of(i + 2), ")");
      }
    }
  }

  void rewrite_hull(const Function& entry) {
    const auto attributes = attributes_of(entry);
    for (const char* needed :
         {"domain", "partitioning", "outputtopology", "outputcontrolpoints", "patchconstantfunc"}) {
      if (!attributes.contains(needed))
        refuse(entry.begin, fmt::format("a hull function needs a [{}]", needed));
    }
    const Function& domain = function(source_.domain_entry, "domain");
    if (const std::string shape = word_in(entry, "domain"); shape != word_in(domain, "domain"))
      refuse(domain.begin,
             fmt::format("the domain function needs the hull function's [domain(\"{}\")]", shape));
    // The domain function's decides, and glslang refuses any other after an [outputtopology].
    if (word_in(entry, "domain") == "quad" || word_in(entry, "domain") == "isoline")
      t_.replace(attributes.at("domain").first + 1, "tri");
    // Hardware treats the two alike, and glslang lacks the first.
    if (word_in(entry, "partitioning") == "pow2")
      t_.replace(attributes.at("partitioning").first + 1, "integer");

    const std::size_t name = attributes.at("patchconstantfunc").first + 1;
    const auto most = attributes.find("maxtessfactor");
    wrap_constants(function(t_[name], "patch constant"),
                   most != attributes.end() ? text_of(most->second) : "");
    t_.replace(name, "impasto_Patch");
  }

  // glslang takes patch constants only as a returned struct, and ignores [maxtessfactor].
  void wrap_constants(const Function& patch, const std::string& most) {
    std::string members;
    std::string before;
    std::string after;
    const auto give = [&](const Declaration& value, const std::string& owner) {
      const std::string& name = value.name;
      members += fmt::format("{} {}{}{}; ", value.type, name, value.dimensions,
                             value.semantic.empty() ? "" : " : " + value.semantic);
      after += fmt::format("impasto_made.{0} = {1}{0}; ", name, owner);
      if (!value.semantic.starts_with("SV_") || !value.semantic.ends_with("TESSFACTOR")) return;
      if (is_digit(value.type.back()))
        refuse(patch.begin, fmt::format("'{}' must be a float, or an array of them", name));
      if (most.empty()) return;
      const std::string each =
          "impasto_made." + name + (value.dimensions.empty() ? "" : "[impasto_i]");
      if (!value.dimensions.empty())
        after += fmt::format("for (int impasto_i = 0; impasto_i < ({}); ++impasto_i) ",
                             value.dimensions.substr(1, value.dimensions.size() - 2));
      after += fmt::format("{0} = min({0}, {1}); ", each, most);
    };
    const auto declare = [&](const Declaration& value) {
      before += fmt::format("{} {}{}; ", value.type, value.name, value.dimensions);
      const std::vector<Declaration>* parts = outline_.members_of(value.type);
      if (parts == nullptr) return give(value, "");
      for (const Declaration& part : *parts) give(part, value.name + '.');
    };

    std::vector<std::string> inputs;
    std::vector<std::string_view> arguments;
    for (const Span parameter : parameters_of(patch)) {
      const std::size_t name = name_in(parameter);
      const std::size_t colon = find(parameter, {":"});
      arguments.push_back(t_[name]);
      if (find(parameter, {"out", "inout"}) == parameter.end) {
        inputs.push_back(text_of(parameter));
      } else {
        declare({"", outline_.type_at(name - 1), std::string(t_[name]),
                 std::string(trim(text_of({name + 1, colon}))),
                 colon < parameter.end ? upper(t_[colon + 1]) : ""});
      }
    }
    const bool returns = t_[patch.begin - 1] != "void";
    if (returns) declare({.type = outline_.type_at(patch.begin - 1), .name = "impasto_result"});
    t_.append(patch.end, fmt::format(" struct impasto_Constants {{ {}}}; impasto_Constants "
                                     "impasto_Patch({}) {{ impasto_Constants impasto_made; "
                                     "{}{}{}({}); {}return impasto_made; }}",
                                     members, fmt::join(inputs, ", "), before,
                                     returns ? "impasto_result = " : "", patch.name,
                                     fmt::join(arguments, ", "), after));
  }

  const HlslSource& source_;
  const CodeOutline outline_;
  CodeTokens t_;
};

}  // namespace

std::string prepare_stage(std::string text, const HlslSource& source, ShaderStage stage) {
  return StageRewriter(std::move(text), source).run(stage);
}

}  // namespace impasto
