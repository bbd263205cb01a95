// What the tests of file formats share.
#pragma once

#include <gmock/gmock.h>

#include <glm/glm.hpp>

#include "workspace.h"

namespace impasto::test {

inline Scene load(const std::filesystem::path& file, const LoadOptions& options = {}) {
  Diagnostics ignored;
  return load_scene(file, options, ignored);
}

// The warnings and notes of a file that loads, as the command prints them.
inline std::string warnings_of(const std::filesystem::path& file) {
  Diagnostics diagnostics;
  load_scene(file, {}, diagnostics);
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += to_string(diagnostic) + "\n";
  return text;
}

// The error of a file that does not load, as the command prints it.
inline std::string refusal_of(const std::filesystem::path& file) {
  return to_string(error_from([&] { load(file); }));
}

// A value at the `i`th corner of the object's first submesh.
inline glm::vec4 value_at(const Object& object, Attribute attribute, int i) {
  const Mesh& mesh = *object.submeshes.at(0).mesh;
  return mesh[attribute].at(mesh.indices.at(i));
}

// In the world.
inline glm::vec3 corner(const Object& object, int i) {
  return object.transform * value_at(object, Attribute::Position, i);
}

// Compares the first components only, as many as are given.
inline testing::AssertionResult is_near(const glm::vec4& value, std::vector<float> expected) {
  for (int c = 0; c < static_cast<int>(expected.size()); ++c) {
    if (!(std::abs(value[c] - expected[c]) < 1e-4F)) {
      return testing::AssertionFailure()
             << "it is " << value.x << ", " << value.y << ", " << value.z << ", " << value.w;
    }
  }
  return testing::AssertionSuccess();
}
inline testing::AssertionResult is_near(const glm::vec3& value, std::vector<float> expected) {
  return is_near(glm::vec4(value, 0), std::move(expected));
}

template <typename T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

}  // namespace impasto::test
