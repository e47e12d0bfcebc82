/* Synthesized by gpumath, and checked on every input. Do not edit: `gpumath synth` remakes it.
 * Made from ea9934fd56b357ba, checksum 77e68f674b5862ab. */
#include <gpumath/gpumath.h>

/* A float that rounds to the same bf16 as if(x > 0, x, expm1(x)).
 * Form: a polynomial of degree 8, 4 ranges. Operations: 12. Table bytes: 0. */
GM_INLINE float gm_synth_elu_bf16_rn(gm_bf16 x) {
  gm_u32 bits = gm_bits_from_bf16(x);
  float y;
  if (bits - 0xbc5fu < 0x0469u) {
    float wide = gm_f32_from_bf16(x);
    y = 2.191104e-06f;
    y = gm_fma_f32_rn(y, wide, 6.57267e-05f);
    y = gm_fma_f32_rn(y, wide, 0.00088182156f);
    y = gm_fma_f32_rn(y, wide, 0.007156849f);
    y = gm_fma_f32_rn(y, wide, 0.040159095f);
    y = gm_fma_f32_rn(y, wide, 0.16579528f);
    y = gm_fma_f32_rn(y, wide, 0.4999018f);
    y = gm_fma_f32_rn(y, wide, 1.0000159f);
    y = gm_fma_f32_rn(y, wide, 7.3894944e-07f);
  } else if (bits < 0xbbb6u) {
    y = gm_f32_from_bf16(x);
  } else if (bits < 0xbc5fu) {
    y = gm_mul_f32_rn(gm_f32_from_bf16(x), 0.99609375f);
  } else if (bits < 0xff81u) {
    y = -1.0f;
  } else {
    y = gm_f32_from_bits(0x7fc00000u);
  }
  return y;
}
