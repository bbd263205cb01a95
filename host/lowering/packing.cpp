#include "packing.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

std::string vector_type(Scalar scalar, std::uint32_t components) {
  constexpr std::array kScalars = {"float", "int", "uint", "bool"};
  constexpr std::array kVectors = {"vec", "ivec", "uvec", "bvec"};
  const auto kind = static_cast<std::size_t>(scalar);
  return components == 1 ? kScalars.at(kind) : fmt::format("{}{}", kVectors.at(kind), components);
}

std::string swizzle(std::uint32_t offset, std::uint32_t components) {
  return std::string("xyzw").substr(offset % 4, components);
}

std::string vector_of(const Variable& variable, std::uint32_t n, std::string_view suffix) {
  std::string text = variable.glsl + std::string(suffix);
  if (variable.type.elements != 0) text += fmt::format("[{}]", n / variable.type.vectors);
  if (variable.type.vectors > 1) text += fmt::format("[{}]", n % variable.type.vectors);
  return text;
}

// First fit into vectors of four floats.
class Packer {
 public:
  std::uint32_t place(std::uint32_t components, std::uint32_t vectors = 1) {
    if (vectors > 1) {
      used_.insert(used_.end(), vectors, 4);
      return (size() - vectors) * 4;
    }
    auto slot =
        std::ranges::find_if(used_, [&](std::uint32_t used) { return used + components <= 4; });
    if (slot == used_.end()) slot = used_.insert(slot, 0);
    *slot += components;
    return static_cast<std::uint32_t>(slot - used_.begin()) * 4 + *slot - components;
  }
  std::uint32_t size() const { return static_cast<std::uint32_t>(used_.size()); }

 private:
  std::vector<std::uint32_t> used_;
};

std::string uniform_loader(const Interface& interface, const Stage& stage) {
  std::string text = "void load_uniforms() {\n";
  std::set<std::uint32_t> loaded;
  for (std::size_t i = 0; i < stage.uniforms.size(); ++i) {
    const UniformSlot& slot = stage.uniforms[i];
    const Variable& uniform = interface.uniforms[i];
    if (uniform.fetched) text += fmt::format("  {} = {};\n", uniform.glsl, slot.offset / 4);
    for (std::uint32_t n = 0; n < slot.vectors * slot.elements && !uniform.fetched; ++n) {
      const std::uint32_t vector = slot.offset / 4 + n;
      if (loaded.insert(vector).second)
        text += fmt::format("  vec4 u{0} = fetch_uniform({0});\n", vector);
      const std::string value =
          fmt::format("u{}.{}", vector, swizzle(slot.offset, slot.components));
      text += assign(uniform, n, "",
                     slot.scalar == Scalar::Float ? value : "floatBitsToInt(" + value + ")");
    }
  }
  return text + "}\n";
}

// Between stages a position may go by any of its names.
const Variable* find_output(const std::vector<Variable>& outputs, const Variable& input,
                            std::uint32_t index) {
  const auto places = [](const Variable& v) {
    return is_position(v, true) || v.semantic == "INTERNALTESSPOS";
  };
  auto output = std::ranges::find_if(outputs, [&](const Variable& v) {
    return v.semantic == input.semantic && index >= v.index &&
           index < v.index + v.type.total_vectors();
  });
  if (output == outputs.end() && input.corners != 0 && index == 0 && places(input))
    output = std::ranges::find_if(outputs, places);
  return output == outputs.end() ? nullptr : &*output;
}

}  // namespace

// A constructor drops the components that the variable lacks.
std::string assign(const Variable& to, std::uint32_t n, std::string_view suffix,
                   std::string_view value) {
  return fmt::format("  {} = {}({});\n", vector_of(to, n, suffix),
                     vector_type(to.type.scalar, to.type.components), value);
}

std::string widen(const std::string& value, std::uint32_t components, Scalar scalar) {
  constexpr std::array kPadding = {", 0, 0, 1", ", 0, 1", ", 1", ""};
  return fmt::format("{}({}{})", vector_type(scalar, 4), value, kPadding.at(components - 1));
}

bool is_position(const Variable& v, bool hlsl) {
  constexpr std::array<std::string_view, 4> kSemantics = {"POSITION", "SV_POSITION", "VPOS",
                                                          "WPOS"};
  const spv::BuiltIn builtin = v.builtin.value_or(spv::BuiltInMax);
  return builtin == spv::BuiltInPosition || builtin == spv::BuiltInFragCoord ||
         (hlsl && v.index == 0 && find_name(kSemantics, v.semantic));
}

std::string lay_out_uniforms(const Interface& interface, bool hlsl, const SourceLocation& where,
                             Stage& stage) {
  constexpr std::uint32_t kMaxVectors = 4096;  // The uniform block of desktop drivers, for native.
  Packer packer;
  for (const Variable& uniform : interface.uniforms) {
    const ValueType& type = uniform.type;
    if (type.elements > kMaxVectors ||
        stage.first_uniform + packer.size() + type.total_vectors() > kMaxVectors) {
      fail_unsupported(where, fmt::format("'{}' takes the uniforms past the limit of {} vectors",
                                          uniform.name, kMaxVectors));
    }
    stage.uniforms.push_back(
        {uniform.name, packer.place(type.elements != 0 ? 4 : type.components, type.total_vectors()),
         type.components, type.vectors, std::max(type.elements, 1U), hlsl && type.vectors > 1,
         type.scalar, uniform.initial});
  }
  stage.uniform_vectors = packer.size();
  return uniform_loader(interface, stage);
}

std::uint32_t Link::add(const std::vector<const Variable*>& inputs) {
  Packer packer;
  for (const Variable* input : inputs) {
    for (std::uint32_t n = 0; n < input->type.total_vectors(); ++n)
      varyings_.push_back({input, n, vectors_ * 4 + packer.place(input->type.components)});
  }
  vectors_ += packer.size();
  return packer.size();
}

std::string Link::store(const std::vector<Variable>& outputs, std::string_view suffix,
                        const Place& place) const {
  std::string text;
  for (std::uint32_t i = 0; i < vectors_; ++i) text += fmt::format("  {} = vec4(0);\n", place(i));
  for (const auto& [input, vector, offset] : varyings_) {
    const std::uint32_t index = input->index + vector;
    const Variable* output = find_output(outputs, *input, index);
    if (output == nullptr) continue;
    const bool real = input->type.scalar == Scalar::Float;
    std::string value =
        widen(vector_of(*output, index - output->index, output->corners != 0 ? suffix : ""),
              output->type.components, real ? Scalar::Float : Scalar::Int);
    if (!real) value = fmt::format("intBitsToFloat({})", value);
    text += fmt::format("  {}.{} = {}.{};\n", place(offset / 4),
                        swizzle(offset, input->type.components), value,
                        swizzle(0, input->type.components));
  }
  return text;
}

std::string Link::load(std::string_view suffix, const Place& place) const {
  std::string text;
  for (const auto& [input, vector, offset] : varyings_) {
    std::string value =
        fmt::format("{}.{}", place(offset / 4), swizzle(offset, input->type.components));
    if (input->type.scalar != Scalar::Float) value = fmt::format("floatBitsToInt({})", value);
    text += assign(*input, vector, suffix, value);
  }
  return text;
}

}  // namespace impasto
