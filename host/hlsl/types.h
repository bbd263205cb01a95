// HLSL's types. Each exists once in its `Types`, so two are the same if their addresses are.
#pragma once

#include <deque>
#include <map>

#include "tokens.h"

namespace impasto::hlsl {

/// The kinds of number, each of a higher rank than those before it. A literal takes the precision
/// of whatever it meets. All of a group compute alike; they differ only in choosing an overload.
enum class Base : std::uint8_t {
  Bool,
  LiteralInt,
  Min12Int,
  Min16Int,
  Int,
  Min16Uint,
  Uint,
  LiteralFloat,
  Min10Float,
  Fixed,
  Min16Float,
  Real,
  Half,
  Float,
  Double
};

/// Bool, Int, Uint or Float: what the base computes as.
constexpr Base computed_as(Base base) {
  return base == Base::Bool   ? base
         : base <= Base::Int  ? Base::Int
         : base <= Base::Uint ? Base::Uint
                              : Base::Float;
}
constexpr bool is_float(Base base) { return base >= Base::LiteralFloat; }

/// What a texture holds, or what an old sampler such as `sampler2D` reads.
enum class Dimension : std::uint8_t {
  None,
  Line,
  Flat,
  Volume,
  Cube,
  LineArray,
  FlatArray,
  CubeArray
};

/// How an input is interpolated. The modifiers combine, as bits.
enum class Interpolation : std::uint8_t {
  Smooth = 0,
  Centroid = 1,
  Linear = 2,
  EachSample = 4,
  Flat = 8
};
constexpr Interpolation operator|(Interpolation a, Interpolation b) {
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): any set of the bits is a value.
  return static_cast<Interpolation>(static_cast<int>(a) | static_cast<int>(b));
}
constexpr bool has(Interpolation all, Interpolation any) {
  return (static_cast<int>(all) & static_cast<int>(any)) != 0;
}

struct Type;
struct Function;

struct Member {
  std::string name;
  const Type* type = nullptr;
  std::string semantic;  ///< In upper case.
  Interpolation interpolation = Interpolation::Smooth;
};

struct Type {
  enum class Kind : std::uint8_t {
    Void,
    Scalar,
    Vector,
    Matrix,
    Array,
    Struct,
    Texture,
    Sampler,
    Stream,
    Buffer,  ///< Or any other resource that Impasto cannot supply.
    String
  };
  enum class Patch : std::uint8_t { None, Input, Output };

  Kind kind = Kind::Void;
  std::string name;  ///< As messages print it.
  Base base = Base::Float;
  std::uint32_t rows = 1, columns = 1;  ///< A vector has one row.
  const Type* element = nullptr;        ///< Of an array, texture, stream or buffer.
  std::uint32_t length = 0;   ///< Of an array; for a stream, the corners of its primitives.
  Patch patch = Patch::None;  ///< A patch is an array of control points.
  Dimension dimension = Dimension::None;
  std::vector<Member> members;
  const Type* parent = nullptr;  ///< The struct that it derives from, whose members come first.
  /// How many scalars it holds, when flattened. A texture or the like counts as one.
  std::uint32_t size = 0;
  int depth = 0;  ///< Of the arrays and structs within it.

  bool is_numeric() const { return kind >= Kind::Scalar && kind <= Kind::Matrix; }
  bool is_aggregate() const { return kind == Kind::Array || kind == Kind::Struct; }
  bool is_object() const { return kind >= Kind::Texture; }
  /// Whether it has several rows and several columns. Any other number is laid out as a vector.
  bool is_grid() const { return is_numeric() && rows > 1 && columns > 1; }

  /// Null if it has none of that name.
  const Member* member(std::string_view wanted) const;
  /// Where a member's scalars start, among its struct's.
  std::uint32_t offset_of(std::size_t member_index) const;
  /// The number or object that each of its scalars belongs to.
  std::vector<const Type*> leaves() const;
};

class Types {
 public:
  const Type* numeric(Base base, Type::Kind kind = Type::Kind::Scalar, std::uint32_t rows = 1,
                      std::uint32_t columns = 1);
  /// A scalar, for a size of 1.
  const Type* vector(Base base, std::uint32_t size) {
    return size == 1 ? numeric(base) : numeric(base, Type::Kind::Vector, 1, size);
  }
  const Type* with_base(const Type* shape, Base base) {
    return numeric(base, shape->kind, shape->rows, shape->columns);
  }
  /// Throws `Error` if it is too large.
  const Type* array(const Type* element, std::uint64_t length, const Place& place,
                    Type::Patch patch = Type::Patch::None);
  /// A new struct, with no member yet.
  Type& add_struct(std::string name);
  /// Throws `Error` if the struct grows too large.
  static void add_member(Type& type, Member member, const Place& place);
  const Type* none() { return intern({.name = "void"}); }

  /// One of the language's own types; else null. `element` is what stands in angle brackets, if
  /// anything.
  const Type* named(std::string_view name, const Type* element = nullptr);

 private:
  const Type* intern(Type type);

  std::deque<Type> types_;
  std::map<std::pair<std::string, const Type*>, const Type*> by_name_;  ///< And by element.
  std::map<std::uint32_t, const Type*> numerics_;
};

}  // namespace impasto::hlsl
