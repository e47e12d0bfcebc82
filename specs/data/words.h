#pragma once
#include <gpumath/config.h>

/* Small integers in one word, with lane 0 in its lowest bits. */
typedef gm_u32 gm_i4x8, gm_u4x8, gm_i8x4, gm_u8x4, gm_i16x2, gm_u16x2;

/* All the bits of each 16-bit lane where a comparison holds. */
typedef gm_u32 gm_mask16x2;

/* One bit for each thread of a warp. It has the same width in the host pass and on every device. */
#if GM_IN_CUDA
typedef gm_u32 gm_lanemask;
#else
typedef gm_u64 gm_lanemask;
#endif
