#include "graph_targets.h"

#include <fmt/format.h>

#include <algorithm>

#include "fail.h"
#include "os_paths.h"
#include "state_names.h"

namespace impasto::shadergraph {
namespace {

bool is_flat(Model model) { return model >= Model::SpriteLit; }

std::optional<Model> model_of(std::string_view type) {
  for (const auto& [part, model] : {std::pair{"SpriteUnlit", Model::SpriteUnlit},
                                    {"Sprite", Model::SpriteLit},
                                    {"Unlit", Model::Unlit},
                                    {"Lit", Model::Lit},
                                    {"PBR", Model::Lit},
                                    {"Canvas", Model::Canvas},
                                    {"Fullscreen", Model::Fullscreen}}) {
    if (type.find(part) != std::string_view::npos) return model;
  }
  return {};
}

// `fields` is a target, or a master node, which is its own `shading`.
GraphTarget read_target(const Saved& fields, const Saved& shading, Model model) {
  GraphTarget target{
      .is_urp = fields.type != "BuiltInTarget",
      .model = model,
      .surface = {fields["m_SurfaceType"].flag(),
                  static_cast<BlendingMode>(std::clamp(fields["m_AlphaMode"].integer(), 0, 3)),
                  fields["m_AlphaClip"].flag(),
                  model == Model::Lit && shading["m_BlendModePreserveSpecular"].flag()},
      .cull = fields["m_TwoSided"].flag() ? 0 : std::clamp(fields["m_RenderFace"].integer(2), 0, 2),
      .depth_test = std::clamp(fields["m_ZTestMode"].integer(4), 0, 8),
      .depth_write_control = std::clamp(fields["m_ZWriteControl"].integer(), 0, 2),
      .casts_shadows = fields["m_CastShadows"].flag(true),
      .receives_shadows = fields["m_ReceiveShadows"].flag(true),
      .has_specular = !shading["m_WorkflowMode"].flag(shading["m_Model"].flag(true)),
      .normal_space = std::clamp(shading["m_NormalDropOffSpace"].integer(), 0, 2)};
  target.allows_override =
      fields["m_AllowMaterialOverride"].flag() && target.is_urp && !is_flat(model);
  if (!is_flat(model)) return target;
  target.surface.transparent = true;
  target.cull = 0;
  if (model == Model::Fullscreen) target.depth_test = 8;
  return target;
}

// With MSAA, URP gives the edge of an opaque cut-out to alpha-to-coverage.
bool may_smooth_edges(const GraphTarget& target) { return target.is_urp && !is_flat(target.model); }

std::string color_state(const GraphTarget& target) {
  if (target.allows_override)
    return "Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha] ZWrite [_ZWrite] "
           "ZTest [_ZTest]";
  const std::map<std::string, float> values = state_values_of(target.surface);
  const auto factor = [&](const char* name) {
    return kFactorNames.at(static_cast<std::size_t>(values.at(name)));
  };
  const std::string_view test = kCompareNames.at(target.depth_test);
  return fmt::format(
      "Blend {} {}, {} {} ZWrite {} {}", factor("_SrcBlend"), factor("_DstBlend"),
      factor("_SrcBlendAlpha"), factor("_DstBlendAlpha"), target.writes_depth() ? "On" : "Off",
      target.model != Model::Canvas
          ? fmt::format("ZTest {}", test)
          : "ZTest [unity_GUIZTestMode] ColorMask [_ColorMask] Stencil { Ref [_Stencil] Comp "
            "[_StencilComp] "
            "Pass [_StencilOp] ReadMask [_StencilReadMask] WriteMask [_StencilWriteMask] }");
}

// The keywords and macros that every pass of the target has.
std::string target_macros(const GraphTarget& target) {
  std::string text = target.is_urp ? "" : "#define IMPASTO_BUILT_IN_TARGET\n";
  text += fmt::format("#define IMPASTO_NORMAL_SPACE {}\n", target.normal_space);
  if (target.has_specular) text += "#define _SPECULAR_SETUP 1\n";
  if (!target.receives_shadows) text += "#define _RECEIVE_SHADOWS_OFF 1\n";
  if (target.model == Model::Canvas)
    text +=
        "#define IMPASTO_CANVAS\n#pragma multi_compile _ UNITY_UI_CLIP_RECT\n#pragma multi_compile "
        "_ UNITY_UI_ALPHACLIP\n";
  if (target.allows_override) {
    for (const char* keyword : kSurfaceKeywords)
      text += fmt::format("#pragma shader_feature {}\n", keyword);
  } else {
    for (const std::string& keyword : keywords_of(target.surface))
      text += fmt::format("#define {} 1\n", keyword);
  }
  return text;
}

}  // namespace

const Node* master_node(const Graph& graph) {
  const auto found = std::ranges::find_if(
      graph.nodes, [](const Node& node) { return node.type.ends_with("MasterNode"); });
  return found == graph.nodes.end() ? nullptr : &*found;
}

std::vector<GraphTarget> targets_of(const Graph& graph) {
  if (const Node* master = master_node(graph)) {
    const std::optional<Model> model = model_of(master->type);
    if (!model || master->type.starts_with("HD") || master->type.starts_with("Stack"))
      fail_at(*master, "it is for HDRP or for effects, which are not supported",
              ErrorKind::Unsupported);
    GraphTarget target = read_target(*master, *master, *model);
    const Slot* threshold = master->slot("AlphaClipThreshold");
    target.surface.alpha_clip =
        threshold != nullptr && (threshold->source || (*threshold)["m_Value"].number() > 0);
    return {target};
  }
  std::vector<GraphTarget> targets;
  std::vector<std::string> others;
  for (const char* wanted : {"UniversalTarget", "BuiltInTarget"}) {
    for (const auto& [target, shading] : graph.targets) {
      const std::optional<Model> model = model_of(shading.type);
      if (target.type != wanted || !model) continue;
      targets.push_back(read_target(target, shading, *model));
      break;
    }
  }
  if (!targets.empty()) return targets;
  for (const auto& [target, shading] : graph.targets)
    others.push_back(shading.type.empty() ? target.type : shading.type);
  fail_unsupported({utf8(graph.file), 1},
                   others.empty()
                       ? "this Shader Graph has no active target"
                       : fmt::format("this Shader Graph is for {}, which is not supported",
                                     fmt::join(others, " and ")));
}

std::string target_properties(const GraphTarget& target) {
  std::map<std::string, float> values;
  if (target.model == Model::Canvas) {
    values = {{"_StencilComp", 8},        {"_Stencil", 0},           {"_StencilOp", 0},
              {"_StencilWriteMask", 255}, {"_StencilReadMask", 255}, {"_ColorMask", 15}};
  } else if (target.allows_override) {
    const SurfaceOptions& surface = target.surface;
    values = state_values_of(surface);
    for (const auto& [name, value] :
         std::map<const char*, int>{{"_Surface", surface.transparent},
                                    {"_Blend", static_cast<int>(surface.blend)},
                                    {"_AlphaClip", surface.alpha_clip},
                                    {"_BlendModePreserveSpecular", surface.preserves_specular},
                                    {"_Cull", target.cull},
                                    {"_ZTest", target.depth_test},
                                    {"_ZWriteControl", target.depth_write_control},
                                    {"_CastShadows", target.casts_shadows},
                                    {"_QueueOffset", 0}})
      values[name] = static_cast<float>(value);
  }
  if (may_smooth_edges(target))
    values["_AlphaToMask"] = target.surface.alpha_clip && !target.surface.transparent ? 1 : 0;
  std::string text;
  for (const auto& [name, value] : values)
    text += fmt::format("{0} (\"{0}\", Float) = {1}\n", name, value);
  return text;
}

std::string write_subshader(const GraphTarget& target) {
  constexpr const char* kLights =
      "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE\n"
      "#pragma multi_compile _ _ADDITIONAL_LIGHTS\n#pragma multi_compile _ "
      "_ADDITIONAL_LIGHT_SHADOWS\n";
  std::string text =
      fmt::format("SubShader {{ Tags {{ \"Queue\" = \"{}\" \"RenderType\" = \"{}\" {} }} Cull {}\n",
                  queue_of(target.surface), target.surface.transparent ? "Transparent" : "Opaque",
                  target.is_urp ? R"("RenderPipeline" = "UniversalPipeline")" : "",
                  target.allows_override ? "[_Cull]" : kCullNames.at(target.cull));
  const auto add = [&](const char* mode, const std::string& state, const char* kind,
                       const std::string& pragmas = "") {
    text += fmt::format(
        "Pass {{ Name \"{0}\" Tags {{ \"LightMode\" = \"{0}\" }} {1}\nHLSLPROGRAM\n#pragma vertex "
        "GraphVertex\n"
        "#pragma fragment GraphFragment\n#pragma multi_compile_instancing\n#define SHADERPASS "
        "SHADERPASS_{2}\n{3}{4}ENDHLSL\n}}\n",
        mode, state, kind, pragmas, target_macros(target));
  };
  const std::string state = color_state(target) +
                            (may_smooth_edges(target) ? " AlphaToMask [_AlphaToMask]" : ""),
                    fog = "#pragma multi_compile_fog\n";
  switch (target.model) {
    case Model::Lit:
      add(target.is_urp ? "UniversalForward" : "ForwardBase", state, "FORWARD",
          fog + (target.is_urp ? kLights : ""));
      break;
    case Model::Unlit:
      add(target.is_urp ? "SRPDefaultUnlit" : "ForwardBase", state, "UNLIT",
          target.is_urp ? "" : fog);
      break;
    case Model::Fullscreen: add("SRPDefaultUnlit", state, "UNLIT"); break;
    case Model::Canvas: add("SRPDefaultUnlit", state, "SPRITEUNLIT"); break;
    default:
      add("Universal2D", state, target.model == Model::SpriteLit ? "SPRITELIT" : "SPRITEUNLIT");
      add("UniversalForward", state, "SPRITEUNLIT");
  }
  if (is_flat(target.model)) return text + "}\n";
  if (target.casts_shadows || target.allows_override)
    add("ShadowCaster", "ColorMask 0", "SHADOWCASTER");
  if (!target.is_urp) return text + "}\n";
  if (target.writes_depth() || target.allows_override) add("DepthOnly", "ColorMask 0", "DEPTHONLY");
  add("DepthNormals", "", "DEPTHNORMALS");
  if (target.model == Model::Lit) add("Universal2D", state, "2D");
  return text + "}\n";
}

}  // namespace impasto::shadergraph
