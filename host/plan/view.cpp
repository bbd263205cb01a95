#include "view.h"

#include <glm/gtc/matrix_transform.hpp>

#include "material_values.h"

namespace impasto {
namespace {

// Inverts a camera's basis, and negates z: a camera looks along +Z, and view space down −Z.
glm::mat4 world_to_view(const glm::mat4& basis) {
  const glm::mat4 turned = glm::transpose(glm::mat3(basis[0], basis[1], -basis[2]));
  return glm::translate(turned, -glm::vec3(basis[3]));
}

// The factors of depth in the three modes, for powers of 2, and the linear mode's offset.
glm::vec4 fog_factors(const Fog& fog) {
  const float span = fog.end != fog.start ? fog.end - fog.start : 1e-4F;
  return {fog.density / std::sqrt(std::log(2.0F)), fog.density / std::log(2.0F), -1 / span,
          fog.end / span};
}

}  // namespace

View view_of(const Camera& camera, float aspect) {
  const float half = camera.orthographic_size.value_or(0);
  return {world_to_view(basis_of(camera.position, camera.forward, camera.up)),
          camera.orthographic_size ? glm::ortho(-half * aspect, half * aspect, -half, half,
                                                camera.near_plane, camera.far_plane)
                                   : glm::perspective(glm::radians(camera.fov), aspect,
                                                      camera.near_plane, camera.far_plane)};
}

Bindings frame_bindings(const Scene& scene, const Camera& camera, glm::ivec2 pixels) {
  constexpr float kFrameTime = 1.0F / 60;
  const float t = scene.time;
  const float near = camera.near_plane;
  const float far = camera.far_plane;
  const glm::vec2 size(pixels);
  const float half = camera.orthographic_size.value_or(5);
  const glm::mat4 basis = basis_of(camera.position, camera.forward, camera.up);
  const glm::mat4 projection = view_of(camera, size.x / size.y).projection;

  Bindings b;
  set_time(b, t);
  b.set("unity_DeltaTime", glm::vec4(kFrameTime, 1 / kFrameTime, kFrameTime, 1 / kFrameTime));
  b.set("_WorldSpaceCameraPos", basis[3]);
  b.set("_ScreenParams", glm::vec4(size, 1.0F + 1.0F / size));
  b.set("_ProjectionParams", glm::vec4(1, near, far, 1 / far));
  b.set("_ZBufferParams", glm::vec4(1 - far / near, far / near, 1 / far - 1 / near, 1 / near));
  b.set("unity_OrthoParams",
        glm::vec4(half * size.x / size.y, half, 0, camera.orthographic_size ? 1 : 0));
  b.set("unity_CameraToWorld", basis);
  b.set("unity_WorldToCamera", glm::inverse(basis));
  b.set("unity_CameraProjection", projection);
  b.set("unity_CameraInvProjection", glm::inverse(projection));
  // Left, right, bottom, top, near and far, each facing inwards.
  const glm::mat4 rows =
      glm::transpose(projection * view_of(camera, size.x / size.y).world_to_view);
  for (int side = 0; side < 6; ++side) {
    const glm::vec4 plane = side % 2 == 0 ? rows[3] + rows[side / 2] : rows[3] - rows[side / 2];
    b.values["unity_CameraWorldClipPlanes"].push_back(plane / glm::length(glm::vec3(plane)));
  }
  const AmbientGradient below =
      scene.ambient_gradient.value_or(AmbientGradient{scene.ambient, scene.ambient});
  b.set("unity_AmbientSky", in_color_space({scene.ambient, 1}, scene.linear));
  b.set("unity_AmbientEquator", in_color_space({below.equator, 1}, scene.linear));
  b.set("unity_AmbientGround", in_color_space({below.ground, 1}, scene.linear));
  b.set("unity_FogColor",
        scene.fog ? in_color_space(scene.fog->color, scene.linear) : glm::vec4(0));
  b.set("unity_FogParams", scene.fog ? fog_factors(*scene.fog) : glm::vec4(0));
  // As Unity has them with no lightmap, cross-fade or shadow. Casters have their bias in their
  // state.
  for (const char* name : {"unity_LightmapST", "unity_DynamicLightmapST", "unity_LODFade",
                           "unity_LightShadowBias", "_LightShadowData"})
    b.set(name, glm::vec4(0));
  return b;
}

Bindings view_bindings(const View& view, std::shared_ptr<const Bindings> parent) {
  Bindings b{.parent = std::move(parent)};
  b.set("unity_MatrixV", view.world_to_view);
  b.set("unity_MatrixInvV", glm::inverse(view.world_to_view));
  b.set("glstate_matrix_projection", view.projection);
  b.set("unity_MatrixVP", view.projection * view.world_to_view);
  b.set("unity_MatrixInvP", glm::inverse(view.projection));
  b.set("unity_MatrixInvVP", glm::inverse(view.projection * view.world_to_view));
  return b;
}

std::vector<const ObjectUniform*> object_uniforms_of(const Program& program) {
  using Matrix = const glm::mat4&;
  // clang-format off
  static constexpr ObjectUniform kUniforms[] = {
      {"unity_ObjectToWorld", 4, [](Matrix m, const View&) { return m; }},
      {"unity_WorldToObject", 4, [](Matrix m, const View&) { return safe_inverse(m); }},
      {"unity_MatrixMV", 4, [](Matrix m, const View& v) { return v.world_to_view * m; }},
      {"unity_MatrixMVP", 4, [](Matrix m, const View& v) { return v.projection * (v.world_to_view * m); }},
      {"unity_MatrixTMV", 4, [](Matrix m, const View& v) { return glm::transpose(v.world_to_view * m); }},
      {"unity_MatrixITMV", 4, [](Matrix m, const View& v) { return glm::transpose(safe_inverse(v.world_to_view * m)); }},
      {"unity_WorldTransformParams", 1, [](Matrix m, const View&) {
         return glm::mat4({0, 0, 0, glm::determinant(m) < 0 ? -1 : 1}, glm::vec4(0), glm::vec4(0), glm::vec4(0)); }}};
  // clang-format on
  std::vector<const ObjectUniform*> used;
  for (const ObjectUniform& uniform : kUniforms) {
    if (program.uses(uniform.name)) used.push_back(&uniform);
  }
  return used;
}

Bindings object_bindings(const glm::mat4& transform, const View& view, const Program& program) {
  Bindings b;
  for (const ObjectUniform* uniform : object_uniforms_of(program))
    uniform->append(transform, view, b.values[uniform->name]);
  return b;
}

void set_time(Bindings& bindings, float t) {
  const glm::vec4 phases(t / 8, t / 4, t / 2, t);
  bindings.set("_Time", glm::vec4(t / 20, t, 2 * t, 3 * t));
  bindings.set("_TimeParameters", glm::vec4(t, std::sin(t), std::cos(t), 0));
  bindings.set("_SinTime", glm::sin(phases));
  bindings.set("_CosTime", glm::cos(phases));
}

}  // namespace impasto
