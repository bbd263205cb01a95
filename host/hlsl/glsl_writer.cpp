// The part of `GlslWriter` that writes types, variables, functions and statements.
#include "glsl_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "buffers.h"
#include "impasto/limits.h"

namespace impasto::hlsl {
namespace {

// The functions that intrinsics' patterns call. Each is written only if it is used.
std::string helper_functions(const std::string& code) {
  const auto is_used = [&](const char* name) { return code.find(name) != std::string::npos; };
  std::string text;
  if (is_used("im_from_half(") || is_used("im_to_half(")) {
    text +=
        "float im_from_half(uint x) { return unpackHalf2x16(x).x; }\n"
        "uint im_to_half(float x) { return packHalf2x16(vec2(x, 0.0)); }\n";
    for (int size = 2; size <= 4; ++size) {
      const std::string front = std::string("xyz", size - 1);
      text += fmt::format(
          "vec{0} im_from_half(uvec{0} x) {{ return vec{0}(im_from_half(x.{1}), "
          "im_from_half(x[{2}])); }}\n"
          "uvec{0} im_to_half(vec{0} x) {{ return uvec{0}(im_to_half(x.{1}), im_to_half(x[{2}])); "
          "}}\n",
          size, front, size - 1);
    }
  }
  if (is_used("im_blend_gathered(")) {
    text +=
        "float im_blend_gathered(vec4 four, vec2 texel) { vec2 share = fract(texel - 0.5); "
        "return mix(mix(four.w, four.z, share.x), mix(four.x, four.y, share.x), share.y); }\n";
  }
  if (is_used("im_msad4(")) {
    text +=
        "uvec4 im_bytes(uint x) { return uvec4(x, x >> 8, x >> 16, x >> 24) & 255u; }\n"
        "uint im_msad(uint wanted, uint found) { uvec4 w = im_bytes(wanted), f = im_bytes(found); "
        "uvec4 d = (max(w, f) - min(w, f)) * min(w, 1u); return d.x + d.y + d.z + d.w; }\n"
        "uvec4 im_msad4(uint w, uvec2 f, uvec4 sum) { return sum + uvec4(im_msad(w, f.x), "
        "im_msad(w, f.x >> 8 | f.y << 24), "
        "im_msad(w, f.x >> 16 | f.y << 16), im_msad(w, f.x >> 24 | f.y << 8)); }\n";
  }
  return text;
}

// Whether the back end can fill a uniform of this type as it is.
bool is_plain_uniform(const Type& type) {
  const Type& number = type.kind == Type::Kind::Array ? *type.element : type;
  return number.is_numeric() && number.base != Base::Bool &&
         (!number.is_grid() || is_float(number.base));
}

bool is_given_object(const Variable& variable) {
  return variable.type->is_object() && variable.storage == Variable::Storage::Uniform &&
         !variable.is_written;
}

}  // namespace

GlslWriter::GlslWriter(const Tree& tree, ShaderStage stage, const SourceLocation& where)
    : tree_(tree), stage_(stage), result_{.lines = {where, where}}, line_number_(1) {}

std::string GlslWriter::vector_name(Base base, std::uint32_t size) {
  const Base kind = computed_as(base);
  const std::string scalar = kind == Base::Bool   ? "bool"
                             : kind == Base::Int  ? "int"
                             : kind == Base::Uint ? "uint"
                                                  : "float";
  return size == 1 ? scalar
                   : fmt::format("{}vec{}", scalar.substr(0, is_float(kind) ? 0 : 1), size);
}

std::string GlslWriter::type_name(const Type& type) {
  // An array's size goes before those of its elements.
  const auto array_of = [](std::string element, std::uint32_t length) {
    return element.insert(std::min(element.find('['), element.size()), fmt::format("[{}]", length));
  };
  if (type.kind == Type::Kind::Void) return "void";
  if (type.is_object()) return "int";
  if (type.kind == Type::Kind::Array) return array_of(type_name(*type.element), type.length);
  if (type.is_grid())
    return is_float(type.base) ? fmt::format("mat{}x{}", type.rows, type.columns)
                               : array_of(vector_name(type.base, type.columns), type.rows);
  if (type.is_numeric()) return vector_name(type.base, type.size);
  if (const auto known = struct_names_.find(&type); known != struct_names_.end())
    return known->second;
  std::string members = type.members.empty() ? "int unused; " : "";
  for (std::size_t i = 0; i < type.members.size(); ++i)
    members += fmt::format("{} m{}; ", type_name(*type.members[i].type), i);
  const std::string& name = struct_names_[&type] = next_name('S');
  structs_ += fmt::format("struct {} {{ {}}};\n", name, members);
  return name;
}

std::string GlslWriter::local(const Type& type) {
  std::string name = next_name('v');
  body_.locals += fmt::format("{} {}; ", type_name(type), name);
  return name;
}

void GlslWriter::line(const std::string& text) {
  body_.lines.push_back(fmt::format("#line {}\n{}", line_number_, text));
}

void GlslWriter::locate(const Place& place) {
  const SourceLocation where{location_of(place).file, location_of(place).line};
  if (where != result_.lines.back()) result_.lines.push_back(where);
  line_number_ = result_.lines.size() - 1;
}

void GlslWriter::weigh(std::uint64_t nodes, const Place& place) {
  if ((body_.weight += nodes) > limits::kMaxShaderOperations ||
      names_ > limits::kMaxShaderOperations)
    refuse_limit(place, "this program's count of operations, with its functions inlined,",
                 limits::kMaxShaderOperations);
}

std::string GlslWriter::zero_of(const Type& type) {
  return constant_text(type, Scalars(type.size));
}

// A struct's members, and the elements of nested arrays, are uniforms of their own, such as
// "light.color".
std::string GlslWriter::declare_uniform(const std::string& name, const Type& type,
                                        const Place& place) {
  weigh(1, place);
  if (type.is_object())
    refuse_unsupported(
        place,
        fmt::format("'{}' is a texture or a sampler in an array or a struct, which nothing can set",
                    name));
  if (type.kind == Type::Kind::Struct ||
      (type.kind == Type::Kind::Array && type.element->is_aggregate())) {
    std::vector<std::string> parts;
    for (const Member& member : type.members)
      parts.push_back(declare_uniform(name + '.' + member.name, *member.type, place));
    for (std::uint32_t i = 0; i < type.length; ++i)
      parts.push_back(declare_uniform(fmt::format("{}[{}]", name, i), *type.element, place));
    return fmt::format("{}({})", type_name(type),
                       parts.empty() ? "0" : fmt::format("{}", fmt::join(parts, ", ")));
  }
  if (type.kind == Type::Kind::Array && type.element->is_object())
    declare_uniform(name, *type.element, place);
  // Any other is given as floats, and converted.
  Type number = type.kind == Type::Kind::Array ? *type.element : type, given = type;
  number.base = given.base = Base::Float;
  given.element = &number;
  const Type& declared = is_plain_uniform(type) ? type : given;
  std::string& glsl = uniform_names_[{name, &type}];
  if (glsl.empty()) {
    result_.uniforms[glsl = next_name('u')] = name;
    uniforms_ += fmt::format("{} {}; ", type_name(declared), glsl);
  }
  if (is_plain_uniform(type)) return glsl;
  weigh(type.size, place);
  const std::vector<Leaf> leaves = leaves_of(glsl, declared);
  std::span<const Leaf> rest = leaves;
  return assemble(type, rest);
}

std::string GlslWriter::uniform_value(const Variable& variable) {
  return declare_uniform(variable.name, *variable.type, variable.place);
}

std::string GlslWriter::declare_global(const Variable& variable) {
  const Type& type = *variable.type;
  if (variable.storage == Variable::Storage::Uniform && type.is_object()) {
    numbered_objects_.push_back(&variable);
    if (!variable.is_written) return std::to_string(numbered_objects_.size());
  }
  if (variable.storage == Variable::Storage::Uniform && !variable.is_written &&
      is_plain_uniform(type))
    return uniform_value(variable);
  std::string name = next_name('g');
  weigh(variable.constant ? type.size : 1, variable.place);
  if (variable.constant) {
    globals_ += fmt::format("const {} {} = {};\n", type_name(type), name,
                            constant_text(type, *variable.constant));
  } else {
    globals_ += fmt::format("{} {};\n", type_name(type), name);  // `finish` gives it its value.
  }
  return name;
}

std::string GlslWriter::name_of(const Variable& variable) {
  if (const auto object = body_.objects.find(&variable); object != body_.objects.end())
    return name_of(*object->second);
  const bool is_global = variable.storage != Variable::Storage::Local || variable.constant;
  std::string& name = (is_global ? global_names_ : body_.names)[&variable];
  if (name.empty()) name = is_global ? declare_global(variable) : local(*variable.type);
  return name;
}

const Variable* GlslWriter::known_object(const Expr& expr) const {
  if (expr.kind != Expr::Kind::Variable) return nullptr;
  const auto parameter = body_.objects.find(expr.variable);
  return parameter != body_.objects.end()  ? parameter->second
         : is_given_object(*expr.variable) ? expr.variable
                                           : nullptr;
}

std::string GlslWriter::texture_name(const Variable& texture, const Variable& sampler,
                                     const Expr& read) {
  constexpr std::array kKinds = {"2D", "2D", "2D", "3D", "Cube", "2DArray", "2DArray"};
  if (read.dimension == Dimension::CubeArray)
    refuse_unsupported(read.place,
                       fmt::format("'{}' is not a 2D, 2D array, 3D or cube texture", texture.name));
  std::string& name = texture_names_[{texture.name, sampler.name, read.dimension}];
  if (!name.empty()) return name;
  result_.textures[name = next_name('t')] = {texture.name, sampler.name};
  if (texture.type->kind == Type::Kind::Buffer)
    result_.textures[name].buffer_element = words_of_element(*texture.type);
  globals_ += fmt::format("layout(binding = {}) uniform sampler{} {};\n", texture_names_.size(),
                          kKinds.at(static_cast<std::size_t>(read.dimension)), name);
  return name;
}

// A function that tries each texture and sampler that has been given a number.
std::string GlslWriter::indirect_read(const IndirectRead& read) {
  const Expr& expr = *read.expr;
  const auto may_be = [&](const Variable& object, const Expr& operand) {
    return object.type->kind == operand.type->kind &&
           (object.type->dimension == expr.dimension || object.type->dimension == Dimension::None);
  };
  std::vector<std::string> parameters;
  for (std::size_t i = 2; i < expr.operands.size(); ++i)
    parameters.push_back(fmt::format("p{}", i));
  std::string text = read.signature + " {\n";
  for (std::size_t t = 0; t < numbered_objects_.size(); ++t) {
    for (std::size_t s = 0; s < numbered_objects_.size(); ++s) {
      const Variable &texture = *numbered_objects_[t], &sampler = *numbered_objects_[s];
      if (!may_be(texture, *expr.operands[0]) ||
          (expr.operands[0] == expr.operands[1] ? s != t : !may_be(sampler, *expr.operands[1])))
        continue;
      weigh(16, expr.place);
      text += fmt::format(
          "if (p0 == {} && p1 == {}) return {};\n", t + 1, s + 1,
          fill_pattern(expr.operation->glsl, parameters, std::span(expr.operands).subspan(2), "",
                       texture_name(texture, sampler, expr)));
    }
  }
  return fmt::format("{}return {};\n}}\n", text, zero_of(*expr.type));
}

std::string GlslWriter::function_name(const Function& function,
                                      const std::vector<const Variable*>& objects,
                                      const Place& called_at) {
  const auto [entry, is_new] = written_.try_emplace({&function, objects});
  WrittenFunction& written = entry->second;
  if (!is_new && written.name.empty())
    refuse(called_at, "a function calls itself, which a shader may not");
  if (!function.body)
    refuse(called_at,
           fmt::format("the function '{}' is declared, but never defined", function.name));
  if (is_new) {
    constexpr int kDeepestCalls = 64;
    if (++call_depth_ > kDeepestCalls)
      refuse_limit(called_at, "the depth of these calls", kDeepestCalls);
    Body caller = std::exchange(body_, {});
    const std::size_t callers_line = line_number_;
    std::vector<std::string> parameters;
    for (std::size_t i = 0; i < objects.size(); ++i) {
      const Variable& parameter = *function.parameters[i];
      if (objects[i] != nullptr) {
        body_.objects[&parameter] = objects[i];
        continue;
      }
      const char* direction = !parameter.is_out ? "" : parameter.is_in ? "inout " : "out ";
      parameters.push_back(fmt::format("{}{} {}", direction, type_name(*parameter.type),
                                       body_.names[&parameter] = next_name('v')));
    }
    write(*function.body);
    // GLSL wants a value on every path, and HLSL's compiler only warns.
    const bool ends_open =
        function.body->body.empty() || function.body->body.back().kind != Statement::Kind::Return;
    if (function.result->kind != Type::Kind::Void && ends_open)
      line(fmt::format("return {};", zero_of(*function.result)));
    written = {next_name('f'), body_.weight + 1};
    const std::string result = type_name(*function.result);
    functions_ +=
        fmt::format("{} {}({}) {{ {}\n{}\n}}\n", result, written.name, fmt::join(parameters, ", "),
                    body_.locals, fmt::join(body_.lines, "\n"));
    body_ = std::move(caller);
    line_number_ = callers_line;
    --call_depth_;
  }
  weigh(written.weight, called_at);
  return written.name;
}

std::string GlslWriter::call_entry(const Function& function, std::vector<std::string> arguments) {
  std::vector<const Variable*> objects;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i].empty()) {
      objects.push_back(nullptr);
      continue;
    }
    Variable& given = given_objects_.emplace_back(*function.parameters[i]);
    given.storage = Variable::Storage::Uniform;
    given.is_written = false;
    objects.push_back(&given);
  }
  std::erase(arguments, "");
  return fmt::format("{}({})", function_name(function, objects, function.place),
                     fmt::join(arguments, ", "));
}

std::string GlslWriter::as_one_expression(const Expr& expr, bool gives_value) {
  const std::size_t first = body_.lines.size();
  const std::string result = gives_value ? value(expr) : (run(expr), "true");
  std::string text;
  for (const std::string& statement : std::span(body_.lines).subspan(first)) {
    const std::string code = statement.substr(statement.find('\n') + 1);
    if (code.starts_with("if "))
      refuse_unsupported(expr.place, "a loop's own condition or step cannot discard");
    text += code.substr(0, code.size() - 1) + ", ";
  }
  body_.lines.resize(first);
  return text + result;
}

void GlslWriter::write_loop(const Statement& loop) {
  std::string test = loop.value != nullptr ? as_one_expression(*loop.value, true) : "true";
  std::string step = loop.step != nullptr ? as_one_expression(*loop.step, false) : "";
  const bool tests_last = loop.kind == Statement::Kind::DoLoop;
  if (loop.number) {
    const std::string passes = next_name('v');
    body_.locals += fmt::format("int {}; ", passes);
    line(fmt::format("{} = {};", passes, tests_last ? 1 : 0));
    test = fmt::format("{}++ < {} && ({})", passes, *loop.number, test);
  }
  locate(loop.place);
  line(tests_last ? "do {" : fmt::format("for (; {}; {}) {{", test, step));
  write(loop.body[0]);
  locate(loop.place);
  line(tests_last ? fmt::format("}} while ({});", test) : "}");
}

void GlslWriter::write(const Statement& statement) {
  using enum Statement::Kind;
  locate(statement.place);
  weigh(1, statement.place);
  switch (statement.kind) {
    case Block:
      for (const Statement& inner : statement.body) write(inner);
      return;
    case Expression: return run(*statement.value);
    case InitializeOnce: {
      std::string& done = once_flags_[&statement];
      if (done.empty()) globals_ += fmt::format("bool {};\n", done = next_name('g'));
      line(fmt::format("if (!{0}) {{ {0} = true;", done));
      run(*statement.value);
      return line("}");
    }
    case If:
      line(fmt::format("if ({}) {{", value(*statement.value)));
      write(statement.body[0]);
      if (statement.body.size() > 1) line("} else {"), write(statement.body[1]);
      return line("}");
    case Loop:
    case DoLoop: return write_loop(statement);
    case Switch:
      line(fmt::format("switch ({}) {{", value(*statement.value)));
      for (const Statement& inner : statement.body) write(inner);
      return line(statement.body.empty() ? "}" : "break; }");
    case Case:
      return line(statement.number
                      ? fmt::format("case int({}u):", static_cast<std::uint32_t>(*statement.number))
                      : "default:");
    case Break: return line("break;");
    case Continue: return line("continue;");
    case Return:
      if (statement.value != nullptr && statement.value->type->kind == Type::Kind::Void)
        run(*statement.value);
      return line(statement.value != nullptr && statement.value->type->kind != Type::Kind::Void
                      ? fmt::format("return {};", value(*statement.value))
                      : "return;");
  }
}

GlslStage GlslWriter::finish(const std::string& declarations, const std::string& definitions) {
  // A global's initializer names only those before it, unless it calls a function that was declared
  // first. So they are written from the last back, until none is left.
  const std::vector<std::string> own = std::exchange(body_.lines, {});
  std::map<std::size_t, std::vector<std::string>> starts;
  for (std::size_t count = 0; count != global_names_.size();) {
    count = global_names_.size();
    for (std::size_t i = tree_.globals.size(); i-- > 0;) {
      const Variable& global = *tree_.globals[i];
      const auto name = global_names_.find(&global);
      if (name == global_names_.end() || !name->second.starts_with('g') || global.constant ||
          starts.contains(i))
        continue;
      locate(global.place);
      const auto number =
          std::ranges::find(numbered_objects_, &global) - numbered_objects_.begin() + 1;
      weigh(global.initializer == nullptr ? global.type->size : 0, global.place);
      const std::string first = global.initializer != nullptr ? value(*global.initializer)
                                : global.storage == Variable::Storage::Static
                                    ? zero_of(*global.type)
                                : global.type->is_object() ? std::to_string(number)
                                                           : uniform_value(global);
      line(fmt::format("{} = {};", name->second, first));
      starts[i] = std::exchange(body_.lines, {});
    }
  }
  for (const auto& flag : once_flags_) line(flag.second + " = false;");
  for (const auto& start : starts)
    body_.lines.insert(body_.lines.end(), start.second.begin(), start.second.end());
  body_.lines.insert(body_.lines.end(), own.begin(), own.end());

  std::string indirect;
  for (const IndirectRead& read : indirect_reads_) indirect += indirect_read(read);
  const std::string code = fmt::format("{}{}void main() {{ {}\n{}\n}}\n", indirect + definitions,
                                       functions_, body_.locals, fmt::join(body_.lines, "\n"));
  // At version 450, glslang first declares thousands of functions of extensions that are not used.
  constexpr const char* kPreamble =
      "#version 430\n#extension GL_EXT_demote_to_helper_invocation : require\n"
      "#extension GL_ARB_derivative_control : require\n#extension GL_EXT_shader_integer_mix : "
      "require\n";
  result_.text = fmt::format(
      "{}{}{}{}{}{}{}", kPreamble, structs_,
      uniforms_.empty() ? ""
                        : fmt::format("layout(binding = 0) uniform Uniforms {{ {}}};\n", uniforms_),
      globals_, declarations, helper_functions(code), code);
  return std::move(result_);
}

}  // namespace impasto::hlsl
