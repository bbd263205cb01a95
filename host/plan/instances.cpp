#include "instances.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "draw_rules.h"
#include "list_values.h"
#include "material_values.h"

namespace impasto {
namespace {

bool is_made_by_unity(const Shader& shader) { return is_built_in(shader) || !shader.nodes.empty(); }

// URP's SRP Batcher takes a shader that has its material's values in one block of this name.
bool suits_srp_batcher(const Technique& technique) {
  const auto names_block = [](const CodeBlock& code) {
    return code.text.find("UnityPerMaterial") != std::string::npos;
  };
  return is_made_by_unity(*technique.material().shader) ||
         std::ranges::any_of(technique.passes(), [&](const PassRef& ref) {
           return (ref.pass->program && names_block(*ref.pass->program)) ||
                  std::ranges::any_of(ref.pass->shared_code, names_block);
         });
}

// The value that a draw gives the uniform, as entries of `Bindings::values`.
std::vector<glm::vec4> shared_value(const Stage& stage, const UniformSlot& slot,
                                    const Bindings& bindings) {
  std::vector<glm::vec4> packed, entries(std::size_t{slot.elements} * (slot.vectors > 1 ? 4 : 1));
  pack_uniforms(stage, bindings, packed);
  for (int n = 0; n < static_cast<int>(slot.elements * slot.vectors); ++n) {
    for (int c = 0; c < static_cast<int>(slot.components); ++c) {
      const float bits = packed[slot.offset / 4 + n][static_cast<int>(slot.offset % 4) + c];
      const int rows = static_cast<int>(slot.vectors);
      (rows > 1 ? entries[n / rows * 4 + c][n % rows] : entries[n][c]) =
          slot.scalar == Scalar::Float ? bits : static_cast<float>(std::bit_cast<int>(bits));
    }
  }
  return entries;
}

// The uniform's value for each instance; nothing if none has one of its own.
std::vector<glm::vec4> own_values(const std::vector<Instance>& list, const Stage& stage,
                                  const UniformSlot& slot, const Draw& draw, bool decodes_srgb) {
  const auto has_own = [&](const Instance& each) {
    return each.values.contains(slot.name) || each.lists.contains(slot.name);
  };
  if (std::ranges::none_of(list, has_own)) return {};
  const std::vector<glm::vec4> shared = shared_value(stage, slot, draw.bindings);
  std::vector<glm::vec4> all;
  for (const Instance& instance : list) {
    const auto numbers = instance.lists.find(slot.name);
    const std::vector<glm::dvec4> shaped = numbers != instance.lists.end()
                                               ? shaped_for(slot, *numbers->second)
                                               : std::vector<glm::dvec4>{};
    const std::size_t first = all.size();
    all.insert(all.end(), shared.begin(), shared.end());
    std::ranges::copy(shaped, &all[first]);
    if (const auto value = instance.values.find(slot.name);
        value != instance.values.end() && shaped.empty())
      all[first] = in_color_space(value->second, decodes_srgb);
  }
  return all;
}

}  // namespace

bool joins_instances(const RenderItem& item, const Scene& scene) {
  const Object& object = *item.object;
  const Technique& technique = *item.technique;
  const bool is_plain_mesh =
      object.component.empty() ? !object.particles : object.component == "MeshRenderer";
  if (!technique.material().instancing || !is_plain_mesh || object.batch_mode == BatchMode::Static)
    return false;
  if (uses_urp(scene) && scene.universal.srp_batcher && suits_srp_batcher(technique)) return false;
  return is_built_in(*technique.material().shader) ||
         std::ranges::any_of(technique.passes(), [&](const PassRef& pass) {
           return draws_color(pass.role) && technique.takes(pass, {kInstancing});
         });
}

Keywords instancing_keywords(const RenderItem& item) {
  const Instances* instances = item.object->instances.get();
  // No built-in shader reads its instance's id, so it needs no further variant.
  if ((instances == nullptr && item.batch_mode != BatchMode::Instanced) ||
      is_built_in(*item.technique->material().shader))
    return {};
  if (instances != nullptr && instances->list.empty()) return {kInstancing, kProceduralInstancing};
  return {kInstancing};
}

void add_instances(const RenderItem& item, const View& view, bool linear, Draw& draw) {
  const Instances& instances = *item.object->instances;
  draw.instances = static_cast<std::uint32_t>(instances.size());
  if (instances.list.empty()) return;
  auto values = std::make_shared<InstanceValues>();
  for (const ObjectUniform* uniform : object_uniforms_of(*draw.program)) {
    std::vector<glm::vec4>& all = (*values)[uniform->name];
    for (const Instance& instance : instances.list)
      uniform->append(instance.transform * item.transform, view, all);
  }
  for (const Stage* stage : stages_of(*draw.program)) {
    for (const UniformSlot& slot : stage->uniforms) {
      std::vector<glm::vec4> own =
          own_values(instances.list, *stage, slot, draw,
                     linear && is_srgb_value(item.technique->material(), slot.name));
      if (!own.empty()) (*values)[slot.name] = std::move(own);
    }
  }
  draw.instance_values = std::move(values);
  if (glm::determinant(instances.list[0].transform) < 0)
    draw.state.front_face = draw.state.front_face == Winding::Clockwise ? Winding::CounterClockwise
                                                                        : Winding::Clockwise;
}

Draw instance_of(const Draw& draw, std::uint32_t instance) {
  Draw one = draw;
  one.instances = 1;
  one.instance_values.reset();
  one.bindings.set_integer(kFirstInstance, instance);
  one.label.batch_mode = BatchMode::Instanced;
  one.label.place_in_call = draw.instance_values ? instance % kInstancesInCall : instance;
  if (!draw.instance_values) return one;
  for (const auto& [name, all] : *draw.instance_values) {
    const std::span own = std::span(all).subspan(instance * (all.size() / draw.instances),
                                                 all.size() / draw.instances);
    one.bindings.values[name].assign(own.begin(), own.end());
  }
  return one;
}

void InstanceCalls::number(Draw& draw) {
  const Key key{draw.program.get(), draw.bindings.parent.get(), draw.mesh.get(),
                draw.state.front_face};
  const bool follows = std::exchange(previous_, key) == key;
  // Unity draws a further light's pass for each object alone.
  if (draw.label.batch_mode != BatchMode::Instanced || draw.label.light) return;
  // It sorts opaque draws by material too, so those need not be neighbours in Impasto's order.
  std::uint32_t& next = next_[key];
  if (!follows && draw.label.phase() > Phase::Cutout) next = 0;
  draw.label.place_in_call = next++ % kInstancesInCall;
  if (draw.program->uses(kFirstInstance))
    draw.bindings.set_integer(kFirstInstance, draw.label.place_in_call);
}

}  // namespace impasto
