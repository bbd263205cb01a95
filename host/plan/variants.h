// Compiles the variant of a pass that some keywords select, once.
#pragma once

#include <map>
#include <set>

#include "code_text.h"
#include "compiled.h"
#include "shader.h"

namespace impasto {

using Keywords = std::set<std::string>;

class VariantCache {
 public:
  /// `enabled` holds the material's keywords and the engine's. Throws `Error`.
  std::shared_ptr<const Program> program(const Shader& shader, const Pass& pass,
                                         const Keywords& enabled);

  const PreparedCode& code_of(const Pass& pass);

 private:
  std::map<const Pass*, PreparedCode> code_;
  std::map<std::pair<const Pass*, Keywords>, std::shared_ptr<const Program>> programs_;
};

}  // namespace impasto
