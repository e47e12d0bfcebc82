/* ue5m3 is the positive half of a float of nine bits. */
#include "soft.c"

GM_INLINE gm_soft_small gm_soft_signed_e5m3(void) {
  return gm_soft_small_of(9, 4, 15, GM_SOFT_WITH_NAN);
}

/* From a code of that float. */
GM_INLINE gm_u8 gm_soft_positive_e5m3(gm_u32 code, gm_bool saturates) {
  return (gm_u8)(code < 0x100 ? code : saturates || code == 0x100 ? 0 : 0xFF);
}
