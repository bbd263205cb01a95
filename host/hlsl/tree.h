// The typed tree of a program. Every conversion in it is a node, so its readers decide nothing.
#pragma once

#include <memory>
#include <span>

#include "types.h"

namespace impasto::hlsl {

struct Expr;

/// A value's scalars in order: rows before columns, then elements and members. A double holds every
/// bool, int, uint and float exactly.
using Scalars = std::vector<double>;

struct Variable {
  enum class Storage : std::uint8_t {
    Uniform,  ///< A program that assigns to one changes its own copy.
    Static,   ///< One value for a whole vertex or fragment. A `static` local is one too.
    Local,    ///< Or a parameter, or a temporary that the compiler made.
  };
  std::string name;
  const Type* type = nullptr;
  Storage storage = Storage::Local;
  Place place;
  bool is_const = false;
  bool is_written = false;            ///< Some code assigns to it, whether or not that ever runs.
  const Expr* initializer = nullptr;  ///< Of a global, or the default of a parameter.
  std::optional<Scalars> constant;    ///< Its value, if it is `const` and that is known.

  // For a parameter.
  bool is_in = true, is_out = false;
  bool is_uniform = false;  ///< An entry point takes it from the material.
  std::string semantic;     ///< In upper case.
  Interpolation interpolation = Interpolation::Smooth;
  std::string_view primitive;  ///< Such as "triangle", for a geometry function's corners.
};

/// How an intrinsic is written in GLSL, and its value for constants.
struct Operation {
  /// `$0`, `$1` and so on are the operands, and `$T` the result's type. In a `Sample`, `$S` is the
  /// texture.
  std::string glsl;
  Scalars (*evaluate)(std::span<const Scalars> operands) =
      nullptr;                ///< Null if it gives no constant.
  bool by_component = false;  ///< On a matrix it works row by row.
  bool needs_fragment = false;
  std::uint32_t inner = 0;  ///< If not 0, it is a matrix product, with sums of this many terms.
};

struct Expr {
  enum class Kind : std::uint8_t {
    Constant,  ///< The scalar `number`.
    Variable,
    Member,  ///< The member `index` of its operand.
    Index,   ///< Its second operand is an int or a uint.
    /// Flattens its operands, and makes each scalar of the result from the one that `picks` names.
    /// Constructors, initializers, casts, swizzles and implicit conversions are all this.
    Compose,
    Unary,   ///< `symbol`, by component.
    Binary,  ///< `symbol`, by component, on two operands of one type. Both are always evaluated.
    Select,  ///< A condition of the result's shape, or a scalar; then two values.
    /// Stores its second operand in its first. `previous`, if set, holds the old value meanwhile.
    /// It gives the new value; or, if `symbol` is "postfix", the old.
    Assign,
    Sequence,  ///< Evaluates its operands in order, and gives the last.
    Let,       ///< Gives `variable` the value of its first operand, and then evaluates its second.
    Call,      ///< Of `function`, with an operand for each parameter.
    /// An argument for an `out` parameter. The function leaves its result in `variable`. The
    /// operands are the target, what is stored there, and for `inout` what is passed in, which is
    /// made from `previous`.
    OutArgument,
    Intrinsic,  ///< `operation`, on operands that have the types it needs.
    Sample,     ///< `operation`, on a texture and a sampler, which may be one object, and the rest.
    Discard,    ///< If its operand, a bool, is true.
    Append,     ///< A stream and a vertex.
    RestartStrip,  ///< A stream.
    Unsupported,   ///< It is well typed, but Impasto cannot run it. `symbol` says why.
  };
  Kind kind = Kind::Constant;
  const Type* type = nullptr;
  Place place;
  std::vector<const Expr*> operands;
  std::string_view symbol;
  double number = 0;
  std::uint32_t index = 0;
  std::vector<std::uint32_t> picks;
  Variable *variable = nullptr, *previous = nullptr;
  const Function* function = nullptr;
  const Operation* operation = nullptr;
  Dimension dimension = Dimension::None;  ///< For a `Sample`.
  bool has_effects = false;               ///< It or an operand may assign, discard or append.
  int depth = 1;
};

struct Statement {
  enum class Kind : std::uint8_t {
    Block,
    Expression,
    InitializeOnce,  ///< `value` assigns to a `static` local, the first time that this is reached.
    If,              ///< Its body, and perhaps a second for `else`.
    Loop,    ///< `value`, if set, is tested before each pass; then come the body and `step`.
    DoLoop,  ///< `value` is tested after each pass.
    Switch,  ///< Its body is a list of statements and `Case`s.
    Case,    ///< `default` has no `number`.
    Break,
    Continue,
    Return,
  };
  Kind kind = Kind::Block;
  Place place;
  const Expr *value = nullptr, *step = nullptr;
  std::vector<Statement> body;
  std::optional<std::int64_t>
      number;  ///< For a loop, the n of `[unroll(n)]`: it stops after that many passes.
};

/// As in `[maxvertexcount(3)]`.
struct Attribute {
  std::string name;  ///< In lower case.
  Place place;
  std::string text;              ///< Its argument, if that is a string.
  std::optional<double> number;  ///< Or a number.
};

struct Function {
  std::string name;
  Place place;
  const Type* result = nullptr;
  std::string semantic;               ///< Of its result, in upper case.
  std::vector<Variable*> parameters;  ///< A method's first is its struct.
  bool is_method = false;
  std::vector<Attribute> attributes;
  std::optional<Statement> body;
  bool has_effects = true;  ///< Beyond its locals and parameters.

  /// Null if it has none of that name.
  const Attribute* attribute(std::string_view wanted) const;
};

/// A program's declarations. It owns all that they point to.
struct Tree {
  SourceArena sources;
  Types types;
  std::deque<Variable> variables;
  std::deque<Expr> expressions;
  std::deque<Operation> operations;
  std::deque<Function> functions;  ///< In the order of the text.
  std::vector<Variable*> globals;  ///< Likewise.
  std::map<std::string, const Type*, std::less<>> structs;

  /// Each is null if there is none. Of several functions, this is the last that has a body.
  const Function* function(std::string_view name) const;
  const Variable* global(std::string_view name) const;
};

/// Preprocesses and parses a program, with `defined` as one more macro if it is not empty. Throws
/// `Error`, with all the errors that it could find.
std::unique_ptr<Tree> parse(const HlslSource& source, const std::string& defined = {});

/// Whether the function, or one that it calls, assigns to that member of any value of the struct.
bool writes_member(const Function& function, const Type& type, std::string_view member);

}  // namespace impasto::hlsl
