// The conversions that CUDA added after 13.0, beside its own host code, on every 16-bit argument.
#include <cuda_fp8.h>
#include <gpumath/small.h>

#include <cstdio>

static int wrong = 0;

static void expect(unsigned ours, unsigned theirs, const char *what, unsigned argument) {
  if (ours != theirs && wrong++ < 9)
    std::printf("%s(%#x): %#x, %#x\n", what, argument, ours, theirs);
}

#define NARROWS(name, saturation, mode) \
  expect(name(gm_abs_f32(x)).bits, __nv_cvt_float_to_ue5m3(x, saturation, mode), #name, bits)

int main() {
  for (unsigned bits = 0; bits < 1U << 16; bits++) {
    for (float x : {gm_f32_from_bits(bits << 16), gm_f32_from_bits((bits << 16) + 1)}) {
      NARROWS(gm_ue5m3_from_f32_rn, __NV_NOSAT, cudaRoundNearest);
      NARROWS(gm_ue5m3_from_f32_rz, __NV_NOSAT, cudaRoundZero);
      NARROWS(gm_ue5m3_from_f32_ru, __NV_NOSAT, cudaRoundPosInf);
      NARROWS(gm_ue5m3_from_f32_sat_rn, __NV_SATFINITE, cudaRoundNearest);
      NARROWS(gm_ue5m3_from_f32_sat_rd, __NV_SATFINITE, cudaRoundMinInf);
      NARROWS(gm_ue5m3_from_f32_sat_ru, __NV_SATFINITE, cudaRoundPosInf);
    }
  }
  for (gm_u8 code = 0; code < 0xFF; code++) {
    gm_ue5m3 x = gm_ue5m3_from_bits(code);
    expect(gm_bits_from_bf16(gm_bf16_from_ue5m3(x)), __nv_cvt_ue5m3_to_bf16raw(code).x, "bf16",
           code);
    expect(gm_bits_from_f16(gm_f16_from_ue5m3(x)), __nv_cvt_ue5m3_to_halfraw(code).x, "f16", code);
  }
  std::printf("%d differ\n", wrong);
}
