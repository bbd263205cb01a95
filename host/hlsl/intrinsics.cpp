// HLSL's intrinsic functions, but for those on textures. Most are a row of one table.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "typing.h"

namespace impasto::hlsl {
namespace {

using Values = std::span<const Scalars>;

// The base that the arguments are converted to.
enum class Takes : std::uint8_t { Floats, Numbers, Integers, Uints };
// What comes out: a value like the arguments, one of their shape with another base, or one scalar.
enum class Gives : std::uint8_t { Same, Bools, Ints, Uints, Floats, Vector, Scalar };

struct Intrinsic {
  std::string_view name;
  std::size_t arguments;
  const char* glsl;
  Scalars (*evaluate)(Values) = nullptr;
  Takes takes = Takes::Floats;
  Gives gives = Gives::Same;
};

// Applies a function of up to three numbers to each component.
template <double (*kFunction)(double, double, double)>
Scalars by_component(Values values) {
  Scalars result;
  for (std::size_t i = 0; i < values[0].size(); ++i)
    result.push_back(
        kFunction(values[0][i], values[1 % values.size()][i], values[2 % values.size()][i]));
  return result;
}
#define EACH(result)                                                                            \
  (by_component<+[](double a, [[maybe_unused]] double b, [[maybe_unused]] double c) -> double { \
    return result;                                                                              \
  }>)

Scalars dot_product(Values values) {
  return {std::inner_product(values[0].begin(), values[0].end(), values.back().begin(), 0.0)};
}
double saturated(double x) { return std::fmin(std::fmax(x, 0), 1); }
double share_between(double low, double high, double x) {
  return saturated((x - low) / (high - low));
}
double eased_share(double t, double /*unused*/, double /*unused*/) { return t * t * (3 - 2 * t); }

// clang-format off
const Intrinsic kIntrinsics[] = {
    {"abs", 1, "abs($0)", EACH(std::abs(a)), Takes::Numbers},
    {"acos", 1, "acos($0)", EACH(std::acos(a))},
    {"asin", 1, "asin($0)", EACH(std::asin(a))},
    {"atan", 1, "atan($0)", EACH(std::atan(a))},
    {"atan2", 2, "atan($0, $1)", EACH(std::atan2(a, b))},
    {"ceil", 1, "ceil($0)", EACH(std::ceil(a))},
    {"clamp", 3, "min(max($0, $1), $2)", EACH(std::fmin(std::fmax(a, b), c)), Takes::Numbers},
    {"cos", 1, "cos($0)", EACH(std::cos(a))},
    {"cosh", 1, "cosh($0)", EACH(std::cosh(a))},
    {"countbits", 1, "$T(bitCount($0))", nullptr, Takes::Uints},
    {"ddx", 1, "dFdx($0)"}, {"ddx_coarse", 1, "dFdxCoarse($0)"}, {"ddx_fine", 1, "dFdxFine($0)"},
    {"ddy", 1, "dFdy($0)"}, {"ddy_coarse", 1, "dFdyCoarse($0)"}, {"ddy_fine", 1, "dFdyFine($0)"},
    {"degrees", 1, "degrees($0)", EACH(a * 180 / M_PI)},
    {"exp", 1, "exp($0)", EACH(std::exp(a))},
    {"exp2", 1, "exp2($0)", EACH(std::exp2(a))},
    {"f16tof32", 1, "im_from_half($0)", nullptr, Takes::Uints, Gives::Floats},
    {"f32tof16", 1, "im_to_half($0)", nullptr, Takes::Floats, Gives::Uints},
    {"firstbithigh", 1, "$T(findMSB($0))", nullptr, Takes::Integers},
    {"firstbitlow", 1, "$T(findLSB($0))", nullptr, Takes::Integers},
    {"floor", 1, "floor($0)", EACH(std::floor(a))},
    {"fma", 3, "fma($0, $1, $2)", EACH(a * b + c)},
    {"fmod", 2, "($0 - $1 * trunc($0 / $1))", EACH(std::fmod(a, b))},
    {"frac", 1, "fract($0)", EACH(a - std::floor(a))},
    {"fwidth", 1, "fwidth($0)"},
    {"isinf", 1, "isinf($0)", EACH(std::isinf(a)), Takes::Floats, Gives::Bools},
    {"isnan", 1, "isnan($0)", EACH(std::isnan(a)), Takes::Floats, Gives::Bools},
    {"ldexp", 2, "($0 * exp2($1))", EACH(a * std::exp2(b))},
    {"lerp", 3, "mix($0, $1, $2)", EACH(a + (b - a) * c)},
    {"log", 1, "log($0)", EACH(std::log(a))},
    {"log10", 1, "(log2($0) * 0.30102999566398120)", EACH(std::log10(a))},
    {"log2", 1, "log2($0)", EACH(std::log2(a))},
    {"mad", 3, "($0 * $1 + $2)", EACH(a * b + c), Takes::Numbers},
    {"max", 2, "max($0, $1)", EACH(std::fmax(a, b)), Takes::Numbers},
    {"min", 2, "min($0, $1)", EACH(std::fmin(a, b)), Takes::Numbers},
    {"pow", 2, "pow($0, $1)", EACH(std::pow(a, b))},
    {"radians", 1, "radians($0)", EACH(a * M_PI / 180)},
    {"rcp", 1, "(1.0 / $0)", EACH(1 / a)},
    {"reversebits", 1, "bitfieldReverse($0)", nullptr, Takes::Uints},
    {"round", 1, "roundEven($0)", EACH(std::nearbyint(a))},
    {"rsqrt", 1, "inversesqrt($0)", EACH(1 / std::sqrt(a))},
    {"saturate", 1, "clamp($0, 0.0, 1.0)", EACH(saturated(a))},
    {"sign", 1, "$T(sign($0))", EACH((a > 0) - (a < 0)), Takes::Floats, Gives::Ints},
    {"sin", 1, "sin($0)", EACH(std::sin(a))},
    {"sinh", 1, "sinh($0)", EACH(std::sinh(a))},
    {"sqrt", 1, "sqrt($0)", EACH(std::sqrt(a))},
    {"step", 2, "step($0, $1)", EACH(b >= a)},
    {"tan", 1, "tan($0)", EACH(std::tan(a))},
    {"tanh", 1, "tanh($0)", EACH(std::tanh(a))},
    {"trunc", 1, "trunc($0)", EACH(std::trunc(a))},
    // With one sample a pixel, these are the attribute itself.
    {"EvaluateAttributeCentroid", 1, "$0"}, {"EvaluateAttributeAtCentroid", 1, "$0"},

    {"distance", 2, "distance($0, $1)", nullptr, Takes::Floats, Gives::Scalar},
    {"length", 1, "length($0)", [](Values v) { return Scalars{std::sqrt(dot_product(v)[0])}; }, Takes::Floats, Gives::Scalar},
    {"faceforward", 3, "faceforward($0, $1, $2)", nullptr, Takes::Floats, Gives::Vector},
    {"normalize", 1, "normalize($0)", nullptr, Takes::Floats, Gives::Vector},
    {"reflect", 2, "reflect($0, $1)", nullptr, Takes::Floats, Gives::Vector}};
// clang-format on
#undef EACH

// Builds one call.
class IntrinsicCall {
 public:
  IntrinsicCall(Typing& typing, const Operands& arguments, const Place& place)
      : typing_(typing), types_(typing.types()), given_(arguments), place_(place) {}

  const Expr* of_row(const Intrinsic& row) {
    const Type* common = typing_.common_type(given_, place_);
    const Base own = common->base == Base::Bool ? Base::Int : common->base;
    const Base base = row.takes == Takes::Numbers                      ? own
                      : row.takes == Takes::Floats                     ? float_base(own)
                      : row.takes == Takes::Integers && !is_float(own) ? computed_as(own)
                                                                       : Base::Uint;
    if (row.gives >= Gives::Vector && common->is_grid()) return nullptr;
    common = types_.with_base(common, base);
    if (row.name == "abs" && computed_as(base) == Base::Uint) return given_[0];
    constexpr std::array kBases = {Base::Bool, Base::Int, Base::Uint, Base::Float};
    const Type* result =
        row.gives == Gives::Scalar ? types_.numeric(base)
        : row.gives == Gives::Same || row.gives == Gives::Vector
            ? common
            : types_.with_base(common, kBases.at(static_cast<std::size_t>(row.gives) - 1));
    const bool differentiates = row.name.starts_with("dd") || row.name == "fwidth";
    return typing_.intrinsic({row.glsl, row.evaluate, row.gives < Gives::Vector, differentiates},
                             result, all_as(common), place_);
  }

  // Those that follow no row of the table. Each of these builders gets as many numbers as it asks
  // for.
  const Expr* any() {
    return reduction(
        "any($0)", [](Values v) { return Scalars{std::ranges::count(v[0], 1) > 0 ? 1.0 : 0}; },
        "||");
  }
  const Expr* all() {
    return reduction(
        "all($0)", [](Values v) { return Scalars{std::ranges::count(v[0], 0) > 0 ? 0 : 1.0}; },
        "&&");
  }
  const Expr* asfloat() { return reinterpreted(Base::Float); }
  const Expr* asint() { return reinterpreted(Base::Int); }
  const Expr* asuint() { return reinterpreted(Base::Uint); }

  const Expr* clip() {
    return typing_.add({.kind = Expr::Kind::Discard,
                        .type = types_.none(),
                        .place = place_,
                        .operands = {call("any", {op("<", given_[0], number(0))})},
                        .has_effects = true});
  }

  const Expr* cross() {
    const Type* type = types_.vector(float_base(typing_.common_type(given_, place_)->base), 3);
    return typing_.intrinsic({"cross($0, $1)"}, type, all_as(type), place_);
  }

  const Expr* determinant() {
    const Type& type = *given_[0]->type;
    if (type.rows != type.columns) return nullptr;
    const Base base = float_base(type.base);
    return typing_.intrinsic({type.size == 1 ? "$0" : "determinant($0)"}, types_.numeric(base),
                             {typing_.convert(given_[0], base)}, place_);
  }

  const Expr* dot() {
    const Type* common = typing_.common_type(given_, place_);
    if (common->is_grid()) return nullptr;
    if (common->base == Base::Bool) common = types_.with_base(common, Base::Int);
    std::string glsl = "dot($0, $1)";
    if (!is_float(common->base)) {
      glsl = "($0.x * $1.x";
      for (std::uint32_t i = 1; i < common->size; ++i)
        glsl += fmt::format(" + $0[{0}] * $1[{0}]", i);
      glsl += ')';
    }
    return typing_.intrinsic({glsl, dot_product}, types_.numeric(common->base), all_as(common),
                             place_);
  }

  const Expr* dst() { return of_vectors("vec4(1.0, $0.y * $1.y, $0.z, $1.w)", 4, 4); }
  const Expr* lit() {
    return of_vectors("vec4(1.0, max($0, 0.0), mix(pow($1, $2), 0.0, $0 < 0.0 || $1 < 0.0), 1.0)",
                      1, 4);
  }
  const Expr* noise() {
    return typing_.sequence({given_[0], typing_.constant(0, Base::Float, place_)});
  }

  const Expr* color_to_bytes() {
    const Type* type = types_.vector(Base::Float, 4);
    return typing_.intrinsic({"ivec4($0.zyxw * 255.001953)"}, types_.with_base(type, Base::Int),
                             all_as(type), place_);
  }

  // The mantissa is from 0.5 to 1, and has the number's sign.
  const Expr* frexp() {
    return typing_.let(as_floats(given_[0]), [&](const Expr* x) {
      const Expr* exponent =
          op("*", op("!=", x, number(0)),
             op("-", op("&", op(">>", call("asint", {x}), number(23)), number(255)), number(126)));
      return typing_.let(exponent, [&](const Expr* e) {
        return typing_.sequence({typing_.assign(given_[1], e, place_),
                                 op("*", x, call("exp2", {typing_.unary("-", e, place_)}))});
      });
    });
  }

  const Expr* isfinite() {
    return op("<", call("abs", {as_floats(given_[0])}),
              typing_.constant(HUGE_VAL, Base::Float, place_));
  }

  const Expr* modf() {
    return typing_.let(as_floats(given_[0]), [&](const Expr* x) {
      return typing_.sequence(
          {typing_.assign(given_[1], call("trunc", {x}), place_), op("-", x, call("trunc", {x}))});
    });
  }

  const Expr* msad4() {
    const Type* four = types_.vector(Base::Uint, 4);
    return typing_.intrinsic({"im_msad4($0, $1, $2)"}, four,
                             {typing_.convert(given_[0], types_.numeric(Base::Uint)),
                              typing_.convert(given_[1], types_.vector(Base::Uint, 2)),
                              typing_.convert(given_[2], four)},
                             place_);
  }

  const Expr* mul() {
    const Type &left = *given_[0]->type, &right = *given_[1]->type;
    const bool from_matrix = left.kind == Type::Kind::Matrix,
               by_matrix = right.kind == Type::Kind::Matrix;
    if (left.kind == Type::Kind::Scalar || right.kind == Type::Kind::Scalar)
      return op("*", given_[0], given_[1]);
    if (!from_matrix && !by_matrix) return dot();
    // A vector is a row on the left, and a column on the right. The inner sizes are cut to the
    // smaller.
    const Base base = std::max({left.base, right.base, Base::LiteralInt});
    const std::uint32_t rows = left.rows, columns = by_matrix ? right.columns : 1;
    const std::uint32_t inner = std::min(left.columns, by_matrix ? right.rows : right.columns);
    const auto matrix = [&](std::uint32_t r, std::uint32_t c) {
      return types_.numeric(base, Type::Kind::Matrix, r, c);
    };
    const Expr* a =
        typing_.convert(given_[0], from_matrix ? matrix(rows, inner) : types_.vector(base, inner));
    const Expr* b =
        typing_.convert(given_[1], by_matrix ? matrix(inner, columns) : types_.vector(base, inner));
    const Type* result = from_matrix && by_matrix
                             ? matrix(rows, columns)
                             : types_.numeric(base, Type::Kind::Vector, 1, rows * columns);
    // GLSL's columns are HLSL's rows, so its product has the operands the other way round.
    if (is_float(base) && inner > 1 && result->size > 1)
      return typing_.intrinsic({.glsl = "($1 * $0)", .inner = inner}, result, {a, b}, place_);
    return typing_.let(a, [&](const Expr* x) {
      return typing_.let(
          b, [&](const Expr* y) { return product_by_dots(x, y, inner, columns, result); });
    });
  }

  const Expr* refract() {
    const Type* common = typing_.common_type({given_[0], given_[1]}, place_);
    if (common->is_grid()) return nullptr;
    common = types_.with_base(common, float_base(common->base));
    return typing_.intrinsic(
        {"refract($0, $1, $2)"}, common,
        {typing_.convert(given_[0], common), typing_.convert(given_[1], common),
         typing_.convert(given_[2], types_.numeric(Base::Float))},
        place_);
  }

  const Expr* sincos() {
    return typing_.let(given_[0], [&](const Expr* x) {
      return typing_.cast(typing_.sequence({typing_.assign(given_[1], call("sin", {x}), place_),
                                            typing_.assign(given_[2], call("cos", {x}), place_)}),
                          types_.none(), place_);
    });
  }

  // GLSL's own is undefined if the first edge is not the lower.
  const Expr* smoothstep() {
    const Type* common = typing_.common_type(given_, place_);
    const Operands values = all_as(types_.with_base(common, float_base(common->base)));
    const Operation share{"clamp(($2 - $0) / ($1 - $0), 0.0, 1.0)", by_component<share_between>,
                          true};
    const Operation eased{"($0 * $0 * (3.0 - 2.0 * $0))", by_component<eased_share>, true};
    return typing_.intrinsic(eased, values[0]->type,
                             {typing_.intrinsic(share, values[0]->type, values, place_)}, place_);
  }

  const Expr* transpose() {
    const Type& type = *given_[0]->type;
    std::vector<std::uint32_t> picks(type.size);
    for (std::uint32_t i = 0; i < type.size; ++i)
      picks[i] = i % type.rows * type.columns + i / type.rows;
    return typing_.pick(given_[0],
                        types_.numeric(type.base, Type::Kind::Matrix, type.columns, type.rows),
                        picks, place_);
  }

 private:
  static Base float_base(Base base) { return is_float(base) ? base : Base::Float; }
  const Expr* as_floats(const Expr* value) {
    return typing_.convert(value, float_base(value->type->base));
  }
  const Expr* number(int value) { return typing_.constant(value, Base::LiteralInt, place_); }
  const Expr* op(std::string_view symbol, const Expr* a, const Expr* b) {
    return typing_.binary(symbol, a, b, place_);
  }
  const Expr* call(std::string_view name, const Operands& arguments) {
    return call_intrinsic(typing_, name, arguments, place_);
  }

  Operands all_as(const Type* type) {
    Operands values;
    for (const Expr* value : given_) values.push_back(typing_.convert(value, type));
    return values;
  }

  const Expr* of_vectors(const char* glsl, std::uint32_t taken, std::uint32_t given) {
    return typing_.intrinsic({glsl}, types_.vector(Base::Float, given),
                             all_as(types_.vector(Base::Float, taken)), place_);
  }

  const Expr* reduction(const char* glsl, Scalars (*evaluate)(Values), std::string_view symbol) {
    const Expr* bools = typing_.convert(given_[0], Base::Bool);
    const auto of_vector = [&](const Expr* vector) {
      return vector->type->size == 1
                 ? typing_.condition(vector)
                 : typing_.intrinsic({glsl, evaluate}, types_.numeric(Base::Bool), {vector},
                                     place_);
    };
    if (!bools->type->is_grid()) return of_vector(bools);
    return typing_.let(bools, [&](const Expr* matrix) {
      const Expr* result = of_vector(typing_.index(matrix, number(0), place_));
      for (int row = 1; row < static_cast<int>(matrix->type->rows); ++row)
        result = op(symbol, result, of_vector(typing_.index(matrix, number(row), place_)));
      return result;
    });
  }

  const Expr* reinterpreted(Base to) {
    const Base from =
        computed_as(given_[0]->type->base == Base::Bool ? Base::Int : given_[0]->type->base);
    const Expr* value = typing_.convert(given_[0], from);
    if (is_float(from) == is_float(to)) return typing_.convert(value, to);
    const char* glsl = to == Base::Int     ? "floatBitsToInt($0)"
                       : to == Base::Uint  ? "floatBitsToUint($0)"
                       : from == Base::Int ? "intBitsToFloat($0)"
                                           : "uintBitsToFloat($0)";
    return typing_.intrinsic({glsl, nullptr, true}, types_.with_base(value->type, to), {value},
                             place_);
  }

  // For what GLSL has no product of: whole numbers, and single rows or columns.
  const Expr* product_by_dots(const Expr* a, const Expr* b, std::uint32_t inner,
                              std::uint32_t columns, const Type* result) {
    const Type* line = types_.vector(result->base, inner);
    Operands sums;
    for (std::uint32_t i = 0; i < result->size; ++i) {
      std::vector<std::uint32_t> row, column;
      for (std::uint32_t k = 0; k < inner; ++k) {
        row.push_back(i / columns * inner + k);
        column.push_back(k * columns + i % columns);
      }
      sums.push_back(
          call("dot", {typing_.pick(a, line, row, place_), typing_.pick(b, line, column, place_)}));
    }
    return typing_.compose(result, sums, place_);
  }

  Typing& typing_;
  Types& types_;
  const Operands& given_;
  const Place& place_;
};

struct BuiltIntrinsic {
  std::string_view name;
  std::size_t arguments;
  const Expr* (IntrinsicCall::*build)();
};

// clang-format off
constexpr BuiltIntrinsic kBuiltIntrinsics[] = {
    {"all", 1, &IntrinsicCall::all}, {"any", 1, &IntrinsicCall::any}, {"asfloat", 1, &IntrinsicCall::asfloat},
    {"asint", 1, &IntrinsicCall::asint}, {"asuint", 1, &IntrinsicCall::asuint}, {"clip", 1, &IntrinsicCall::clip},
    {"cross", 2, &IntrinsicCall::cross}, {"D3DCOLORtoUBYTE4", 1, &IntrinsicCall::color_to_bytes},
    {"determinant", 1, &IntrinsicCall::determinant}, {"dot", 2, &IntrinsicCall::dot}, {"dst", 2, &IntrinsicCall::dst},
    {"frexp", 2, &IntrinsicCall::frexp}, {"isfinite", 1, &IntrinsicCall::isfinite}, {"lit", 3, &IntrinsicCall::lit},
    {"modf", 2, &IntrinsicCall::modf}, {"msad4", 3, &IntrinsicCall::msad4}, {"mul", 2, &IntrinsicCall::mul},
    {"noise", 1, &IntrinsicCall::noise}, {"refract", 3, &IntrinsicCall::refract}, {"sincos", 3, &IntrinsicCall::sincos},
    {"smoothstep", 3, &IntrinsicCall::smoothstep}, {"transpose", 1, &IntrinsicCall::transpose}};
// clang-format on

// The type of an intrinsic that needs what Impasto lacks; else null.
const Type* type_of_unsupported(Types& types, std::string_view name, const Operands& arguments) {
  if (name.starts_with("Interlocked") || name.find("MemoryBarrier") != std::string_view::npos ||
      (name.starts_with("Process") && name.find("TessFactors") != std::string_view::npos) ||
      name == "abort")
    return types.none();
  if (name == "GetRenderTargetSampleCount") return types.numeric(Base::Uint);
  if (name == "GetRenderTargetSamplePosition") return types.vector(Base::Float, 2);
  if (name == "asdouble") return types.numeric(Base::Double);
  return name.starts_with("EvaluateAttribute") && arguments.size() == 2 ? arguments[0]->type
                                                                        : nullptr;
}

}  // namespace

const Expr* call_intrinsic(Typing& typing, std::string_view name, const Operands& arguments,
                           const Place& place) {
  // These print only under a debugger.
  if (name == "printf" || name == "errorf")
    return typing.cast(typing.constant(0, Base::Int, place), typing.types().none(), place);
  if (name.starts_with("tex")) return call_texture_function(typing, name, arguments, place);
  if (const Type* type = type_of_unsupported(typing.types(), name, arguments))
    return typing.unsupported(type, place,
                              fmt::format("the intrinsic '{}' is not supported", name));
  if (!std::ranges::all_of(arguments, [](const Expr* each) { return each->type->is_numeric(); }))
    return nullptr;
  IntrinsicCall call(typing, arguments, place);
  if (const auto* row = std::ranges::find(kIntrinsics, name, &Intrinsic::name);
      row != std::end(kIntrinsics))
    return row->arguments == arguments.size() ? call.of_row(*row) : nullptr;
  const auto* built = std::ranges::find(kBuiltIntrinsics, name, &BuiltIntrinsic::name);
  return built != std::end(kBuiltIntrinsics) && built->arguments == arguments.size()
             ? (call.*built->build)()
             : nullptr;
}

std::vector<std::string_view> intrinsic_names() {
  std::vector<std::string_view> names = {"tex2D",      "tex2Dlod",   "tex2Dbias", "tex2Dgrad",
                                         "tex2Dproj",  "tex3D",      "tex3Dlod",  "texCUBE",
                                         "texCUBElod", "texCUBEbias"};
  for (const Intrinsic& row : kIntrinsics) names.push_back(row.name);
  for (const BuiltIntrinsic& row : kBuiltIntrinsics) names.push_back(row.name);
  return names;
}

}  // namespace impasto::hlsl
