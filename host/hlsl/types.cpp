#include "types.h"

#include <fmt/core.h>

#include <algorithm>

#include "impasto/limits.h"

namespace impasto::hlsl {
namespace {

using Kind = Type::Kind;

// In the order of `Base`.
constexpr std::array<std::string_view, 15> kBaseNames = {
    "bool",       "int",   "min12int",   "min16int", "int",  "min16uint", "uint",  "float",
    "min10float", "fixed", "min16float", "real",     "half", "float",     "double"};

struct ObjectName {
  std::string_view name;
  Kind kind;
  Dimension dimension = Dimension::None;
  std::uint32_t corners = 0;
};

// clang-format off
constexpr ObjectName kObjectNames[] = {
    {"sampler", Kind::Sampler}, {"SamplerState", Kind::Sampler}, {"SamplerComparisonState", Kind::Sampler},
    {"sampler1D", Kind::Sampler, Dimension::Line}, {"sampler2D", Kind::Sampler, Dimension::Flat},
    {"sampler3D", Kind::Sampler, Dimension::Volume}, {"samplerCUBE", Kind::Sampler, Dimension::Cube},
    {"texture", Kind::Texture, Dimension::Flat}, {"texture2D", Kind::Texture, Dimension::Flat},
    {"Texture1D", Kind::Texture, Dimension::Line}, {"Texture2D", Kind::Texture, Dimension::Flat},
    {"Texture3D", Kind::Texture, Dimension::Volume}, {"TextureCube", Kind::Texture, Dimension::Cube},
    {"Texture1DArray", Kind::Texture, Dimension::LineArray}, {"Texture2DArray", Kind::Texture, Dimension::FlatArray},
    {"TextureCubeArray", Kind::Texture, Dimension::CubeArray},
    {"PointStream", Kind::Stream, {}, 1}, {"LineStream", Kind::Stream, {}, 2}, {"TriangleStream", Kind::Stream, {}, 3},
    {"Buffer", Kind::Buffer}, {"StructuredBuffer", Kind::Buffer}, {"ByteAddressBuffer", Kind::Buffer},
    {"RWBuffer", Kind::Buffer}, {"RWStructuredBuffer", Kind::Buffer}, {"RWByteAddressBuffer", Kind::Buffer},
    {"AppendStructuredBuffer", Kind::Buffer}, {"ConsumeStructuredBuffer", Kind::Buffer},
    {"RWTexture1D", Kind::Buffer}, {"RWTexture2D", Kind::Buffer}, {"RWTexture3D", Kind::Buffer},
    {"RWTexture1DArray", Kind::Buffer}, {"RWTexture2DArray", Kind::Buffer},
    {"Texture2DMS", Kind::Buffer}, {"Texture2DMSArray", Kind::Buffer}, {"string", Kind::String}};
// clang-format on

void check_type_size(std::uint64_t size, int depth, const Place& place) {
  if (size > limits::kMaxTypeScalars)
    refuse_limit(place, "the count of numbers in this type", limits::kMaxTypeScalars);
  if (depth > limits::kMaxNesting)
    refuse_limit(place, "the nesting of this type", limits::kMaxNesting);
}

}  // namespace

const Member* Type::member(std::string_view wanted) const {
  const auto found = std::ranges::find(members, wanted, &Member::name);
  return found != members.end() ? &*found : nullptr;
}

std::uint32_t Type::offset_of(std::size_t member_index) const {
  std::uint32_t offset = 0;
  for (std::size_t i = 0; i < member_index; ++i) offset += members[i].type->size;
  return offset;
}

std::vector<const Type*> Type::leaves() const {
  std::vector<const Type*> all(is_aggregate() ? 0 : size, this);
  const auto add = [&](const Type& part, std::uint32_t times) {
    const std::vector<const Type*> own = part.size > 0 ? part.leaves() : std::vector<const Type*>{};
    while (times-- > 0) all.insert(all.end(), own.begin(), own.end());
  };
  if (kind == Kind::Array) add(*element, length);
  for (const Member& each : members) add(*each.type, 1);
  return all;
}

const Type* Types::intern(Type type) {
  const Type*& known = by_name_[{type.name, type.element}];
  return known != nullptr ? known : known = &types_.emplace_back(std::move(type));
}

const Type* Types::numeric(Base base, Kind kind, std::uint32_t rows, std::uint32_t columns) {
  const Type*& known = numerics_[static_cast<std::uint32_t>(base) << 12 |
                                 static_cast<std::uint32_t>(kind) << 8 | rows << 4 | columns];
  if (known != nullptr) return known;
  std::string name(kBaseNames.at(static_cast<std::size_t>(base)));
  if (kind == Kind::Matrix) name += fmt::format("{}x", rows);
  if (kind != Kind::Scalar) name += std::to_string(columns);
  return known = &types_.emplace_back(Type{.kind = kind,
                                           .name = name,
                                           .base = base,
                                           .rows = rows,
                                           .columns = columns,
                                           .size = rows * columns});
}

const Type* Types::array(const Type* element, std::uint64_t length, const Place& place,
                         Type::Patch patch) {
  if (element->kind == Kind::Void) refuse(place, "an array cannot hold 'void'");
  // An empty struct still takes room in the generated code.
  check_type_size(std::max(element->size, 1U) * length, element->depth + 1, place);
  std::string name = element->name;
  name.insert(std::min(name.find('['), name.size()), fmt::format("[{}]", length));
  if (patch != Type::Patch::None)
    name = fmt::format("{}Patch<{}, {}>", patch == Type::Patch::Input ? "Input" : "Output",
                       element->name, length);
  const auto count = static_cast<std::uint32_t>(length);
  return intern({.kind = Kind::Array,
                 .name = name,
                 .element = element,
                 .length = count,
                 .patch = patch,
                 .size = element->size * count,
                 .depth = element->depth + 1});
}

Type& Types::add_struct(std::string name) {
  return types_.emplace_back(Type{.kind = Kind::Struct, .name = std::move(name)});
}

void Types::add_member(Type& type, Member member, const Place& place) {
  if (type.member(member.name) != nullptr)
    refuse(place, fmt::format("'{}' has a member '{}' already", type.name, member.name));
  const Type* innermost = member.type;
  while (innermost->kind == Kind::Array) innermost = innermost->element;
  if (innermost == &type || member.type->kind == Kind::Void)
    refuse(place,
           fmt::format("a member of '{}' cannot have the type '{}'", type.name, member.type->name));
  check_type_size(std::max<std::uint64_t>(type.size + member.type->size, type.members.size() * 16),
                  member.type->depth + 1, place);
  type.size += member.type->size;
  type.depth = std::max(type.depth, member.type->depth + 1);
  type.members.push_back(std::move(member));
}

const Type* Types::named(std::string_view name, const Type* element) {
  if (name == "void") return none();
  if (name == "dword") return numeric(Base::Uint);
  if (name == "vector" || name == "matrix") return named(name == "vector" ? "float4" : "float4x4");
  const auto is_size = [](char c) { return c >= '1' && c <= '4'; };
  // From the last, so that "int" and "float" are not taken for literals.
  for (std::size_t i = kBaseNames.size(); i-- > 0;) {
    if (!name.starts_with(kBaseNames.at(i))) continue;
    const std::string_view shape = name.substr(kBaseNames.at(i).size());
    const auto base = static_cast<Base>(i);
    if (shape.empty()) return numeric(base);
    if (shape.size() == 1 && is_size(shape[0]))
      return numeric(base, Kind::Vector, 1, shape[0] - '0');
    if (shape.size() == 3 && is_size(shape[0]) && shape[1] == 'x' && is_size(shape[2]))
      return numeric(base, Kind::Matrix, shape[0] - '0', shape[2] - '0');
  }
  const auto* object = std::ranges::find(kObjectNames, name, &ObjectName::name);
  if (object == std::end(kObjectNames)) return nullptr;
  return intern({.kind = object->kind,
                 .name = std::string(name),
                 .element = element != nullptr ? element : vector(Base::Float, 4),
                 .length = object->corners,
                 .dimension = object->dimension,
                 .size = 1});
}

}  // namespace impasto::hlsl
