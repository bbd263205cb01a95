// Compiles tinygltf from its header. Debian 12's shared library disagrees with that header about
// the layout of the loader.
#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_INCLUDE_JSON
#include <tiny_gltf.h>
