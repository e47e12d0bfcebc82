/* Written by tools/coefficients.py. Errors are relative, before any rounding. */

#pragma once
#include "horner.c"

/* clang-format off */
#define GM_CR_PI 3.141592653589793
#define GM_CR_PI_PAIR GM_CR_PI, 1.2246467991473532e-16
#define GM_CR_INVERSE_PI 0.3183098861837907
#define GM_CR_INVERSE_PI_PAIR GM_CR_INVERSE_PI, -1.9678676675182486e-17
#define GM_CR_LN2 0.6931471805599453
#define GM_CR_LN2_PAIR GM_CR_LN2, 2.3190468138462996e-17
#define GM_CR_LOG2_E 1.4426950408889634
#define GM_CR_LOG2_E_PAIR GM_CR_LOG2_E, 2.0355273740931033e-17
#define GM_CR_LN10 2.302585092994046
#define GM_CR_LN10_PAIR GM_CR_LN10, -2.1707562233822494e-16
#define GM_CR_LOG10_E 0.4342944819032518
#define GM_CR_LOG10_E_PAIR GM_CR_LOG10_E, 1.098319650216765e-17
#define GM_CR_LOG2_10 3.321928094887362
#define GM_CR_LOG2_10_PAIR GM_CR_LOG2_10, 1.661617516973592e-16
#define GM_CR_TWO_BY_ROOT_PI 1.1283791670955126
#define GM_CR_TWO_BY_ROOT_PI_PAIR GM_CR_TWO_BY_ROOT_PI, 1.533545961316588e-17
#define GM_CR_LN_ROOT_TWO_PI 0.9189385332046728
#define GM_CR_LN_ROOT_TWO_PI_PAIR GM_CR_LN_ROOT_TWO_PI, -3.8782941580672414e-17

#define GM_CR_INVERSE_PI_PARTS 9

/* 1/pi, 28 bits at a time. */
GM_INLINE double gm_cr_inverse_pi_part(int i) {
  GM_CR_TABLE double parts[] = {
      0.31830988451838493,
      1.665405729989189e-09,
      8.076898901962902e-18,
      3.8483524236783526e-26,
      8.341433828509763e-35,
      5.794356641444275e-44,
      3.5269795374180254e-52,
      9.433446146608393e-60,
      3.4682054106212618e-68,
  };
  return parts[i];
}

/* (2^t - 1) / t, for t from -0.5 to 0.5. The error is 2^-43.6. */
GM_INLINE double gm_cr_poly_exp2(double t) {
  GM_CR_TABLE double c[] = {
      0.6931471805599377,
      0.2402265069581401,
      0.05550410866573576,
      0.009618129159081272,
      0.0013333557983672987,
      0.00015403456104808074,
      1.525281200002376e-05,
      1.3255168271839207e-06,
      1.0178075342550488e-07,
  };
  return gm_cr_horner(c, 8, t);
}

/* sinh(r ln 2) / r with t = r^2, for t from 0 to 0.25. The error is 2^-49.5. */
GM_INLINE double gm_cr_poly_sinh(double t) {
  GM_CR_TABLE double c[] = {
      0.6931471805599462,
      0.05550410866465264,
      0.0013333558200602862,
      1.5252673046011961e-05,
      1.0205881502477678e-07,
  };
  return gm_cr_horner(c, 4, t);
}

/* cosh(r ln 2) with t = r^2, for t from 0 to 0.25. The error is 2^-46.1. */
GM_INLINE double gm_cr_poly_cosh(double t) {
  GM_CR_TABLE double c[] = {
      1.000000000000013,
      0.24022650695645212,
      0.00961812919296147,
      0.0001540343437215368,
      1.3259521470995044e-06,
  };
  return gm_cr_horner(c, 4, t);
}

/* 2 atanh(s) / s with t = s^2, for t from 0 to 0.02944. The error is 2^-45.1. */
GM_INLINE double gm_cr_poly_log(double t) {
  GM_CR_TABLE double c[] = {
      1.9999999999999467,
      0.6666666667965825,
      0.39999994870061795,
      0.285721682458741,
      0.22174167257444546,
      0.19609233857950673,
  };
  return gm_cr_horner(c, 5, t);
}

/* 2 atanh(s) / s with t = s^2, for t from 0 to 0.02944. The error is 2^-52.0. */
GM_INLINE double gm_cr_poly_fine_log(double t) {
  GM_CR_TABLE double c[] = {
      2.0000000000000004,
      0.6666666666655215,
      0.4000000006204884,
      0.28571415975969505,
      0.22223437543832808,
      0.18121842788041514,
      0.1683871078233423,
  };
  return gm_cr_horner(c, 6, t);
}

/* sin(pi r) / r with t = r^2, for t from 0 to 0.25. The error is 2^-43.9. */
GM_INLINE double gm_cr_poly_sin(double t) {
  GM_CR_TABLE double c[] = {
      3.141592653589597,
      -5.167712779977267,
      2.550164035417065,
      -0.5992644256941568,
      0.08214473177025887,
      -0.00736378371298722,
      0.00044719842361506295,
  };
  return gm_cr_horner(c, 6, t);
}

/* sin(pi r) / (pi r) with t = r^2, for t from 0 to 0.25. The error is 2^-52.1. */
GM_INLINE double gm_cr_poly_sinc(double t) {
  GM_CR_TABLE double c[] = {
      0.9999999999999999,
      -1.6449340668481571,
      0.8117424252777575,
      -0.19075182394848647,
      0.02614784515719398,
      -0.0023460587869517896,
      0.0001483252610630717,
      -6.72361929567637e-06,
  };
  return gm_cr_horner(c, 7, t);
}

/* sin(pi r) / r with t = r^2, for t from 0 to 0.06251. The error is 2^-47.6. */
GM_INLINE double gm_cr_poly_short_sin(double t) {
  GM_CR_TABLE double c[] = {
      3.141592653589779,
      -5.1677127800339075,
      2.550164036911793,
      -0.5992643284823006,
      0.08213972477801144,
      -0.007283101932093025,
  };
  return gm_cr_horner(c, 5, t);
}

/* cos(pi r) with t = r^2, for t from 0 to 0.06251. The error is 2^-43.8. */
GM_INLINE double gm_cr_poly_short_cos(double t) {
  GM_CR_TABLE double c[] = {
      0.9999999999999343,
      -4.934802200472717,
      4.058712113458545,
      -1.3352619077133452,
      0.23530459757263136,
      -0.0254422469332044,
  };
  return gm_cr_horner(c, 5, t);
}

/* sin(pi r) / r with t = r^2, for t up to 0.25. The error is 2^-27.5. */
GM_INLINE float gm_cr_poly_rough_sin(float t) {
  float sum = 0.0775599295f;
  sum = gm_fma_f32(sum, t, -0.598241918f);
  sum = gm_fma_f32(sum, t, 2.5500697f);
  sum = gm_fma_f32(sum, t, -5.16770968f);
  sum = gm_fma_f32(sum, t, 3.14159264f);
  return sum;
}

/* asin(s) / s with t = s^2, for t from 0 to 0.25. The error is 2^-44.0. */
GM_INLINE double gm_cr_poly_asin(double t) {
  GM_CR_TABLE double c[] = {
      0.9999999999999435,
      0.16666666671095884,
      0.07499999427459277,
      0.044643143466162764,
      0.030374703969260904,
      0.02247661193956184,
      0.016445578979002305,
      0.01874639937514463,
      -0.003087392443805951,
      0.032150082872492027,
  };
  return gm_cr_horner(c, 9, t);
}

/* atan(s) / s with t = s^2, for t from 0 to 0.18. The error is 2^-44.6. */
GM_INLINE double gm_cr_poly_atan(double t) {
  GM_CR_TABLE double c[] = {
      0.9999999999999618,
      -0.33333333329859016,
      0.19999999478500108,
      -0.14285684054687559,
      0.11110228917550898,
      -0.09076329923139675,
      0.07548713184004141,
      -0.05818078060893791,
      0.029803634322119254,
  };
  return gm_cr_horner(c, 8, t);
}

/* 1 / cbrt(1 - t), for t from -0.12 to 0.12. The error is 2^-18.0. */
GM_INLINE double gm_cr_poly_cbrt(double t) {
  GM_CR_TABLE double c[] = {
      0.9999962137989229,
      0.3333239678936906,
      0.22431816888890532,
      0.17521999010904973,
  };
  return gm_cr_horner(c, 3, t);
}

/* log2(erfc(t)) / t, weighted by what it does to erf, for t from 0 to 4. The error is 2^-45.3. */
GM_INLINE double gm_cr_poly_erf(double t) {
  GM_CR_TABLE double c[] = {
      -1.6279070286111537,
      -0.9184481885162783,
      -0.148269525571836,
      0.02759652327339659,
      0.0003017367083297782,
      -0.002446752115082605,
      0.0008501452188805217,
      -3.444336515768619e-05,
      -9.787052546210041e-05,
      4.868004988823706e-05,
      -9.89963346183857e-06,
      -1.1516531099010306e-06,
      1.5293816541720513e-06,
      -5.56130760528512e-07,
      1.1967462170952056e-07,
      -1.620508457099798e-08,
      1.2845712584095102e-09,
      -4.570806039824331e-11,
  };
  return gm_cr_horner(c, 17, t);
}

/* erfc(x) exp(x^2) (x + 4) with t = (x - 4) / (x + 4), for t from -1 to 0.4336. The error is
 * 2^-44.7. */
GM_INLINE double gm_cr_poly_erfc(double t) {
  GM_CR_TABLE double c[] = {
      1.095995661000452,
      -0.9765487290808079,
      0.7732087022772984,
      -0.5408538313203334,
      0.33085158726988834,
      -0.17401093734915965,
      0.07638152637547602,
      -0.026370043638515934,
      0.0061119572761221585,
      -0.0002811050096933401,
      -0.0004546881449578448,
      0.00017766632508552283,
      -3.876859787757578e-06,
      -2.073048388371076e-05,
      3.4603916717588953e-06,
      2.0401436146021483e-06,
  };
  return gm_cr_horner(c, 15, t);
}

/* gamma(x + 1) exp(x) / (x + 3/2)^(x + 1/2) with t = (x - 3/2) / (x + 3/2), for t from -1 to 1.
 * The error is 2^-48.3. */
GM_INLINE double gm_cr_poly_gamma(double t) {
  GM_CR_TABLE double c[] = {
      0.6619655876068224,
      -0.12336850364088615,
      0.02489604734943755,
      -0.005020011029817791,
      0.0009970305158071725,
      -0.00019928839572112494,
      4.0151152615571e-05,
      -7.965985876107064e-06,
      1.5924622771048435e-06,
      -3.2401309243776827e-07,
      6.274499211758201e-08,
      -1.2685079658019136e-08,
      2.6855091566258386e-09,
      -5.378890144999342e-10,
      1.219002477761077e-10,
  };
  return gm_cr_horner(c, 14, t);
}
