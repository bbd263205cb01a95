// Blending. RGBA8 blends in 8-bit integers; the other formats and the advanced equations blend in
// floats and round to the format afterwards.
//
// BLEND             What the run needs: 0 nothing; 1 sums weighted by source alpha, Zero or One;
//                   2 any factors and basic operation; 3 the advanced equations too.
// NEAREST_ROUNDING  How 8-bit products round; see BlendRounding.
#include "merge/format.glsl"
#if BLEND == 3
#include "merge/blend_advanced.glsl"
#endif

// In the order of BlendFactor and BlendOp.
const uint kZero = 0u, kOne = 1u, kDstColor = 2u, kSrcColor = 3u, kOneMinusDstColor = 4u,
           kSrcAlpha = 5u, kOneMinusSrcColor = 6u, kDstAlpha = 7u, kOneMinusDstAlpha = 8u,
           kSrcAlphaSaturate = 9u, kOneMinusSrcAlpha = 10u;
const uint kAdd = 0u, kSub = 1u, kRevSub = 2u, kMin = 3u, kMax = 4u;

// False for the blend word of One, Zero, Add, which replaces the colour.
bool blends(uint word) { return word != (kOne | kOne << kAlphaShift); }

#if FORMAT == 0
#define Channels ivec4
#define ONE 255
#else
#define Channels vec4
#define ONE 1.0
#endif

// Multiplies two 8-bit channels at once, in bits 0 and 16, by an 8-bit factor. Adding t >> 8 before
// the shift turns a division by 256 into one by 255.
uint scale_pair(uint pair, uint factor) {
  const uint kPair = 0x00ff00ffu, kHalves = 0x00800080u;
#if NEAREST_ROUNDING
  uint t = pair * factor + kHalves;
  return (t + (t >> 8 & kPair)) >> 8 & kPair;
#else
  uint t = pair * factor;
  return (t + (t >> 8 & kPair) + kHalves) >> 8 & kPair;
#endif
}

ivec4 weigh(ivec4 c, ivec4 f) {
  return ivec4(scale_pair(uint(c.r), uint(f.r)), scale_pair(uint(c.g), uint(f.g)),
               scale_pair(uint(c.b), uint(f.b)), scale_pair(uint(c.a), uint(f.a)));
}

// A factor of zero removes its term even if the colour is infinite or NaN.
vec4 weigh(vec4 c, vec4 f) {
  precise vec4 product = c * f;
  return mix(product, vec4(0.0), equal(f, vec4(0.0)));
}

// The value of each channel's blend factor, by table 17.2 of OpenGL 4.5.
Channels factors(uvec4 which, Channels s, Channels d) {
  Channels f = Channels(0);
  f = mix(f, d, equal(which, uvec4(kDstColor)));
  f = mix(f, d, equal(which, uvec4(kOneMinusDstColor)));
  f = mix(f, s, equal(which, uvec4(kSrcColor)));
  f = mix(f, s, equal(which, uvec4(kOneMinusSrcColor)));
  f = mix(f, s.aaaa, equal(which, uvec4(kSrcAlpha)));
  f = mix(f, s.aaaa, equal(which, uvec4(kOneMinusSrcAlpha)));
  f = mix(f, d.aaaa, equal(which, uvec4(kDstAlpha)));
  f = mix(f, d.aaaa, equal(which, uvec4(kOneMinusDstAlpha)));
  f = mix(f, Channels(min(s.aaa, ONE - d.aaa), ONE), equal(which, uvec4(kSrcAlphaSaturate)));
  const uint kInverted = 1u << kOne | 1u << kOneMinusDstColor | 1u << kOneMinusSrcColor |
                         1u << kOneMinusDstAlpha | 1u << kOneMinusSrcAlpha;
  return mix(f, ONE - f, bvec4(uvec4(kInverted) >> which & 1u));
}

// Add, Sub, RevSub, Min and Max, by table 17.1.
Channels blend_basic(uint word, Channels s, Channels d) {
  uvec4 equation = uvec4(uvec3(word), word >> kAlphaShift);
  uvec4 op = equation >> 8 & 255u;
  Channels src = weigh(s, factors(equation & 15u, s, d));
  Channels dst = weigh(d, factors(equation >> 4 & 15u, s, d));
  precise Channels result = mix(src, -src, equal(op, uvec4(kRevSub))) + mix(dst, -dst, equal(op, uvec4(kSub)));
  result = mix(result, min(s, d), equal(op, uvec4(kMin)));
  return mix(result, max(s, d), equal(op, uvec4(kMax)));
}

// The 8-bit value of Zero, One, SrcAlpha or OneMinusSrcAlpha. For a byte, x ^ 255 is 255 - x.
uint alpha_weight(uint factor, uint alpha) {
  return (factor >= kSrcAlpha ? alpha : 0u) ^ (factor == kOne || factor == kOneMinusSrcAlpha ? 255u : 0u);
}

// Blends two channels at once. A sum that carries out of its byte saturates to 255.
uint weighted_sum(uint source, uint source_weight, uint stored, uint stored_weight) {
  uint sum = scale_pair(source, source_weight) + scale_pair(stored, stored_weight);
  uint carry = sum & 0x01000100u;
  return (sum | (carry - (carry >> 8))) & 0x00ff00ffu;
}

Color blend(uint word, vec4 source, Color stored) {
#if BLEND == 0
  return encode(source);
#elif BLEND == 1 && FORMAT == 0
  uvec4 s = to_unorm8(source);
  uint src = alpha_weight(word & 15u, s.a), dst = alpha_weight(word >> 4 & 15u, s.a);
  return Color(weighted_sum(s.r | s.b << 16, src, stored.x & 0x00ff00ffu, dst) |
               weighted_sum(s.g | s.a << 16, src, stored.x >> 8 & 0x00ff00ffu, dst) << 8, 0u);
#else
#if FORMAT != 2
  source = saturate(source);
#endif
#if FORMAT == 0
  ivec4 sum = blend_basic(word, ivec4(to_unorm8(source)), ivec4(unpack_bytes(stored.x)));
  Color result = Color(pack_bytes(uvec4(clamp(sum, 0, 255))), 0u);
#else
  // A draw that does not blend may share the run, and must store even a negative zero as it is.
  Color result = encode(blends(word) ? blend_basic(word, source, decode(stored)) : source);
#endif
#if BLEND == 3
  uint op = word >> 8 & 255u;
  if (op > kMax) result = encode(blend_advanced(op, source, decode(stored)));
#endif
  return result;
#endif
}
