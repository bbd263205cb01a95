#include "texture_access.h"

#include <fmt/core.h>

#include <cctype>

namespace impasto::pipeline {
namespace {

std::string name_of(std::size_t unit) { return fmt::format("im_texture{}", unit); }

// How a plain sample of the unit starts, once a quad's derivatives have been made explicit.
std::string call_of(std::size_t unit) { return fmt::format("textureGrad({}, ", name_of(unit)); }

// How often `word` occurs, other than as the start of a longer number.
int occurrences(const std::string& text, const std::string& word) {
  int found = 0;
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos; at += word.size())
    found += word.back() != ' ' && std::isdigit(text[at + word.size()]) != 0 ? 0 : 1;
  return found;
}

std::string body_of(std::size_t slot, const SlotAccess& access) {
  const std::string row = fmt::format("texture_rows[{}]", slot);
  if (access.how == Access::Constant) return fmt::format("return uintBitsToFloat({});", row);
  if (access.how == Access::Filtered) {
    return fmt::format("return filter_texels({}, Filtering({}, {}, ivec2({}, {})), at, dx, dy);",
                       row, static_cast<int>(access.filter), access.mipmaps,
                       static_cast<int>(access.wraps[0]), static_cast<int>(access.wraps[1]));
  }
  std::string cases;
  for (std::uint32_t unit = access.first_unit; unit < access.first_unit + access.units; ++unit)
    cases += fmt::format("case {}u: return {}at, dx, dy);\n", unit, call_of(unit));
  return fmt::format("switch ({}.x) {{\n{}default: break;\n}}\nreturn {}at, dx, dy);", row, cases,
                     call_of(slot));
}

}  // namespace

std::vector<bool> replaceable_slots(const Program& program) {
  std::vector<bool> replaceable(program.textures.size());
  for (std::size_t slot = program.vertex_textures; slot < program.textures.size(); ++slot) {
    const std::string& text = program.quad_glsl;
    const int calls = occurrences(text, call_of(slot));
    replaceable[slot] = calls > 0 && occurrences(text, name_of(slot)) == calls + 1 &&
                        occurrences(text, " sampler2D " + name_of(slot)) == 1;
  }
  return replaceable;
}

std::string with_texture_access(const Program& program, std::span<const SlotAccess> slots) {
  std::string before, text = program.quad_glsl, after;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    const SlotAccess& access = slots[slot];
    if (access.how == Access::Bound) continue;
    const std::string call = call_of(slot), own = fmt::format("im_sample{}(", slot);
    for (std::size_t at = 0; (at = text.find(call, at)) != std::string::npos;)
      text.replace(at, call.size(), own);
    for (std::uint32_t unit = access.first_unit; unit < access.first_unit + access.units; ++unit)
      before += fmt::format("layout(binding = {}) uniform sampler2D {};\n", unit, name_of(unit));
    const std::string signature = fmt::format("vec4 {}vec2 at, vec2 dx, vec2 dy)", own);
    before += signature + ";\n";
    after += fmt::format("{} {{\n{}\n}}\n", signature, body_of(slot, access));
  }
  return before + text + after;
}

}  // namespace impasto::pipeline
