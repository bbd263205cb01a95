#include "list_values.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "draw_rules.h"
#include "fail.h"

namespace impasto {
namespace {

// Such as "float4x4[2]".
std::string declaration_of(const UniformSlot& slot) {
  constexpr std::array kScalars = {"float", "int", "uint", "bool"};
  std::string text = kScalars.at(static_cast<std::size_t>(slot.scalar));
  if (slot.vectors > 1) text += fmt::format("{}x", slot.vectors);
  if (slot.components > 1) text += std::to_string(slot.components);
  return slot.elements > 1 ? fmt::format("{}[{}]", text, slot.elements) : text;
}

[[noreturn]] void refuse_length(const std::string& name, const NumberList& list,
                                const std::string& wanted) {
  const std::size_t count = list.numbers.size();
  fail(list.where,
       fmt::format("'{}' has {}, and the shader wants {}", name,
                   list.row_size != 0
                       ? fmt::format("{} rows of {} numbers", count / list.row_size, list.row_size)
                       : fmt::format("{} number{}", count, count == 1 ? "" : "s"),
                   wanted),
       "value-length");
}

std::vector<std::uint32_t> buffer_words(const TextureSlot& slot, const NumberList& list) {
  const std::vector<Scalar>& element = slot.buffer_element;
  if (list.numbers.size() % element.size() != 0)
    refuse_length(slot.name, list,
                  fmt::format("{} for each element of the buffer", element.size()));
  std::vector<std::uint32_t> words;
  words.reserve(list.numbers.size());
  for (const double number : list.numbers) {
    const Scalar scalar = element[words.size() % element.size()];
    if (scalar != Scalar::Float &&
        (number != std::floor(number) || number < -0x1p31 || number >= 0x1p32))
      fail(list.where,
           fmt::format("number {} of '{}' is {}, and the shader wants a 32-bit integer",
                       words.size() + 1, slot.name, number),
           "value");
    words.push_back(scalar == Scalar::Float
                        ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                        : static_cast<std::uint32_t>(static_cast<std::int64_t>(number)));
  }
  return words;
}

}  // namespace

std::vector<glm::dvec4> shaped_for(const UniformSlot& slot, const NumberList& list) {
  const std::size_t count = list.numbers.size(), rows = std::size_t{slot.elements} * slot.vectors;
  if (rows == 1 && list.row_size == 0 && count >= 1 && count <= 4) return {};
  // As in Unity, a script's Vector4 and Matrix4x4 serve smaller types too.
  const bool is_matrix = slot.vectors > 1;
  const std::size_t across = list.row_size != 0 ? list.row_size : slot.components;
  const std::size_t down =
      is_matrix && across == 4 && count == std::size_t{slot.elements} * 16 ? 4 : slot.vectors;
  if (across < slot.components || across > 4 || count != slot.elements * down * across)
    refuse_length(slot.name, list,
                  fmt::format("{} for its {}", rows * slot.components, declaration_of(slot)));
  std::vector<glm::dvec4> entries(std::size_t{slot.elements} * (is_matrix ? 4 : 1));
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t element = i / (down * across), row = i / across % down, column = i % across;
    // `Bindings` has a matrix as its columns.
    double& entry = is_matrix ? entries[element * 4 + column][static_cast<int>(row)]
                              : entries[element][static_cast<int>(column)];
    entry = list.numbers[i];
  }
  return entries;
}

Bindings list_bindings(const NumberLists& lists, const Program& program) {
  Bindings bindings;
  if (lists.empty()) return bindings;
  for (const Stage* stage : stages_of(program)) {
    for (const UniformSlot& slot : stage->uniforms) {
      if (!lists.contains(slot.name)) continue;
      const std::vector<glm::dvec4> entries = shaped_for(slot, *lists.at(slot.name));
      if (entries.empty()) continue;
      if (slot.scalar == Scalar::Float) {
        bindings.values[slot.name].assign(entries.begin(), entries.end());
        continue;
      }
      std::vector<glm::i64vec4>& whole = bindings.integers[slot.name] = {};
      for (const glm::dvec4& entry : entries)
        whole.emplace_back(
            glm::mix(glm::clamp(entry, -0x1p32, 0x1p32), glm::dvec4(0), glm::isnan(entry)));
    }
  }
  for (const TextureSlot& slot : program.textures) {
    if (!slot.buffer_element.empty() && lists.contains(slot.name) &&
        !bindings.textures.contains(slot.name))
      bindings.set_buffer(slot.name, buffer_words(slot, *lists.at(slot.name)));
  }
  return bindings;
}

}  // namespace impasto
