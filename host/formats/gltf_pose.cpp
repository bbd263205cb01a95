#include "gltf_pose.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "gltf_accessor.h"
#include "text.h"

namespace impasto {
namespace {

// A node's animatable values, by glTF's path: "translation", "rotation", "scale" or "weights". Each
// is one vector, except that "weights" has one for each morph target, with the weight in x.
using Values = std::map<std::string, std::vector<glm::vec4>>;

glm::quat quaternion(const glm::vec4& v) { return glm::normalize(glm::quat(v.w, v.x, v.y, v.z)); }

Values rest_values(const GltfDocument& document, const tinygltf::Node& node) {
  const auto vector = [](const std::vector<double>& given, glm::vec4 value) {
    for (int c = 0; c < std::min(static_cast<int>(given.size()), 4); ++c)
      value[c] = static_cast<float>(given[c]);
    return std::vector{value};
  };
  Values values{{"translation", vector(node.translation, glm::vec4(0))},
                {"rotation", vector(node.rotation, {0, 0, 0, 1})},
                {"scale", vector(node.scale, glm::vec4(1))}};
  const bool own = !node.weights.empty() || node.mesh < 0;
  for (const double weight :
       own ? node.weights : document.at(document.gltf.meshes, node.mesh, "mesh").weights) {
    values["weights"].emplace_back(weight);
  }
  return values;
}

std::vector<glm::vec4> key_times(const GltfDocument& document,
                                 const tinygltf::AnimationSampler& sampler) {
  std::vector<glm::vec4> times =
      GltfAccessor(document, sampler.input, "an animation's times", 1, 1).vectors();
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (!std::isfinite(times[i].x) || (i > 0 && times[i].x < times[i - 1].x))
      document.fail_here("an animation's times do not rise");
  }
  return times;
}

// Evaluates an animation sampler at `time`. Outside the keys' range, the nearest key holds.
std::vector<glm::vec4> sample(const GltfDocument& document,
                              const tinygltf::AnimationSampler& sampler, const std::string& path,
                              float time) {
  constexpr std::array<std::string_view, 3> kInterpolations = {"LINEAR", "STEP", "CUBICSPLINE"};
  const bool rotation = path == "rotation";
  const int components = rotation ? 4 : path == "weights" ? 1 : 3;
  const std::vector<glm::vec4> times = key_times(document, sampler);
  const std::vector<glm::vec4> keys =
      GltfAccessor(document, sampler.output, "an animation's " + path, components, components)
          .vectors();
  if (!find_name(kInterpolations, sampler.interpolation)) {
    document.fail_here(fmt::format("unknown interpolation '{}'", sampler.interpolation),
                       suggest(sampler.interpolation, kInterpolations));
  }
  const bool cubic = same_letters(sampler.interpolation, "CUBICSPLINE");
  const std::size_t parts =
      cubic ? 3 : 1;  // A cubic key is its in-tangent, its value and its out-tangent.
  if (times.empty() || keys.size() < times.size() * parts)
    document.fail_here("an animation has too few keys");
  const std::size_t width = keys.size() / (times.size() * parts);  // Values in each key.
  const std::size_t after =
      std::ranges::find_if(times, [&](const glm::vec4& t) { return t.x > time; }) - times.begin();
  const std::size_t a = std::max<std::size_t>(after, 1) - 1;
  const std::size_t b = std::min(after, times.size() - 1);
  const float span = times[b].x - times[a].x;
  const float t =
      span > 0 && !same_letters(sampler.interpolation, "STEP") ? (time - times[a].x) / span : 0;

  std::vector<glm::vec4> values;
  for (std::size_t i = 0; i < width; ++i) {
    const auto key = [&](std::size_t index, std::size_t part) {
      return keys[(index * parts + part) * width + i];
    };
    if (cubic) {
      // A cubic Hermite spline.
      values.push_back(glm::mix(key(a, 1), key(b, 1), t * t * (3 - 2 * t)) +
                       span * t * (1 - t) * ((1 - t) * key(a, 2) - t * key(b, 0)));
    } else if (rotation) {
      const glm::quat q = glm::slerp(quaternion(key(a, 0)), quaternion(key(b, 0)), t);
      values.emplace_back(q.x, q.y, q.z, q.w);
    } else {
      values.push_back(glm::mix(key(a, 0), key(b, 0), t));
    }
  }
  return values;
}

void animate(const GltfDocument& document, const tinygltf::Animation& animation, float time,
             std::vector<Values>& nodes) {
  float length = 0;
  for (const tinygltf::AnimationSampler& sampler : animation.samplers) {
    for (const glm::vec4& key_time : key_times(document, sampler))
      length = std::max(length, key_time.x);
  }
  if (length > 0 && time > length) time = std::fmod(time, length);
  for (const tinygltf::AnimationChannel& channel : animation.channels) {
    if (channel.target_node < 0) continue;
    constexpr std::array<std::string_view, 4> kPaths = {"translation", "rotation", "scale",
                                                        "weights"};
    if (std::ranges::find(kPaths, channel.target_path) == kPaths.end()) {
      document.fail_here(fmt::format("an animation has the unknown path '{}'", channel.target_path),
                         suggest(channel.target_path, kPaths));
    }
    document.at(nodes, channel.target_node, "node");
    nodes[channel.target_node][channel.target_path] =
        sample(document, document.at(animation.samplers, channel.sampler, "animation sampler"),
               channel.target_path, time);
  }
}

// The nodes of the trees under `roots`, depth first, with parents before their children.
std::vector<int> descend(const GltfDocument& document, const std::vector<int>& roots) {
  const std::vector<tinygltf::Node>& nodes = document.gltf.nodes;
  std::vector<int> order;
  std::vector<bool> seen(nodes.size());
  for (std::vector<int> waiting(roots.rbegin(), roots.rend()); !waiting.empty();) {
    const int index = order.emplace_back(waiting.back());
    const std::vector<int>& children = document.at(nodes, index, "node").children;
    if (seen[index])
      document.fail_here("node " + std::to_string(index) + " is in a cycle, or has two parents");
    seen[index] = true;
    waiting.pop_back();
    waiting.insert(waiting.end(), children.rbegin(), children.rend());
  }
  return order;
}

// Each node's parent; -1 for a root.
std::vector<int> parents_of(const GltfDocument& document) {
  std::vector<int> parents(document.gltf.nodes.size(), -1);
  for (int node = 0; node < static_cast<int>(parents.size()); ++node) {
    for (const int child : document.gltf.nodes[node].children) {
      document.at(parents, child, "node");
      parents[child] = node;
    }
  }
  return parents;
}

std::vector<int> all_nodes(const GltfDocument& document, const std::vector<int>& parents) {
  std::vector<int> roots;
  for (int i = 0; i < static_cast<int>(parents.size()); ++i) {
    if (parents[i] < 0) roots.push_back(i);
  }
  std::vector<int> order = descend(document, roots);
  if (order.size() < parents.size()) document.fail_here("some of its nodes are in a cycle");
  return order;
}

}  // namespace

std::vector<int> shown_nodes(const GltfDocument& document) {
  const tinygltf::Model& gltf = document.gltf;
  if (gltf.scenes.empty()) return all_nodes(document, parents_of(document));
  return descend(document, document.at(gltf.scenes, std::max(gltf.defaultScene, 0), "scene").nodes);
}

glm::mat4 compose(const glm::vec3& translation, const glm::vec4& rotation, const glm::vec3& scale) {
  return glm::scale(
      glm::translate(glm::mat4(1), translation) * glm::mat4_cast(quaternion(rotation)), scale);
}

GltfPose gltf_pose(const GltfDocument& document, float time) {
  const tinygltf::Model& gltf = document.gltf;
  std::vector<Values> values;
  for (const tinygltf::Node& node : gltf.nodes) values.push_back(rest_values(document, node));
  if (!gltf.animations.empty()) animate(document, gltf.animations[0], time, values);

  const std::vector<int> parents = parents_of(document);
  GltfPose pose{std::vector(gltf.nodes.size(), glm::mat4(1)),
                std::vector<std::vector<float>>(gltf.nodes.size())};
  for (const int index : all_nodes(document, parents)) {
    Values& own = values[index];
    const std::vector<double>& matrix = gltf.nodes[index].matrix;
    const glm::mat4 local =
        matrix.size() == 16 ? glm::mat4(glm::make_mat4(matrix.data()))
                            : compose(own["translation"][0], own["rotation"][0], own["scale"][0]);
    pose.world[index] = parents[index] < 0 ? local : pose.world[parents[index]] * local;
    for (const glm::vec4& weight : own["weights"]) pose.weights[index].push_back(weight.x);
  }
  return pose;
}

}  // namespace impasto
