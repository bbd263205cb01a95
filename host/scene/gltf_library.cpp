// Compiles tinygltf from its header. Debian 12's shared library disagrees with that header about
// the layout of the loader, so that setting a callback corrupts it; and it has no Draco.
#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_INCLUDE_JSON
#define TINYGLTF_ENABLE_DRACO
#include <tiny_gltf.h>
