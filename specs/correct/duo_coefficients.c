/* Written by tools/duo_coefficients.py. */

#pragma once
#include "duos.c"

#if GM_HAS_SLOW_F64
/* clang-format off */
/* 1 / pi is the sum of these. */
#define GM_CR_TURN_0 (0.31830987f)
#define GM_CR_TURN_1 (1.28412765e-08f)
#define GM_CR_TURN_2 (1.4685477e-16f)

/* (2^t - 1) / t, to 2^-43.6. */
GM_INLINE gm_cr_duo gm_cr_duo_poly_exp2(gm_cr_duo t) {
  float tail = 1.01780756e-07f;
  tail = gm_fma_f32(tail, t.high, 1.3255176e-06f);
  tail = gm_fma_f32(tail, t.high, 1.5252812e-05f);
  gm_cr_duo sum = gm_cr_solo(tail);
  sum = gm_cr_duo_step(sum, t, 0.00015403455f, 6.025693e-12f);
  sum = gm_cr_duo_step(sum, t, 0.0013333558f, 1.1147352e-11f);
  sum = gm_cr_duo_step(sum, t, 0.00961813f, -4.221009e-10f);
  sum = gm_cr_duo_step(sum, t, 0.05550411f, -1.0447184e-09f);
  sum = gm_cr_duo_step(sum, t, 0.2402265f, -2.287503e-10f);
  sum = gm_cr_duo_step(sum, t, 0.6931472f, -1.9046618e-09f);
  return gm_cr_duo_tidy(sum.high, sum.low);
}

/* 2 atanh(s) / s with t = s^2, to 2^-45.1. */
GM_INLINE gm_cr_duo gm_cr_duo_poly_log(gm_cr_duo t) {
  float tail = 0.1961228f;
  tail = gm_fma_f32(tail, t.high, 0.22173965f);
  gm_cr_duo sum = gm_cr_solo(tail);
  sum = gm_cr_duo_step(sum, t, 0.28572172f, 9.493358e-09f);
  sum = gm_cr_duo_step(sum, t, 0.39999995f, 1.9182904e-09f);
  sum = gm_cr_duo_step(sum, t, 0.6666667f, -1.9736952e-08f);
  sum = gm_cr_duo_step(sum, t, 2, -5.395684e-14f);
  return gm_cr_duo_tidy(sum.high, sum.low);
}

/* sin(pi r) / r with t = r^2, to 2^-43.9. */
GM_INLINE gm_cr_duo gm_cr_duo_poly_sin(gm_cr_duo t) {
  float tail = 0.0004471851f;
  gm_cr_duo sum = gm_cr_solo(tail);
  sum = gm_cr_duo_step(sum, t, -0.0073637743f, -4.6005075e-12f);
  sum = gm_cr_duo_step(sum, t, 0.08214473f, -4.753752e-10f);
  sum = gm_cr_duo_step(sum, t, -0.59926444f, 1.7521279e-08f);
  sum = gm_cr_duo_step(sum, t, 2.550164f, 5.1102433e-08f);
  sum = gm_cr_duo_step(sum, t, -5.1677127f, -9.153091e-08f);
  sum = gm_cr_duo_step(sum, t, 3.1415927f, -8.7422976e-08f);
  return gm_cr_duo_tidy(sum.high, sum.low);
}

/* atan(s) / s with t = s^2, to 2^-45.1. */
GM_INLINE gm_cr_duo gm_cr_duo_poly_atan(gm_cr_duo t) {
  float tail = 0.03063174f;
  tail = gm_fma_f32(tail, t.high, -0.05872739f);
  gm_cr_duo sum = gm_cr_solo(tail);
  sum = gm_cr_duo_step(sum, t, 0.075633064f, 2.4759672e-09f);
  sum = gm_cr_duo_step(sum, t, -0.090783484f, -1.7620684e-10f);
  sum = gm_cr_duo_step(sum, t, 0.111103825f, 1.4618644e-09f);
  sum = gm_cr_duo_step(sum, t, -0.14285691f, 7.121466e-09f);
  sum = gm_cr_duo_step(sum, t, 0.2f, -6.931914e-09f);
  sum = gm_cr_duo_step(sum, t, -0.33333334f, 9.959321e-09f);
  sum = gm_cr_duo_step(sum, t, 1, -2.653433e-14f);
  return gm_cr_duo_tidy(sum.high, sum.low);
}

/* 1 / gamma(1 + t), to 2^-44.6. */
GM_INLINE gm_cr_duo gm_cr_duo_poly_rgamma(gm_cr_duo t) {
  float tail = -1.5370194e-06f;
  tail = gm_fma_f32(tail, t.high, -1.9208617e-05f);
  tail = gm_fma_f32(tail, t.high, 0.00012819313f);
  tail = gm_fma_f32(tail, t.high, -0.0002155326f);
  gm_cr_duo sum = gm_cr_solo(tail);
  sum = gm_cr_duo_step(sum, t, -0.0011652012f, 5.4272236e-11f);
  sum = gm_cr_duo_step(sum, t, 0.007218987f, -8.808963e-11f);
  sum = gm_cr_duo_step(sum, t, -0.009621968f, -3.5051358e-11f);
  sum = gm_cr_duo_step(sum, t, -0.042197738f, 6.638596e-11f);
  sum = gm_cr_duo_step(sum, t, 0.16653861f, 1.1136361e-10f);
  sum = gm_cr_duo_step(sum, t, -0.042002633f, -1.7186049e-09f);
  sum = gm_cr_duo_step(sum, t, -0.65587807f, -4.4991895e-09f);
  sum = gm_cr_duo_step(sum, t, 0.5772157f, -6.63869e-09f);
  sum = gm_cr_duo_step(sum, t, 1, -1.5210055e-14f);
  return gm_cr_duo_tidy(sum.high, sum.low);
}

/* Stirling's series times x, with t = 1 / x^2. */
GM_INLINE gm_cr_duo gm_cr_duo_poly_stirling(gm_cr_duo t) {
  float tail = -0.0005952381f;
  tail = gm_fma_f32(tail, t.high, 0.0007936508f);
  gm_cr_duo sum = gm_cr_solo(tail);
  sum = gm_cr_duo_step(sum, t, -0.0027777778f, 6.726219e-11f);
  sum = gm_cr_duo_step(sum, t, 0.083333336f, -2.483527e-09f);
  return gm_cr_duo_tidy(sum.high, sum.low);
}

/* The numerator of a ratio that is erf(x) / x with t = x^2, to 2^-42.3. */
GM_INLINE gm_cr_duo gm_cr_duo_poly_erf_above(gm_cr_duo t) {
  gm_cr_duo sum = gm_cr_duo_of(-4.7165487e-11f, 5.645987e-19f);
  sum = gm_cr_duo_step(sum, t, 1.3159676e-10f, 3.5858834e-18f);
  sum = gm_cr_duo_step(sum, t, 8.89646e-07f, -2.3555781e-14f);
  sum = gm_cr_duo_step(sum, t, 1.8160834e-05f, 5.415448e-13f);
  sum = gm_cr_duo_step(sum, t, 0.0004954415f, -1.2690501e-11f);
  sum = gm_cr_duo_step(sum, t, 0.004247609f, -1.0244946e-10f);
  sum = gm_cr_duo_step(sum, t, 0.05617701f, -1.528164e-09f);
  sum = gm_cr_duo_step(sum, t, 0.18249483f, -1.014881e-09f);
  sum = gm_cr_duo_step(sum, t, 1.1283792f, -5.8635177e-08f);
  return gm_cr_duo_tidy(sum.high, sum.low);
}

/* The denominator of a ratio that is erf(x) / x with t = x^2, to 2^-42.3. */
GM_INLINE gm_cr_duo gm_cr_duo_poly_erf_below(gm_cr_duo t) {
  gm_cr_duo sum = gm_cr_duo_of(-7.8293283e-10f, 5.298463e-18f);
  sum = gm_cr_duo_step(sum, t, 9.2174e-08f, -1.0261719e-15f);
  sum = gm_cr_duo_step(sum, t, 4.31813e-06f, 1.0733129e-13f);
  sum = gm_cr_duo_step(sum, t, 0.00010205299f, 3.063955e-13f);
  sum = gm_cr_duo_step(sum, t, 0.0015614631f, -1.5186e-11f);
  sum = gm_cr_duo_step(sum, t, 0.016336452f, 3.8987608e-10f);
  sum = gm_cr_duo_step(sum, t, 0.1148073f, -1.1458869e-09f);
  sum = gm_cr_duo_step(sum, t, 0.49506518f, -1.4297731e-08f);
  sum = gm_cr_duo_step(sum, t, 1, 0);
  return gm_cr_duo_tidy(sum.high, sum.low);
}

/* The numerator of a ratio that is erfc(t) exp(t^2), to 2^-42.7. */
GM_INLINE gm_cr_duo gm_cr_duo_poly_erfc_above(gm_cr_duo t) {
  gm_cr_duo sum = gm_cr_duo_of(-1.2151474e-10f, -2.6225077e-18f);
  sum = gm_cr_duo_step(sum, t, 0.0021029387f, -8.874845e-11f);
  sum = gm_cr_duo_step(sum, t, 0.026364498f, 8.3998175e-10f);
  sum = gm_cr_duo_step(sum, t, 0.15487473f, 2.887942e-09f);
  sum = gm_cr_duo_step(sum, t, 0.539358f, -2.7577476e-08f);
  sum = gm_cr_duo_step(sum, t, 1.1756809f, -1.1528339e-08f);
  sum = gm_cr_duo_step(sum, t, 1.5394046f, -2.8250996e-08f);
  sum = gm_cr_duo_step(sum, t, 1, 1.4133223e-13f);
  return gm_cr_duo_tidy(sum.high, sum.low);
}

/* The denominator of a ratio that is erfc(t) exp(t^2), to 2^-42.7. */
GM_INLINE gm_cr_duo gm_cr_duo_poly_erfc_below(gm_cr_duo t) {
  gm_cr_duo sum = gm_cr_duo_of(0.0037273497f, 8.278449e-11f);
  sum = gm_cr_duo_step(sum, t, 0.04673016f, 1.3507413e-09f);
  sum = gm_cr_duo_step(sum, t, 0.27636716f, -7.917017e-09f);
  sum = gm_cr_duo_step(sum, t, 0.9794057f, -7.0957182e-09f);
  sum = gm_cr_duo_step(sum, t, 2.2187893f, 9.0237506e-08f);
  sum = gm_cr_duo_step(sum, t, 3.1859524f, 6.628548e-08f);
  sum = gm_cr_duo_step(sum, t, 2.6677837f, 3.2349135e-08f);
  sum = gm_cr_duo_step(sum, t, 1, 0);
  return gm_cr_duo_tidy(sum.high, sum.low);
}
#endif
