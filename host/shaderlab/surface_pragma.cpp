// Parses a `#pragma surface` line: its surface function, lighting model and options.
#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "preprocessor.h"
#include "surface_program.h"
#include "text.h"

namespace impasto {
namespace {

constexpr const char* kRule = "surface-pragma";

// The options that take no value, and the flag that each sets. Those with no flag are accepted and
// ignored: they concern what Impasto does not draw, such as lightmaps, fog and the deferred paths,
// or move work to the vertex function for nearly the same colour.
const std::map<std::string_view, bool SurfaceProgram::*> kSwitches = {
    {"addshadow", &SurfaceProgram::add_shadow},
    {"halfasview", &SurfaceProgram::half_as_view},
    {"keepalpha", &SurfaceProgram::keep_alpha},
    {"noambient", &SurfaceProgram::no_ambient},
    {"noforwardadd", &SurfaceProgram::no_forward_add},
    {"noshadow", &SurfaceProgram::no_shadow},
    {"novertexlights", &SurfaceProgram::no_vertex_lights},
    {"approxview", nullptr},
    {"dithercrossfade", nullptr},
    {"dualforward", nullptr},
    {"fullforwardshadows", &SurfaceProgram::full_shadows},
    {"interpolateview", nullptr},
    {"nodirlightmap", nullptr},
    {"nodynlightmap", nullptr},
    {"nofog", &SurfaceProgram::no_fog},
    {"noinstancing", &SurfaceProgram::no_instancing},
    {"nolightmap", nullptr},
    {"nolppv", nullptr},
    {"nometa", nullptr},
    {"noshadowmask", nullptr},
    {"softvegetation", nullptr}};

// The options of the form `option:NAME`, and the member that stores the name; null if it is
// ignored.
const std::map<std::string_view, std::string SurfaceProgram::*> kNamedOptions = {
    {"alphatest", &SurfaceProgram::cutoff},
    {"finalcolor", &SurfaceProgram::final_color},
    {"tessellate", &SurfaceProgram::tessellate},
    {"tessphong", &SurfaceProgram::phong},
    {"vertex", &SurfaceProgram::vertex},
    {"finalgbuffer", nullptr},
    {"finalprepass", nullptr}};

constexpr std::array<std::string_view, 4> kAlphaModes = {"auto", "blend", "fade", "premul"};
constexpr std::array<std::string_view, 2> kDecalModes = {"add", "blend"};
constexpr std::array<std::string_view, 3> kPaths = {"deferred", "forward", "prepass"};

bool is_identifier(std::string_view word) {
  return !word.empty() && !is_digit(word[0]) && std::ranges::all_of(word, is_word);
}

std::string_view choose(const SurfaceProgram& surface, const std::string& option,
                        const std::string& value, Names choices) {
  if (const auto found = find_name(choices, value)) return choices[*found];
  fail(surface.where, fmt::format("'{}' is no value for the surface option '{}:'", value, option),
       kRule, suggest(value, choices));
}

void set_blend(SurfaceProgram& surface, const std::string& word, SurfaceBlend blend) {
  if (surface.blend != SurfaceBlend::Opaque && surface.blend != blend) {
    warn(surface.warnings, surface.where,
         fmt::format("'{}' replaces the blending that an earlier option chose", word), kRule,
         "keep one alpha or decal option");
  }
  surface.blend = blend;
}

void warn_of_unknown_option(SurfaceProgram& surface, const std::string& word,
                            const std::string& option) {
  std::vector<std::string_view> known = {"alpha", "decal", "exclude_path"};
  for (const auto& entry : kSwitches) known.push_back(entry.first);
  for (const auto& entry : kNamedOptions) known.push_back(entry.first);
  const std::string nearest = suggest(option, known);
  warn(surface.warnings, surface.where,
       fmt::format("the surface option '{}' is unknown, so it does nothing", word),
       "unknown-surface-option", nearest.empty() ? "remove it" : nearest);
}

void read_option(SurfaceProgram& surface, const std::string& word) {
  const std::size_t colon = word.find(':');
  const bool has_value = colon != std::string::npos;
  const std::string option = lower(word.substr(0, colon));
  const std::string value = has_value ? word.substr(colon + 1) : "";
  if (option == "alpha") {
    const std::string_view mode = has_value ? choose(surface, option, value, kAlphaModes) : "auto";
    const bool premultiplied = mode == "premul" || (mode == "auto" && surface.is_standard());
    set_blend(surface, word, premultiplied ? SurfaceBlend::Premultiplied : SurfaceBlend::Fade);
  } else if (option == "decal") {
    const bool adds = choose(surface, option, value, kDecalModes) == "add";
    set_blend(surface, word, adds ? SurfaceBlend::DecalAdd : SurfaceBlend::DecalBlend);
  } else if (option == "exclude_path") {
    surface.no_forward |= choose(surface, option, value, kPaths) == "forward";
  } else if (const auto namer = kNamedOptions.find(option); namer != kNamedOptions.end()) {
    if (!is_identifier(value)) {
      fail(surface.where, fmt::format("the surface option '{}' needs a name", word), kRule,
           fmt::format("write {}:NAME, with no space", option));
    }
    if (namer->second != nullptr) surface.*namer->second = value;
  } else if (const auto flag = kSwitches.find(option); flag != kSwitches.end() && !has_value) {
    if (flag->second != nullptr) surface.*flag->second = true;
  } else {
    warn_of_unknown_option(surface, word, option);
  }
}

SurfaceProgram read_words(const Pragma& pragma) {
  std::vector<std::string> words;
  for (const std::string& word : pragma.words) {
    if (const std::size_t last = word.find_last_not_of(",;"); last != std::string::npos)
      words.push_back(word.substr(0, last + 1));
  }
  if (words.size() < 3 || !is_identifier(words[1]) || !std::ranges::all_of(words[2], is_word)) {
    fail(pragma.where, "'#pragma surface' needs a surface function and a lighting model", kRule,
         "for example: #pragma surface surf Lambert");
  }
  SurfaceProgram surface{pragma.where, words[1], words[2]};
  for (std::size_t i = 3; i < words.size(); ++i) read_option(surface, words[i]);
  if (!surface.phong.empty() && surface.tessellate.empty()) {
    warn(surface.warnings, surface.where, "'tessphong:' does nothing without 'tessellate:'", kRule,
         "add tessellate:FUNCTION");
  }
  return surface;
}

}  // namespace

SurfaceProgram parse_surface_pragma(const Pass& block) {
  const CodeBlock& program = block.program.value();
  std::string text = line_directive(program.where) + program.text + '\n';
  for (const CodeBlock& code : block.shared_code)
    text += line_directive(code.where) + code.text + '\n';
  const std::vector<Pragma> pragmas =
      find_pragmas({.text = text, .where = program.where}, Branches::All);
  const auto first =
      std::ranges::find_if(pragmas, [](const Pragma& p) { return p.words[0] == "surface"; });
  if (first == pragmas.end()) {
    fail(block.where, "this program is outside any Pass, and has no '#pragma surface'", "syntax",
         "put a vertex and fragment program inside Pass { }");
  }
  SurfaceProgram surface = read_words(*first);
  for (const Pragma& pragma : pragmas) {
    if (&pragma == &*first || !pragma.names_entry_point()) continue;
    warn(surface.warnings, pragma.where,
         fmt::format("this '#pragma {}' is ignored beside the '#pragma surface' of line {}",
                     pragma.words[0], surface.where.line),
         kRule, pragma.words[0] == "vertex" ? "use the surface option vertex:NAME" : "remove it");
  }
  return surface;
}

}  // namespace impasto
