// Tells which of Unity's render pipelines a shader was written for.
#pragma once

#include "shader.h"

namespace impasto {

inline constexpr std::string_view kUrpPackage = "com.unity.render-pipelines.universal";

/// Whether a RenderPipeline tag or a package's name is URP's, under any name that it has had.
bool names_urp(std::string_view name);

/// What shows that the SubShader is for URP: its tag, a package, a LightMode or an include. Nothing
/// if it is not.
std::optional<Tag> sign_of_urp(const SubShader& subshader);

/// Whether the shader has a SubShader for URP, and none of its own for the built-in pipeline.
bool is_only_for_urp(const Shader& shader);

}  // namespace impasto
