#pragma once
#include <gpumath/config.h>

/* Floats of 8, 6 and 4 bits, each in the low bits of a byte. A packet has lane 0 in its lowest
 * bits, and a byte for each lane, or half a byte for a float of 4 bits. */
