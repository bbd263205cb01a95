#include "materials.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "draw_rules.h"
#include "layout.h"

namespace impasto::pipeline {
namespace {

using Bound = std::vector<TextureBinding>;

bool has_one_texel(const Texture& texture) { return texture.width == 1 && texture.height == 1; }

// How the kernels would filter the texture themselves, if they can.
std::optional<SlotAccess> own_filtering(const TextureBinding& binding) {
  const Texture* texture = binding.texture.get();
  if (texture == nullptr || binding.srgb || texture->format != TexelFormat::Rgba8 ||
      texture->kind != TextureKind::Flat)
    return {};
  const Sampler& sampler = binding.sampler;
  if (std::max(sampler.wrap_u, sampler.wrap_v) > Wrap::Clamp) return {};
  if (has_one_texel(*texture)) return SlotAccess{Access::Constant};
  const auto wrap = [](Wrap given, unsigned size) {
    return given == Wrap::Clamp        ? TexelWrap::Clamp
           : std::has_single_bit(size) ? TexelWrap::Repeat
                                       : TexelWrap::RepeatAnySize;
  };
  return SlotAccess{Access::Filtered,
                    sampler.mipmaps ? sampler.filter : std::min(sampler.filter, Filter::Bilinear),
                    sampler.mipmaps,
                    {wrap(sampler.wrap_u, texture->width), wrap(sampler.wrap_v, texture->height)}};
}

glm::uvec4 color_row(const Texture& texture) {
  const glm::vec4 bytes(texture.bytes[0], texture.bytes[1], texture.bytes[2], texture.bytes[3]);
  return std::bit_cast<glm::uvec4>(bytes * (1.0F / 255));
}

class MaterialPlanner {
 public:
  MaterialPlanner(const Frame& frame, const Tuning& tuning)
      : draws_(frame.draws()), tuning_(tuning) {}

  MaterialPlan run() {
    for (const Draw* draw : draws_)
      bound_.push_back(resolve_textures(*draw->program, draw->bindings));
    for (std::size_t i = 0; i < draws_.size(); ++i) survey(i);
    for (std::size_t i = 0; i < draws_.size(); ++i) {
      Material material{draws_[i]->program.get(), bound_[i]};
      DrawMaterial& own = plan_.draws.emplace_back();
      if (tuning_.footprint_rows > 0) filter(material, own);
      if (!tuning_.software && choose(material, own)) continue;
      const auto [entry, is_new] = numbers_.try_emplace(material, plan_.materials.size());
      if (is_new) plan_.materials.push_back(std::move(material));
      own.index = entry->second;
    }
    return std::move(plan_);
  }

 private:
  // What the frame does with a program's textures.
  struct Use {
    std::vector<bool> replaceable;
    Bound defaults;
    std::map<std::size_t, SlotAccess> first_filtering;  ///< By slot.
    std::set<std::size_t> changing;                     ///< The slots that would end runs.
    int changes = 0;
  };

  void survey(std::size_t index) {
    const Draw& draw = *draws_[index];
    const auto [entry, is_new] = uses_.try_emplace(draw.program.get());
    Use& use = entry->second;
    if (is_new) use = {replaceable_slots(*draw.program), resolve_textures(*draw.program, {})};
    const bool follows = index > 0 && draws_[index - 1]->program == draw.program &&
                         (draw.state.blend.enabled() || may_discard(draw));
    for (std::size_t slot = 0; slot < use.replaceable.size(); ++slot) {
      if (!use.replaceable[slot]) continue;
      const std::optional<SlotAccess> access = own_filtering(bound_[index][slot]);
      if (access && access->how == Access::Filtered) use.first_filtering.try_emplace(slot, *access);
      if (!follows || bound_[index][slot] == bound_[index - 1][slot]) continue;
      use.changing.insert(slot);
      ++use.changes;
    }
  }

  // The row that locates the texture's footprints. There is none once the buffer is full.
  std::optional<glm::uvec4> place(TextureBinding binding) {
    binding.sampler.filter = Filter::Point;  // All filters read the same footprints.
    Footprints footprints{binding, rows_};
    if (!first_rows_.contains(binding)) {
      // No texture takes over a third of the room.
      if (footprints.rows() > tuning_.footprint_rows / 3 ||
          rows_ + footprints.rows() > tuning_.footprint_rows)
        return {};
      first_rows_[binding] = rows_;
      rows_ += footprints.rows();
      plan_.footprints.push_back(footprints);
    }
    return glm::uvec4(first_rows_[binding], binding.texture->width, binding.texture->height,
                      footprints.levels() - 1);
  }

  void filter(Material& material, DrawMaterial& own) {
    const Use& use = uses_.at(material.program);
    for (std::size_t slot = 0; slot < use.replaceable.size(); ++slot) {
      TextureBinding& binding = material.textures[slot];
      std::optional<SlotAccess> access = own_filtering(binding);
      if (!use.replaceable[slot] || !access) continue;
      // One texel comes through any filter unchanged, so it takes that of its neighbours.
      if (access->how == Access::Constant && use.first_filtering.contains(slot))
        access = use.first_filtering.at(slot);
      const auto row =
          access->how == Access::Constant ? color_row(*binding.texture) : place(binding);
      if (!row) continue;
      material.access.resize(use.replaceable.size());
      own.texture_rows.resize(use.replaceable.size());
      material.access[slot] = *access;
      own.texture_rows[slot] = *row;
      binding = use.defaults[slot];
    }
  }

  // Gives each of the draw's changing textures a unit of the material, if all of them fit.
  bool take_units(std::uint32_t index, const Bound& wanted, DrawMaterial& own) {
    Material& material = plan_.materials[index];
    for (std::uint32_t slot = 0; slot < wanted.size(); ++slot) {
      const SlotAccess& access = material.access[slot];
      if (access.how != Access::Chosen) continue;
      // A unit that is still free holds the same texture as the slot's own.
      const auto units = std::span(material.textures).subspan(access.first_unit, access.units);
      auto unit = std::ranges::find(units, wanted[slot]);
      if (unit == units.end()) unit = std::ranges::find(units, material.textures[slot]);
      own.texture_rows[slot].x = slot;
      if (wanted[slot] == material.textures[slot]) continue;
      if (unit == units.end()) return false;
      *unit = wanted[slot];
      own.texture_rows[slot].x = access.first_unit + (unit - units.begin());
    }
    own.index = index;
    return true;
  }

  // Returns false if the program changes its textures too seldom to be worth a larger kernel.
  bool choose(const Material& given, DrawMaterial& own) {
    constexpr int kFewestChanges = 8;
    const Use& use = uses_.at(given.program);
    constexpr std::size_t kUnits = 16;  // As many as OpenGL promises a kernel.
    const std::size_t spare = kUnits - std::min(kUnits, given.textures.size());
    if (use.changes < kFewestChanges || spare < use.changing.size()) return false;
    own.texture_rows.resize(given.textures.size());
    Material fixed = given;
    for (const std::size_t slot : use.changing) fixed.textures[slot] = {};
    const auto open = open_.find(fixed);
    if (open != open_.end() && take_units(open->second, given.textures, own)) return true;

    open_[fixed] = plan_.materials.size();
    Material& material = plan_.materials.emplace_back(given);
    material.access.resize(given.textures.size());
    for (const std::size_t slot : use.changing) {
      const auto units = static_cast<std::uint32_t>(spare / use.changing.size());
      material.access[slot] = {.how = Access::Chosen,
                               .first_unit = static_cast<std::uint32_t>(material.textures.size()),
                               .units = units};
      material.textures.insert(material.textures.end(), units, given.textures[slot]);
    }
    return take_units(open_[fixed], given.textures, own);
  }

  const std::vector<const Draw*> draws_;
  const Tuning& tuning_;
  MaterialPlan plan_;
  std::vector<Bound> bound_;  // By draw.
  std::map<const Program*, Use> uses_;
  std::map<Material, std::uint32_t> numbers_;
  std::map<Material, std::uint32_t> open_;  // The latest material with the same other textures.
  std::map<TextureBinding, std::uint32_t> first_rows_;
  std::uint32_t rows_ = kAttributeCount;  // The mesh buffer opens with their defaults.
};

}  // namespace

bool Material::needs_derivatives() const {
  if (program->reads_derivatives || std::ranges::any_of(access, &SlotAccess::mipmaps)) return true;
  return std::any_of(textures.begin() + program->vertex_textures, textures.end(),
                     [](const TextureBinding& binding) { return binding.sampler.mipmaps; });
}

std::uint32_t Footprints::levels() const {
  const unsigned longest = std::max(binding.texture->width, binding.texture->height);
  return binding.sampler.mipmaps ? std::bit_width(longest) : 1;
}

std::uint32_t Footprints::stride() const {
  return binding.texture->width + layout::kFootprintMargin;
}

std::uint32_t Footprints::rows() const {
  const std::uint32_t height = binding.texture->height;
  return stride() * (height + (levels() > 1 ? std::max(height / 2, 1U) : 0));
}

std::uint32_t Footprints::first_row_of(std::uint32_t level) const {
  if (level == 0) return first_row;
  const std::uint32_t width = binding.texture->width;
  return first_row + stride() * binding.texture->height + width - (width >> (level - 1)) + level;
}

MaterialPlan plan_materials(const Frame& frame, const Tuning& tuning) {
  return MaterialPlanner(frame, tuning).run();
}

}  // namespace impasto::pipeline
