#include "keywords.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

using Words = std::vector<std::string>;

// The keywords that a shortcut such as multi_compile_fwdbase may turn on.
Words shortcut_keywords(const Words& words) {
  const std::string& name = words[0];
  const auto lacks = [&](const char* option) { return std::ranges::count(words, option) == 0; };
  if (name.starts_with("multi_compile_fwdbase")) {
    Words keywords = {"DIRECTIONAL", "LIGHTPROBE_SH"};
    if (name == "multi_compile_fwdbase" && lacks("noshadow"))
      keywords.emplace_back("SHADOWS_SCREEN");
    if (lacks("novertexlight")) keywords.emplace_back("VERTEXLIGHT_ON");
    return keywords;
  }
  if (name == "multi_compile_fwdadd_fullshadows" && lacks("noshadow"))
    return {"DIRECTIONAL", "POINT", "SPOT", "SHADOWS_SCREEN", "SHADOWS_DEPTH", "SHADOWS_CUBE"};
  if (name.starts_with("multi_compile_fwdadd") || name == "multi_compile_lightpass")
    return {"DIRECTIONAL", "POINT", "SPOT"};
  if (name == "multi_compile_shadowcaster") return {"SHADOWS_DEPTH"};
  if (name == "multi_compile_fog") return {"FOG_LINEAR", "FOG_EXP", "FOG_EXP2"};
  if (name == "multi_compile_instancing") return {kInstancing};
  if (name == "multi_compile_particles") return {"SOFTPARTICLES_ON"};
  return {};
}

bool is_feature(const std::string& name) {
  return name.starts_with("shader_feature") || name.starts_with("dynamic_branch");
}

bool lists_keywords(const std::string& name) {
  return is_feature(name) || name == "multi_compile" || name.starts_with("multi_compile_local") ||
         name == "multi_compile_vertex" || name == "multi_compile_fragment" ||
         name == "multi_compile_hull" || name == "multi_compile_domain" ||
         name == "multi_compile_geometry";
}

}  // namespace

std::string procedural_function(const std::vector<Pragma>& pragmas) {
  constexpr std::string_view kOption = "procedural:";
  for (const Pragma& pragma : pragmas) {
    for (const std::string& word : pragma.words) {
      if (pragma.words[0] == "instancing_options" && word.starts_with(kOption))
        return word.substr(kOption.size());
    }
  }
  return {};
}

Keywords listed_keywords(const std::vector<Pragma>& pragmas) {
  Keywords listed;
  for (const Pragma& pragma : pragmas) {
    if (lists_keywords(pragma.words[0]))
      listed.insert(pragma.words.begin() + 1, pragma.words.end());
  }
  return listed;
}

Keywords select_keywords(const std::vector<Pragma>& pragmas, const Keywords& enabled) {
  Keywords skipped;
  for (const Pragma& pragma : pragmas) {
    if (pragma.words[0] == "skip_variants")
      skipped.insert(pragma.words.begin() + 1, pragma.words.end());
  }
  const auto exists = [&](const std::string& word) { return !skipped.contains(word); };
  const auto is_on = [&](const std::string& word) {
    return exists(word) && enabled.contains(word);
  };
  Keywords chosen;
  for (const Pragma& pragma : pragmas) {
    const Words& words = pragma.words;
    for (const std::string& keyword : shortcut_keywords(words)) {
      if (is_on(keyword)) chosen.insert(keyword);
    }
    if (!lists_keywords(words[0])) continue;
    auto pick = std::find_if(words.begin() + 1, words.end(), is_on);
    // With none enabled, a set gives its first keyword; but a feature with one keyword is just off.
    // A keyword of only underscores stands for none.
    if (pick == words.end() && !(is_feature(words[0]) && words.size() == 2))
      pick = std::find_if(words.begin() + 1, words.end(), exists);
    if (pick == words.end() || pick->find_first_not_of('_') == std::string::npos) continue;
    if (!std::ranges::all_of(*pick, is_word))
      fail(pragma.where, fmt::format("'{}' cannot be a keyword", *pick), "pragma");
    chosen.insert(*pick);
  }
  if (is_on(kAlphaToMaskAvailable)) chosen.insert(kAlphaToMaskAvailable);
  if (is_on(kProceduralInstancing) && !procedural_function(pragmas).empty()) {
    chosen.erase(kInstancing);
    chosen.insert(kProceduralInstancing);
  }
  return chosen;
}

}  // namespace impasto
