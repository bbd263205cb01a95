#include "unknowns.h"

#include <fmt/core.h>

#include "os_paths.h"
#include "ui/ui_scripts.h"

namespace impasto {
namespace {

// Gives each cause one entry, under the first object that has it.
class Causes {
 public:
  void add(const std::string& cause, const GameObject& object) {
    const auto [entry, is_new] = indices_.try_emplace(cause, entries_.size());
    if (is_new) entries_.push_back({{object.path, cause}, 0});
    entries_[entry->second].second += is_new ? 0 : 1;
  }

  void report(const SceneContext& context) const {
    for (const auto& [first, others] : entries_) {
      context.approximate(
          first.object,
          others == 0 ? first.cause : fmt::format("{}, here and on {} more", first.cause, others));
    }
  }

 private:
  std::map<std::string, std::size_t> indices_;
  std::vector<std::pair<Approximation, int>> entries_;
};

void name_scripts(const SceneContext& context, Causes& causes) {
  // Causes, by the script's GUID. URP's own come first; one that is read, or harmless, has none.
  std::map<std::string, std::string> known = {
      {"a79441f348de89743a2939f4d699eac1", ""},  // A camera's settings.
      {"474bcb49853aa07438625e644c072ee6", ""},  // A light's.
      {"172515602e62fb746b5d573b38a5fe58", ""},  // A Volume; post-processing is named by camera.
      {"073797afb82c5a1438f328866b10b3f0", "its 2D light is not drawn, so sprites are fully lit"},
      {"7db70e0ea77f5ac47a8f4565a9406397", "its 2D shadow is not drawn"},
      {"0777d029ed3dffa4692f417d4aba19ca", "its decal is not drawn"}};
  context.for_each_enabled(
      ClassId::MonoBehaviour, "MonoBehaviour",
      [&](const GameObject& object, const UnityObject& script) {
        if (is_unitys_script(script)) return;
        const auto [cause, is_new] = known.try_emplace(script["m_Script"].reference().guid);
        if (is_new) {
          const auto file =
              context.resources.assets().index().find(cause->first, *script.origin->file);
          cause->second = file ? fmt::format("the script {} does not run", utf8(file->filename()))
                               : fmt::format(
                                     "the script with the GUID {} is in a package or is missing, "
                                     "and does not run",
                                     cause->first);
        }
        if (!cause->second.empty()) causes.add(cause->second, object);
      });
}

}  // namespace

void name_unknowns(const SceneContext& context, const SerializedFile& file) {
  const std::string name = utf8(file.path().filename());
  for (const std::string& cause : context.settings.approximate) context.approximate(name, cause);
  const Field baking = file.first(ClassId::LightmapSettings);
  if (!baking.either("m_LightingDataAsset", "m_LightmapSnapshot").reference().is_null() ||
      baking["m_Lightmaps"].size() > 0)
    context.approximate(name, "its baked lighting is not drawn");
  for (const Record& record : file.records()) {
    if (!file.fields_of(record)["m_OcclusionCullingData"].reference().is_null())
      context.approximate(name, "its baked occlusion is not used, so Unity may cull more");
  }

  struct Unknown {
    ClassId type;
    const char* name;
    const char* needs;  // A reference without which the component does nothing.
    const char* cause;
  };
  constexpr Unknown kUnknowns[] = {
      {ClassId::Animator, "Animator", "m_Controller",
       "its animation does not play, so it is as it was saved"},
      {ClassId::Animation, "Animation", "m_Animation",
       "its animation does not play, so it is as it was saved"},
      {ClassId::PlayableDirector, "PlayableDirector", "m_PlayableAsset",
       "its timeline does not play"},
      {ClassId::Cloth, "Cloth", "m_GameObject", "its cloth is not simulated"},
      {ClassId::ReflectionProbe, "ReflectionProbe", "m_GameObject",
       "its reflection probe is not drawn"}};
  Causes causes;
  for (const Unknown& unknown : kUnknowns) {
    context.for_each_enabled(unknown.type, unknown.name,
                             [&](const GameObject& object, const UnityObject& component) {
                               if (!component[unknown.needs].reference().is_null())
                                 causes.add(unknown.cause, object);
                             });
  }
  name_scripts(context, causes);
  causes.report(context);
}

}  // namespace impasto
