// Compiles the variant of a pass that some keywords select, once.
#pragma once

#include <map>

#include "compiled.h"
#include "keywords.h"
#include "shader.h"

namespace impasto {

/// A pass's whole program, with the blocks that it shares.
struct PassCode : PreparedCode {
  std::vector<Pragma> ignored_pragmas;  ///< Those in files that a plain `#include` names.
};

class VariantCache {
 public:
  /// `enabled` holds the material's keywords and the engine's. Throws `Error`.
  std::shared_ptr<const Program> program(const Shader& shader, const Pass& pass,
                                         const Keywords& enabled);

  const PassCode& code_of(const Pass& pass);

 private:
  std::map<const Pass*, PassCode> code_;
  std::map<std::pair<const Pass*, Keywords>, std::shared_ptr<const Program>> programs_;
};

}  // namespace impasto
