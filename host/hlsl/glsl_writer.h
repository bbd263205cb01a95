// Writes the tree as GLSL.
//
// - A matrix's rows are GLSL's columns. One with a single row or column is a vector, and one of
//   whole numbers or bools is an array of rows.
// - Whatever has an effect becomes a statement of its own, so the order is HLSL's, whatever GLSL's
// is.
// - Locals are declared at the top of their function, under new names.
// - A function is written once for each set of textures that it is given. A texture that is not
//   known by then, as in a struct, travels as a number, and the optimizer resolves it.
#pragma once

#include "glsl_stage.h"
#include "tree.h"

namespace impasto::hlsl {

class GlslWriter {
 public:
  GlslWriter(const Tree& tree, ShaderStage stage, const SourceLocation& where);

  // For the writer of entry points.
  std::string type_name(const Type& type);
  /// A number's GLSL type, such as "ivec3".
  static std::string vector_name(Base base, std::uint32_t size);
  /// Converts a scalar or a vector.
  static std::string converted_text(const std::string& text, Base from, Base to,
                                    std::uint32_t size);
  /// A new variable of the function at hand.
  std::string local(const Type& type);
  /// Adds a statement to the function at hand.
  void line(const std::string& text);
  std::string zero_of(const Type& type);
  /// The value that the material gives a `uniform` parameter.
  std::string uniform_value(const Variable& variable);
  /// The text of a call. An argument that is empty is a texture or sampler that the material gives.
  std::string call_entry(const Function& function, std::vector<std::string> arguments);
  /// The type of the vertices that may be appended. `im_append` must then be among the
  /// `definitions`.
  void set_stream(const Type* vertex) { stream_ = vertex; }
  GlslStage& stage() { return result_; }
  /// Makes the statements so far the body of `main`. `declarations` come before all functions.
  GlslStage finish(const std::string& declarations, const std::string& definitions);

 private:
  /// The function that is being written.
  struct Body {
    std::string locals;
    std::vector<std::string> lines;
    std::map<const Variable*, std::string> names;
    std::map<const Variable*, const Variable*>
        objects;  ///< The global that each such parameter is.
    std::uint64_t weight =
        0;  ///< Its nodes, with those of the functions that will be inlined into it.
  };
  struct WrittenFunction {
    std::string name;  ///< Empty while it is being written.
    std::uint64_t weight = 0;
  };
  /// One scalar of a value, or one object.
  struct Leaf {
    std::string text;
    Base base;
    bool is_object = false;
  };
  /// What can be assigned to. It is `text`, if GLSL has a name for it, or else scattered `leaves`.
  struct Target {
    const Type* type;
    std::string text;
    std::vector<Leaf> leaves;
  };
  /// A read of a texture that is known only by its number.
  struct IndirectRead {
    std::string signature;
    const Expr* expr;
  };

  // glsl_writer.cpp: types, variables and functions.
  std::string next_name(char kind) { return kind + std::to_string(names_++); }
  std::string name_of(const Variable& variable);
  std::string declare_global(const Variable& variable);
  std::string declare_uniform(const std::string& name, const Type& type, const Place& place);
  /// The global texture or sampler that the expression is, if that is known; else null.
  const Variable* known_object(const Expr& expr) const;
  std::string texture_name(const Variable& texture, const Variable& sampler, const Expr& read);
  std::string indirect_read(const IndirectRead& read);
  /// `objects` has an entry for each parameter, which is null unless that is a known object.
  std::string function_name(const Function& function, const std::vector<const Variable*>& objects,
                            const Place& called_at);
  void weigh(std::uint64_t nodes, const Place& place);
  void locate(const Place& place);
  void write(const Statement& statement);
  void write_loop(const Statement& loop);
  /// Everything that evaluating it takes, as one expression with commas.
  std::string as_one_expression(const Expr& expr, bool gives_value);

  // glsl_expressions.cpp
  /// The text of its value. It has no effect, and holds until the next statement that has one.
  std::string value(const Expr& expr);
  void run(const Expr& expr);
  std::vector<std::string> values(std::span<const Expr* const> operands);
  /// A new variable that holds the value.
  std::string copy_of(const std::string& text, const Type& type);
  /// The text itself if it is cheap to repeat; else a copy.
  std::string held(const std::string& text, const Type& type);
  static std::vector<Leaf> leaves_of(const std::string& text, const Type& type);
  /// Builds a value from the next of the leaves.
  std::string assemble(const Type& type, std::span<const Leaf>& leaves);
  std::string constant_text(const Type& type, const Scalars& scalars);
  std::string element_of(const std::string& whole, const Expr& index_expr,
                         const std::string& position);
  std::string compose(const Expr& expr);
  std::string operate(const Expr& expr);
  std::string fill_pattern(std::string_view pattern, std::vector<std::string> operands,
                           std::span<const Expr* const> types, const std::string& result,
                           const std::string& texture = {});
  std::string sample(const Expr& expr);
  Target target_of(const Expr& expr);
  std::string load(const Target& target);
  void store(const Target& target, const std::string& text);
  std::string assign(const Expr& expr, bool gives_value);
  std::string call(const Expr& expr);
  void check_stage(const Expr& expr, ShaderStage wanted, const char* what) const;

  const Tree& tree_;
  const ShaderStage stage_;
  GlslStage result_;
  const Type* stream_ = nullptr;
  std::size_t names_ = 0, line_number_ = 0;
  int call_depth_ = 0;
  std::string structs_, uniforms_, globals_, functions_;
  Body body_;
  std::map<const Type*, std::string> struct_names_;
  std::map<const Variable*, std::string> global_names_;
  std::map<std::pair<std::string, const Type*>, std::string> uniform_names_;
  std::map<std::tuple<std::string, std::string, Dimension>, std::string> texture_names_;
  std::map<std::pair<const Function*, std::vector<const Variable*>>, WrittenFunction> written_;
  std::vector<const Variable*> numbered_objects_;  ///< Each travels as its place here, plus one.
  std::vector<IndirectRead> indirect_reads_;
  std::deque<Variable>
      given_objects_;  ///< For the textures that an entry point takes as parameters.
  std::map<const Statement*, std::string>
      once_flags_;  ///< Each says that a static local has its value.
};

}  // namespace impasto::hlsl
