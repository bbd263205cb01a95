#include "pipelines.h"

#include <algorithm>

#include "text.h"

namespace impasto {
namespace {

std::optional<Tag> urp_include_in(const CodeBlock& code) {
  std::string_view rest = code.text;
  for (int line = code.where.line; rest.find(kUrpPackage) != std::string_view::npos; ++line) {
    const std::string_view text = trim(take_line(rest));
    // One under a condition may be for a variant alone.
    if (text.starts_with("#if")) break;
    if (text.starts_with("#include") && text.find(kUrpPackage) != std::string_view::npos)
      return Tag{std::string(kUrpPackage), {code.where.file, line}};
  }
  return {};
}

std::optional<Tag> sign_of_urp(const Pass& pass) {
  if (pass.pipeline_package)
    return names_urp(pass.pipeline_package->value) ? pass.pipeline_package : std::nullopt;
  const std::string mode = tag_value(pass.tags, "lightmode");
  if (mode.starts_with("universal") || mode == "lightweightforward")
    return pass.tags.at("lightmode");
  for (const CodeBlock& code : pass.shared_code) {
    if (auto sign = urp_include_in(code)) return sign;
  }
  return pass.program ? urp_include_in(*pass.program) : std::nullopt;
}

}  // namespace

bool names_urp(std::string_view name) {
  const std::string letters = lower(trim(name));
  return letters == kUrpPackage || letters.starts_with("universal") ||
         letters.starts_with("lightweight");
}

std::optional<Tag> sign_of_urp(const SubShader& subshader) {
  if (!tag_value(subshader.tags, "renderpipeline").empty()) {
    const Tag& tag = subshader.tags.at("renderpipeline");
    return names_urp(tag.value) ? std::optional(tag) : std::nullopt;
  }
  if (subshader.pipeline_package)
    return names_urp(subshader.pipeline_package->value) ? subshader.pipeline_package : std::nullopt;
  // A pass that asks for a package is dropped without it, which leaves the others to draw.
  const bool has_optional_pass = std::ranges::any_of(
      subshader.passes, [](const Pass& pass) { return pass.pipeline_package.has_value(); });
  std::optional<Tag> found;
  for (const Pass& pass : subshader.passes) {
    const std::optional<Tag> sign = sign_of_urp(pass);
    const std::string mode = tag_value(pass.tags, "lightmode");
    // A SubShader may serve both pipelines, with a pass for each.
    if (!sign && (mode == "forwardbase" || mode == "always" || (mode.empty() && has_optional_pass)))
      return {};
    if (!found) found = sign;
  }
  return found;
}

bool is_only_for_urp(const Shader& shader) {
  bool found = false;
  for (const SubShader& subshader : shader.subshaders) {
    if (sign_of_urp(subshader)) {
      found = true;
    } else if (tag_value(subshader.tags, "renderpipeline").empty() && !subshader.pipeline_package) {
      return false;
    }
  }
  return found;
}

}  // namespace impasto
