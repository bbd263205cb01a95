// The functions and methods of textures and streams.
#include <fmt/format.h>

#include <algorithm>

#include "buffers.h"
#include "evaluator.h"
#include "text.h"
#include "typing.h"

namespace impasto::hlsl {
namespace {

// How many coordinates a kind of texture has: all of them, and those that are no layer.
struct Coordinates {
  std::uint32_t all, spatial;
};

Coordinates coordinates_of(Dimension dimension) {
  constexpr std::array<Coordinates, 8> kCounts = {
      {{2, 2}, {1, 1}, {2, 2}, {3, 3}, {3, 3}, {2, 1}, {3, 2}, {4, 3}}};
  return kCounts.at(static_cast<std::size_t>(dimension));
}

// Builds one read of a texture. A 1D texture is read as a 2D one that is one texel high.
class TextureRead {
 public:
  TextureRead(Typing& typing, const Expr* texture, const Expr* sampler, Dimension dimension,
              const Place& place)
      : typing_(typing),
        types_(typing.types()),
        dimension_(dimension),
        counts_(coordinates_of(dimension)),
        made_{.kind = Expr::Kind::Sample,
              .place = place,
              .operands = {texture, sampler},
              .dimension = dimension} {}

  // Each of these adds an operand, and returns the GLSL that stands for it.
  std::string number(const Expr* value, std::uint32_t size = 1, Base base = Base::Float) {
    made_.operands.push_back(typing_.convert(value, types_.vector(base, size)));
    return fmt::format("${}", made_.operands.size() - 3);
  }
  std::string place(const Expr* value) { return widened(number(value, counts_.all), "vec", "0.5"); }
  std::string gradient(const Expr* value) {
    const std::string text = number(value, counts_.spatial);
    return counts_.spatial == 1 ? fmt::format("vec2({}, 0.0)", text) : text;
  }

  // The text of a place, with a second coordinate for a 1D texture.
  std::string widened(const std::string& text, const char* vector, const char* middle) const {
    if (dimension_ == Dimension::Line) return fmt::format("{}2({}, {})", vector, text, middle);
    return dimension_ == Dimension::LineArray
               ? fmt::format("{0}3({1}.x, {2}, {1}.y)", vector, text, middle)
               : text;
  }

  // ", ivec2(1, 0)" for a texel offset. It is nothing if there is none, or if that is no constant
  // until loops are unrolled: `shift` then gives it.
  std::string offset(const Operands& arguments, std::size_t index) {
    if (index >= arguments.size()) return {};
    std::optional<Scalars> texels = Evaluator().evaluate(
        *typing_.convert(arguments[index], types_.vector(Base::Int, counts_.spatial)));
    if (!texels) return {};
    if (std::ranges::any_of(*texels, [](double each) { return each < -8 || each > 7; }))
      refuse(arguments[index]->place, "a texel offset must be from -8 to 7");
    texels->resize(std::max(counts_.spatial, 2U));
    return fmt::format(", ivec{}({})", texels->size(), fmt::join(*texels, ", "));
  }

  // A texel offset with as many components as a place has in GLSL.
  std::string shift(const Expr* value) {
    const std::uint32_t size = counts_.all + (counts_.spatial == 1 ? 1 : 0);
    std::string text = number(value, counts_.spatial, Base::Int);
    for (std::uint32_t i = counts_.spatial; i < size; ++i) text += ", 0";
    return fmt::format("ivec{}({})", size, text);
  }

  const Expr* finish(std::string glsl, std::uint32_t size = 4, Base base = Base::Float,
                     bool needs_fragment = false) {
    made_.type = types_.vector(base, size);
    made_.operation = typing_.keep({.glsl = std::move(glsl), .needs_fragment = needs_fragment});
    return typing_.add(made_);
  }

  const Coordinates& counts() const { return counts_; }

 private:
  Typing& typing_;
  Types& types_;
  Dimension dimension_;
  Coordinates counts_;
  Expr made_;
};

std::string first_components(const std::string& text, std::uint32_t count) {
  return text + '.' + std::string("xyzw", count);
}

const Expr* load_texel(Typing& typing, const Expr* texture, const Operands& arguments,
                       bool has_level, const Place& place) {
  TextureRead read(typing, texture, texture, texture->type->dimension, place);
  const std::uint32_t count = read.counts().all;
  const std::string texel = read.number(arguments[0], count + (has_level ? 1 : 0), Base::Int);
  std::string at = read.widened(first_components(texel, count), "ivec", "0");
  if (arguments.size() > 1) at += " + " + read.shift(arguments[1]);
  return read.finish(fmt::format("texelFetch($S, {}, {})", at,
                                 has_level ? fmt::format("{}[{}]", texel, count) : "0"));
}

// GetDimensions([level,] width, height, ... [, levels]).
const Expr* get_dimensions(Typing& typing, const Expr* texture, const Operands& arguments,
                           const Place& place) {
  const Dimension dimension = texture->type->dimension;
  const bool is_cube = dimension == Dimension::Cube || dimension == Dimension::CubeArray;
  const std::uint32_t sizes = coordinates_of(dimension).all - (is_cube ? 1 : 0);
  const bool has_level = arguments.size() == sizes + 2;
  if (!has_level && arguments.size() != sizes) return nullptr;
  TextureRead read(typing, texture, texture, dimension, place);
  const std::string level = has_level ? read.number(arguments[0], 1, Base::Int) : "0";
  const char* parts = dimension == Dimension::Line        ? ".x"
                      : dimension == Dimension::LineArray ? ".xz"
                                                          : "";
  const std::string glsl = fmt::format("uvec{}(textureSize($S, {}){}, {})", sizes + 1, level, parts,
                                       has_level ? "textureQueryLevels($S)" : "0");
  return typing.let(read.finish(glsl, sizes + 1, Base::Uint), [&](const Expr* all) {
    Operands stores;
    for (const Expr* target : std::span(arguments).subspan(has_level ? 1 : 0))
      stores.push_back(
          typing.assign(target,
                        typing.pick(all, typing.types().numeric(Base::Uint),
                                    {static_cast<std::uint32_t>(stores.size())}, place),
                        place));
    return typing.cast(typing.sequence(stores), typing.types().none(), place);
  });
}

// Gather, GatherRed, GatherCmpAlpha and so on.
const Expr* gather(TextureRead& read, std::string_view name, const Operands& arguments) {
  constexpr std::array<std::string_view, 5> kChannels = {"Red", "Green", "Blue", "Alpha", ""};
  const bool compares = name.starts_with("GatherCmp");
  const auto* channel = std::ranges::find(kChannels, name.substr(compares ? 9 : 6));
  const std::size_t plain = compares ? 3 : 2;
  if (channel == kChannels.end() || arguments.size() < plain) return nullptr;
  const std::size_t offsets = arguments.size() - plain;
  if (offsets > 1 && offsets != 4) return nullptr;
  const std::string at = read.place(arguments[1]),
                    reference = compares ? read.number(arguments[2]) : "";
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::max<std::size_t>(offsets, 1); ++i) {
    const std::string offset =
        offsets > 0 ? ", " + read.number(arguments[plain + i], 2, Base::Int) : "";
    parts.push_back(fmt::format("textureGather{}($S, {}{}, {}){}", offsets > 0 ? "Offset" : "", at,
                                offset, (channel - kChannels.begin()) % 4,
                                offsets == 4 ? fmt::format("[{}]", i) : ""));
  }
  const std::string texels = fmt::format("vec4({})", fmt::join(parts, ", "));
  return read.finish(compares ? fmt::format("step({}, {})", reference, texels) : texels);
}

// Worked out from derivatives, which both backends have.
std::string level_of_detail(const std::string& at, Dimension dimension, bool is_clamped) {
  const bool is_cube = dimension == Dimension::Cube || dimension == Dimension::CubeArray;
  const std::string texel = is_cube ? fmt::format(
                                          "{0} / max(abs({0}.x), max(abs({0}.y), abs({0}.z))) * "
                                          "float(textureSize($S, 0).x) / 2.0",
                                          at)
                                    : fmt::format("{} * textureSize($S, 0).{}", at,
                                                  dimension == Dimension::Volume ? "xyz" : "xy");
  const std::string level = fmt::format("log2(max(length(dFdx({0})), length(dFdy({0}))))", texel);
  return is_clamped ? fmt::format("clamp({}, 0.0, float(textureQueryLevels($S) - 1))", level)
                    : level;
}

// The methods that take a sampler and a place first. Null if there is none that fits.
const Expr* sample(Typing& typing, const Expr* texture, const Token& name,
                   const Operands& arguments) {
  if (arguments.size() < 2 || arguments[0]->type->kind != Type::Kind::Sampler) return nullptr;
  const Dimension dimension = texture->type->dimension;
  TextureRead read(typing, texture, arguments[0], dimension, name.place);
  if (name.text.starts_with("Gather")) return gather(read, name.text, arguments);
  if (name.is("CalculateLevelOfDetail") || name.is("CalculateLevelOfDetailUnclamped"))
    return read.finish(
        level_of_detail(read.gradient(arguments[1]), dimension, name.text.ends_with("Detail")), 1,
        Base::Float, true);
  const bool compares = name.is("SampleCmp") || name.is("SampleCmpLevelZero");
  const std::size_t plain = name.is("Sample") ? 2 : name.is("SampleGrad") ? 4 : 3;
  if (arguments.size() < plain || arguments.size() > plain + 1) return nullptr;
  std::string at = read.place(arguments[1]);
  const std::string offset = read.offset(arguments, plain),
                    third = plain == 3 ? read.number(arguments[2]) : "";
  const bool shifts = arguments.size() > plain && offset.empty();
  const bool needs_fragment = name.is("SampleBias") || (shifts && name.is("Sample"));
  if (shifts) {
    if (dimension != Dimension::Flat && dimension != Dimension::FlatArray)
      refuse_unsupported(name.place, "only a 2D texture's texel offset may vary");
    const std::string level =
        name.is("SampleLevel")
            ? fmt::format("clamp({}, 0.0, float(textureQueryLevels($S) - 1))", third)
        : needs_fragment ? level_of_detail(at + ".xy", dimension, true)
                         : "0.0";
    at = fmt::format("({} + vec{}({}) / textureSize($S, int({} + 0.5)))", at, read.counts().all,
                     read.shift(arguments[plain]), level);
  }
  const char* suffix = offset.empty() ? "" : "Offset";
  std::string glsl;
  if (name.is("Sample")) {
    glsl = fmt::format("texture{}($S, {}{})", suffix, at, offset);
  } else if (name.is("SampleBias")) {
    glsl = fmt::format("texture{}($S, {}{}, {})", suffix, at, offset, third);
  } else if (name.is("SampleLevel")) {
    glsl = fmt::format("textureLod{}($S, {}, {}{})", suffix, at, third, offset);
  } else if (name.is("SampleGrad")) {
    const std::string across = read.gradient(arguments[2]);
    glsl = fmt::format("textureGrad{}($S, {}, {}, {}{})", suffix, at, across,
                       read.gradient(arguments[3]), offset);
  } else if (!compares) {
    return nullptr;
  } else if (const std::string& reference = third; read.counts().spatial == 3) {
    return read.finish(fmt::format("step({}, textureLod($S, {}, 0.0).r)", reference, at), 1);
  } else {
    // As the hardware does: four comparisons, blended.
    return read.finish(fmt::format("im_blend_gathered(step({}, textureGather{}($S, {}{})), {}.xy * "
                                   "vec2(textureSize($S, 0).xy))",
                                   reference, suffix, at, offset, at),
                       1);
  }
  return typing.convert(read.finish(glsl, 4, Base::Float, needs_fragment), texture->type->element);
}

const Expr* use_stream(Typing& typing, const Expr* stream, const Token& name,
                       const Operands& arguments) {
  Expr made{.kind = Expr::Kind::RestartStrip,
            .type = typing.types().none(),
            .place = name.place,
            .operands = {stream},
            .has_effects = true};
  if (name.is("RestartStrip") && arguments.empty()) return typing.add(made);
  if (!name.is("Append")) return nullptr;
  if (arguments.size() != 1 || arguments[0]->type != stream->type->element)
    refuse(name.place, "Append takes one vertex, of the type of its stream");
  made.kind = Expr::Kind::Append;
  made.operands.push_back(arguments[0]);
  return typing.add(made);
}

}  // namespace

const Expr* call_texture_function(Typing& typing, std::string_view name, const Operands& arguments,
                                  const Place& place) {
  constexpr std::array<std::string_view, 4> kFamilies = {"tex1D", "tex2D", "tex3D", "texCUBE"};
  const auto* family = std::ranges::find_if(
      kFamilies, [&](std::string_view each) { return name.starts_with(each); });
  if (family == kFamilies.end() || arguments.size() < 2) return nullptr;
  const auto dimension = static_cast<Dimension>(1 + (family - kFamilies.begin()));
  const Type& sampler = *arguments[0]->type;
  if (sampler.kind != Type::Kind::Sampler ||
      (sampler.dimension != dimension && sampler.dimension != Dimension::None))
    return nullptr;
  const std::string_view form = name.substr(family->size());
  TextureRead read(typing, arguments[0], arguments[0], dimension, place);
  if (arguments.size() == 4 && (form.empty() || form == "grad")) {
    const std::string at = read.place(arguments[1]), across = read.gradient(arguments[2]);
    return read.finish(
        fmt::format("textureGrad($S, {}, {}, {})", at, across, read.gradient(arguments[3])));
  }
  if (arguments.size() != 2) return nullptr;
  if (form.empty()) return read.finish(fmt::format("texture($S, {})", read.place(arguments[1])));
  if (form != "lod" && form != "bias" && form != "proj") return nullptr;
  // These take four numbers, of which the last is the level, the bias or the divisor. Cg also had
  // tex2Dproj on three.
  const std::uint32_t size =
      form == "proj" && arguments[1]->type->size == 3 && dimension == Dimension::Flat ? 3 : 4;
  const std::string all = read.number(arguments[1], size),
                    last = fmt::format("{}[{}]", all, size - 1);
  std::string at = first_components(all, read.counts().all);
  if (form == "proj" && dimension == Dimension::Flat)
    return read.finish(fmt::format("textureProj($S, vec3({}, {}))", at, last));
  at = read.widened(form == "proj" ? fmt::format("({} / {})", at, last) : at, "vec", "0.5");
  if (form == "proj") return read.finish(fmt::format("texture($S, {})", at));
  return read.finish(fmt::format("texture{}($S, {}, {})", form == "lod" ? "Lod" : "", at, last), 4,
                     Base::Float, form == "bias");
}

const Expr* index_object(Typing& typing, const Expr* object, const Expr* position,
                         const Place& place) {
  const Type& type = *object->type;
  if (type.kind == Type::Kind::Buffer) return use_buffer(typing, object, "", {position}, place);
  if (type.kind != Type::Kind::Texture || type.dimension == Dimension::Cube ||
      type.dimension == Dimension::CubeArray)
    refuse(place, fmt::format("'{}' has no elements", type.name));
  return typing.convert(load_texel(typing, object, {position}, false, place), type.element);
}

const Expr* call_object_method(Typing& typing, const Expr* object, const Token& name,
                               const Operands& arguments) {
  const Type& type = *object->type;
  if (type.kind == Type::Kind::Buffer)
    return use_buffer(typing, object, name.text, arguments, name.place);
  const Expr* made =
      type.kind == Type::Kind::Stream ? use_stream(typing, object, name, arguments) : nullptr;
  if (type.kind == Type::Kind::Texture) {
    const bool has_texels =
        type.dimension != Dimension::Cube && type.dimension != Dimension::CubeArray;
    made =
        name.is("GetDimensions") ? get_dimensions(typing, object, arguments, name.place)
        : name.is("Load") && has_texels && !arguments.empty() && arguments.size() <= 2
            ? typing.convert(load_texel(typing, object, arguments, true, name.place), type.element)
            : sample(typing, object, name, arguments);
  }
  if (made != nullptr) return made;
  if (type.kind == Type::Kind::Sampler)
    refuse(name.place, fmt::format("a '{}' has no methods", type.name),
           "read it with a function such as tex2D, or declare a Texture2D");
  constexpr std::array<std::string_view, 12> kMethods = {
      "Sample",      "SampleBias",  "SampleCmp", "SampleCmpLevelZero", "SampleGrad",
      "SampleLevel", "Gather",      "Load",      "GetDimensions",      "CalculateLevelOfDetail",
      "Append",      "RestartStrip"};
  const bool is_known =
      std::ranges::count(kMethods, name.text) > 0 || name.text.starts_with("Gather");
  refuse(name.place,
         fmt::format("'{}' has no method '{}'{}", type.name, name.text,
                     is_known ? " that takes these arguments" : ""),
         is_known ? "" : suggest(name.text, kMethods));
}

}  // namespace impasto::hlsl
