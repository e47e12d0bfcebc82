/* A softmax and then a layer norm over rows of bf16, a block for each row.
 *
 * Which packets a thread gets depends on the launch. So each packet is summed in a fixed order, and
 * the packets' sums are added exactly. */
#include <gpumath/correct.h>
#include <gpumath/rounded.h>
#include <gpumath/thread_block.h>

#include "portable.h"

enum { kColumns = 4096, kLanes = 8, kPackets = kColumns / kLanes, kTimes = 20 };

struct alignas(16) Packet {
  gm_u16 bits[kLanes];
};

struct Exact {
  static DEVICE float Add(float x, float y) { return gm_add_f32_rn(x, y); }
  static DEVICE float Mul(float x, float y) { return gm_mul_f32_rn(x, y); }
  static DEVICE float Fma(float x, float y, float z) { return gm_fma_f32_rn(x, y, z); }
  static DEVICE float Rcp(float x) { return gm_rcp_f32_rn(x); }
  static DEVICE float Exp(float x) { return gm_exp_f32_rn(x); }
  static DEVICE float Rsqrt(float x) { return gm_rsqrt_f32_rn(x); }

  struct Sum {
    gm_accf32 acc = {};
    DEVICE void Add(float x) { gm_add_accf32(&acc, x); }
    DEVICE float OfBlock() {
#if !GM_ON_HOST
      SHARED gm_accf32 scratch;
      gm_block_merge_accf32(&acc, &scratch);
#endif
      return gm_f32_from_accf32_rn(&acc);
    }
  };
};

struct Usual {
  static DEVICE float Add(float x, float y) { return x + y; }
  static DEVICE float Mul(float x, float y) { return x * y; }
  static DEVICE float Fma(float x, float y, float z) { return x * y + z; }
  static DEVICE float Rcp(float x) { return 1 / x; }
  static DEVICE float Exp(float x) { return expf(x); }
  static DEVICE float Rsqrt(float x) { return gm_rsqrt_f32(x); } /* the vendor's, or 1 / sqrt */

  struct Sum {
    float sum = 0;
    DEVICE void Add(float x) { sum += x; }
    DEVICE float OfBlock() {
#if !GM_ON_HOST
      SHARED float scratch[GM_BLOCK_SCRATCH];
      sum = gm_block_add_f32(sum, scratch);
#endif
      return sum;
    }
  };
};

static DEVICE float wide(gm_u16 bits) { return gm_f32_from_bf16(gm_bf16_from_bits(bits)); }

/* A maximum depends on no order. */
static DEVICE float highest_of(const Packet *row) {
  float highest = wide(row->bits[0]);
  for (int p = THREAD; p < kPackets; p += THREADS) {
    Packet packet = row[p];
    for (gm_u16 bits : packet.bits) highest = gm_fmax_f32(highest, wide(bits));
  }
#if !GM_ON_HOST
  SHARED float scratch[GM_BLOCK_SCRATCH];
  highest = gm_block_max_f32(highest, scratch);
#endif
  return highest;
}

template <class M> KERNEL void layer(const Packet *x, const Packet *gain, Packet *y, int rows) {
  SHARED float kept[kLanes][kPackets]; /* a thread reads only what it wrote */
  for (int row = BLOCK; row < rows; row += BLOCKS) {
    const Packet *logits = x + (size_t)row * kPackets;
    float highest = highest_of(logits);
    typename M::Sum total, squares;
    for (int p = THREAD; p < kPackets; p += THREADS) {
      Packet packet = logits[p];
      float sum = 0;
      for (int i = 0; i < kLanes; i++) {
        kept[i][p] = M::Exp(M::Add(wide(packet.bits[i]), -highest));
        sum = M::Add(sum, kept[i][p]);
      }
      total.Add(sum);
    }

    /* The softmax adds up to 1, so its mean is known. */
    const float scale = M::Rcp(total.OfBlock()), mean = 1.0f / kColumns;
    for (int p = THREAD; p < kPackets; p += THREADS) {
      float sum = 0;
      for (int i = 0; i < kLanes; i++) {
        kept[i][p] = M::Fma(kept[i][p], scale, -mean);
        sum = M::Fma(kept[i][p], kept[i][p], sum);
      }
      squares.Add(sum);
    }

    const float norm = M::Rsqrt(M::Fma(squares.OfBlock(), 1.0f / kColumns, 1e-12f));
    for (int p = THREAD; p < kPackets; p += THREADS) {
      Packet packet = gain[p];
      for (int i = 0; i < kLanes; i++) {
        float result = M::Mul(M::Mul(kept[i][p], norm), wide(packet.bits[i]));
        packet.bits[i] = gm_bits_from_bf16(gm_bf16_from_f32_rn(result));
      }
      y[(size_t)row * kPackets + p] = packet;
    }
  }
}

static void fill(Packet *packets, size_t count, double size) {
  for (size_t i = 0; i < count * kLanes; i++) {
    packets[i / kLanes].bits[i % kLanes] = gm_bits_from_bf16(gm_bf16_from_f64_rn(size * noise(i)));
  }
}

int main(int count, char **words) {
  const Options options = options_of(count, words, 8192);
  const size_t packets = (size_t)options.size * kPackets;
  Packet *x = shared_array<Packet>(packets), *y = shared_array<Packet>(packets);
  Packet *gain = shared_array<Packet>(kPackets);
  fill(x, packets, 8);
  fill(gain, kPackets, 2);
  auto *kernel = options.is_exact ? layer<Exact> : layer<Usual>;
  auto run = [&] { LAUNCH(kernel, options.size, options.threads)(x, gain, y, options.size); };
  double least = milliseconds_of(run);
  for (int i = 1; i < kTimes && options.size > 1000; i++) least = fmin(least, milliseconds_of(run));
  report(y, packets * sizeof *y, least);
  return 0;
}
