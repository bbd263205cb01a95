#include "mtl.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "text.h"
#include "wavefront_lines.h"

namespace impasto {
namespace {

// Statements that are ignored without a warning: exporters write them routinely, and they change
// only the details of shading.
constexpr std::array<std::string_view, 11> kShadingOnly = {
    "ka", "ks", "ni", "illum", "tf", "sharpness", "ps", "pc", "pcr", "aniso", "anisor"};

class MtlReader {
 public:
  MtlReader(const std::filesystem::path& file, ModelTextures& textures, Diagnostics& diagnostics)
      : lines_(read_text(file), utf8(file)), textures_(textures), diagnostics_(diagnostics) {}

  std::vector<ModelMaterial> run() {
    while (lines_.next()) {
      if (lines_.keyword() == "newmtl") {
        finish();
        open_ = {{lines_.rest()}, lines_.where()};
      } else if (open_) {
        read_statement(*open_);
      } else {
        fail(lines_.where(), "an MTL file starts with 'newmtl'", "model");
      }
    }
    finish();
    return std::move(materials_);
  }

 private:
  // The material being read, with the values that `finish` combines at its end.
  struct Open {
    ModelMaterial material;
    SourceLocation where;
    std::optional<float> opacity, transparency;  // From `d` and `Tr`; `d` wins.
    MaterialTexture mask;
  };

  glm::vec3 color() const {
    if (lines_.words().size() == 1) return glm::vec3(lines_.number(0));
    return {lines_.number(0), lines_.number(1), lines_.number(2)};
  }

  // Reads a texture statement: its options, then the file's name. `strength` receives `-bm`.
  MaterialTexture map(float* strength = nullptr) {
    constexpr std::array<std::string_view, 6> kTakeAWord = {"-clamp", "-blendu",  "-blendv",
                                                            "-cc",    "-imfchan", "-type"};
    constexpr std::array<std::string_view, 7> kTakeNumbers = {"-s",  "-o",     "-t",     "-bm",
                                                              "-mm", "-boost", "-texres"};
    const std::vector<std::string_view>& words = lines_.words();
    MaterialTexture result;
    std::size_t i = 0;
    while (i + 2 < words.size()) {
      const std::string option = lower(words[i]);
      if (option == "-mm" || option == "-t" || option == "-imfchan")
        note(diagnostics_, lines_.where(), fmt::format("the map's option {} is not used", option));
      if (find_name(kTakeAWord, option)) {
        if (option == "-clamp" && same_letters(words[i + 1], "on"))
          result.sampler.wrap_u = result.sampler.wrap_v = Wrap::Clamp;
        i += 2;
      } else if (find_name(kTakeNumbers, option)) {
        std::vector<float> numbers{lines_.number(++i)};
        while (++i + 1 < words.size() && lines_.try_number(i)) numbers.push_back(lines_.number(i));
        if (option == "-s") result.tiling = {numbers[0], numbers.size() > 1 ? numbers[1] : 1};
        if (option == "-o") result.offset = {numbers[0], numbers.size() > 1 ? numbers[1] : 0};
        if (option == "-bm" && strength != nullptr) *strength = numbers[0];
      } else {
        break;
      }
    }
    if (i < words.size()) textures_.find(lines_.rest(i), lines_.where(), result);
    return result;
  }

  void read_statement(Open& open) {
    constexpr float kShiniest = 1000;  // The top of the range of `Ns`, the specular exponent.
    ModelMaterial& material = open.material;
    const std::string& keyword = lines_.keyword();
    if (keyword == "map_kd") material.color_map_name = stem_of(lines_.rest());
    if (keyword == "kd") {
      material.color = {color(), 1};
    } else if (keyword == "ke") {
      material.emission = color();
    } else if (keyword == "d") {
      open.opacity = lines_.number(lines_.words().size() == 2 ? 1 : 0);  // Skips a `-halo` option.
    } else if (keyword == "tr") {
      open.transparency = lines_.number(0);
    } else if (keyword == "ns") {
      material.smoothness = std::sqrt(std::clamp(lines_.number(0) / kShiniest, 0.0F, 1.0F));
    } else if (keyword == "pr") {
      material.smoothness = 1 - lines_.number(0);
    } else if (keyword == "pm") {
      material.metallic = lines_.number(0);
    } else if (keyword == "map_kd") {
      material.color_map = map();
    } else if (keyword == "map_ke") {
      material.emission_map = map();
    } else if (keyword == "map_d") {
      open.mask = map();
    } else if (keyword == "map_bump" || keyword == "bump" || keyword == "norm" ||
               keyword == "map_kn") {
      apply_bump_map(material, map(&material.normal_scale));
    } else if (!find_name(kShadingOnly, keyword)) {
      lines_.ignore(diagnostics_);
    }
  }

  void finish() {
    if (!open_) return;
    ModelMaterial& material = open_->material;
    // Maya writes black for a colour that a map replaces, and Blender writes none.
    if (material.color_map.texture && glm::vec3(material.color) == glm::vec3(0))
      material.color = glm::vec4(1);
    if (material.emission_map.texture && material.emission == glm::vec3(0))
      material.emission = glm::vec3(1);
    material.color.a = open_->opacity.value_or(1 - open_->transparency.value_or(0));
    apply_opacity(material, open_->mask, open_->where, diagnostics_);
    materials_.push_back(std::move(material));
  }

  WavefrontLines lines_;
  ModelTextures& textures_;
  Diagnostics& diagnostics_;
  std::optional<Open> open_;
  std::vector<ModelMaterial> materials_;
};

}  // namespace

std::vector<ModelMaterial> read_mtl(const std::filesystem::path& file, ModelTextures& textures,
                                    Diagnostics& diagnostics) {
  return MtlReader(file, textures, diagnostics).run();
}

}  // namespace impasto
