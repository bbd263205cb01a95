// The parser. It types each expression as it reads it, since HLSL declares all before its use.
// Its three files read declarations, statements and expressions.
#pragma once

#include <unordered_map>

#include "typing.h"

namespace impasto::hlsl {

class Parser {
 public:
  Parser(Tokens tokens, const HlslSource& source, Tree& tree);

  /// Throws `Error`, with all the errors that it found.
  void run();

 private:
  /// What a name stands for. A struct and a variable may share one.
  struct Symbol {
    const Type* type = nullptr;
    Variable* variable = nullptr;
    std::vector<Function*> functions;
    Place place;
    bool outlives_loop = false;  ///< It is a `for` loop's variable, which may be declared again.
  };
  using Scope = std::unordered_map<std::string, Symbol>;

  /// The words before a declaration's type.
  struct Qualifiers {
    bool is_static = false, is_const = false, is_uniform = false, is_in = false, is_out = false;
    Interpolation interpolation = Interpolation::Smooth;
    std::string_view primitive;
  };
  /// A name with what may follow it: sizes, a semantic, a register.
  struct Declarator {
    Token name;
    const Type* type = nullptr;  ///< Of the elements, if `is_unsized`.
    bool is_unsized = false;
    std::string semantic;
  };

  /// Counts a level of nesting for as long as it lives.
  class Nested {
   public:
    explicit Nested(Parser& parser);
    ~Nested() { --parser_.depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    Parser& parser_;
  };

  // parser.cpp: tokens, names and errors.
  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  const Token& take();
  bool at_end() const { return peek().kind == Token::Kind::End; }
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const Token& expect_name();
  [[noreturn]] void refuse_expecting(std::string_view what) const;
  /// Moves past the bracket at hand, and all up to its partner.
  void skip_brackets();
  void skip_statement();
  /// Runs `read`. If that fails, it notes the error and moves to the end of the statement.
  void recovering(const std::function<void()>& read);
  /// Reads a name, which may have namespaces or a struct before it.
  std::string read_qualified_name();
  /// The innermost symbol of that name which `has` accepts; else null.
  const Symbol* find(const std::string& name, bool (*has)(const Symbol&)) const;
  /// In the scope at hand. A global's name gets its namespaces.
  Symbol& declare(const Token& name);
  std::string in_namespace(std::string_view name) const { return namespace_ + std::string(name); }
  /// The hint for a name that is not declared.
  std::string nearest_name(std::string_view name) const;

  // parse_declarations.cpp
  void read_global();
  void read_namespace();
  void read_cbuffer();
  void read_typedef();
  std::vector<Attribute> read_attributes();
  Qualifiers read_qualifiers();
  /// Whether a type, or a qualifier, starts that many tokens on.
  bool is_type_at(std::size_t ahead);
  const Type* read_type();
  const Type* read_template(const Token& name);
  const Type* read_struct();
  void read_struct_member(Type& type, std::vector<std::pair<Function*, std::size_t>>& methods);
  /// Reads any `[n]`s after a type or a name.
  const Type* read_dimensions(const Type* element, bool* is_unsized = nullptr);
  std::string read_semantic();
  Declarator read_declarator(const Type* type);
  /// Reads what follows `=`, and gives an unsized array its length.
  const Expr* read_initializer(Declarator& declarator);
  void read_braced_values(Operands& values);
  /// Reads declarators up to the `;`. A local's initializer is added to `code`, which is null for
  /// globals.
  void read_variables(const Qualifiers& qualifiers, const Type* type, std::vector<Statement>* code,
                      bool in_for = false);
  Variable& declare_variable(const Qualifiers& qualifiers, const Declarator& declarator,
                             bool is_global);
  /// Reads from the name to the semantic. `owner` is the struct that it is a method of, if any.
  Function& read_signature(const Type* result, const Type* owner, bool is_static);
  Variable& read_parameter();
  void read_body(Function& function, const Type* owner);
  std::int64_t whole_constant(const Expr* value, const char* what);

  // parse_statements.cpp
  Statement read_block();
  void read_statement(std::vector<Statement>& code);
  /// The body of an `if` or a loop, in a scope of its own.
  Statement read_substatement();
  bool starts_declaration();
  Statement read_if(const Place& place);
  void read_for(Statement loop, std::vector<Statement>& code);
  Statement read_loop_body();
  Statement read_switch(const Place& place);
  Statement read_jump(const Token& word);
  const Expr* read_bracketed();

  // parse_expressions.cpp
  const Expr* read_expression();
  const Expr* read_assignment();
  const Expr* read_binary(int least_precedence);
  const Expr* read_unary();
  const Expr* read_postfix(const Expr* value);
  const Expr* read_texel_of_level(const Expr* texture, Token name);
  const Expr* read_primary();
  const Expr* read_number(const Token& token);
  const Expr* read_name(const std::string& name, const Token& token);
  Operands read_arguments();
  const Expr* call(const std::string& name, const Token& token, const Operands& arguments);
  /// The struct, or the nearest that it derives from, which has a method of that name; else null.
  const Type* owner_of_method(const Type* type, std::string_view name) const;
  const Expr* call_method(const Expr* object, const Token& name, const Operands& arguments);

  Tokens tokens_;
  std::size_t at_ = 0;
  const HlslSource& source_;
  Tree& tree_;
  Types& types_;
  Typing typing_;
  std::deque<Scope> scopes_{1};        ///< The global one first.
  std::size_t first_local_scope_ = 1;  ///< Of the function at hand.
  std::set<std::string> excused_;      ///< Messages that would only echo an earlier error.
  std::string namespace_;              ///< Empty, or ends in "::".
  Function* function_ = nullptr;       ///< Whose body is being read.
  int depth_ = 0, loops_ = 0, switches_ = 0;
  std::vector<Error> errors_;
};

}  // namespace impasto::hlsl
