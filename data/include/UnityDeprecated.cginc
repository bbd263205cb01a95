// What is left of Unity's old names is beside the new ones.
#include "UnityStandardBRDF.cginc"
