// Generates the passes, with their state, that Unity's forward renderer makes from a surface
// program.
#include <fmt/core.h>

#include <tuple>

#include "fail.h"
#include "render_state.h"
#include "surface_program.h"

namespace impasto {
namespace {

// The state that the `alpha` option sets. Unity writes it into the SubShader, so it reaches the
// later passes too.
constexpr std::string_view kAlphaState = "ZWrite Off ColorMask RGB";

// Parses ShaderLab state commands, and gives them all the location `where`.
StateBlock state_of(std::string_view commands, const SourceLocation& where) {
  StateBlock state;
  Lexer lexer(where.file, commands);
  while (parse_state_command(lexer.next(), lexer, state)) continue;
  for (auto& entry : state) entry.second.where = where;
  return state;
}

// The state commands that the options imply for the ForwardBase pass.
std::string base_commands(const SurfaceProgram& surface) {
  std::string commands = surface.cutoff.empty() ? "" : "ColorMask RGB ";
  if (surface.has_alpha()) commands += kAlphaState;
  if (surface.is_decal()) commands += "ZWrite Off";
  switch (surface.blend) {
    case SurfaceBlend::Opaque: break;
    case SurfaceBlend::Fade:
    case SurfaceBlend::DecalBlend: return commands + " Blend SrcAlpha OneMinusSrcAlpha";
    case SurfaceBlend::Premultiplied: return commands + " Blend One OneMinusSrcAlpha";
    case SurfaceBlend::DecalAdd: return commands + " Blend One One";
  }
  return commands;
}

// The state commands for the ForwardAdd pass. Its Blend comes last, so it replaces the base's.
std::string additive_commands(const SurfaceProgram& surface) {
  const bool fades =
      surface.blend == SurfaceBlend::Fade || surface.blend == SurfaceBlend::DecalBlend;
  return fmt::format("{} ZWrite Off Blend {} One", base_commands(surface),
                     fades ? "SrcAlpha" : "One");
}

void warn_of_overridden_state(const StateBlock& given, SurfaceProgram& surface) {
  const StateBlock generated = state_of(base_commands(surface), surface.where);
  for (const StateKey& key :
       {StateKey{"ZWrite"}, {"ColorMask"}, {"Blend", "SrcColor"}, {"Blend", "DstColor"}}) {
    if (!given.contains(key) || !generated.contains(key)) continue;
    const StateValue& value = given.at(key);
    if (value.property.empty() && value.number == generated.at(key).number) continue;
    warn(surface.warnings, {value.where.file, value.where.line},
         fmt::format("the options of the '#pragma surface' of line {} override this {}",
                     surface.where.line, key.command),
         "surface-overrides-state",
         "to set the state yourself, use keepalpha and clip() for alpha, decal and alphatest");
  }
}

void generate(const Pass& block, const std::shared_ptr<const SurfaceProgram>& surface,
              std::vector<Pass>& passes) {
  const auto add = [&](const char* name, const char* mode, const std::string& commands) {
    Pass& pass = passes.emplace_back(block);
    pass.kind = Pass::Kind::Draw;
    pass.name = name;
    pass.tags["lightmode"] = {mode, surface->where};
    pass.state = state_of(commands, surface->where);
    inherit_state(block.state, pass.state);
    pass.surface = surface;
    pass.where = surface->where;
  };
  if (surface->no_forward) {
    // This pass is never drawn. It exists so that messages can say why nothing is.
    add("DEFERRED", "Deferred", "");
  } else {
    add("FORWARD", "ForwardBase", base_commands(*surface));
    if (!surface->no_forward_add) add("FORWARD", "ForwardAdd", additive_commands(*surface));
  }
  if (surface->add_shadow) add("SHADOWCASTER", "ShadowCaster", "ZWrite On ZTest LEqual");
}

// Applies `left`, the state that an earlier surface program left in the SubShader, except where a
// command later in the file sets the same value.
void apply_carried_state(const StateBlock& left, StateBlock& state) {
  for (const auto& [key, value] : left) {
    const auto own = state.find(key);
    if (own == state.end() || std::tie(own->second.where.line, own->second.where.column) <
                                  std::tie(value.where.line, value.where.column))
      state[key] = value;
  }
}

}  // namespace

void expand_surface_programs(Shader& shader) {
  for (SubShader& subshader : shader.subshaders) {
    std::vector<Pass> passes;
    StateBlock left;
    for (Pass& pass : subshader.passes) {
      if (pass.kind != Pass::Kind::Surface) {
        apply_carried_state(left, passes.emplace_back(std::move(pass)).state);
        continue;
      }
      const auto surface = std::make_shared<SurfaceProgram>(parse_surface_pragma(pass));
      apply_carried_state(left, pass.state);
      warn_of_overridden_state(pass.state, *surface);
      generate(pass, surface, passes);
      if (surface->has_alpha()) left = state_of(kAlphaState, pass.where);
    }
    subshader.passes = std::move(passes);
  }
}

}  // namespace impasto
