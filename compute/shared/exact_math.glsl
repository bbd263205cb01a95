// Arithmetic that gives the same bits on every device, where GLSL leaves the rounding open.

// a * b + c with one rounding. Where the device's fma() rounds twice, doubles stand in, since the
// product of two floats is exact in a double. GPUs fuse it, and so need no doubles here.
float fused(float a, float b, float c) {
#if FUSED_FMA
  precise float sum = fma(a, b, c);
#else
  precise float sum = float(double(a) * double(b) + double(c));
#endif
  return sum;
}

// Rounds to nearest on every device, where GLSL allows an error of 2.5 ulp. The device's quotient of
// the two significands is only a guess, which the exact remainder then corrects. Zeros, infinities,
// NaN and numbers too small to be normal get the device's own division.
float divide(float a, float b) {
  ivec2 bits = floatBitsToInt(vec2(a, b)), exponents = bits >> 23 & 255;
  ivec2 significands = bits & 0x7fffff | 0x800000;
  int shift = significands.x < significands.y ? 1 : 0;  // So that the quotient has 24 bits.
  int dividend = significands.x << shift, divisor = significands.y;
  float reciprocal = 1.0 / float(divisor);
  int quotient = int(float(dividend) * reciprocal * 8388608.0);
  // The guess is within ten, so the low 32 bits are the whole remainder.
  int remainder = (dividend << 23) - quotient * divisor;
  int correction = int(floor(float(remainder) * reciprocal));
  remainder -= correction * divisor;
  // With the correction, the quotient is rounded down, or is off by one where it is all but whole.
  // The remainder rounds it to nearest in either case; there is never a tie.
  quotient += correction + (2 * remainder > divisor ? 1 : 0);
  int exponent = exponents.x - exponents.y - shift + 127;
  bool normal = all(lessThan(uvec3(ivec3(exponents, exponent) - 1), uvec3(254u)));
  precise float own = a / b;
  return normal ? intBitsToFloat((bits.x ^ bits.y) & (1 << 31) | ((exponent - 1) << 23) + quotient) : own;
}
