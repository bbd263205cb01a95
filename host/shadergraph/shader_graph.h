// Turns a Shader Graph into a shader, by writing ShaderLab and HLSL for it.
#pragma once

#include <filesystem>
#include <functional>

#include "shader.h"

namespace impasto::shadergraph {

/// Finds the asset that has the GUID, in the project of the file `user`.
using Locator = std::function<std::optional<std::filesystem::path>(
    const std::string& guid, const std::filesystem::path& user)>;

/// Throws `Error`, which names the graph's file and the node.
Shader read_shader_graph(const std::filesystem::path& file, const SourceLocation& named_at,
                         const Locator& locate);

}  // namespace impasto::shadergraph
