// Translated programs in the disk cache.
#pragma once

#include "compile.h"

namespace impasto {

using Translator = std::shared_ptr<const Program> (*)(const HlslSource&);

/// What `translate` gives, from the cache if neither the source, nor a file that it includes, nor
/// the translator has changed.
std::shared_ptr<const Program> translate_once(const HlslSource& source, Translator translate);

}  // namespace impasto
