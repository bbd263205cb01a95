#include "unity_model.h"

#include "fail.h"
#include "unity_yaml.h"

namespace impasto {

float unity_import_scale(const std::filesystem::path& model, float metres,
                         Diagnostics& diagnostics) {
  const std::optional<YamlValue> importer = read_importer(model, "ModelImporter");
  if (const auto mapped = find_value(importer, {"externalObjects"}); mapped && mapped->size() > 0) {
    warn(diagnostics, mapped->where(), "the materials that Unity maps onto this model are not used",
         "unsupported", "give the object its .mat files in a scene file");
  }
  const auto scale = find_value(importer, {"meshes", "globalScale"});
  const auto use_unit = find_value(importer, {"meshes", "useFileScale"});
  const bool has_unit = use_unit ? use_unit->number() != 0 : !scale;  // Unity 4 had no such choice.
  return (scale ? scale->number() : 1) * (has_unit ? metres : 1);
}

}  // namespace impasto
