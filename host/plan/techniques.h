// The techniques of one frame: one for each material, made when it is first asked for.
#pragma once

#include <deque>

#include "technique.h"

namespace impasto {

/// Compiled shaders, which last from one frame to the next.
struct ShaderCache {
  VariantCache variants;
  /// Keeps the shaders alive, since `variants` knows passes by their addresses.
  std::set<std::shared_ptr<const Shader>> shaders;
  /// Replacement shaders, by name.
  std::map<std::string, std::shared_ptr<const Shader>> built_ins;
};

/// Why materials are left out, by their places in `Scene::materials`.
using MaterialFailures = std::map<std::size_t, Diagnostic>;

class Techniques {
 public:
  Techniques(const Scene& scene, const RenderPipeline& pipeline, ShaderCache& cache,
             const MaterialFailures& failures, Diagnostics& diagnostics)
      : scene_(scene),
        pipeline_(pipeline),
        cache_(cache),
        failures_(failures),
        diagnostics_(diagnostics) {}

  /// `index` is a place in `Scene::materials`. Throws `Error`.
  Technique& of_material(std::size_t index);
  /// A new technique that draws `material` with the built-in shader of that name. `original` is the
  /// technique that it stands in for, if any.
  Technique& replacement(const std::string& shader, Material material,
                         const Technique* original = nullptr);
  /// The same material in the same queue, with another shader.
  Technique& with_shader(const Technique& original, const std::shared_ptr<const Shader>& shader);

 private:
  Technique& add(const Material& material, std::optional<std::size_t> index);

  const Scene& scene_;
  const RenderPipeline& pipeline_;
  ShaderCache& cache_;
  const MaterialFailures& failures_;
  Diagnostics& diagnostics_;
  std::deque<Technique> techniques_;  ///< A deque, so that references stay valid.
  std::map<std::size_t, Technique*> by_material_;
  std::map<std::pair<const Technique*, const Shader*>, Technique*> reshaded_;
};

}  // namespace impasto
