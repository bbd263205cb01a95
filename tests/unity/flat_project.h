// Adds sprites and user interfaces to the small projects of test_project.h.
#pragma once

#include "impasto/explain.h"
#include "quads.h"
#include "test_project.h"

namespace impasto::test {

inline std::string xy(const char* key, float x, float y) {
  return fmt::format("{}: {{x: {}, y: {}}}, ", key, x, y);
}
inline std::string rgba(float r, float g, float b, float a = 1, const char* key = "m_Color") {
  return fmt::format("{}: {{r: {}, g: {}, b: {}, a: {}}}, ", key, r, g, b, a);
}
inline std::string sprite_ref(const std::string& image, std::int64_t id = 21300000) {
  return "m_Sprite: " + ref(id, image) + ", ";
}

// Unity's UI scripts, by the ids that they had in one library.
enum UiClass : std::int64_t {
  kImage = -765806418,
  kRawImage = -98529514,
  kText = 708705254,
  kButton = 1392445389,
  kMask = -1200242548,
  kRectMask = -146154839,
  kScaler = 1980459831,
  kRow = -405508275,
  kColumn = 1297475563,
  kGrid = -2095666955,
  kFitter = 1741964061,
  kAspect = -1254083943,
  kElement = 1679637790,
  kShadow = 1573420865,
  kOutline = -900027084,
  kSlider = -113659843,
  kScrollbar = -2061169968,
  kToggle = 2109663825,
  kScrollRect = 1367256648
};
inline Component ui(UiClass id, const std::string& fields = "") {
  return {114, fmt::format("m_Script: {{fileID: {}, guid: f70555f144d8491a825f0804e09c671c}}, {}",
                           static_cast<std::int64_t>(id), fields)};
}

// Like `game_object`, with a RectTransform.
inline std::string element(int id, const std::string& name, int parent,
                           const Components& components = {}, const std::string& rect = "") {
  return replaced(game_object(id, name, components, (parent != 0 ? under(parent) : "") + rect),
                  "--- !u!4 ", "--- !u!224 ");
}
inline std::string sized(float width, float height, float x = 0, float y = 0) {
  return xy("m_SizeDelta", width, height) + xy("m_AnchoredPosition", x, y);
}
inline const std::string kStretched =
    xy("m_AnchorMin", 0, 0) + xy("m_AnchorMax", 1, 1) + sized(0, 0);

// Its id is 1000. Unity saves a screen canvas's size and scale as zeros.
inline std::string canvas(const std::string& fields = "", const Components& more = {}) {
  Components all{{223, fields}};
  all.insert(all.end(), more.begin(), more.end());
  return element(1000, "UI", 0, all,
                 sized(0, 0) + xy("m_Pivot", 0, 0) + "m_LocalScale: {x: 0, y: 0, z: 0}");
}

class FlatProject : public UnityProject {
 protected:
  // A sprite whose texel at (x, y), from the bottom left, has that colour. It is not filtered.
  template <typename Color>
  void image(const std::string& name, glm::ivec2 size, const Color& color,
             const std::string& settings = "") const {
    // A TGA file: a header, and then blue, green, red and alpha from the bottom row up.
    std::string bytes =
        bytes_of<std::uint16_t>({0, 2, 0, 0, 0, 0, static_cast<std::uint16_t>(size.x),
                                 static_cast<std::uint16_t>(size.y), 0x820});
    for (int i = 0; i < size.x * size.y; ++i) {
      const glm::ivec4 texel = color(i % size.x, i / size.x);
      for (const int c : {2, 1, 0, 3}) bytes += static_cast<char>(texel[c]);
    }
    asset(name, bytes,
          fmt::format("TextureImporter: {{mipmaps: {{enableMipMap: 0}}, textureSettings: "
                      "{{filterMode: 0, wrapMode: 1}}, {}}}",
                      settings));
  }
  void white(const std::string& name, int side = 8,
             const std::string& settings = "spritePixelsToUnits: 8") const {
    image(
        name, {side, side}, [](int, int) { return glm::ivec4(255); }, settings);
  }

  Frame screen_of(const std::string& records, glm::ivec2 size = {200, 100}) const {
    return frame_of(records, {.size = size});
  }
};

inline const Draw& draw_of(const Frame& frame, const std::string& object) {
  for (const Draw* draw : frame.draws()) {
    if (draw->label.object == object || draw->label.object.ends_with("/" + object)) return *draw;
  }
  throw std::runtime_error("'" + object + "' is not drawn\n" + causes_of(frame));
}

// The left, bottom, right and top of an object's first draw, in pixels from the bottom left.
inline glm::vec4 on_screen(const Frame& frame, const std::string& object) {
  const Draw& draw = draw_of(frame, object);
  const auto matrix = [&](const char* name) {
    for (const Bindings* level = &draw.bindings; level != nullptr; level = level->parent.get()) {
      if (const auto found = level->values.find(name); found != level->values.end())
        return glm::mat4(found->second[0], found->second[1], found->second[2], found->second[3]);
    }
    return glm::mat4(1);
  };
  const glm::mat4 to_clip = draw.bindings.values.contains("unity_MatrixMVP")
                                ? matrix("unity_MatrixMVP")
                                : matrix("unity_MatrixVP") * matrix("unity_ObjectToWorld");
  const glm::vec3 size(frame.output_target().width, frame.output_target().height, 0);
  Bounds bounds;
  for (const glm::vec4& position : (*draw.mesh)[Attribute::Position]) {
    const glm::vec4 clip = to_clip * position;
    bounds.add((glm::vec3(clip) / clip.w + 1.0F) / 2.0F * size);
  }
  return glm::round(glm::vec4(bounds.low.x, bounds.low.y, bounds.high.x, bounds.high.y) * 100.0F) /
         100.0F;
}

// The sum of the areas of its triangles, those that face away counting against it.
inline float area_of_triangles(const Mesh& mesh) {
  float area = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto at = [&](std::size_t corner) {
      return glm::vec3(mesh[Attribute::Position][mesh.indices[i + corner]]);
    };
    area -= glm::cross(at(1) - at(0), at(2) - at(0)).z / 2;
  }
  return area;
}

inline std::uint64_t shaded_by(const Drawn& drawn, const std::string& object) {
  for (const Rollup& each : roll_up(drawn.frame, drawn.capture, Grouping::Object)) {
    if (each.name == object || each.name.ends_with("/" + object))
      return each.counts[Counter::Shaded];
  }
  return 0;
}

}  // namespace impasto::test
