// A half-precision softmax. One warp takes a row, whether it has 32 threads or 64.
//
// The data stays in f16 and moves eight values to a load. The sum is kept in f32, and each result
// is rounded once.
//
//   nvcc -Iout/include examples/softmax.cu && ./a.out      (or hipcc -x hip)
#include <gpumath/gpumath.h>

#include <algorithm>
#include <cmath>

#include "device.h"

constexpr int LANES = 8;
constexpr int BLOCK = 128;

// exp(x - largest) for one lane of a packet.
__device__ float weight(gm_f16x8 x, int lane, float largest) {
  return gm_exp_f32(gm_f32_from_f16(gm_lane_f16x8(x, lane)) - largest);
}

// `columns` is a multiple of LANES. Each warp of the grid takes every so many rows.
__global__ void softmax(const gm_f16 *in, gm_f16 *out, int rows, int columns) {
  const int warps = (int)gridDim.x * BLOCK / gm_warp_size();
  const int first = gm_lane_id() * LANES;
  const int step = gm_warp_size() * LANES;

  for (int row = (int)(blockIdx.x * BLOCK + threadIdx.x) / gm_warp_size(); row < rows;
       row += warps) {
    const gm_f16 *x = in + (size_t)row * columns;
    gm_f16 most = x[0];
    for (int i = first; i < columns; i += step) {
      most = gm_fmax_f16(most, gm_reduce_max_f16x8(gm_load_f16x8(x + i)));
    }
    const float largest = gm_f32_from_f16(gm_warp_max_f16(GM_FULL_MASK, most));

    float sum = 0;
    for (int i = first; i < columns; i += step) {
      const gm_f16x8 packet = gm_load_f16x8(x + i);
      for (int lane = 0; lane < LANES; lane++) sum += weight(packet, lane, largest);
    }
    const float scale = gm_rcp_f32(gm_warp_add_f32(GM_FULL_MASK, sum));

    for (int i = first; i < columns; i += step) {
      const gm_f16x8 packet = gm_load_f16x8(x + i);
      gm_f16 y[LANES];
      for (int lane = 0; lane < LANES; lane++) {
        y[lane] = gm_f16_from_f32(weight(packet, lane, largest) * scale);
      }
      gm_store_f16x8(out + (size_t)row * columns + i, gm_loadu_f16x8(y));
    }
  }
}

// The largest error of a row, in units in the last place of f16.
static double worst_error(const gm_f16 *x, const gm_f16 *y, int columns) {
  double sum = 0;
  for (int i = 0; i < columns; i++) sum += std::exp(gm_f64_from_f16(x[i]));
  double worst = 0;
  for (int i = 0; i < columns; i++) {
    double exact = std::exp(gm_f64_from_f16(x[i])) / sum;
    double error = std::fabs(gm_f64_from_f16(y[i]) - exact);
    double unit = std::ldexp(1, std::max(std::ilogb(exact), -14) - 10);
    worst = std::isnan(error) ? INFINITY : std::max(worst, error / unit);
  }
  return worst;
}

int main() {
  const int rows = 100;
  const int columns = 1000;
  gm_f16 *in = shared_array<gm_f16>(rows * columns);
  gm_f16 *out = shared_array<gm_f16>(rows * columns);
  for (int i = 0; i < rows * columns; i++) {
    int row = i / columns; // exp of the later rows overflows even in f32
    in[i] = gm_f16_from_f64(6 * std::sin(i) + row);
  }
  softmax<<<8, BLOCK>>>(in, out, rows, columns);
  wait_for_kernels();

  double worst = 0;
  for (int i = 0; i < rows * columns; i += columns) {
    worst = std::max(worst, worst_error(in + i, out + i, columns));
  }
  bool holds = worst < 0.51;
  std::printf("%s: the worst error is %.3f ULP\n", holds ? "ok" : "FAILED", worst);
  return !holds;
}
