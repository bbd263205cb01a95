// Samples RGBA8 textures without the driver, so that a run can go on when its draws change texture.
//
// The arithmetic is llvmpipe's: weights of 8 bits, and a rounding after each interpolation. The host
// uses it only where a probe finds that it gives the driver's bits. layout.h describes footprints.
//
// TEXTURE_ROWS       The draw's rows for its texture slots; 0 if the driver samples them all.
// FIRST_TEXTURE_ROW  Where they start, from the draw's uniforms.

uvec4 texture_rows[max(TEXTURE_ROWS, 1)];

void load_texture_rows(uint uniforms) {
  for (int slot = 0; slot < TEXTURE_ROWS; ++slot) texture_rows[slot] = table(uniforms + uint(FIRST_TEXTURE_ROW + slot));
}

#if SOFTWARE && TEXTURE_ROWS

// In the order of Filter and TexelWrap. Each call has a constant Filtering, so its branches fold.
const int kPoint = 0, kTrilinear = 2;
const int kClamp = 0, kRepeat = 1, kRepeatAnySize = 2;
struct Filtering {
  int kind;
  bool mipmaps;
  ivec2 wraps;
};

// A colour is two pairs of bytes, in bits 0 and 16: red with blue, and green with alpha.
uvec2 pairs_of(uint texel) { return uvec2(texel, texel >> 8) & 0x00ff00ffu; }

// `weight` is in 256ths. A borrow between the two bytes of the difference cancels in the sum.
uvec2 mix_pairs(uvec2 a, uvec2 b, int weight) {
  return (a << 8) + (b - a) * uint(weight) + 0x00800080u >> 8 & 0x00ff00ffu;
}

int nearest_texel(float at, int size, int wrap) {
  precise float scaled = (wrap == kRepeatAnySize ? min(at - floor(at), 0.99999994) : at) * float(size);
  int texel = int(floor(scaled));
  return wrap == kClamp ? clamp(texel, 0, size - 1) : wrap == kRepeat ? texel & size - 1 : texel;
}

// The first of the two texels to mix, and the second one's weight.
ivec2 linear_texels(float at, int size, int wrap) {
  precise float scaled = (wrap == kRepeatAnySize ? at - floor(at) : at) * float(size << 8);
  int place = int(roundEven(scaled)) - 128;
  if (wrap == kClamp) place = clamp(place, 0, size - 1 << 8);
  int texel = place >> 8;
  if (wrap == kRepeat) texel &= size - 1;
  if (wrap == kRepeatAnySize) texel = int(min(uint(texel), uint(size - 1)));
  return ivec2(texel, place & 255);
}

uvec2 sample_level(ivec4 image, Filtering how, vec2 at, int level) {
  ivec2 size = max(image.yz >> level, 1);
  int stride = image.y + int(kFootprintMargin);
  int first = image.x + (level == 0 ? 0 : stride * image.z + image.y - (image.y * 2 >> level) + level);
  if (how.kind == kPoint) {
    return pairs_of(imageLoad(meshes, first + nearest_texel(at.y, size.y, how.wraps.y) * stride +
                                              nearest_texel(at.x, size.x, how.wraps.x)).x);
  }
  ivec2 x = linear_texels(at.x, size.x, how.wraps.x), y = linear_texels(at.y, size.y, how.wraps.y);
  uvec4 texels = imageLoad(meshes, first + y.x * stride + x.x);
  return mix_pairs(mix_pairs(pairs_of(texels.x), pairs_of(texels.y), x.y),
                   mix_pairs(pairs_of(texels.z), pairs_of(texels.w), x.y), y.y);
}

// The bits of the squared length, in texels, of a pixel's longer side. A float's bits are nearly its
// logarithm. One that is not finite counts as 0.
int squared_scale(ivec4 image, vec2 dx, vec2 dy) {
  precise vec4 sides = vec4(dx, dy) * vec4(image.yzyz);
  precise vec2 squares = sides.xz * sides.xz + sides.yw * sides.yw;
  int bits = floatBitsToInt(squares.x > squares.y ? squares.x : squares.y) & 0x7fffffff;
  return bits < 0x7f800000 ? bits : 0;
}

vec4 filter_texels(uvec4 row, Filtering how, vec2 at, vec2 dx, vec2 dy) {
  ivec4 image = ivec4(row);
  int scale = squared_scale(image, dx, dy), exponent = (scale >> 23) - 127;
  uvec2 color;
  if (how.kind == kTrilinear) {
    precise float detail = (float(exponent - 1) + intBitsToFloat(scale & 0x7fffff | 0x3f800000)) * 0.5;
    int place = int(clamp(detail, 0.0, float(image.w)) * 256.0), level = place >> 8;
    color = mix_pairs(sample_level(image, how, at, level), sample_level(image, how, at, min(level + 1, image.w)), place & 255);
  } else {
    color = sample_level(image, how, at, how.mipmaps ? clamp(exponent + 1 >> 1, 0, image.w) : 0);
  }
  precise vec4 value = vec4(ivec4(color & 255u, color >> 16)) * (1.0 / 255.0);
  return value;
}

#endif
