// Stored colours, and the exact conversions to and from them.
//
// FORMAT  0 RGBA8, 1 sRGB with linear alpha, 2 RGBA16F.
// TRUNCATES_HALVES  1 to round halves towards zero, as some drivers do.

#define Color uvec2  // The second word is used by RGBA16F only.

uvec4 unpack_bytes(uint word) { return uvec4(word) >> uvec4(0, 8, 16, 24) & 255u; }
uint pack_bytes(uvec4 c) { return c.r | c.g << 8 | c.b << 16 | c.a << 24; }

vec4 saturate(vec4 c) { return mix(vec4(0.0), min(c, 1.0), greaterThan(c, vec4(0.0))); }  // NaN is 0.

uvec4 to_unorm8(vec4 c) {
  precise vec4 scaled = saturate(c) * 255.0;
  return uvec4(ivec4(roundEven(scaled)));
}

vec4 from_unorm8(uvec4 c) {
  precise vec4 value = vec4(ivec4(c)) * (1.0 / 255.0);
  return value;
}

#if FORMAT == 0

Color encode(vec4 c) { return Color(pack_bytes(to_unorm8(c)), 0u); }
vec4 decode(Color c) { return from_unorm8(unpack_bytes(c.x)); }

#elif FORMAT == 1

// pow() differs between devices, so it only finds the two nearest codes and a table decides.
uint to_srgb(float linear) {
  float encoded = linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1.0 / 2.4) - 0.055;
  uint below = uint(min(int(encoded * 255.0), 254));
  return linear < uintBitsToFloat(table(below).y) ? below : below + 1u;
}

Color encode(vec4 c) {
  vec4 s = saturate(c);
  return Color(pack_bytes(uvec4(to_srgb(s.r), to_srgb(s.g), to_srgb(s.b), to_unorm8(c).a)), 0u);
}

vec4 decode(Color c) {
  uvec4 codes = unpack_bytes(c.x);
  return vec4(uintBitsToFloat(uvec3(table(codes.r).x, table(codes.g).x, table(codes.b).x)),
              from_unorm8(codes).a);
}

#else

// Rounds to nearest even; packHalf2x16() may round any way.
uvec4 to_half(vec4 c) {
  uvec4 bits = floatBitsToUint(c), size = bits & 0x7fffffffu;
#if TRUNCATES_HALVES
  // Only infinity itself becomes infinite; 0x7bff is the largest finite half.
  uvec4 normal = min((size - (112u << 23)) >> 13, 0x7bffu) + uvec4(equal(size, uvec4(0x7f800000u)));
  uvec4 subnormal = uvec4(ivec4(min(abs(c), 1.0) * 16777216.0));
#else
  // 112 is the difference of the exponents' biases, and 0x7c00 is infinity. Adding 0xfff and the
  // lowest kept bit rounds the 13 dropped bits to even. A subnormal half counts in steps of 2^-24.
  uvec4 normal = min((size - (112u << 23) + 0xfffu + (size >> 13 & 1u)) >> 13, 0x7c00u);
  uvec4 subnormal = uvec4(ivec4(roundEven(min(abs(c), 1.0) * 16777216.0)));
#endif
  uvec4 half_bits = mix(normal, subnormal, lessThan(size, uvec4(113u << 23))) | bits >> 16 & 0x8000u;
  return mix(half_bits, uvec4(0x7e00u), greaterThan(size, uvec4(0x7f800000u)));
}

Color encode(vec4 c) {
  uvec4 halves = to_half(c);
  return halves.xz | halves.yw << 16;
}

vec4 decode(Color c) { return vec4(unpackHalf2x16(c.x), unpackHalf2x16(c.y)); }

#endif

// The bits of the channels that a colour mask names.
Color channel_bits(uint mask) {
  uvec4 on = uvec4(mask) >> uvec4(0, 1, 2, 3) & 1u;
#if FORMAT == 2
  return (on.xz | on.yw << 16) * 0xffffu;
#else
  return Color(pack_bytes(on) * 255u, 0u);
#endif
}
