// Reads all of a scene's particle systems as one effect, with the links between them and to the
// scene.
#pragma once

#include "particle_system.h"
#include "scene_context.h"

namespace impasto {

class ParticleReader {
 public:
  /// With `all_play`, as for a prefab that is opened alone, a system plays although it would not on
  /// awake.
  ParticleReader(const SceneContext& context, bool all_play);

  /// Makes `object` the renderer of the GameObject's system. Throws `Error` if that could not be
  /// read.
  void attach(const GameObject& owner, const UnityObject& renderer, Object& object);

 private:
  struct Entry {
    const GameObject* owner;
    Field fields;
    std::vector<std::string> approximate;
    std::optional<Error> error;
  };

  ParticleSystem read_system(Entry& entry, bool all_play);
  void read_shape_mesh(Entry& entry, ShapeModule& shape) const;
  void read_colliders(Entry& entry, CollisionModule& collision);
  void link_sub_emitters(std::size_t parent);
  bool descends_from(std::size_t system, std::size_t ancestor) const;

  const SceneContext& context_;
  std::shared_ptr<ParticleEffect> effect_ = std::make_shared<ParticleEffect>();
  std::vector<Entry> entries_;  ///< As in the effect.
  std::map<const GameObject*, std::size_t> indices_;
  std::map<std::uint32_t, std::shared_ptr<const Colliders>> colliders_;  ///< By their layer mask.
};

}  // namespace impasto
