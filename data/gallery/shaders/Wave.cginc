// Bends a plane from side to side, in its own object space.
Varyings wave(appdata_base v) {
  v.vertex.x += 0.4 / length(unity_ObjectToWorld._m00_m10_m20) * sin(v.vertex.z * 0.6 + _Time.y);
  return vert(v);
}
