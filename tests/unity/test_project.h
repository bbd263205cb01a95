// Writes small Unity projects for tests. An object's id is a multiple of 10; its transform has the
// next number, and its components those after.
#pragma once

#include <fmt/format.h>

#include "../loading/loading.h"
#include "planned.h"

namespace impasto::test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline std::string guid_of(const std::string& asset) {
  return fmt::format("{:032x}", std::hash<std::string>{}(asset) | 1ULL << 63).replace(0, 1, "a");
}
inline std::string ref(std::int64_t id, const std::string& asset) {
  return fmt::format("{{fileID: {}, guid: {}}}", id, guid_of(asset));
}
inline std::string ref(std::int64_t id) { return fmt::format("{{fileID: {}}}", id); }
inline std::string built_in_ref(int id) {
  return fmt::format("{{fileID: {}, guid: 0000000000000000f000000000000000}}", id);
}

inline const std::string kQuad = built_in_ref(10210), kCube = built_in_ref(10202),
                         kRed = ref(2100000, "red.mat"), kGreen = ref(2100000, "green.mat");

inline std::string record(int type, std::int64_t id, const std::string& fields,
                          const char* suffix = "") {
  return fmt::format("--- !u!{} &{}{}\nObject: {{{}}}\n", type, id, suffix, fields);
}

struct Component {
  int type;
  std::string fields;
};
using Components = std::vector<Component>;

inline std::string game_object(int id, const std::string& name, const Components& components = {},
                               const std::string& transform = "", const std::string& fields = "") {
  std::string text = record(1, id, fmt::format("m_Name: {}, {}", name, fields));
  Components all{{4, transform}};
  all.insert(all.end(), components.begin(), components.end());
  for (int next = id + 1; const Component& each : all)
    text += record(each.type, next++, fmt::format("m_GameObject: {}, {}", ref(id), each.fields));
  return text;
}

inline std::string at(float x, float y, float z) {
  return fmt::format("m_LocalPosition: {{x: {}, y: {}, z: {}}}, ", x, y, z);
}
inline std::string under(int object) { return "m_Father: " + ref(object + 1) + ", "; }

// The filter has the object's id plus 2, and the renderer plus 3.
inline Components shows(const std::string& mesh = kQuad, const std::string& materials = kRed,
                        const std::string& renderer = "") {
  return {{33, "m_Mesh: " + mesh}, {23, fmt::format("m_Materials: [{}], {}", materials, renderer)}};
}

// It sees x and y from −0.5 to 0.5 in a square picture, so a quad fills it.
inline std::string flat_camera(int id = 9000, const std::string& name = "Camera",
                               const std::string& fields = "", float size = 0.5F) {
  return game_object(
      id, name, {{20, fmt::format("orthographic: 1, orthographic size: {}, {}", size, fields)}},
      at(0, 0, -5));
}

// `value` is a reference if it is in braces.
inline std::string change(const std::string& asset, std::int64_t target, const std::string& path,
                          const std::string& value) {
  const bool is_reference = value.starts_with('{');
  return fmt::format("{{target: {}, propertyPath: '{}', value: {}, objectReference: {}}}, ",
                     ref(target, asset), path, is_reference ? "''" : value,
                     is_reference ? value : ref(0));
}

inline std::string instance(std::int64_t id, const std::string& asset,
                            const std::string& changes = "", const std::string& more = "") {
  return record(1001, id,
                fmt::format("m_SourcePrefab: {}, m_Modification: {{m_Modifications: [{}], {}}}",
                            ref(100100000, asset), changes, more));
}

class UnityProject : public testing::Test {
 protected:
  UnityProject() {
    material("red.mat", built_in_ref(10755), "m_Colors: [_Color: {r: 1, g: 0, b: 0, a: 1}]");
    material("green.mat", built_in_ref(10755), "m_Colors: [_Color: {r: 0, g: 1, b: 0, a: 1}]");
  }

  std::filesystem::path asset(const std::string& name, const std::string& bytes,
                              const std::string& importer = "") const {
    space.write("Assets/" + name + ".meta", "guid: " + guid_of(name) + "\n" + importer);
    return space.write("Assets/" + name, bytes);
  }
  std::filesystem::path objects(const std::string& name, const std::string& records) const {
    return asset(name, "%YAML 1.1\n" + records);
  }
  void material(const std::string& name, const std::string& shader,
                const std::string& saved = "m_Colors: []", const std::string& fields = "") const {
    objects(name, record(21, 2100000,
                         fmt::format("m_Shader: {}, m_SavedProperties: {{{}}}, {}", shader, saved,
                                     fields)));
  }
  void setting(const std::string& name, const std::string& fields) const {
    space.write("ProjectSettings/" + name + ".asset", "%YAML 1.1\n" + record(47, 1, fields));
  }

  static LoadOptions small(LoadOptions options) {
    options.size = options.size.value_or(glm::ivec2(32));
    return options;
  }
  Scene scene_of(const std::string& records, const LoadOptions& options = {}) const {
    return load(objects("s.unity", records), small(options));
  }
  Frame frame_of(const std::string& records, const LoadOptions& options = {}) const {
    Diagnostics ignored;
    return plan_file(objects("s.unity", records), small(options), ignored);
  }
  Drawn picture_of(const std::string& records, const LoadOptions& options = {}) const {
    return draw_file(objects("s.unity", records), small(options));
  }

  Workspace space;
};

inline std::vector<std::string> names_in(const Scene& scene) {
  std::vector<std::string> names;
  for (const Object& object : scene.objects) names.push_back(object.name);
  return names;
}

// Every cause of the frame's accounting, each on a line after its object.
inline std::string causes_of(const Frame& frame) {
  std::string text;
  for (const LeftOut& part : frame.accounting.left_out)
    text += fmt::format("left out {} {}: {}\n", part.object, part.component, part.cause);
  for (const Approximation& part : frame.accounting.approximate)
    text += fmt::format("about {}: {}\n", part.object, part.cause);
  return text;
}

}  // namespace impasto::test
