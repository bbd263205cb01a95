// Writes each stage's `main`: it fills the entry point's parameters from inputs by their semantics,
// calls it, and stores what it gives.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "fail.h"
#include "glsl_writer.h"
#include "impasto/limits.h"
#include "text.h"

namespace impasto::hlsl {
namespace {

// A parameter, a result, or a part of one.
struct Part {
  std::string glsl, name;
  const Type* type;
  std::string semantic;  // With its number.
  Interpolation interpolation = Interpolation::Smooth;
};

// A scalar or a vector of a part, which is one input or output.
struct Slot {
  std::string glsl;
  Base base;
  std::uint32_t size;
  StageVariable variable;
};

bool is_tess_factor(std::string_view semantic) {
  return semantic == "SV_TESSFACTOR" || semantic == "SV_INSIDETESSFACTOR";
}

// An array or a matrix takes one number of its semantic for each vector, and so does a struct that
// has one.
void add_slots(const Part& part, const Place& place, std::vector<Slot>& slots,
               std::optional<StageVariable>& counted) {
  constexpr std::size_t kMostSlots = 256;
  if (constexpr std::string_view kSuffix = "_CENTROID"; part.semantic.ends_with(kSuffix)) {
    Part plain = part;
    plain.semantic.resize(part.semantic.size() - kSuffix.size());
    plain.interpolation = part.interpolation | Interpolation::Centroid;
    return add_slots(plain, place, slots, counted);
  }
  const Type& type = *part.type;
  if (type.is_object())
    refuse(place,
           fmt::format("'{}' is a '{}', which cannot pass between stages", part.name, type.name));
  if (slots.size() > kMostSlots)
    refuse_limit(place, "the count of this function's inputs or outputs", kMostSlots);
  std::optional<StageVariable> own;
  if (const std::size_t digits = part.semantic.find_last_not_of("0123456789") + 1;
      !counted && !part.semantic.empty())
    own = {.semantic = part.semantic.substr(0, digits),
           .index = static_cast<std::uint32_t>(
               parse_number(part.semantic.substr(digits, 6)).value_or(0))};
  std::optional<StageVariable>& next = own ? own : counted;
  for (std::size_t i = 0; i < type.members.size(); ++i) {
    const Member& member = type.members[i];
    // A member's own semantic counts, whatever its struct has.
    std::optional<StageVariable> none;
    add_slots({fmt::format("{}.m{}", part.glsl, i), part.name + '.' + member.name, member.type,
               member.semantic, part.interpolation | member.interpolation},
              place, slots, member.semantic.empty() ? next : none);
  }
  for (std::uint32_t i = 0; i < type.length; ++i)
    add_slots({fmt::format("{}[{}]", part.glsl, i), fmt::format("{}[{}]", part.name, i),
               type.element, "", part.interpolation},
              place, slots, next);
  for (std::uint32_t row = 0; type.is_numeric() && row < (type.is_grid() ? type.rows : 1); ++row) {
    const std::string suffix = type.is_grid() ? fmt::format("[{}]", row) : "";
    // Without a semantic, the member's name must do: `o.uv` meets `i.uv`.
    StageVariable variable{
        part.name + suffix,
        next ? next->semantic : (part.name + suffix).substr(part.name.find('.') + 1),
        next ? next->index++ : 0, part.interpolation};
    slots.push_back({part.glsl + suffix, type.base, type.is_grid() ? type.columns : type.size,
                     std::move(variable)});
  }
}

std::vector<Slot> slots_of(const Part& part, const Place& place) {
  std::vector<Slot> slots;
  std::optional<StageVariable> none;
  add_slots(part, place, slots, none);
  return slots;
}

const Function& find_entry(const Tree& tree, const std::string& name, const char* role,
                           const SourceLocation& where) {
  if (const Function* function = tree.function(name)) return *function;
  std::vector<std::string_view> names;
  for (const Function& function : tree.functions) {
    if (!is_built_in(function.place)) names.emplace_back(function.name);
  }
  fail(where, fmt::format("the {} function '{}' is not defined", role, name), "entry-point",
       suggest(name, names));
}

std::string word_of(const Function& function, const char* attribute) {
  const Attribute* found = function.attribute(attribute);
  return found != nullptr ? lower(found->text) : "";
}

std::uint32_t count_of(const Function& function, const char* attribute, std::uint32_t limit,
                       double otherwise = 0) {
  const Attribute* found = function.attribute(attribute);
  const double count = found != nullptr ? found->number.value_or(0) : otherwise;
  if (!(count >= 1 && count <= limit))
    refuse(found != nullptr ? found->place : function.place,
           fmt::format("the program needs a [{}] from 1 to {}", attribute, limit));
  return static_cast<std::uint32_t>(count);
}

class EntryWriter {
 public:
  EntryWriter(const Tree& tree, const HlslSource& source, ShaderStage stage, GlslProgram& program)
      : tree_(tree),
        source_(source),
        stage_(stage),
        program_(program),
        entry_(find_entry(tree, source.entry(stage), impasto::name_of(stage), source.where)),
        writer_(tree, stage, source.where) {}

  GlslStage run() {
    if (stage_ == ShaderStage::Hull) {
      write_hull();
    } else {
      if (stage_ == ShaderStage::Geometry) prepare_geometry();
      if (stage_ == ShaderStage::Domain) check_domain();
      for (const Part& output : call(entry_)) store(output, entry_.place, 0);
    }
    return writer_.finish(declarations_, definitions_);
  }

 private:
  // Declares an input or an output, once for each semantic, and returns the text that names the
  // slot.
  std::string declare(const Slot& slot, bool is_input, std::uint32_t corners,
                      std::uint32_t corner) {
    StageVariable variable = slot.variable;
    const bool is_factor =
        corners == 0 && stage_ != ShaderStage::Vertex && is_tess_factor(variable.semantic);
    if (is_factor && slot.size > 1)
      refuse(entry_.place, fmt::format("'{}' must be a float, or an array of them", variable.name));
    // A patch has up to four factors of each kind, in one array.
    const std::uint32_t element =
        is_factor ? std::min(std::exchange(variable.index, 0), 3U) : corner;
    const std::uint32_t length = is_factor ? 4 : corners;
    variable.corners = corners;
    const std::string type =
        GlslWriter::vector_name(is_factor ? Base::Float : stored_base(slot), slot.size);
    std::string& name = declared_[fmt::format("{} {} {} {} {}", is_input, variable.semantic,
                                              variable.index, type, corners)];
    if (name.empty() && stage_ == ShaderStage::Geometry && is_input && corners == 0) {
      if (variable.semantic != "SV_PRIMITIVEID" && variable.semantic != "SV_GSINSTANCEID")
        refuse_unsupported(entry_.place,
                           fmt::format("nothing feeds the geometry input '{}'", variable.name));
      name = variable.semantic == "SV_PRIMITIVEID" ? "gl_PrimitiveIDIn" : "gl_InvocationID";
    } else if (name.empty()) {
      name = fmt::format("{}put{}", is_input ? "in" : "out", declared_.size());
      const bool is_flat = stage_ == ShaderStage::Fragment && is_input && !is_float(slot.base);
      std::uint32_t& location = is_input ? next_input_ : next_output_;
      declarations_ += fmt::format("layout(location = {}) {}{} {} {}{};\n", location,
                                   is_flat ? "flat " : "", is_input ? "in" : "out", type, name,
                                   length > 0 ? fmt::format("[{}]", length) : "");
      location += stage_ == ShaderStage::Geometry ? 1 : std::max(length, 1U);
    }
    writer_.stage().variables.try_emplace(name, variable);
    return length > 0 ? fmt::format("{}[{}]", name, element) : name;
  }

  // GLSL passes no bool between stages.
  static Base stored_base(const Slot& slot) {
    return is_tess_factor(slot.variable.semantic) ? Base::Float
           : slot.base == Base::Bool              ? Base::Uint
                                                  : slot.base;
  }

  void load(const Part& part, const Place& place, std::uint32_t corners, std::uint32_t corner) {
    for (const Slot& slot : slots_of(part, place))
      writer_.line(fmt::format("{} = {}({});", slot.glsl,
                               GlslWriter::vector_name(slot.base, slot.size),
                               declare(slot, true, corners, corner)));
  }

  std::string stores_of(const Part& part, const Place& place, std::uint32_t corners) {
    std::string text;
    for (const Slot& slot : slots_of(part, place)) {
      std::string value =
          GlslWriter::converted_text(slot.glsl, slot.base, stored_base(slot), slot.size);
      if (const Attribute* most = entry_.attribute("maxtessfactor");
          most != nullptr && is_tess_factor(slot.variable.semantic))
        value = fmt::format("min({}, float({}))", value,
                            std::clamp(most->number.value_or(64), 1.0, 64.0));
      text += fmt::format("{} = {}; ", declare(slot, false, corners, 0), value);
    }
    return text;
  }
  void store(const Part& part, const Place& place, std::uint32_t corners) {
    writer_.line(stores_of(part, place, corners));
  }

  // How many corners the parameter has values for; 0 if it is no array of corners.
  std::uint32_t corners_of_parameter(const Variable& parameter) const {
    if (parameter.type->patch != Type::Patch::None &&
        (stage_ == ShaderStage::Hull || stage_ == ShaderStage::Domain))
      return parameter.type->length;
    return stage_ == ShaderStage::Geometry && !parameter.primitive.empty()
               ? corners_of(program_.geometry->input)
               : 0;
  }

  // The text of one argument, after the statements that fill it.
  std::string fill(const Variable& parameter, const std::string& point) {
    const Type& type = *parameter.type;
    if (type.kind == Type::Kind::Stream) return "0";
    if (type.is_object()) return {};
    if (parameter.is_uniform) return writer_.uniform_value(parameter);
    if (!point.empty() && parameter.semantic == "SV_OUTPUTCONTROLPOINTID")
      return fmt::format("{}({})", writer_.type_name(type), point);
    if (stage_ == ShaderStage::Hull && type.patch == Type::Patch::Output)
      return make_output_patch(type);
    std::string name = writer_.local(type);
    const std::uint32_t corners = corners_of_parameter(parameter);
    // A semantic on an array of structs, as in `triangle v2g corners[3] : SV_POSITION`, means
    // nothing.
    for (std::uint32_t c = 0; corners > 0 && c < type.length; ++c) {
      load({fmt::format("{}[{}]", name, c), parameter.name, type.element,
            type.element->kind == Type::Kind::Struct ? "" : parameter.semantic},
           parameter.place, corners, c);
    }
    if (corners == 0 && parameter.is_in)
      load({name, parameter.name, &type, parameter.semantic, parameter.interpolation},
           parameter.place, 0, 0);
    return name;
  }

  // Returns its result and its `out` parameters. `point`, if not empty, is the control point to
  // make.
  std::vector<Part> call(const Function& function, const std::string& point = {}) {
    std::vector<std::string> arguments;
    std::vector<Part> outputs;
    for (const Variable* parameter : function.parameters) {
      arguments.push_back(fill(*parameter, point));
      if (parameter->is_out && stage_ != ShaderStage::Geometry)
        outputs.push_back(
            {arguments.back(), parameter->name, parameter->type, parameter->semantic});
    }
    const std::string text = writer_.call_entry(function, arguments);
    if (function.result->kind == Type::Kind::Void) return writer_.line(text + ';'), outputs;
    outputs.insert(outputs.begin(),
                   {writer_.local(*function.result), "result", function.result, function.semantic});
    writer_.line(fmt::format("{} = {};", outputs[0].glsl, text));
    return outputs;
  }

  // The patch constant function may read all the control points, so it makes them again itself.
  std::string make_output_patch(const Type& type) {
    if (std::exchange(making_patch_, true) || type.element != entry_.result ||
        type.length > program_.tessellation->control_points)
      refuse(entry_.place,
             "only the patch constant function can take an OutputPatch, of the points that the "
             "hull function makes");
    std::string name = writer_.local(type);
    for (std::uint32_t point = 0; point < type.length; ++point)
      writer_.line(
          fmt::format("{}[{}] = {};", name, point, call(entry_, std::to_string(point))[0].glsl));
    making_patch_ = false;
    return name;
  }

  Tessellation read_tessellation() const {
    for (const char* needed :
         {"domain", "partitioning", "outputtopology", "outputcontrolpoints", "patchconstantfunc"}) {
      if (entry_.attribute(needed) == nullptr)
        refuse(entry_.place, fmt::format("a hull function needs a [{}]", needed));
    }
    const auto choice = [&](const char* attribute, std::initializer_list<std::string_view> words) {
      const std::optional<std::size_t> found = find_name(words, word_of(entry_, attribute));
      if (!found)
        refuse(entry_.attribute(attribute)->place, fmt::format("unknown [{}]", attribute),
               suggest(word_of(entry_, attribute), words));
      return *found;
    };
    const std::size_t shape = choice("domain", {"tri", "quad", "isoline"});
    const std::size_t winding =
        choice("outputtopology", {"triangle_cw", "triangle_ccw", "line", "point"});
    if (shape == 2 || winding >= 2)
      refuse_unsupported(entry_.place, "tessellation into lines or points is not supported");
    // Hardware treats pow2 as integer.
    return {
        .input = shape == 0 ? Topology::Triangles : Topology::Quads,
        .shape = shape == 0 ? Topology::Triangles : Topology::Quads,
        .partitioning = static_cast<Partitioning>(
            choice("partitioning", {"integer", "fractional_odd", "fractional_even", "pow2"}) % 3),
        .clockwise = winding == 0,
        .control_points = count_of(entry_, "outputcontrolpoints", limits::kMaxControlPoints)};
  }

  void write_hull() {
    Tessellation& tessellation = program_.tessellation.emplace(read_tessellation());
    const Function& constants = find_entry(tree_, entry_.attribute("patchconstantfunc")->text,
                                           "patch constant", source_.where);
    std::uint32_t corners = 0;
    for (const Function* function : {&entry_, &constants}) {
      for (const Variable* parameter : function->parameters) {
        if (parameter->type->patch != Type::Patch::Input) continue;
        if (corners != 0 && corners != parameter->type->length)
          refuse(
              parameter->place,
              "the hull function and its patch constant function take patches of different sizes");
        corners = parameter->type->length;
        if (corners > corners_of(Topology::Quads))
          refuse_unsupported(parameter->place,
                             fmt::format("no mesh has patches of {} control points", corners));
        tessellation.input = static_cast<Topology>(corners);
      }
    }
    const std::string point =
        declare({"", Base::Int, 1, {"point", "SV_OUTPUTCONTROLPOINTID"}}, true, 0, 0);
    for (const Part& output : call(entry_, point)) store(output, entry_.place, 1);
    writer_.line(fmt::format("if ({} == 0) {{", point));
    for (const Part& output : call(constants, "0")) store(output, constants.place, 0);
    writer_.line("}");
  }

  void check_domain() const {
    const char* shape = program_.tessellation->shape == Topology::Quads ? "quad" : "tri";
    if (word_of(entry_, "domain") != shape)
      refuse(entry_.place,
             fmt::format("the domain function needs the hull function's [domain(\"{}\")]", shape));
    for (const Variable* parameter : entry_.parameters) {
      if (const std::uint32_t made = program_.tessellation->control_points;
          corners_of_parameter(*parameter) > made)
        refuse(parameter->place,
               fmt::format(
                   "the domain function takes {} control points, and the hull function makes {}",
                   parameter->type->length, made));
    }
  }

  void prepare_geometry() {
    const auto parameter = [&](const auto& is_it) {
      const auto found = std::ranges::find_if(entry_.parameters, is_it);
      return found != entry_.parameters.end() ? *found : nullptr;
    };
    const Variable* corners =
        parameter([](const Variable* each) { return !each->primitive.empty(); });
    const Variable* stream =
        parameter([](const Variable* each) { return each->type->kind == Type::Kind::Stream; });
    if (corners == nullptr || corners->type->kind != Type::Kind::Array)
      refuse(entry_.place,
             "a geometry function takes an array of corners, as in 'triangle v2g corners[3]'");
    if (stream == nullptr)
      refuse(entry_.place,
             "a geometry function takes a stream, as in 'inout TriangleStream<g2f> stream'");
    if (parameter([&](const Variable* each) {
          return each != stream && each->type->kind == Type::Kind::Stream;
        }) != nullptr)
      refuse_unsupported(entry_.place, "several streams are not supported");
    const Type& vertex = *stream->type->element;
    if (vertex.kind != Type::Kind::Struct)
      refuse(stream->place, "a stream's vertices must be structs");
    if (corners->primitive.ends_with("adj"))
      refuse_unsupported(corners->place,
                         "lineadj and triangleadj are not supported: meshes have no adjacency");
    const Topology input = corners->primitive == "point"  ? Topology::Points
                           : corners->primitive == "line" ? Topology::Lines
                                                          : Topology::Triangles;
    if (parameter([&](const Variable* each) {
          return !each->primitive.empty() &&
                 (each->type->length == 0 || each->type->length > corners_of(input));
        }) != nullptr)
      refuse(corners->place, fmt::format("the geometry function takes {} with {} corners",
                                         impasto::name_of(input), corners->type->length));
    if (program_.tessellation && input != Topology::Triangles)
      refuse(corners->place, "after tessellation, a geometry function must take triangles");
    program_.geometry = {
        .input = input,
        .output = static_cast<Topology>(stream->type->length),
        .max_vertices = count_of(entry_, "maxvertexcount", limits::kMaxEmittedVertices),
        .instances = count_of(entry_, "instance", limits::kMaxGeometryInstances, 1)};
    // The output's layout is never read: the program has its own record of that.
    declarations_ += fmt::format("layout({}) in;\nlayout(points, max_vertices = 1) out;\n",
                                 impasto::name_of(input));
    definitions_ =
        fmt::format("void im_append({} vertex) {{ {}EmitVertex(); }}\n", writer_.type_name(vertex),
                    stores_of({"vertex", stream->name, &vertex}, stream->place, 0));
    writer_.set_stream(&vertex);
  }

  const Tree& tree_;
  const HlslSource& source_;
  const ShaderStage stage_;
  GlslProgram& program_;
  const Function& entry_;
  GlslWriter writer_;
  std::string declarations_, definitions_;
  std::map<std::string, std::string> declared_;
  std::uint32_t next_input_ = 0, next_output_ = 0;  // Locations.
  bool making_patch_ = false;
};

}  // namespace

GlslProgram translate_to_glsl(const HlslSource& source) {
  if (source.hull_entry.empty() != source.domain_entry.empty())
    fail(source.where, "'#pragma hull' and '#pragma domain' need each other", "entry-point");
  GlslProgram program;
  using enum ShaderStage;
  for (const ShaderStage stage : {Vertex, Hull, Domain, Geometry, Fragment}) {
    if (source.entry(stage).empty()) continue;
    // The code may differ between stages.
    const std::unique_ptr<Tree> tree =
        parse(source, "SHADER_STAGE_" + upper(impasto::name_of(stage)));
    program.stages[stage] = EntryWriter(*tree, source, stage, program).run();
  }
  return program;
}

}  // namespace impasto::hlsl
