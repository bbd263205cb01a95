#include "frame_builder.h"

#include <fmt/core.h>

#include "draw_rules.h"
#include "fail.h"
#include "impasto/limits.h"
#include "instancing.h"
#include "material_values.h"
#include "overrides.h"

namespace impasto {
namespace {

// A short list was taken for a vector until the program showed what it is.
void add_lists(const Bindings& lists, Bindings& material) {
  for (const auto& [name, value] : lists.values) material.values[name] = value;
  for (const auto& [name, value] : lists.integers) {
    material.values.erase(name);
    material.integers[name] = value;
  }
  material.textures.insert(lists.textures.begin(), lists.textures.end());
}

}  // namespace

DrawSettings settings_for(std::uint32_t target, const Camera& camera, const View& view,
                          std::shared_ptr<const Bindings> parent) {
  return {target, view, std::make_shared<Bindings>(view_bindings(view, std::move(parent))),
          &camera};
}

FrameBuilder::FrameBuilder(Target output, bool linear, Accountant& accountant)
    : linear_(linear), accountant_(accountant), frame_{.targets = {std::move(output)}} {
  validate(frame_);
}

std::shared_ptr<Bindings> FrameBuilder::bindings_of(const Technique& technique, const PassRef& pass,
                                                    const std::shared_ptr<const Bindings>& parent) {
  std::shared_ptr<Bindings>& known = material_bindings_[{&technique, pass.shader, parent}];
  if (known) return known;
  Material material = technique.material();
  add_defaults(*pass.shader, material);  // A Fallback has properties of its own.
  known = std::make_shared<Bindings>(material_bindings(material, linear_));
  known->parent = parent;
  for (const auto& [name, map] : material.textures) {
    const auto drawn = render_textures_.find(map.render_texture.get());
    if (drawn == render_textures_.end()) continue;
    bind_texture(*known, name, {nullptr, map.sampler, false, drawn->second}, drawn->first->width,
                 drawn->first->height);
    known->set(name + "_ST", glm::vec4(map.tiling, map.offset));
  }
  return known;
}

bool FrameBuilder::has_written_stencil() const {
  return std::ranges::any_of(frame_.draws(), [&](const Draw* draw) {
    return frame_.is_output(*draw) && draw->state.stencil.writes();
  });
}

void FrameBuilder::begin_camera(std::string name, bool after_resolve) {
  after_resolve_ = after_resolve;
  camera_ = std::move(name);
  ++camera_number_;
  grabs_.clear();
}

void FrameBuilder::finish_render_texture(const RenderTexture& texture, std::uint32_t target) {
  frame_.steps.emplace_back(Copy{target, Aspect::Color, render_textures_[&texture] = snapshots_++});
}

Draw FrameBuilder::make_draw(const RenderItem& item, const PassRef& pass, const Keywords& keywords,
                             const DrawSettings& settings) {
  Technique& technique = *item.technique;
  Keywords instanced = instancing_keywords(item);
  if (!instanced.empty()) instanced.insert(keywords.begin(), keywords.end());
  const ReadyPass& ready = technique.ready(pass, instanced.empty() ? keywords : instanced);
  const Camera& camera = *settings.camera;
  Draw draw{.target = settings.target,
            .mesh = item.mesh,
            .program = ready.program,
            .bindings = object_bindings(item.transform, settings.view, *ready.program),
            .state = ready.state,
            .label = {.object = item.object->name,
                      .material = technique.material().name,
                      .shader = pass.shader->name,
                      .pass = pass.index,
                      .queue = technique.queue(),
                      .instance = item.instance,
                      .distance = glm::dot(item.bounds.centre() - camera.position, camera.forward),
                      .source = ready.source,
                      .object_where = item.object->where,
                      .material_index = technique.material_index(),
                      .camera = camera_,
                      .camera_number = camera_number_,
                      .batch_mode = item.batch_mode,
                      .batch = item.batch,
                      .content = item.object->content,
                      .sorting_rank = item.sorting_rank,
                      .graphic = item.submesh != nullptr ? item.submesh->graphic : nullptr}};
  const std::shared_ptr<Bindings> shared = bindings_of(technique, pass, settings.bindings);
  if (with_lists_.emplace(shared.get(), &ready).second) add_lists(ready.lists, *shared);
  draw.bindings.parent = shared;
  draw.after_resolve = after_resolve_ && frame_.is_output(draw);
  draw.state.viewport = settings.viewport;
  // A mirrored object would otherwise show its inside.
  if (glm::determinant(item.transform) < 0) draw.state.front_face = Winding::CounterClockwise;
  if (item.object->instances) add_instances(item, settings.view, linear_, draw);
  if (!settings.camera_color) return draw;

  draw.state.scissor = settings.viewport;
  apply_overrides(technique.material().states, pass, draw);
  const Target& target = frame_.targets[settings.target];
  for (const auto& [name, snapshot] : grabs_) {
    if (!ready.program->uses(name)) continue;
    bind_texture(draw.bindings, name, {nullptr, {Wrap::Clamp, Wrap::Clamp}, false, snapshot},
                 target.width, target.height);
  }
  return draw;
}

void FrameBuilder::append(Draw draw) {
  if (!accountant_.admit(draw, frame_.samples_of(draw))) return;
  instance_calls_.number(draw);
  if (!is_instanced(draw) || (!draw.program->tessellation && !draw.program->geometry)) {
    frame_.steps.emplace_back(std::move(draw));
    return;
  }
  if (frame_.steps.size() + draw.instances > limits::kMaxDraws) {
    fail(draw.label.object_where,
         fmt::format("with tessellation or a geometry shader each instance is a draw, and this is "
                     "over the limit of {} draws",
                     limits::kMaxDraws),
         "limit");
  }
  for (std::uint32_t i = 0; i < draw.instances; ++i)
    frame_.steps.emplace_back(instance_of(draw, i));
}

std::uint32_t FrameBuilder::add_target(Target target, const glm::vec4& clear_color) {
  frame_.targets.push_back(std::move(target));
  const auto index = static_cast<std::uint32_t>(frame_.targets.size() - 1);
  append(Clear{index, clear_color});
  return index;
}

void FrameBuilder::copy_to_texture(std::uint32_t target, Aspect aspect, const std::string& name,
                                   Bindings& bindings) {
  constexpr Sampler kPointClamp{Wrap::Clamp, Wrap::Clamp, Filter::Point, false};
  frame_.steps.emplace_back(Copy{target, aspect, snapshots_});
  bind_texture(bindings, name, {nullptr, kPointClamp, false, snapshots_++},
               frame_.targets[target].width, frame_.targets[target].height);
}

void FrameBuilder::grab(std::uint32_t target, const std::string& name) {
  const auto [entry, is_new] = grabs_.try_emplace(name.empty() ? "_GrabTexture" : name, snapshots_);
  if (is_new) ++snapshots_;
  if (is_new || name.empty()) frame_.steps.emplace_back(Copy{target, Aspect::Color, entry->second});
}

Frame FrameBuilder::finish() && {
  frame_.accounting = accountant_.finish();
  return std::move(frame_);
}

}  // namespace impasto
