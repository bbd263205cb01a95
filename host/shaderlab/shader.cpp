#include "shader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fail.h"
#include "impasto/limits.h"
#include "text.h"

namespace impasto {
namespace {

constexpr std::array<std::string_view, 6> kQueueNames = {"Background",   "Geometry",    "AlphaTest",
                                                         "GeometryLast", "Transparent", "Overlay"};
constexpr std::array kQueues = {1000, 2000, 2450, 2500, 3000, 4000};

}  // namespace

const PropertyAttribute* Property::attribute(std::string_view wanted) const {
  const auto found =
      std::ranges::find_if(attributes, [&](const auto& a) { return same_letters(a.name, wanted); });
  return found == attributes.end() ? nullptr : &*found;
}

const Property* Shader::property(std::string_view wanted) const {
  const auto found = std::ranges::find(properties, wanted, &Property::name);
  return found == properties.end() ? nullptr : &*found;
}

void CodeBudget::spend(const CodeBlock& code, const SourceLocation& where) {
  bytes_ += sizeof code + code.text.size();
  if (bytes_ <= limits::kMaxTextFileBytes) return;
  fail(where,
       fmt::format("with the code that its passes share, this shader is over the limit of {} MiB",
                   limits::kMaxTextFileBytes >> 20),
       "limit");
}

std::string tag_value(const Tags& tags, const std::string& name) {
  const auto found = tags.find(name);
  return found == tags.end() ? "" : lower(trim(found->second.value));
}

std::optional<int> parse_queue(std::string_view text) {
  constexpr double kLargest = 1e6;
  std::string compact(text);
  std::erase_if(compact, is_space);
  const std::size_t sign = compact.find_first_of("+-");
  const std::optional<std::size_t> named = find_name(kQueueNames, compact.substr(0, sign));
  if (named && sign == std::string::npos) return kQueues.at(*named);
  const std::optional<double> number = parse_number(compact.substr(named ? sign : 0));
  if (!number || std::abs(*number) > kLargest || *number != std::floor(*number)) return {};
  return (named ? kQueues.at(*named) : 0) + static_cast<int>(*number);
}

void fail_queue(const SourceLocation& where, const std::string& text) {
  fail(where, fmt::format("unknown queue '{}'", text), "queue",
       suggest(text.substr(0, text.find_first_of("+-")), kQueueNames));
}

}  // namespace impasto
