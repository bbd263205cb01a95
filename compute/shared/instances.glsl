// The uniforms that differ from instance to instance. layout.h says where they lie.

#if INSTANCED
uint instance_row;
vec4 fetch_instance(int vector) { return uintBitsToFloat(imageLoad(meshes, int(instance_row) + vector)); }
#endif
