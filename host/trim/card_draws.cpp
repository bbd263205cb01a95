#include "card_draws.h"

#include <algorithm>
#include <numeric>

#include "compiled.h"

namespace impasto {
namespace {

const std::vector<glm::vec4>* value_in(const Draw& draw, std::string_view name) {
  for (const Bindings* scope = &draw.bindings; scope != nullptr; scope = scope->parent.get()) {
    if (const auto found = scope->values.find(name); found != scope->values.end())
      return &found->second;
  }
  return nullptr;
}

std::optional<glm::mat4> matrix_in(const Draw& draw, std::string_view name) {
  const std::vector<glm::vec4>* columns = value_in(draw, name);
  if (draw.instance_values) {
    if (const auto own = draw.instance_values->find(name); own != draw.instance_values->end())
      columns = &own->second;
  }
  if (columns == nullptr || columns->size() < 4) return {};
  return glm::mat4((*columns)[0], (*columns)[1], (*columns)[2], (*columns)[3]);
}

// Whether the shader multiplies the colour by alpha itself, so that a clear texel's colour is lost.
bool premultiplies(const Draw& draw, const Material& material) {
  const std::string& shader = draw.label.shader;
  return draw.label.content != Content::Mesh ||
         material.keywords.contains("_ALPHAPREMULTIPLY_ON") ||
         shader.find("Sprite") != std::string::npos || shader.starts_with("UI/") ||
         shader.ends_with("Additive (Soft)");
}

std::optional<Showing> showing_under_blend(const Draw& draw, const Material& material,
                                           const Texture& texture) {
  using enum BlendFactor;
  using enum Showing::Ink;
  const auto [src, dst, op] = draw.state.blend.color;
  const int alpha = src == SrcAlpha || premultiplies(draw, material) ? 1 : 0;
  if (op == BlendOp::Max) return Showing{0, NotBlack};
  if (op == BlendOp::Min) return Showing{0, NotWhite};
  if (op != BlendOp::Add && op != BlendOp::RevSub) return {};
  if (dst == One || dst == OneMinusSrcColor) return Showing{alpha, NotBlack};
  if (dst == OneMinusSrcAlpha)
    return alpha == 1 || src == DstColor ? Showing{1, Any} : Showing{1, NotBlack, true};
  // Unity's own shaders that multiply fade to white, or to grey, by alpha. Others may ignore it.
  const bool fades = draw.label.shader.find("Particles/") != std::string::npos;
  if (src == DstColor || dst == SrcColor)
    return fades && has_clear_texels(texture) ? Showing{1, Any} : Showing{0, NotWhite};
  return {};
}

}  // namespace

const std::pair<const std::string, MaterialTexture>* shaping_texture(const Material& material,
                                                                     const Draw& draw) {
  const std::pair<const std::string, MaterialTexture>* best = nullptr;
  for (const auto& entry : material.textures) {
    const auto& [name, map] = entry;
    if (!map.texture || map.file.empty() || map.texture->kind != TextureKind::Flat ||
        !draw.program->uses(name))
      continue;
    if (best == nullptr || name == "_MainTex" || name == "_BaseMap") best = &entry;
  }
  return best;
}

std::optional<Showing> showing_in(const Draw& draw, const Material& material,
                                  const Texture& texture) {
  const RenderState& state = draw.state;
  if (state.stencil.writes_on_failure()) return {};
  const bool needs_a_clip = state.depth_write || state.stencil.writes();
  const std::optional<Showing> blended =
      needs_a_clip ? std::nullopt : showing_under_blend(draw, material, texture);
  if (!draw.program->can_discard && !state.alpha_to_coverage) return blended;
  const std::vector<glm::vec4>* cutoff = draw.program->can_discard && draw.program->uses("_Cutoff")
                                             ? value_in(draw, "_Cutoff")
                                             : nullptr;
  if (cutoff == nullptr || cutoff->empty()) return blended.value_or(Showing{});
  const int least = static_cast<int>(std::fmin(std::fmax(cutoff->front().x, 0.0F), 1.0F) * 255);
  if (least == 0) return cutoff->front().x > 0 ? blended.value_or(Showing{}) : blended;
  return Showing{least, blended && !blended->either ? blended->ink : Showing::Ink::Any};
}

void LevelAreas::add(const Frame& frame, const Draw& draw, glm::vec2 texels, Filter filter) {
  const Mesh& mesh = *draw.mesh;
  const std::vector<glm::vec4>& uvs = mesh[Attribute::Uv0];
  if (mesh.topology != Topology::Triangles || uvs.empty()) return;
  const glm::mat4 to_clip =
      matrix_in(draw, "unity_MatrixMVP")
          .value_or(matrix_in(draw, "unity_MatrixVP").value_or(glm::mat4(1)) *
                    matrix_in(draw, "unity_ObjectToWorld").value_or(glm::mat4(1)));
  const Target& target = frame.targets[draw.target];
  const Rect view = draw.state.viewport.value_or(Rect{0, 0, target.width, target.height});
  const glm::vec2 half = glm::vec2(view.width, view.height) / 2.0F;
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    std::array<glm::vec2, 3> pixels{}, places{};
    bool is_ahead = true;
    Bounds bounds;
    for (std::size_t c = 0; c < 3; ++c) {
      const glm::vec4 clip = to_clip * mesh[Attribute::Position][mesh.indices[i + c]];
      is_ahead &= clip.w > 0;
      pixels.at(c) = glm::vec2(clip) / clip.w * half;
      places.at(c) = glm::vec2(uvs[mesh.indices[i + c]]) * texels;
      bounds.add(glm::vec3(pixels.at(c), 0));
    }
    const glm::mat2 sides(pixels[1] - pixels[0], pixels[2] - pixels[0]);
    const float area = std::min(std::abs(glm::determinant(sides)) / 2, 4 * half.x * half.y);
    if (!is_ahead || !(area > 0) || !area_of(bounds).overlaps({-half, half})) continue;
    const glm::mat2 steps =
        glm::mat2(places[1] - places[0], places[2] - places[0]) * glm::inverse(sides);
    // A driver's logarithm is rough, so a level that is nearly reached counts too.
    constexpr float kRoughness = 0.05F;
    const float detail = std::log2(std::max(glm::length(steps[0]), glm::length(steps[1])));
    const float level =
        std::ceil(filter == Filter::Trilinear ? detail - 1.0F / 256 : detail - 0.5F + kRoughness);
    areas_.at(static_cast<std::size_t>(std::fmin(std::fmax(level, 0.0F), areas_.size() - 1))) +=
        area;
  }
}

double LevelAreas::total() const { return std::accumulate(areas_.begin(), areas_.end(), 0.0); }

int LevelAreas::last_level() const {
  double negligible = total() / 1000;
  std::size_t level = areas_.size() - 1;
  while (level > 0 && (negligible -= areas_.at(level)) >= 0) --level;
  return static_cast<int>(level);
}

}  // namespace impasto
