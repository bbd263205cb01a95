#include "draw_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "fail.h"
#include "impasto/limits.h"

namespace impasto {
namespace {

// Finds a name in the bindings, or else in the nearest of their parents that has it.
template <typename Map>
const typename Map::mapped_type* look_up(const Bindings& bindings, Map Bindings::*member,
                                         std::string_view name) {
  for (const Bindings* scope = &bindings; scope != nullptr; scope = scope->parent.get()) {
    const Map& map = scope->*member;
    if (const auto found = map.find(name); found != map.end()) return &found->second;
  }
  return nullptr;
}

float packed_as(Scalar scalar, double number) {
  if (scalar == Scalar::Float) return static_cast<float>(number);
  const double whole = std::isnan(number)      ? 0
                       : scalar == Scalar::Int ? std::clamp(number, -0x1p31, 0x1p31 - 1)
                                               : std::clamp(number, 0.0, 0x1p32 - 1);
  return std::bit_cast<float>(static_cast<std::uint32_t>(static_cast<std::int64_t>(whole)));
}

template <typename Vector>
void pack_elements(std::span<const Vector> value, const UniformSlot& slot, glm::vec4* vectors) {
  const std::size_t stride = slot.vectors > 1 ? 4 : 1;
  const std::size_t elements = std::min<std::size_t>(slot.elements, value.size() / stride);
  for (std::size_t element = 0; element < elements; ++element) {
    const Vector* source = &value[element * stride];
    for (int v = 0; v < static_cast<int>(slot.vectors); ++v) {
      for (int c = 0; c < static_cast<int>(slot.components); ++c) {
        vectors[element * slot.vectors + v][static_cast<int>(slot.offset % 4) + c] = packed_as(
            slot.scalar, static_cast<double>(slot.transposed ? source[c][v] : source[v][c]));
      }
    }
  }
}

// Returns false if the map has no value for the slot.
template <typename Map>
bool pack_from(const Map& map, const UniformSlot& slot, glm::vec4* vectors) {
  const auto found = map.find(slot.name);
  if (found != map.end()) pack_elements(std::span(found->second), slot, vectors);
  return found != map.end();
}

std::shared_ptr<const Texture> make_grey(TextureKind kind) {
  Texture texture{.kind = kind, .layers = kind == TextureKind::Cube ? 6 : 1};
  texture.bytes.assign(4UL * texture.layers, 128);
  return std::make_shared<Texture>(std::move(texture));
}

// The mid-grey texture of one texel that stands in for a texture that is not bound.
const std::shared_ptr<const Texture>& grey(TextureKind kind) {
  static const std::array kGreys = {make_grey(TextureKind::Flat), make_grey(TextureKind::Cube),
                                    make_grey(TextureKind::Volume), make_grey(TextureKind::Array)};
  return kGreys.at(static_cast<std::size_t>(kind));
}

const std::shared_ptr<const Texture>& empty_buffer() {
  static const auto kEmpty = std::make_shared<const Texture>(Texture{.bytes = {0, 0, 0, 0}});
  return kEmpty;
}

}  // namespace

void Bindings::set_buffer(const std::string& name, std::span<const std::uint32_t> words) {
  if (words.size() > limits::kMaxBufferWords)
    fail({}, fmt::format("'{}' is over the limit of {} numbers", name, limits::kMaxBufferWords),
         "limit");
  const auto count = static_cast<int>(words.size());
  Texture texture{.width = std::min(count + 1, kBufferWidth), .height = count / kBufferWidth + 1};
  texture.bytes.resize(sizeof count * texture.width * texture.height);
  std::memcpy(texture.bytes.data(), &count, sizeof count);
  if (count > 0) std::memcpy(&texture.bytes[sizeof count], words.data(), words.size_bytes());
  textures[name] = {std::make_shared<Texture>(std::move(texture)),
                    {.filter = Filter::Point, .mipmaps = false}};
}

std::vector<const Stage*> Program::vertex_stages() const {
  std::vector stages{&vertex};
  if (tessellation) stages.insert(stages.end(), {&tessellation->hull, &tessellation->domain});
  if (geometry) stages.push_back(&geometry->stage);
  return stages;
}

bool Program::uses(std::string_view name) const {
  const auto named = [&](const auto& slot) { return slot.name == name; };
  const auto reads = [&](const Stage* stage) {
    return std::ranges::any_of(stage->uniforms, named);
  };
  return std::ranges::any_of(textures, named) || reads(&fragment) ||
         std::ranges::any_of(vertex_stages(), reads);
}

std::vector<const Draw*> Frame::draws() const {
  std::vector<const Draw*> found;
  for (const Step& step : steps) {
    if (const auto* draw = std::get_if<Draw>(&step)) found.push_back(draw);
  }
  return found;
}

std::vector<const Stage*> stages_of(const Program& program) {
  std::vector<const Stage*> stages = program.vertex_stages();
  stages.push_back(&program.fragment);
  return stages;
}

void pack_value(const UniformSlot& slot, std::span<const glm::vec4> value, glm::vec4* packed) {
  pack_elements(value, slot, packed + slot.offset / 4);
}

void pack_uniforms(const Stage& stage, const Bindings& bindings, std::vector<glm::vec4>& packed) {
  const std::size_t base = packed.size();
  packed.resize(base + stage.uniform_vectors, glm::vec4(0));
  for (const UniformSlot& slot : stage.uniforms) {
    glm::vec4* vectors = &packed[base + slot.offset / 4];
    for (std::size_t i = 0; i < slot.initial.size(); ++i)
      vectors[i / slot.components][static_cast<int>(slot.offset % 4 + i % slot.components)] =
          packed_as(slot.scalar, slot.initial[i]);
    for (const Bindings* scope = &bindings; scope != nullptr; scope = scope->parent.get()) {
      if (pack_from(scope->values, slot, vectors) || pack_from(scope->integers, slot, vectors))
        break;
    }
  }
}

void pack_vertex_uniforms(const Draw& draw, std::vector<glm::vec4>& packed) {
  for (const Stage* stage : draw.program->vertex_stages())
    pack_uniforms(*stage, draw.bindings, packed);
}

std::set<std::string> unset_inputs(const Program& program, const Bindings& bindings) {
  std::set<std::string> names;
  for (const Stage* stage : stages_of(program)) {
    for (const UniformSlot& slot : stage->uniforms) {
      if (slot.initial.empty() && look_up(bindings, &Bindings::values, slot.name) == nullptr &&
          look_up(bindings, &Bindings::integers, slot.name) == nullptr)
        names.insert(slot.name);
    }
  }
  for (const TextureSlot& slot : program.textures) {
    if (look_up(bindings, &Bindings::textures, slot.name) == nullptr) names.insert(slot.name);
  }
  return names;
}

std::vector<TextureBinding> resolve_textures(const Program& program, const Bindings& bindings) {
  std::vector<TextureBinding> resolved;
  for (const TextureSlot& slot : program.textures) {
    const TextureBinding* found = look_up(bindings, &Bindings::textures, slot.name);
    TextureBinding binding =
        found != nullptr
            ? *found
            : TextureBinding{slot.buffer_element.empty() ? grey(slot.kind) : empty_buffer()};
    if (const auto* other = look_up(bindings, &Bindings::textures, slot.sampler_of)) {
      binding.sampler = other->sampler;
    }
    if (slot.sampler) binding.sampler = *slot.sampler;
    // A snapshot or a texture of one texel has one level, and samples the same, and faster, without
    // mipmaps.
    const Texture* texture = binding.texture.get();
    if (texture == nullptr || (texture->width == 1 && texture->height == 1)) {
      binding.sampler.mipmaps = false;
    }
    resolved.push_back(std::move(binding));
  }
  return resolved;
}

bool may_discard(const Draw& draw) {
  return draw.program->can_discard || draw.program->writes_coverage || draw.state.alpha_to_coverage;
}

bool is_late(const Draw& draw) {
  return draw.program->writes_depth ||
         (may_discard(draw) && draw.state.stencil.writes_on_failure());
}

bool needs_shading(const Draw& draw) {
  return draw.state.color_mask != 0 || may_discard(draw) || draw.program->writes_depth;
}

bool replaces_color(const RenderState& state) {
  return !state.blend.enabled() && (state.color_mask & kMaskRgb) == kMaskRgb;
}

bool may_pend(const Draw& draw) {
  return replaces_color(draw.state) && !may_discard(draw) && !draw.program->writes_depth;
}

std::vector<bool> sure_to_pass_depth(const Frame& frame) {
  std::vector<bool> sure, is_far(frame.targets.size());
  for (const Step& step : frame.steps) {
    if (const auto* clear = std::get_if<Clear>(&step))
      is_far[clear->target] = clear->depth >= 1 && (!clear->rect || is_far[clear->target]);
    const auto* draw = std::get_if<Draw>(&step);
    if (draw == nullptr) continue;
    if (draw->state.depth_write) is_far[draw->target] = false;
    const Compare test = draw->state.depth_test;
    sure.push_back(test == Compare::Always || (test == Compare::LEqual && is_far[draw->target]));
  }
  return sure;
}

bool commutes(const BlendEquation& equation) {
  const BlendFactor src = equation.src;
  const bool reads_destination =
      src == BlendFactor::DstColor || src == BlendFactor::OneMinusDstColor ||
      src == BlendFactor::DstAlpha || src == BlendFactor::OneMinusDstAlpha ||
      src == BlendFactor::SrcAlphaSaturate;
  return equation.op == BlendOp::Min || equation.op == BlendOp::Max ||
         (equation.op == BlendOp::Add && equation.dst == BlendFactor::One && !reads_destination);
}

void fail_runaway(const Program& program, std::uint32_t runaway) {
  fail(program.loops.at(runaway - 1),
       fmt::format("this loop was still running after {} passes for one vertex or fragment",
                   limits::kMaxLoopPasses),
       "runaway-loop", "the bound is shared by all of a shader's loops; check the exit condition");
}

}  // namespace impasto
