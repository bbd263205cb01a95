#include "buffers.h"

#include <fmt/core.h>

#include <algorithm>

#include "impasto/limits.h"

namespace impasto::hlsl {
namespace {

bool is_raw(const Type& buffer) { return buffer.name.ends_with("ByteAddressBuffer"); }

// For each scalar of a value, in the order of its leaves: its word. Matrices lie column by column.
void list_words(const Type& type, std::vector<std::uint32_t>& words) {
  const auto first = static_cast<std::uint32_t>(words.size());
  for (const Member& member : type.members) list_words(*member.type, words);
  for (std::uint32_t i = 0; type.kind == Type::Kind::Array && i < type.length; ++i)
    list_words(*type.element, words);
  for (std::uint32_t i = 0; type.is_numeric() && i < type.size; ++i)
    words.push_back(first + i % type.columns * type.rows + i / type.columns);
}

class BufferReader {
 public:
  BufferReader(Typing& typing, const Expr* buffer, const Place& place)
      : typing_(typing), buffer_(buffer), place_(place) {}

  // The element at `index`, where each is `stride` words after the last. Past the end it is zero.
  const Expr* element(const Type* type, const Expr* index, std::uint32_t stride) {
    std::vector<std::uint32_t> words;
    list_words(*type, words);
    const std::vector<const Type*> leaves = type->leaves();
    if (words.size() != leaves.size() || words.empty())
      refuse(place_, "a buffer's elements must be made of numbers");
    return typing_.let(typing_.convert(index, whole()), [&](const Expr* held) {
      Operands scalars;
      for (std::size_t i = 0; i < words.size(); ++i) {
        // The index is held to the limit, so that no product wraps around.
        const std::string at =
            fmt::format("(min($0, {}u) * {}u + {}u)", limits::kMaxBufferWords / stride + 1, stride,
                        words[i] + 1);
        const std::string word = fmt::format(
            "packUnorm4x8(texelFetch($S, ivec2({0} % {1}u, {0} / {1}u), 0))", at, kBufferWidth);
        const bool is_real = is_float(leaves[i]->base);
        scalars.push_back(read(is_real ? "uintBitsToFloat(" + word + ")" : word,
                               is_real ? Base::Float : Base::Uint, {held}));
      }
      return typing_.compose(type, scalars, place_);
    });
  }

  const Expr* raw_words(const Type* type, const Expr* address) {
    return element(type, typing_.binary("/", typing_.convert(address, whole()), number(4), place_),
                   1);
  }

  // GetDimensions(elements [, stride in bytes]); a raw buffer counts bytes.
  const Expr* dimensions(const Operands& targets) {
    const std::uint32_t stride =
        is_raw(*buffer_->type) ? 1 : std::max(buffer_->type->element->size, 1U);
    const std::string count = fmt::format("(packUnorm4x8(texelFetch($S, ivec2(0), 0)) / {}u * {}u)",
                                          stride, is_raw(*buffer_->type) ? 4 : 1);
    Operands stores{typing_.assign(targets[0], read(count, Base::Uint, {}), place_)};
    if (targets.size() > 1)
      stores.push_back(typing_.assign(targets[1], number(4 * stride), place_));
    return typing_.cast(typing_.sequence(stores), typing_.types().none(), place_);
  }

 private:
  const Type* whole() { return typing_.types().numeric(Base::Uint); }
  const Expr* number(std::uint32_t value) { return typing_.constant(value, Base::Uint, place_); }

  const Expr* read(std::string glsl, Base base, Operands operands) {
    operands.insert(operands.begin(), {buffer_, buffer_});
    Expr made{.kind = Expr::Kind::Sample,
              .type = typing_.types().numeric(base),
              .place = place_,
              .operands = std::move(operands),
              .dimension = Dimension::Flat};
    made.operation = typing_.keep({.glsl = std::move(glsl)});
    return typing_.add(made);
  }

  Typing& typing_;
  const Expr* buffer_;
  const Place& place_;
};

}  // namespace

std::vector<Scalar> words_of_element(const Type& buffer) {
  if (is_raw(buffer)) return {Scalar::Uint};
  std::vector<Scalar> words;
  for (const Type* leaf : buffer.element->leaves())
    words.push_back(is_float(leaf->base)                   ? Scalar::Float
                    : computed_as(leaf->base) == Base::Int ? Scalar::Int
                                                           : Scalar::Uint);
  return words;
}

const Expr* use_buffer(Typing& typing, const Expr* buffer, std::string_view method,
                       const Operands& arguments, const Place& place) {
  Types& types = typing.types();
  const std::string& kind = buffer->type->name;
  const Type* type = buffer->type->element;
  const bool has_size = !method.empty() && method.back() >= '2' && method.back() <= '4';
  if (is_raw(*buffer->type)) type = types.vector(Base::Uint, has_size ? method.back() - '0' : 1);
  if (method.ends_with("Counter")) type = types.numeric(Base::Uint);
  if (!kind.starts_with("StructuredBuffer") && !kind.starts_with("Buffer") &&
      !kind.starts_with("Byte")) {
    const char* what = kind.starts_with("RWTexture") ? "writable textures"
                       : kind.starts_with("Texture") ? "multisampled textures"
                                                     : "writable buffers";
    return typing.unsupported(type, place, fmt::format("{} are not supported", what));
  }
  BufferReader reader(typing, buffer, place);
  if (method == "GetDimensions" && (arguments.size() == 1 || arguments.size() == 2))
    return reader.dimensions(arguments);
  if (is_raw(*buffer->type) && arguments.size() == 1 &&
      method.substr(0, method.size() - (has_size ? 1 : 0)) == "Load")
    return reader.raw_words(type, arguments[0]);
  if (!is_raw(*buffer->type) && arguments.size() == 1 && (method.empty() || method == "Load"))
    return reader.element(type, arguments[0], std::max(type->size, 1U));
  refuse(place, fmt::format("'{}' has no method '{}' that takes these arguments", kind,
                            method.empty() ? "[]" : method));
}

}  // namespace impasto::hlsl
