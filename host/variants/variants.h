// Compiles shader variants on demand, and caches them. A variant is a pass's program with one set
// of keywords defined.
#pragma once

#include <map>

#include "compiled.h"
#include "keywords.h"
#include "shader.h"

namespace impasto {

/// A pass's whole source: its own program, after the CGINCLUDE blocks that it shares.
struct PassCode {
  std::string text;
  std::vector<Pragma> pragmas;          ///< The program's own come first.
  std::vector<Pragma> ignored_pragmas;  ///< Those in files that a plain `#include` names.
};

/// Passes are known by their addresses, so their shaders must outlive the cache.
class VariantCache {
 public:
  /// `enabled` holds the material's keywords and the engine's. Throws `Error`.
  std::shared_ptr<const Program> program(const Shader& shader, const Pass& pass,
                                         const Keywords& enabled);

  /// The pass's source and pragmas, which all its variants share. Throws `Error`.
  const PassCode& code_of(const Pass& pass);

 private:
  std::map<const Pass*, PassCode> code_;
  std::map<std::pair<const Pass*, Keywords>, std::shared_ptr<const Program>> programs_;
};

}  // namespace impasto
