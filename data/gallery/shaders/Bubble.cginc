// A clear surface that thickens towards its outline.
fixed4 _Color;

struct Input { float3 viewDir; };

void surf(Input IN, inout SurfaceOutput o) {
  o.Albedo = _Color.rgb;
  o.Normal = float3(0, 0, 1);  // Once written, it is normalised for each pixel.
  o.Specular = 0.6;
  o.Gloss = 1;
  o.Alpha = lerp(_Color.a, 1, pow(1 - saturate(dot(IN.viewDir, o.Normal)), 3));
}
