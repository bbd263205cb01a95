#include "pragmas.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fail.h"
#include "surface_program.h"
#include "text.h"

namespace impasto {
namespace {

const std::vector<std::string>& known_pragmas() {
  static const auto kKnown = [] {
    std::vector<std::string> names = split_words(
        "vertex fragment geometry hull domain surface target require only_renderers "
        "exclude_renderers "
        "multi_compile_fwdbase multi_compile_fwdbasealpha multi_compile_fwdadd "
        "multi_compile_fwdadd_fullshadows "
        "multi_compile_lightpass multi_compile_shadowcaster multi_compile_shadowcollector "
        "multi_compile_prepassfinal "
        "multi_compile_particles multi_compile_fog multi_compile_instancing multi_compile_builtin "
        "multi_compile_builtin_noshadows skip_variants hardware_tier_variants instancing_options "
        "enable_d3d11_debug_symbols enable_cbuffer disable_fastmath editor_sync_compilation "
        "hlslcc_bytecode_disassembly prefer_hlslcc use_dxc never_use_dxc skip_optimizations "
        "rendertarget_format_hint "
        "fragmentoption glsl glsl_no_auto_normalization profileoption debug once warning def "
        "message");
    for (const char* family : {"multi_compile", "shader_feature", "dynamic_branch"}) {
      for (const char* scope : {"", "_local"}) {
        for (const char* stage :
             {"", "_vertex", "_fragment", "_geometry", "_hull", "_domain", "_raytracing"})
          names.push_back(fmt::format("{}{}{}", family, scope, stage));
      }
    }
    return names;
  }();
  return kKnown;
}

}  // namespace

void check_pragmas(const Pass& pass, const PassCode& code, Diagnostics& diagnostics) {
  if (pass.surface) {
    for (const Diagnostic& warning : pass.surface->warnings)
      warn(diagnostics, warning.where, warning.message, warning.rule, warning.hint);
  }
  const std::vector<std::string_view> known(known_pragmas().begin(), known_pragmas().end());
  // These are for the HLSL compiler and not for Unity, so they belong in an include too.
  constexpr std::array<std::string_view, 4> kCompilersOwn = {"once", "warning", "def", "message"};
  for (const auto& [words, where, is_hidden] : code.ignored_pragmas) {
    if (!find_name(known, words[0]) || find_name(kCompilersOwn, words[0])) continue;
    warn(diagnostics, where,
         fmt::format("'#pragma {}' has no effect in a file that #include names, in Unity either",
                     words[0]),
         "pragma-in-include", "move it to the shader, or use #include_with_pragmas");
  }
  for (const auto& [words, where, is_hidden] : code.pragmas) {
    const std::string name = words[0].substr(0, words[0].find('('));
    if (name == "surface") {
      fail(where,
           fmt::format("'#pragma surface' cannot serve the Pass at line {}", pass.where.line),
           "surface-pragma",
           "a surface program makes its own passes: put it directly in the SubShader");
    }
    if (std::ranges::find(known, name) != known.end()) continue;
    const std::string nearest = suggest(name, known);
    warn(
        diagnostics, where,
        fmt::format("'#pragma {}' is unknown, so whatever it was meant to turn on stays off", name),
        "unknown-pragma", nearest.empty() ? "remove it" : nearest);
  }
}

const Pragma* excluding_pragma(const std::vector<Pragma>& pragmas, std::string_view platform) {
  const auto lists = [](const Pragma& pragma, std::string_view renderer) {
    return std::ranges::any_of(pragma.words, [&](std::string_view word) {
      return same_letters(word.substr(0, word.find(',')), renderer);
    });
  };
  const Pragma* only_others = nullptr;
  bool named = false;
  for (const Pragma& pragma : pragmas) {
    if (pragma.words[0] == "exclude_renderers" && lists(pragma, platform)) return &pragma;
    if (pragma.words[0] != "only_renderers") continue;
    named |= lists(pragma, platform) ||
             (platform == "glcore" && lists(pragma, "opengl"));  // Its old name.
    only_others = &pragma;
  }
  return named ? nullptr : only_others;
}

std::string shader_target_line(const std::vector<Pragma>& pragmas) {
  // The default model is 2.5. A geometry stage raises it to 4.0, and tessellation to 4.6.
  std::optional<long> stated;
  long needed = 0;
  for (const Pragma& pragma : pragmas) {
    const std::vector<std::string>& words = pragma.words;
    if (words[0] == "geometry") needed = std::max(needed, 40L);
    if (words[0] == "hull") needed = 46;
    if (words[0] != "target" || words.size() != 2 || stated) continue;
    const std::string model = words[1] == "es3.0"   ? "3.5"
                              : words[1] == "es3.1" ? "4.5"
                              : words[1] == "gl4.1" ? "4.6"
                                                    : words[1];
    if (const auto number = parse_number(model))
      stated = std::lround(std::clamp(*number, 0.0, 9.0) * 10);
  }
  return fmt::format("#define SHADER_TARGET {}\n", std::max(stated.value_or(25), needed));
}

}  // namespace impasto
