/* How one thread of <gpumath/reduce.hpp> adds its terms at the pace of the memory.
 *
 * It keeps exact partial sums in doubles, and now and then hands them to the tally of its team, a
 * warp or a block. Terms come as bits, a group at a time. `kBlocks` is how many blocks
 * should fit a multiprocessor, which bounds the registers. */
#ifndef GM_DETAIL_COLLECTORS_HPP
#define GM_DETAIL_COLLECTORS_HPP

#include <gpumath/rounded.h>
#include <gpumath/sums.h>

#define GM_IMPL_DEVICE __device__ inline __attribute__((always_inline))
#if GM_NVCC || GM_NVRTC
#undef GM_IMPL_DEVICE
#define GM_IMPL_DEVICE __device__ __forceinline__
#endif

namespace gm {
namespace reduce {
namespace detail {

enum { kMostThreads = 256 };
enum { kGroupsPerFlush = 512 }; /* so a partial sum has at most 2^13 terms */

template <class Acc> struct Layout;
template <> struct Layout<gm_accf32> {
  enum { kDigits = 9, kLeast = -149 };
};
template <> struct Layout<gm_accf64> {
  enum { kDigits = 66, kLeast = -1074 };
};
template <> struct Layout<gm_dotaccf32> {
  enum { kDigits = 18, kLeast = -298 };
};
template <> struct Layout<gm_dotaccf64> {
  enum { kDigits = 132, kLeast = -2148 };
};

/* A bin takes the terms of kBinWidth exponents. Those of the first are multiples of 2^kBinUnit. */
template <class T> struct Number;
template <> struct Number<gm_f16> {
  typedef gm_u16 Bits;
  typedef gm_accf32 Acc;
  typedef gm_dotaccf32 DotAcc;
  enum { kPrecision = 11, kBins = 1, kBinWidth = 32, kBinUnit = -24 };
  static GM_IMPL_DEVICE double Wide(Bits x) { return gm_f64_from_f16(gm_f16_from_bits(x)); }
};
template <> struct Number<gm_bf16> {
  typedef gm_u16 Bits;
  typedef gm_accf32 Acc;
  typedef gm_dotaccf32 DotAcc;
  enum { kPrecision = 8, kBins = 8, kBinWidth = 32, kBinUnit = -134 };
  static GM_IMPL_DEVICE double Wide(Bits x) {
    return gm_f64_from_f32(gm_f32_from_bits((gm_u32)x << 16));
  }
};
template <> struct Number<float> {
  typedef gm_u32 Bits;
  typedef gm_accf32 Acc;
  typedef gm_dotaccf32 DotAcc;
  enum { kPrecision = 24, kBins = 16, kBinWidth = 16, kBinUnit = -150 };
  static GM_IMPL_DEVICE double Wide(Bits x) { return gm_f64_from_f32(gm_f32_from_bits(x)); }
};
template <> struct Number<double> {
  typedef gm_u64 Bits;
  typedef gm_accf64 Acc;
  typedef gm_dotaccf64 DotAcc;
  enum { kPrecision = 53 };
  static GM_IMPL_DEVICE double Wide(Bits x) { return gm_f64_from_bits(x); }
};

/* What a team has added, in shared memory. Most goes to two unsigned numbers, one for each sign,
 * since NVIDIA's shared memory has atomic additions only of 32 bits. */
template <class Acc> struct Tally {
  enum { kDigits = Layout<Acc>::kDigits };

  Acc acc;
  gm_u32 digit[2][kDigits + 1];

  GM_IMPL_DEVICE void Clear(int place, int threads) {
    for (int i = place; i <= kDigits; i += threads) acc.word[i] = digit[0][i] = digit[1][i] = 0;
  }

  static GM_IMPL_DEVICE bool Carries(gm_u32 *at, gm_u32 part) {
    return gm_atomic_add_u32(at, part) + part < part;
  }

  /* size * 2^exponent, which is a multiple of the accumulator's unit. */
  GM_IMPL_DEVICE void Add(bool negative, gm_u64 size, int exponent) {
    int position = exponent - Layout<Acc>::kLeast;
    if (Layout<Acc>::kLeast > -1074 && position < 0) {
      size >>= -position;
      position = 0;
    }
    gm_u32 *at = digit[negative] + (position >> 5);
    gm_u64 rest = size >> (32 - (position & 31));
    rest += Carries(at, (gm_u32)size << (position & 31));
    gm_u32 top = (gm_u32)(rest >> 32) + Carries(at + 1, (gm_u32)rest);
    for (at += 2; Carries(at, top); at++) top = 1;
  }

  /* x is finite. */
  GM_IMPL_DEVICE void Add(double x) {
    gm_acc_factor own = gm_acc_unpack(GM_ACC_F64, gm_bits_from_f64(x));
    if (own.digits) Add(own.negative, own.digits, own.position - 1074);
  }

  /* x if it is finite. Else it is marked, and 0 is left to add. */
  GM_IMPL_DEVICE double Finite(double x) {
    gm_acc_factor own = gm_acc_unpack(GM_ACC_F64, gm_bits_from_f64(x));
    if (own.is_finite) return x;
    Mark(gm_acc_flags(own.negative, false, false, own.is_nan));
    return 0;
  }

  GM_IMPL_DEVICE void Mark(gm_u64 flags) {
    gm_i64 *known = acc.word + kDigits;
    if (flags) gm_impl_atomic_or_i64(known, (gm_i64)flags);
  }

  /* Moves the two numbers into `acc`, whose last digit takes two of each. */
  GM_IMPL_DEVICE void Settle(int place, int threads) {
    for (int i = place; i < kDigits; i += threads) {
      gm_u64 sum = (gm_u64)digit[0][i] - digit[1][i];
      if (i == kDigits - 1) sum += (gm_u64)(digit[0][kDigits] - digit[1][kDigits]) << 32;
      if (sum) (void)gm_acc_atomic_add_at(acc.word, kDigits, i, (gm_i64)sum);
    }
  }
};

/* Finds the flags that decide the sign of a zero sum. */
template <class Bits> struct Signs {
  Bits in_any = 0, in_all = (Bits) ~(Bits)0;

  GM_IMPL_DEVICE void See(Bits term) {
    in_any |= term;
    in_all &= term;
  }

  template <class Acc> GM_IMPL_DEVICE void Flush(Tally<Acc> &tally) const {
    bool has_other = (Bits)(in_any << 1) || !(in_all >> (8 * sizeof(Bits) - 1));
    gm_u64 flags = gm_any(GM_FULL_MASK, has_other) ? GM_ACC_NOT_MINUS_ZERO : 0;
    flags |= gm_any(GM_FULL_MASK, in_any != 0) ? GM_ACC_NOT_PLUS_ZERO : 0;
    if (gm_lane_id() == 0) tally.Mark(flags);
  }
};

/* Sums of f32 and the 16-bit types. A term goes to the bin of its exponent. There it has at most 40
 * bits, so a double adds 2^13 of them exactly, and the time does not depend on the exponents. */
template <class T> struct Bins {
  typedef Number<T> Own;
  typedef typename Own::Bits Bits;
  typedef typename Own::Acc Acc;
  enum { kGroup = 16, kInputs = 1, kBlocks = 4 };

  Signs<Bits> signs;
  double only;

  GM_IMPL_DEVICE double &Bin(unsigned k) {
    __shared__ double bins[Own::kBins][kMostThreads];
    return Own::kBins == 1 ? only : bins[k][threadIdx.x];
  }

  GM_IMPL_DEVICE Bins() {
    for (int k = 0; k < Own::kBins; k++) Bin(k) = 0;
  }

  GM_IMPL_DEVICE void Take(const Bits (&x)[kGroup], const Bits (&)[kGroup], Tally<Acc> &) {
#pragma unroll
    for (int i = 0; i < kGroup; i++) {
      signs.See(x[i]);
      double &bin = Bin(((unsigned)x[i] >> (Own::kPrecision - 1)) / Own::kBinWidth % Own::kBins);
      bin = gm_add_f64_rn(bin, Own::Wide(x[i]));
    }
  }

  /* A warp's bins of one exponent would all meet at the same digits, so it adds them up first. */
  GM_IMPL_DEVICE void Flush(Tally<Acc> &tally) {
    signs.Flush(tally);
#pragma unroll 1
    for (int k = 0; k < Own::kBins; k++) {
      double sum = Bin(k);
      if (!gm_any(GM_FULL_MASK, gm_bits_from_f64(sum) != 0)) continue;
      Bin(k) = 0;
      int unit = Own::kBinUnit + k * Own::kBinWidth;
      double scale = gm_f64_from_bits((gm_u64)(1023 - unit) << 52);
      gm_i64 units = gm_i64_from_f64_rz(gm_mul_f64_rn(tally.Finite(sum), scale));
      units = gm_warp_add_i64(GM_FULL_MASK, units);
      if (units && gm_lane_id() == 0)
        tally.Add(units < 0, (gm_u64)(units < 0 ? -units : units), unit);
    }
  }
};

/* Sums of doubles. Each level adds a term with Knuth's two-sum, and passes the rounding error on to
 * the next. Two hold terms within 2^20 of each other, and three within 2^60. What is left over goes
 * to the tally, as does a group with a term so large that a level could overflow. */
template <class Acc> struct Levels {
  enum { kLevels = 3, kTerms = 8 };

  Signs<gm_u64> signs;
  double level[kLevels] = {0, 0, 0};

  static GM_IMPL_DEVICE gm_u32 Exponent(double x) {
    return (gm_u32)(gm_bits_from_f64(x) >> 32) << 1; /* in the top 11 bits */
  }

  /* Whether anything is left of the terms. */
  static GM_IMPL_DEVICE bool Absorb(double &sum, double (&x)[kTerms]) {
    gm_u64 left = 0;
#pragma unroll
    for (int i = 0; i < kTerms; i++) {
      double next = gm_add_f64_rn(sum, x[i]);
      double taken = gm_sub_f64_rn(next, sum);
      double kept = gm_sub_f64_rn(next, taken);
      x[i] = gm_add_f64_rn(gm_sub_f64_rn(sum, kept), gm_sub_f64_rn(x[i], taken));
      sum = next;
      left |= gm_bits_from_f64(x[i]);
    }
    return left << 1 != 0;
  }

  GM_IMPL_DEVICE void Add(double (&x)[kTerms], Tally<Acc> &tally) {
    gm_u32 largest = 0;
#pragma unroll
    for (int i = 0; i < kTerms; i++) largest = gm_max_u32(largest, Exponent(x[i]));
    bool is_safe = largest < (1023u + 1008) << 21;
    if (is_safe && !(Absorb(level[0], x) && Absorb(level[1], x) && Absorb(level[2], x))) return;
    if (largest >= 2047u << 21) {
#pragma unroll
      for (int i = 0; i < kTerms; i++) x[i] = tally.Finite(x[i]);
    }
#pragma unroll
    for (int i = 0; i < kTerms; i++) tally.Add(x[i]);
  }

  GM_IMPL_DEVICE void Flush(Tally<Acc> &tally) {
    signs.Flush(tally);
#pragma unroll
    for (int k = 0; k < kLevels; k++) {
      tally.Add(level[k]);
      level[k] = 0;
    }
  }
};

template <class T> struct Sum : Bins<T> {};

template <> struct Sum<double> : Levels<gm_accf64> {
  typedef gm_u64 Bits;
  typedef gm_accf64 Acc;
  enum { kGroup = kTerms, kInputs = 1, kBlocks = 4 };

  GM_IMPL_DEVICE void Take(const Bits (&x)[kGroup], const Bits (&)[kGroup], Tally<Acc> &tally) {
    double terms[kTerms];
#pragma unroll
    for (int i = 0; i < kGroup; i++) {
      signs.See(x[i]);
      terms[i] = gm_f64_from_bits(x[i]);
    }
    Add(terms, tally);
  }
};

/* A product of two f32 is exact in a double. */
template <class T> struct Dot : Levels<gm_dotaccf32> {
  typedef typename Number<T>::Bits Bits;
  typedef gm_dotaccf32 Acc;
  enum { kGroup = kTerms, kInputs = 2, kBlocks = 4 };

  GM_IMPL_DEVICE void Take(const Bits (&x)[kGroup], const Bits (&y)[kGroup], Tally<Acc> &tally) {
    double terms[kTerms];
#pragma unroll
    for (int i = 0; i < kGroup; i++) {
      terms[i] = gm_mul_f64_rn(Number<T>::Wide(x[i]), Number<T>::Wide(y[i]));
      signs.See(gm_bits_from_f64(terms[i]));
    }
    Add(terms, tally);
  }
};

/* One of two f64 is two doubles, unless it overflows or is below 2^-968. */
template <> struct Dot<double> : Levels<gm_dotaccf64> {
  typedef gm_u64 Bits;
  typedef gm_dotaccf64 Acc;
  enum { kGroup = kTerms / 2, kInputs = 2, kBlocks = 3 };

  static __device__ __attribute__((noinline)) void AddFar(Acc *acc, Bits x, Bits y) {
    gm_atomic_add_dotaccf64(acc, gm_f64_from_bits(x), gm_f64_from_bits(y));
  }

  GM_IMPL_DEVICE void Take(const Bits (&x)[kGroup], const Bits (&y)[kGroup], Tally<Acc> &tally) {
    const gm_u32 lowest = (1023u - 968) << 21, infinite = 2047u << 21;
    double terms[kTerms];
#pragma unroll
    for (int i = 0; i < kGroup; i++) {
      double &error = terms[kGroup + i];
      terms[i] = gm_two_product_f64(gm_f64_from_bits(x[i]), gm_f64_from_bits(y[i]), &error);
      signs.See(gm_bits_from_f64(terms[i]));
      gm_u32 exponent = Exponent(terms[i]);
      if (exponent - lowest < infinite - lowest) continue;
      if (exponent || (x[i] << 1 && y[i] << 1)) AddFar(&tally.acc, x[i], y[i]);
      terms[i] = error = 0;
    }
    Add(terms, tally);
  }
};

} // namespace detail
} // namespace reduce
} // namespace gm

#endif
