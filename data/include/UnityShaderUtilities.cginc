// UnityObjectToClipPos is with the variables that it reads.
#include "UnityShaderVariables.cginc"
