#include "node_table.h"

#include <algorithm>
#include <string>

#include "text.h"

namespace impasto::shadergraph {
namespace {

constexpr std::string_view kSineHash =
    "hashes with a sine, whose low bits differ from one GPU to another";
constexpr std::string_view kNoBakedLight = "gives the ambient light, since nothing baked is read";

// clang-format off
#define CHANNELS "\nR: $RGBA.r\nG: $RGBA.g\nB: $RGBA.b\nA: $RGBA.a"
constexpr NodeRule kRules[] = {
    // Mathematics. Multiply has a rule of its own, since it also takes matrices.
    {"Add", "$A + $B"}, {"Subtract", "$A - $B"}, {"Divide", "$A / $B"}, {"Power", "pow($A, $B)"},
    {"SquareRoot", "sqrt($In)"}, {"Absolute", "abs($In)"}, {"Length", "length($In)"},
    {"Exponential", "#m_ExponentialBase{exp;exp2}($In)"}, {"Log", "#m_LogBase{log;log2;log10}($In)"},
    {"Modulo", "fmod($A, $B)"}, {"Negate", "-$In"}, {"Normalize", "normalize($In)"},
    {"Posterize", "floor($In * $Steps) / $Steps"}, {"Reciprocal", "1 / $In"},
    {"ReciprocalSquareRoot", "rsqrt($In)"},
    {"DDX", "ddx($In)"}, {"DDY", "ddy($In)"}, {"DDXY", "fwidth($In)"},
    {"Lerp", "lerp($A, $B, $T)"}, {"InverseLerp", "($T - $A) / ($B - $A)"},
    {"Smoothstep", "smoothstep($Edge1, $Edge2, $In)"},
    {"Clamp", "clamp($In, $Min, $Max)"}, {"Fraction", "frac($In)"}, {"Saturate", "saturate($In)"},
    {"Maximum", "max($A, $B)"}, {"Minimum", "min($A, $B)"}, {"OneMinus", "1 - $In"},
    {"Remap", "$OutMinMax.x + ($In - $InMinMax.x) * ($OutMinMax.y - $OutMinMax.x) / ($InMinMax.y - $InMinMax.x)"},
    {"RandomRange", "lerp($Min, $Max, sg_SineHash($Seed))", kSineHash},
    {"Ceiling", "ceil($In)"}, {"Floor", "floor($In)"}, {"Round", "round($In)"}, {"Sign", "sign($In)"},
    {"Step", "step($Edge, $In)"}, {"Truncate", "trunc($In)"},
    {"Sine", "sin($In)"}, {"Cosine", "cos($In)"}, {"Tangent", "tan($In)"},
    {"Arcsine", "asin($In)"}, {"Arccosine", "acos($In)"}, {"Arctangent", "atan($In)"},
    {"Arctangent2", "atan2($A, $B)"},
    {"HyperbolicSine", "sinh($In)"}, {"HyperbolicCosine", "cosh($In)"}, {"HyperbolicTangent", "tanh($In)"},
    {"DegreesToRadians", "radians($In)"}, {"RadiansToDegrees", "degrees($In)"},
    {"SawtoothWave", "2 * ($In - floor($In + 0.5))"}, {"SquareWave", "1 - 2 * round(frac($In))"},
    {"TriangleWave", "4 * abs($In - floor($In + 0.5)) - 1"},
    {"NoiseSineWave", "sin($In) + lerp($MinMax.x, $MinMax.y, frac(sin((sin($In) - sin($In + 1)) * 91.2228) * 43758.5453))", kSineHash},

    // Vectors and matrices.
    {"CrossProduct", "cross($A, $B)"}, {"DotProduct", "dot($A, $B)"}, {"Distance", "distance($A, $B)"},
    {"Projection", "$B * dot($A, $B) / dot($B, $B)"}, {"Rejection", "$A - $B * dot($A, $B) / dot($B, $B)"},
    {"Reflection", "reflect($In, $Normal)"},
    {"Refract", "Refracted: sg_Refract($Incident, $Normal, $IORSource / $IORMedium, #m_RefractMode)\n"
                "Intensity: sg_Transmitted($Incident, $Normal, $IORSource / $IORMedium)", "follows Fresnel's equations"},
    {"Fresnel", "pow(1 - saturate(dot(normalize($Normal), normalize($ViewDir))), $Power)"},
    {"RotateAboutAxis", "sg_RotateAbout($In, normalize($Axis), #m_Unit{;radians}($Rotation))"},
    {"SphereMask", "1 - saturate((distance($Coords, $Center) - $Radius) / (1 - $Hardness))"},
    {"Transform", "sg_Transform(IN, $In, #m_Conversion.from, #m_Conversion.to, #m_ConversionType, #m_SGVersion{1;1;#m_Normalize})"},
    {"MatrixConstruction", "4x4: #m_Axis{;transpose}(float4x4($M0, $M1, $M2, $M3))\n3x3: $4x4\n2x2: $4x4"},
    {"MatrixSplit", "M0: sg_Row(#m_Axis{;transpose}($In), 0)\nM1: sg_Row(#m_Axis{;transpose}($In), 1)\n"
                    "M2: sg_Row(#m_Axis{;transpose}($In), 2)\nM3: sg_Row(#m_Axis{;transpose}($In), 3)"},
    {"MatrixDeterminant", "determinant($In)"}, {"MatrixTranspose", "transpose($In)"},

    // Channels and logic.
    {"Split", "R: sg_Padded($In).x\nG: sg_Padded($In).y\nB: sg_Padded($In).z\nA: sg_Padded($In).w"},
    {"Combine", "RGBA: float4($R, $G, $B, $A)\nRGB: float3($R, $G, $B)\nRG: float2($R, $G)"},
    {"Flip", "sg_Padded($In) * (1 - 2 * float4(#m_RedChannel, #m_GreenChannel, #m_BlueChannel, #m_AlphaChannel))"},
    {"ChannelMask", "sg_Padded($In) * ((#m_ChannelMask & int4(1, 2, 4, 8)) != 0)"},
    {"Preview", "$In"}, {"Branch", "$Predicate ? $True : $False"},
    {"Comparison", "$A #m_ComparisonType{==;!=;<;<=;>;>=} $B"},
    {"And", "$A && $B"}, {"Or", "$A || $B"}, {"Nand", "!$A && !$B"}, {"Not", "!$In"},
    {"All", "all($In)"}, {"Any", "any($In)"}, {"IsNan", "IsNaN($In)"}, {"IsInfinite", "IsInf($In)"},
    {"IsFrontFace", "IN.isFrontFace"},

    // Constants.
    {"Vector1", "$X"}, {"Vector2", "float2($X, $Y)"}, {"Vector3", "float3($X, $Y, $Z)"},
    {"Vector4", "float4($X, $Y, $Z, $W)"}, {"Boolean", "#m_Value"}, {"Integer", "#m_Value"}, {"Slider", "#m_Value.x"},
    {"Constant", "#m_constant{PI;TWO_PI;1.618034;2.718282;1.414214}"},
    {"Color", "#m_Color.mode{sg_FromSrgb;#m_SGVersion{sg_FromSrgb;sg_FromLinear}}(#m_Color.color)"},
    {"Matrix2", "float2x2(#m_Row0.x, #m_Row0.y, #m_Row1.x, #m_Row1.y)"},
    {"Matrix3", "float3x3((float3)#m_Row0, (float3)#m_Row1, (float3)#m_Row2)"},
    {"Matrix4", "float4x4(#m_Row0, #m_Row1, #m_Row2, #m_Row3)"},
    {"DielectricSpecular", "#m_Material.type{lerp(0.034, 0.048, #m_Material.range);0.03;0.02;0.018;0.04;"
                           "Sq((#m_Material.indexOfRefraction - 1.0) / (#m_Material.indexOfRefraction + 1.0))}"},
    // Iron, silver, aluminium, gold, copper, chromium, nickel, titanium, cobalt and platinum.
    {"MetalReflectance", "float3(#m_Material{560, 570, 580;972, 960, 915;913, 921, 925;1000, 766, 336;955, 637, 538;"
                         "550, 556, 554;660, 609, 526;542, 497, 449;662, 655, 634;672, 637, 585}) / 1000"},
    {"Blackbody", "sg_Blackbody($Temperature)", "follows a fit of its own"},
    {"SampleGradient", "sg_SampleGradient($Gradient, $Time)"},

    // The mesh, the camera and the scene.
    {"Position", "sg_Position(IN, #m_Space)"}, {"NormalVector", "sg_Axis(IN, 2, #m_Space)"},
    {"TangentVector", "sg_Axis(IN, 0, #m_Space)"}, {"BitangentVector", "sg_Axis(IN, 1, #m_Space)"},
    {"ViewDirection", "#m_SGVersion{;normalize}(sg_ViewVector(IN, #m_Space))"},
    {"ViewVector", "sg_Transform(IN, _WorldSpaceCameraPos - IN.positionWS, 2, #m_Space, 1, false)"},
    {"UV", "IN.#m_OutputChannel{uv0;uv1;uv2;uv3}"}, {"VertexColor", "IN.color"},
    {"ScreenPosition", "sg_ScreenPosition(IN, #m_ScreenSpaceType)"},
    {"VertexID", "IN.vertexID"}, {"InstanceID", "unity_InstanceID"}, {"EyeIndex", "0"},
    {"Time", "Time: _Time.y\nSineTime: _SinTime.w\nCosineTime: _CosTime.w\nDeltaTime: unity_DeltaTime.x\nSmoothDelta: unity_DeltaTime.z"},
    {"Camera", "Position: _WorldSpaceCameraPos\nDirection: GetViewForwardDir()\nOrthographic: unity_OrthoParams.w\n"
               "NearPlane: _ProjectionParams.y\nFarPlane: _ProjectionParams.z\nZBufferSign: 1\n"
               "Width: unity_OrthoParams.x\nHeight: unity_OrthoParams.y"},
    {"Screen", "Width: _ScreenParams.x\nHeight: _ScreenParams.y"},
    {"Object", "Position: unity_ObjectToWorld._m03_m13_m23\nScale: sg_ObjectScale()"},
    {"TransformationMatrix", "#m_MatrixType{UNITY_MATRIX_M;UNITY_MATRIX_I_M;UNITY_MATRIX_V;UNITY_MATRIX_I_V;"
                             "UNITY_MATRIX_P;UNITY_MATRIX_I_P;UNITY_MATRIX_VP;UNITY_MATRIX_I_VP}"},
    {"Ambient", "ColorSky: unity_AmbientSky\nEquator: unity_AmbientEquator\nGround: unity_AmbientGround"},
    {"Fog", "Color: unity_FogColor\nDensity: sg_FogDensity($Position)"},
    {"MainLightDirection", "-_MainLightPosition.xyz"},
    {"BakedGI", "SampleSH($NormalWS)", kNoBakedLight}, {"ReflectionProbe", "_GlossyEnvironmentColor", kNoBakedLight},
    {"SceneColor", "SampleSceneColor($UV.xy)"},
    {"SceneDepth", "sg_SceneDepth($UV.xy, #m_DepthSamplingMode)"},
    {"SceneDepthDifference", "sg_DepthDifference($SceneUV.xy, $PositionWS, #m_DepthSamplingMode)"},
    {"UniversalSampleBuffer", "#m_BufferType{float4(SampleSceneNormals($UV.xy), 0);0;_BlitTexture.Sample(sampler_LinearClamp, $UV.xy)}"},

    // Textures.
    {"SampleTexture2D", "RGBA: sg_Decoded($Texture.#m_MipSamplingMode{Sample(@Texture, $UV);SampleLevel(@Texture, $UV, $LOD);"
                        "SampleGrad(@Texture, $UV, $DDX, $DDY);SampleBias(@Texture, $UV, $Bias)}, #m_TextureType, #m_NormalMapSpace)" CHANNELS},
    {"SampleTexture2DLOD", "RGBA: sg_Decoded($Texture.SampleLevel(@Texture, $UV, $LOD), #m_TextureType, #m_NormalMapSpace)" CHANNELS},
    {"SampleTexture2DArray", "RGBA: $TextureArray.Sample(@TextureArray, float3($UV, $Index))" CHANNELS},
    {"SampleTexture3D", "$Texture.Sample(@Texture, $UV)"},
    {"SampleCubemap", "$Cube.SampleLevel(@Cube, reflect(-$ViewDir, $Normal), $LOD)"},
    {"SampleRawCubemap", "$Cube.SampleLevel(@Cube, $Dir, $LOD)"},
    {"GatherTexture2D", "RGBA: $Texture.Gather(@Texture, $UV, (int2)$Offset)" CHANNELS},
    {"CalculateLevelOfDetailTexture2D", "$Texture.#m_Clamp{CalculateLevelOfDetailUnclamped;CalculateLevelOfDetail}(@Texture, $UV)"},
    {"Texture2DProperties", "Width: sg_TexelSize($Texture).z\nHeight: sg_TexelSize($Texture).w\n"
                            "TexelWidth: sg_TexelSize($Texture).x\nTexelHeight: sg_TexelSize($Texture).y"},
    {"Triplanar", "#m_TextureType{sg_Triplanar(;sg_TriplanarNormal(IN, }$Texture, @Texture, $Position * $Tile, $Normal, $Blend)"},

    // Texture coordinates.
    {"TilingAndOffset", "$UV * $Tiling + $Offset"},
    {"Rotate", "sg_Turned($UV - $Center, -#m_Unit{;radians}($Rotation)) + $Center"},
    {"Twirl", "sg_Turned($UV - $Center, $Strength * distance($UV, $Center)) + $Center + $Offset"},
    {"Spherize", "$UV + ($UV - $Center) * Pow4(distance($UV, $Center)) * $Strength + $Offset"},
    {"RadialShear", "$UV + ($UV - $Center).yx * float2(1, -1) * Sq(distance($UV, $Center)) * $Strength + $Offset"},
    {"PolarCoordinates", "float2(2 * distance($UV, $Center) * $RadialScale, atan2($UV.x - $Center.x, $UV.y - $Center.y) / 6.28 * $LengthScale)"},
    {"Flipbook", "sg_Flipbook($UV, float2($Width, $Height), $Tile, bool2(#m_InvertX, #m_InvertY))"},
    {"ParallaxMapping", "$UVs + ParallaxOffset1Step($Heightmap.Sample(@Heightmap, $UVs)[#m_Channel], $Amplitude / 100, sg_ViewVector(IN, 3))"},
    {"ParallaxOcclusionMapping", "ParallaxUVs: $UVs\nPixelDepthOffset: 0", "does not shift its coordinates"},

    // Patterns.
    {"Noise", "sg_SimpleNoise($UV * $Scale, #m_SGVersion{1;#m_HashType})", kSineHash, "m_HashType"},
    {"GradientNoise", "sg_GradientNoise($UV * $Scale, #m_SGVersion{1;#m_HashType})"},
    {"Voronoi", "Out: sg_Voronoi($UV * $CellDensity, $AngleOffset, #m_SGVersion{1;#m_HashType}).x\n"
                "Cells: sg_Voronoi($UV * $CellDensity, $AngleOffset, #m_SGVersion{1;#m_HashType}).y", kSineHash, "m_HashType"},
    {"Checkerboard", "lerp($ColorA, $ColorB, sg_Checker($UV, $Frequency))"},
    {"Ellipse", "sg_Inside(length(($UV * 2 - 1) / float2($Width, $Height)))"},
    {"Rectangle", "sg_Rectangle($UV, float2($Width, $Height))"},
    {"RoundedRectangle", "sg_RoundedRectangle($UV, float2($Width, $Height), $Radius)"},
    {"Polygon", "sg_Inside(sg_PolygonReach($UV, float2($Width, $Height), $Sides))"},
    {"RoundedPolygon", "sg_Inside(sg_RoundedPolygonReach($UV, float2($Width, $Height), floor(abs($Sides)), $Roundness))"},

    // Colour.
    {"Blend", "lerp(sg_Padded($Base), sg_Blend(sg_Padded($Base), sg_Padded($Blend), #m_BlendMode), $Opacity)"},
    {"Dither", "$In - sg_DitherThreshold($ScreenPosition.xy * _ScreenParams.xy)"},
    {"Contrast", "($In - pow(0.5, 2.2)) * $Contrast + pow(0.5, 2.2)"},
    {"Saturation", "lerp(Luminance($In), $In, $Saturation)"},
    {"Hue", "HsvToRgb(RgbToHsv($In) + float3($Offset / #m_HueMode{360;1}, 0, 0))"},
    {"InvertColors", "abs(float4(#m_RedChannel, #m_GreenChannel, #m_BlueChannel, #m_AlphaChannel) - sg_Padded($In))"},
    {"ChannelMixer", "float3(dot($In, (float3)#m_ChannelMixer.outRed), dot($In, (float3)#m_ChannelMixer.outGreen), dot($In, (float3)#m_ChannelMixer.outBlue))"},
    {"ReplaceColor", "lerp($To, $In, saturate((distance($From, $In) - $Range) / max($Fuzziness, 1e-5)))"},
    {"ColorMask", "saturate(1 - (distance($MaskColor, $In) - $Range) / max($Fuzziness, 1e-5))"},
    {"WhiteBalance", "$In * (1 + 0.2 * float3($Temperature, -$Tint, -$Temperature))", "only tints its colour"},
    {"ColorspaceConversion", "#m_Conversion.to{;SRGBToLinear;RgbToHsv}(#m_Conversion.from{;LinearToSRGB;HsvToRgb}($In))"},
    {"FadeTransition", "saturate(($FadeValue * ($FadeContrast + 1)) + ($NoiseValue - 1) * $FadeContrast)"},

    // Normals.
    {"NormalStrength", "float3($In.xy * $Strength, lerp(1, $In.z, saturate($Strength)))"},
    {"NormalBlend", "#m_BlendMode{BlendNormal;BlendNormalRNM}($A, $B)"},
    {"NormalUnpack", "sg_Decoded($In, 1, #m_NormalMapSpace)"},
    {"NormalReconstructZ", "normalize(float3($In, sqrt(1 - saturate(dot($In, $In)))))"},
    {"NormalFromHeight", "sg_Transform(IN, sg_NormalFromHeight(IN, $In, $Strength{0.01}), 2, #m_OutputSpace{3;2}, 1, true)"},
    {"NormalFromTexture", "sg_NormalFromTexture($Texture, @Texture, $UV, pow($Offset, 3) / 10, $Strength)"},
};
#undef CHANNELS
// clang-format on

}  // namespace

std::span<const NodeRule> all_rules() { return kRules; }

const NodeRule* find_rule(std::string_view node_class) {
  if (node_class == "VoronoAbstractMaterialNode")
    node_class = "Voronoi";  // As one version saved it.
  if (node_class.ends_with("Node")) node_class.remove_suffix(4);
  const auto* found = std::ranges::find_if(
      kRules, [&](const NodeRule& rule) { return same_letters(rule.type, node_class); });
  return found == std::end(kRules) ? nullptr : found;
}

std::string_view formula_for(const NodeRule& rule, std::string_view output) {
  for (std::string_view lines = rule.formulas; !lines.empty();) {
    const std::string_view line = take_line(lines);
    const std::size_t end = std::ranges::find_if_not(line, is_word) - line.begin();
    if (!line.substr(end).starts_with(": ")) return line;
    if (same_letters(line.substr(0, end), output)) return line.substr(end + 2);
  }
  return {};
}

}  // namespace impasto::shadergraph
