#include "surface_code.h"

#include <fmt/core.h>

#include "fail.h"
#include "files.h"
#include "keywords.h"
#include "surface_functions.h"
#include "text.h"

namespace impasto {
namespace {

std::string define_if(bool condition, std::string_view name) {
  return condition ? fmt::format("#define {} 1\n", name) : "";
}

// An `#undef` for each lower-case word in Impasto's stages. A user's macro such as `at` or `n` is
// harmless in Unity, whose generated code has other variables, and must not break these. The macros
// that the stages rely on are in upper case, or have an underscore.
std::string undefine_variables() {
  std::set<std::string> names;
  for (const std::string file :
       {"ImpastoSurfaceStages.cginc", "ImpastoSurfaceTessellation.cginc"}) {
    const hlsl::SourceFile source{file, find_embedded("data/include/" + file).value()};
    hlsl::Lexer lexer(source);
    for (hlsl::Token token; (token = lexer.next()).kind != hlsl::Token::Kind::End;) {
      if (token.text[0] >= 'a' && token.text[0] <= 'z' && token.text.find('_') == std::string::npos)
        names.emplace(token.text);
    }
  }
  std::string text;
  for (const std::string& name : names) text += fmt::format("#undef {}\n", name);
  return text;
}

// The member's type, with that name.
std::string declaration_of(const hlsl::Member& member, std::string name) {
  constexpr std::array kQualifiers = {"", "noperspective ", "nointerpolation "};
  const hlsl::Type* type = member.type;
  for (; type->kind == hlsl::Type::Kind::Array; type = type->element)
    name += fmt::format("[{}]", type->length);
  return fmt::format("{}{} {}", kQualifiers.at(static_cast<std::size_t>(member.interpolation)),
                     type->name, name);
}

// The Input members that are worked out for each fragment, and the float4 that each is cut from.
const std::map<std::string_view, std::string_view> kFragmentInputs = {
    {"worldPos", "float4(at.place, 1)"},
    {"worldNormal", "float4(at.normal, 0)"},
    {"worldRefl", "float4(impasto_Reflection(at), 0)"},
    {"viewDir", "float4(impasto_ViewDirection(at), 0)"},
    {"internalSurfaceTtoW0", "impasto_TangentRow(at, 0)"},
    {"internalSurfaceTtoW1", "impasto_TangentRow(at, 1)"},
    {"internalSurfaceTtoW2", "impasto_TangentRow(at, 2)"}};

// Writes the macros and wrapper functions through which the stages in ImpastoSurface*.cginc reach
// the user's structs and functions.
class Writer {
 public:
  Writer(const SurfaceProgram& surface, const hlsl::Tree& code,
         const std::set<std::string>& properties)
      : surface_(surface),
        code_(code),
        properties_(properties),
        found_(find_surface_functions(surface, code)) {}

  bool writes_normal() const { return found_.writes_normal; }

  std::string run() {
    attribute("vertex", "the position");
    attribute("normal", "lighting");
    if (found_.writes_normal) attribute("tangent", "a surface that writes Normal");
    define("IMPASTO_VERTEX", found_.vertex->name);
    define("IMPASTO_INPUT", found_.input->name);
    define("IMPASTO_OUTPUT", found_.output->name);
    write_inputs();
    write_calls();
    text_ += define_if(found_.lit_with_gi, "IMPASTO_LIT_WITH_GI");
    text_ += define_if(found_.output->member("Occlusion") != nullptr, "IMPASTO_OCCLUSION");
    text_ += "#include \"ImpastoSurfaceStages.cginc\"\n";
    if (!surface_.tessellate.empty()) write_tessellation();
    return text_;
  }

 private:
  void define(std::string_view name, std::string_view body) {
    text_ += fmt::format("#define {} {}\n", name, body);
  }

  // Adds a line of code whose errors and discards are reported at the `#pragma surface`.
  void write(const std::string& line) { text_ += line_directive(surface_.where) + line + '\n'; }

  // Declares a uniform, unless the user's code already has it.
  void declare(std::string_view type, const std::string& name) {
    if (code_.global(name) == nullptr && declared_.insert(name).second)
      write(fmt::format("{} {};", type, name));
  }

  // A member of the vertex struct. If it is missing, the error says that `user` needs it.
  const hlsl::Member& attribute(const std::string& name, const std::string& user) const {
    if (const hlsl::Member* member = found_.vertex->member(name)) return *member;
    fail(surface_.where,
         fmt::format("the vertex struct '{}' has no member '{}', which {} needs",
                     found_.vertex->name, name, user),
         kSurfaceFunctionRule, "add it, or use appdata_full");
  }

  // The vertex stage's code for an Input member such as uv2_Detail; empty for any other member.
  std::string fill_uv(const hlsl::Member& member) {
    const std::string& name = member.name;
    if (!name.starts_with("uv") || !member.type->is_numeric()) return "";
    const int set = name[2] >= '2' && name[2] <= '4' ? name[2] - '1' : 0;
    const std::string texture = name.substr(set == 0 ? 2 : 3);
    const bool tiles = properties_.contains(texture);
    if (!tiles && found_.modifier_fills_input() &&
        writes_member(*found_.modifier, *found_.input, name))
      return "";
    const std::string& uv =
        attribute(set == 0 ? "texcoord" : fmt::format("texcoord{}", set), name).name;
    if (!tiles) return fmt::format("given.{}.xy = v.{}.xy; ", name, uv);
    declare("float4", texture + "_ST");
    return fmt::format("given.{}.xy = TRANSFORM_TEX(v.{}, {}); ", name, uv, texture);
  }

  // The code that fills an Input member in the vertex stage; empty if Impasto does not fill it.
  std::string fill_in_vertex(const hlsl::Member& member) {
    if (member.semantic == "COLOR" || member.semantic == "COLOR0") {
      const bool has_alpha = attribute("color", member.name).type->size == 4;
      return fmt::format("given.{} = ({}){}; ", member.name, member.type->name,
                         has_alpha ? "v.color" : "float4(v.color, 1)");
    }
    if (member.name == "screenPos")
      return fmt::format("given.screenPos = ({})ComputeScreenPos(pos); ", member.type->name);
    return fill_uv(member);
  }

  static std::string_view value_in_fragment(const hlsl::Member& member) {
    if (member.semantic == "VFACE") return "at.facing";
    if (member.semantic == "SV_ISFRONTFACE") return "(at.facing > 0)";
    const auto known = kFragmentInputs.find(member.name);
    return known == kFragmentInputs.end() ? "" : known->second;
  }

  // Each Input member is worked out for each fragment, or is carried from the vertex stage in a
  // varying, or is left alone if nothing fills it.
  void write_inputs() {
    std::string varyings;
    std::string fills;
    std::string send;
    std::string receive;
    for (const hlsl::Member& member : found_.input->members) {
      if (const std::string_view value = value_in_fragment(member); !value.empty()) {
        receive += fmt::format("given.{} = ({}){}; ", member.name, member.type->name, value);
        continue;
      }
      const std::string fill = fill_in_vertex(member);
      if (fill.empty() && !found_.modifier_fills_input()) continue;
      varyings += declaration_of(member, "given_" + member.name) + "; ";
      fills += fill;
      send += fmt::format("o.given_{0} = given.{0}; ", member.name);
      receive += fmt::format("given.{0} = i.given_{0}; ", member.name);
    }
    write(fmt::format("void impasto_Fill({} v, float4 pos, inout {} given) {{ {}}}",
                      found_.vertex->name, found_.input->name, fills));
    define("IMPASTO_INPUT_VARYINGS", varyings);
    define("IMPASTO_SEND_INPUT", send);
    define("IMPASTO_RECEIVE_INPUT", receive);
  }

  // Wraps the user's functions under fixed names. The parameters start with `impasto_`, so that
  // they cannot hide a user's function.
  void write_calls() {
    const std::string input = found_.input->name + " impasto_in";
    const std::string output = "inout " + found_.output->name + " impasto_out";
    const auto call = [](const std::string& function, std::string_view arguments) {
      return function.empty() ? "" : fmt::format("{}({});", function, arguments);
    };
    write(fmt::format("void impasto_Modify(inout {} impasto_v, inout {}) {{ {} }}",
                      found_.vertex->name, input,
                      call(surface_.vertex,
                           found_.modifier_fills_input() ? "impasto_v, impasto_in" : "impasto_v")));
    std::string describe = call(surface_.function, "impasto_in, impasto_out");
    if (!surface_.cutoff.empty()) {
      declare("float", surface_.cutoff);
      describe += call("clip", "impasto_out.Alpha - " + surface_.cutoff);
    }
    write(fmt::format("void impasto_Describe(inout {}, {}) {{ {} }}", input, output, describe));
    write(fmt::format("void impasto_Finish({}, {}, inout float4 impasto_color) {{ {} }}", input,
                      output,
                      call(surface_.final_color, "impasto_in, impasto_out, impasto_color")));

    const std::string lighting = "Lighting" + surface_.lighting;
    const std::string view = found_.lit_with_view ? "impasto_view, " : "";
    write(fmt::format(
        "float4 impasto_Light({}, float3 impasto_view, UnityGI impasto_gi, float impasto_atten) {{ "
        "return {} }}",
        output,
        call(lighting, found_.lit_with_gi
                           ? "impasto_out, " + view + "impasto_gi"
                           : "impasto_out, impasto_gi.light.dir, " + view + "impasto_atten")));
    if (!found_.lit_with_gi) return;
    write(fmt::format(
        "void impasto_Gather({}, UnityGIInput impasto_data, inout UnityGI impasto_gi) {{ {} }}",
        output, call(lighting + "_GI", "impasto_out, impasto_data, impasto_gi")));
  }

  // Lists the vertex struct's members for the hull and domain stages, and wraps the function that
  // gives the tessellation factors.
  void write_tessellation() {
    std::string members;
    std::string each;
    for (const hlsl::Member& member : found_.vertex->members) {
      const bool places = member.name == "vertex";
      if (!places && member.semantic.starts_with("SV_")) continue;  // A new vertex has no ID.
      const std::string semantic = places ? "INTERNALTESSPOS" : member.semantic;
      members += fmt::format("{}{}{}; ", declaration_of(member, member.name),
                             semantic.empty() ? "" : " : ", semantic);
      each += fmt::format("impasto_apply({}) ", member.name);
    }
    define("IMPASTO_ATTRIBUTES", members);
    define("IMPASTO_EACH_ATTRIBUTE(impasto_apply)", each);
    write(
        fmt::format("float4 impasto_Factors({0} impasto_a, {0} impasto_b, {0} impasto_c) {{ return "
                    "{1}({2}); }}",
                    found_.vertex->name, surface_.tessellate,
                    found_.factors_take_vertices ? "impasto_a, impasto_b, impasto_c" : ""));
    if (!surface_.phong.empty()) {
      declare("float", surface_.phong);
      define("IMPASTO_PHONG", surface_.phong);
    }
    text_ += "#include \"ImpastoSurfaceTessellation.cginc\"\n";
  }

  const SurfaceProgram& surface_;
  const hlsl::Tree& code_;
  const std::set<std::string>& properties_;
  const SurfaceFunctions found_;
  std::set<std::string> declared_;
  std::string text_;
};

std::vector<std::string> generated_pragmas(const SurfaceProgram& surface, const std::string& mode) {
  std::vector<std::string> lines = {"fragment impasto_SurfaceFragment"};
  if (surface.tessellate.empty()) {
    lines.emplace_back("vertex impasto_SurfaceVertex");
    if (!surface.no_instancing) lines.emplace_back("multi_compile_instancing");
  } else {
    lines.insert(lines.end(), {"vertex impasto_SurfaceCorner", "hull impasto_SurfaceHull",
                               "domain impasto_SurfaceDomain"});
  }
  // With a `finalcolor` function, Unity leaves the fog to it.
  if (mode != "shadowcaster" && !surface.no_fog && surface.final_color.empty())
    lines.insert(lines.end(), {"multi_compile_fog", "multi_compile IMPASTO_FOG"});
  const bool shadows = !surface.no_shadow && !surface.has_alpha();
  if (mode == "shadowcaster") {
    lines.emplace_back("multi_compile_shadowcaster");
  } else if (mode != "forwardbase") {
    lines.emplace_back(shadows && surface.full_shadows ? "multi_compile_fwdadd_fullshadows"
                                                       : "multi_compile_fwdadd");
  } else {
    lines.emplace_back("multi_compile DIRECTIONAL");
    if (!surface.no_ambient) lines.emplace_back("multi_compile LIGHTPROBE_SH");
    if (shadows) lines.emplace_back("multi_compile _ SHADOWS_SCREEN");
    if (!surface.no_vertex_lights) lines.emplace_back("multi_compile _ VERTEXLIGHT_ON");
    lines.push_back(
        fmt::format("multi_compile {} {}", surface.no_vertex_lights ? "" : "_", kFlatAmbient));
  }
  return lines;
}

// Standard's names come in only where the user's code takes them from Unity, since it may have its
// own.
bool needs_standard(const SurfaceProgram& surface, const HlslSource& source) {
  if (surface.is_standard()) return true;
  hlsl::SourceArena arena;
  const hlsl::Tokens tokens = hlsl::preprocess(source, arena);
  const auto first = std::ranges::find_if(tokens, [](const hlsl::Token& token) {
    return token.is("SurfaceOutputStandard") || token.is("SurfaceOutputStandardSpecular");
  });
  return first != tokens.end() && first != tokens.begin() && !first[-1].is("struct");
}

}  // namespace

std::string surface_prelude(const SurfaceProgram& surface) {
  const bool opaque =
      surface.blend == SurfaceBlend::Opaque && !surface.keep_alpha && surface.cutoff.empty();
  return define_if(surface.blend == SurfaceBlend::Fade, "_ALPHABLEND_ON") +
         define_if(surface.blend == SurfaceBlend::Premultiplied, "_ALPHAPREMULTIPLY_ON") +
         define_if(opaque, "IMPASTO_OPAQUE") +
         define_if(surface.half_as_view, "IMPASTO_HALF_AS_VIEW") +
         "#include \"ImpastoSurface.cginc\"\n";
}

void add_surface_pragmas(const Pass& pass, std::vector<Pragma>& pragmas) {
  std::erase_if(pragmas, [](const Pragma& pragma) { return pragma.names_entry_point(); });
  for (const std::string& line :
       generated_pragmas(*pass.surface, tag_value(pass.tags, "lightmode")))
    pragmas.push_back({split_words(line), pass.surface->where});
}

void add_surface_entry_points(const SurfaceProgram& surface, HlslSource& source) {
  source.text.insert(0, define_if(needs_standard(surface, source), "IMPASTO_STANDARD"));
  const std::unique_ptr<hlsl::Tree> tree = hlsl::parse(source);
  Writer writer(surface, *tree, source.properties);
  static const std::string kCleanSlate = undefine_variables();
  source.text = define_if(writer.writes_normal(), "IMPASTO_TANGENT_SPACE") + source.text +
                kCleanSlate + writer.run();
}

}  // namespace impasto
