#include "particle_reader.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "collider_reader.h"
#include "hash.h"
#include "particle_modules.h"
#include "shapes.h"
#include "sprites/sprite_readers.h"

namespace impasto {
namespace {

// Scaling mode 0 takes the scale of the whole hierarchy, 1 the object's own, and 2 scales the shape
// alone.
void place_system(const GameObject& object, const Field& fields, ParticleSystem& system) {
  const int mode = fields["scalingMode"].integer(fields["speed"] ? 2 : 1, 0, 2);
  const glm::mat4 rigid = glm::translate(glm::mat4(1), glm::vec3(object.world[3])) *
                          glm::mat4(rotation_of(object.world));
  system.transform = mode == 0   ? object.world
                     : mode == 1 ? glm::scale(rigid, object.local_scale)
                                 : rigid;
  if (mode == 2)
    system.shape.transform =
        glm::scale(glm::mat4(1), scale_of(object.world)) * system.shape.transform;
}

void note_particle_features(const Field& fields, const ParticleSystem& system,
                            std::vector<std::string>& causes) {
  const auto is_on = [&](const char* module) { return fields[module]["enabled"].flag(); };
  const auto note_if = [&](bool holds, const char* cause) {
    if (holds) causes.emplace_back(cause);
  };
  causes.emplace_back(
      "Unity's random numbers are not Impasto's, so its particles' counts hold on average");
  note_if(is_on("LightsModule"), "its particles' lights are not drawn");
  note_if(is_on("ExternalForcesModule"), "wind and force fields do not move its particles");
  note_if(is_on("TriggerModule"), "its particles' triggers do not act");
  note_if(is_on("UVModule") && fields["UVModule"]["mode"].flag(),
          "its particles have the material's whole texture, and not their sprites");
  note_if(is_on("ShapeModule") && (fields["ShapeModule"]["type"].integer() >= 19 ||
                                   !fields["ShapeModule"]["m_Texture"].reference().is_null()),
          "its shape's sprite or texture is not used");
  note_if(fields["ringBufferMode"].flag(),
          "its particles die at the end of their lives, although it has a ring buffer");
  note_if(system.collision && fields["CollisionModule"]["collisionMode"].flag(),
          "its particles do not collide in 2D");
}

}  // namespace

ParticleReader::ParticleReader(const SceneContext& context, bool all_play) : context_(context) {
  context.for_each_enabled(ClassId::ParticleSystem, "ParticleSystem",
                           [&](const GameObject& object, const UnityObject& fields) {
                             indices_[&object] = entries_.size();
                             Entry& entry = entries_.emplace_back(Entry{&object, fields.fields()});
                             try {
                               effect_->systems.push_back(read_system(entry, all_play));
                             } catch (const Error& error) {
                               entry.error = error;
                               effect_->systems.push_back({.plays = false, .max_particles = 0});
                             }
                           });
  for (std::size_t i = 0; i < entries_.size(); ++i) link_sub_emitters(i);
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const ParticleSystem& system = effect_->systems[i];
    if (system.plays && system.triggers.empty() && !system.emission.over_distance.is_zero())
      context.approximate(entries_[i].owner->path,
                          "it emits over distance, and only a running game moves it");
  }
}

ParticleSystem ParticleReader::read_system(Entry& entry, bool all_play) {
  const Field fields = entry.fields;
  ParticleSystem system = read_particle_modules(fields);
  system.plays |= all_play || entry.owner->activated;
  system.gravity = context_.settings.gravity;
  // Systems of one name under one parent still get different numbers.
  const glm::vec3 place = entry.owner->world[3];
  const bool has_own_seed = !fields["autoRandomSeed"].flag(fields["randomSeed"].integer() == 0);
  system.seed = has_own_seed
                    ? fields["randomSeed"].integer()
                    : mixed(hash_bytes(entry.owner->path),
                            hash_bytes({reinterpret_cast<const char*>(&place), sizeof place}));
  place_system(*entry.owner, fields, system);
  if (system.shape.kind >= ShapeModule::Kind::MeshVertices) read_shape_mesh(entry, system.shape);
  if (system.collision) read_colliders(entry, *system.collision);
  note_particle_features(fields, system, entry.approximate);
  return system;
}

void ParticleReader::read_shape_mesh(Entry& entry, ShapeModule& shape) const {
  constexpr int kMesh = 6, kMeshRenderer = 13;
  const Field module = entry.fields["ShapeModule"];
  const std::int64_t type = module["type"].integer();
  Field reference = module["m_Mesh"];
  if (type != kMesh) {
    // A renderer's mesh emits from where that renderer is.
    const GameObject* owner = context_.hierarchy.owner_of(
        module[type == kMeshRenderer ? "m_MeshRenderer" : "m_SkinnedMeshRenderer"]);
    const UnityObject* holder =
        owner != nullptr ? owner->component(type == kMeshRenderer ? ClassId::MeshFilter
                                                                  : ClassId::SkinnedMeshRenderer)
                         : nullptr;
    if (holder == nullptr) return;
    reference = (*holder)["m_Mesh"];
    ParticleSystem placed;
    place_system(*entry.owner, entry.fields, placed);
    shape.transform = safe_inverse(placed.transform) * owner->world;
  }
  if (const MeshAsset* mesh = context_.resources.mesh(reference))
    set_shape_mesh(shape, triangles_of(*mesh));
}

void ParticleReader::read_colliders(Entry& entry, CollisionModule& collision) {
  constexpr int kOldPlanes = 6;
  const Field module = entry.fields["CollisionModule"];
  if (module["type"].flag()) {
    if (module["collisionMode"].flag()) return;
    std::shared_ptr<const Colliders>& known = colliders_[module["collidesWith"].mask()];
    if (!known) known = read_scene_colliders(context_, module["collidesWith"].mask());
    collision.world = known;
    return;
  }
  std::vector<Field> planes = module["m_Planes"].children();
  for (int i = 0; i < kOldPlanes; ++i) planes.push_back(module["plane" + std::to_string(i)]);
  for (const Field& plane : planes) {
    if (const GameObject* object = context_.hierarchy.owner_of(plane)) {
      const glm::vec3 normal = rotation_of(object->world)[1];
      collision.planes.emplace_back(normal, glm::dot(normal, glm::vec3(object->world[3])));
    }
  }
}

bool ParticleReader::descends_from(std::size_t system, std::size_t ancestor) const {
  std::vector<std::size_t> open{system};
  for (std::set<std::size_t> seen; !open.empty();) {
    const std::size_t next = open.back();
    open.pop_back();
    if (next == ancestor) return true;
    if (!seen.insert(next).second) continue;
    for (const Trigger& trigger : effect_->systems[next].triggers) open.push_back(trigger.parent);
  }
  return false;
}

void ParticleReader::link_sub_emitters(std::size_t parent) {
  const Field module = entries_[parent].fields["SubModule"];
  if (entries_[parent].error || !module["enabled"].flag()) return;
  const auto link = [&](const Field& emitter, std::int64_t event, int inherits, float probability) {
    const auto child = indices_.find(context_.hierarchy.owner_of(emitter));
    if (child == indices_.end() || descends_from(parent, child->second)) return;
    ParticleSystem& system = effect_->systems[child->second];
    system.plays = false;
    if (event >= 0 && event <= static_cast<int>(Trigger::Event::Death)) {
      effect_->systems[parent].sub_emitters.push_back(child->second);
      system.triggers.push_back(
          {parent, static_cast<Trigger::Event>(event), inherits, probability});
    } else {
      context_.approximate(
          child->first->path,
          "it is a sub-emitter that a trigger or a script starts, so it is silent");
    }
  };
  for (const Field& entry : module["subEmitters"].children())
    link(entry["emitter"], entry["type"].integer(), entry["properties"].integer(0, 0, 255),
         entry["emitProbability"].number(1));
  // Before 5.5 there were two fields for each event.
  for (int event = 0;
       const std::string key : {"subEmitterBirth", "subEmitterCollision", "subEmitterDeath"}) {
    for (const char* suffix : {"", "1"}) link(module[key + suffix], event, 0, 1);
    ++event;
  }
}

void ParticleReader::attach(const GameObject& owner, const UnityObject& renderer, Object& object) {
  const auto index = indices_.find(&owner);
  if (index == indices_.end()) return;
  const Entry& entry = entries_[index->second];
  if (entry.error) throw *entry.error;
  ParticleSystem& system = effect_->systems[index->second];
  RendererModule& module = system.renderer = read_particle_renderer(renderer.fields());
  for (const char* key : {"m_Mesh", "m_Mesh1", "m_Mesh2", "m_Mesh3"}) {
    const MeshAsset* mesh = module.mode == RendererModule::Mode::Mesh
                                ? context_.resources.mesh(renderer[key])
                                : nullptr;
    if (mesh != nullptr) module.meshes.push_back(triangles_of(*mesh));
  }
  // The first material is the particles', and the second their trails'. One that is unused is not
  // loaded.
  std::vector<Field> materials = renderer["m_Materials"].children();
  materials.resize(2);
  object.submeshes = {
      {nullptr, context_.resources.material(module.mode != RendererModule::Mode::None ? materials[0]
                                                                                      : Field())}};
  if (system.trails)
    object.submeshes.push_back({nullptr, context_.resources.material(materials[1])});
  if (const std::optional<StencilState> stencil = mask_interaction_of(renderer)) {
    for (Submesh& submesh : object.submeshes)
      submesh = context_.resources.changed(submesh.material, {.stencil = stencil});
  }
  object.effect = effect_;
  object.system = index->second;
  object.sorting_fudge = renderer["m_SortingFudge"].number();
  object.approximate.insert(object.approximate.end(), entry.approximate.begin(),
                            entry.approximate.end());
}

}  // namespace impasto
