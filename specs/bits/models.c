/* What the operations on bits must give, for a float of any width. */
#include "kernel.h"

GV_SHARED uint64_t sign_of(int bits) { return (uint64_t)1 << (bits - 1); }

GV_SHARED void same_bits(const uint64_t *in, uint64_t *out, int bits) {
  (void)bits;
  out[0] = in[0];
}

GV_SHARED void flip_sign(const uint64_t *in, uint64_t *out, int bits) {
  out[0] = in[0] ^ sign_of(bits);
}

GV_SHARED void clear_sign(const uint64_t *in, uint64_t *out, int bits) {
  out[0] = in[0] % sign_of(bits);
}

GV_SHARED void take_sign(const uint64_t *in, uint64_t *out, int bits) {
  out[0] = in[0] % sign_of(bits) + (in[1] & sign_of(bits));
}

GV_SHARED void read_sign(const uint64_t *in, uint64_t *out, int bits) {
  out[0] = in[0] >= sign_of(bits);
}
