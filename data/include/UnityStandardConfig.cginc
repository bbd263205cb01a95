// The Standard shader's settings. The surroundings are one colour, so no box bends them.
#pragma once

#ifndef UNITY_SPECCUBE_LOD_STEPS
#define UNITY_SPECCUBE_LOD_STEPS 6
#endif
#define UNITY_SPECCUBE_BOX_PROJECTION 0
#define UNITY_SPECCUBE_BLENDING 0
#define UNITY_BRDF_GGX 1
#define UNITY_CONSERVE_ENERGY 1
#define UNITY_CONSERVE_ENERGY_MONOCHROME 1
