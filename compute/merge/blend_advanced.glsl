// The equations of KHR_blend_equation_advanced, on premultiplied colours. They are worked in
// doubles, whose division and square root round alike on every device.

const uint kMultiply = 5u, kScreen = 6u, kOverlay = 7u, kDarken = 8u, kLighten = 9u,
           kColorDodge = 10u, kColorBurn = 11u, kHardLight = 12u, kSoftLight = 13u,
           kDifference = 14u, kExclusion = 15u, kHslHue = 16u, kHslSaturation = 17u,
           kHslColor = 18u, kHslLuminosity = 19u;

double hard_light(double s, double d) { return s <= 0.5 ? 2.0 * s * d : 1.0 - 2.0 * (1.0 - s) * (1.0 - d); }

double soft_light(double s, double d) {
  if (s <= 0.5) return d - (1.0 - 2.0 * s) * d * (1.0 - d);
  return d + (2.0 * s - 1.0) * (d <= 0.25 ? d * ((16.0 * d - 12.0) * d + 3.0) : sqrt(d) - d);
}

double separable(uint op, double s, double d) {
  switch (op) {
    case kMultiply: return s * d;
    case kScreen: return s + d - s * d;
    case kOverlay: return hard_light(d, s);
    case kDarken: return min(s, d);
    case kLighten: return max(s, d);
    case kColorDodge: return d <= 0.0 ? 0.0 : s < 1.0 ? min(1.0lf, d / (1.0 - s)) : 1.0;
    case kColorBurn: return d >= 1.0 ? 1.0 : s > 0.0 ? 1.0 - min(1.0lf, (1.0 - d) / s) : 0.0;
    case kHardLight: return hard_light(s, d);
    case kSoftLight: return soft_light(s, d);
    case kDifference: return abs(d - s);
    default: return s + d - 2.0 * s * d;
  }
}

double least(dvec3 c) { return min(c.r, min(c.g, c.b)); }
double greatest(dvec3 c) { return max(c.r, max(c.g, c.b)); }
double luminosity(dvec3 c) { return 0.30lf * c.r + 0.59lf * c.g + 0.11lf * c.b; }

dvec3 with_luminosity(dvec3 base, double level) {
  dvec3 c = base + (level - luminosity(base));
  double low = least(c), high = greatest(c);
  if (low < 0.0) c = level + (c - level) * (level > low ? level / (level - low) : 0.0);
  if (high > 1.0) c = level + (c - level) * (high > level ? (1.0 - level) / (high - level) : 0.0);
  return c;
}

dvec3 non_separable(uint op, dvec3 s, dvec3 d) {
  bool base_is_source = op == kHslHue || op == kHslColor;
  dvec3 base = base_is_source ? s : d, other = base_is_source ? d : s;
  if (op <= kHslSaturation) {
    double range = greatest(base) - least(base);
    base = (base - least(base)) * (range > 0.0 ? (greatest(other) - least(other)) / range : 0.0);
  }
  return with_luminosity(base, luminosity(op == kHslLuminosity ? s : d));
}

dvec3 unpremultiply(vec4 c) {
  return c.a == 0.0 ? dvec3(0.0) : dvec3(divide(c.r, c.a), divide(c.g, c.a), divide(c.b, c.a));
}

vec4 blend_advanced(uint op, vec4 source, vec4 stored) {
  dvec3 s = unpremultiply(source), d = unpremultiply(stored);
  dvec3 mixed = op >= kHslHue ? non_separable(op, s, d)
                              : dvec3(separable(op, s.r, d.r), separable(op, s.g, d.g), separable(op, s.b, d.b));
  double both = double(source.a) * double(stored.a);
  double only_source = double(source.a) - both, only_stored = double(stored.a) - both;
  precise dvec4 result = dvec4(mixed * both + s * only_source + d * only_stored, both + only_source + only_stored);
  return vec4(result);
}
