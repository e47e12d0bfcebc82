#pragma once
#include <gpumath/config.h>

/* An exact sum, which is empty when all its bytes are zero. Every word but the last is a signed
 * digit, worth 2^32 times the one before. The last has the flags. This layout is a stored format.
 */
typedef struct gm_accf32 {
  gm_i64 word[10]; /* the first counts units of 2^-149 */
} gm_accf32;

typedef struct gm_accf64 {
  gm_i64 word[67]; /* units of 2^-1074 */
} gm_accf64;

/* The same with the range of exact products. */
typedef struct gm_dotaccf32 {
  gm_i64 word[19]; /* units of 2^-298 */
} gm_dotaccf32;

typedef struct gm_dotaccf64 {
  gm_i64 word[133]; /* units of 2^-2148 */
} gm_dotaccf64;
