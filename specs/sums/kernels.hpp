/* The device code of <gpumath/reduce.hpp>: which thread reads which terms, and where sums meet.
 * It needs no host header, so NVRTC and hipRTC compile it too. */
#ifndef GM_DETAIL_KERNELS_HPP
#define GM_DETAIL_KERNELS_HPP

#include "collectors.hpp"

namespace gm {
namespace reduce {
namespace detail {

/* The steps count elements. */
struct Input {
  const void *data;
  gm_i64 step, row_step;
};

/* The one argument of the kernels. */
struct Job {
  Input x, y;
  gm_u64 rows, length;
  void *results;
  void *scratch;                     /* with several parts, an empty accumulator for each row */
  int result_bits, result_precision; /* 0 for an accumulator */
  int mode;
  unsigned parts; /* the blocks that share a row, or 0 if a warp takes it */
};

template <class Acc> GM_IMPL_DEVICE void Give(const Job &job, gm_u64 row, Acc &acc) {
  gm_acc_layout layout = gm_acc_layout_of(Layout<Acc>::kDigits, Layout<Acc>::kLeast);
  if (!job.result_bits) {
    gm_acc_normalize(acc.word, layout);
    for (int i = 0; i <= layout.digits; i++) ((Acc *)job.results)[row].word[i] = acc.word[i];
    return;
  }
  gm_soft_format format = gm_soft_layout(job.result_bits, job.result_precision);
  gm_u64 bits = gm_acc_round(acc.word, layout, format, job.mode);
  if (job.result_bits == 16) ((gm_u16 *)job.results)[row] = (gm_u16)bits;
  if (job.result_bits == 32) ((gm_u32 *)job.results)[row] = (gm_u32)bits;
  if (job.result_bits == 64) ((gm_u64 *)job.results)[row] = bits;
}

template <class Bits> GM_IMPL_DEVICE const Bits *RowOf(const Input &input, gm_u64 row) {
  return (const Bits *)input.data + (gm_i64)row * input.row_step;
}

/* The threads that add into one tally. */
struct Team {
  bool is_block;
  int size, place;

  GM_IMPL_DEVICE void Wait() const {
    if (is_block) {
      __syncthreads();
      return;
    }
#if GM_IN_CUDA
    __syncwarp();
#else
    __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "wavefront");
    __builtin_amdgcn_wave_barrier();
#endif
  }
};

/* A row is read in tiles of a group for each thread. The elements before the first that is aligned
 * for packets are a short tile of their own. */
template <class Terms> struct Reader {
  typedef typename Terms::Bits Bits;
  enum { kGroup = Terms::kGroup, kPacketBytes = 16, kLanes = kPacketBytes / sizeof(Bits) };

  struct alignas(kPacketBytes) Packet {
    Bits lane[kLanes];
  };

  const Job &job;
  Team team;
  const Bits *x, *y;
  int head;
  bool is_packed;

  GM_IMPL_DEVICE Reader(const Job &whole, Team threads, gm_u64 row)
      : job(whole), team(threads), x(RowOf<Bits>(whole.x, row)), y(RowOf<Bits>(whole.y, row)) {
    head = (int)((0 - (gm_u64)x) % kPacketBytes / sizeof(Bits));
    is_packed = job.x.step == 1 && (gm_u64)head < job.length;
    if (Terms::kInputs == 2) is_packed &= job.y.step == 1 && (gm_u64)(y + head) % kPacketBytes == 0;
    if (!is_packed) head = 0;
  }

  GM_IMPL_DEVICE void ReadPackets(const Bits *tile, Bits (&group)[kGroup]) const {
    const Packet *own = (const Packet *)tile + team.place;
#pragma unroll
    for (int k = 0; k < kGroup / kLanes; k++, own += team.size) {
      Packet packet = *own;
#pragma unroll
      for (int i = 0; i < kLanes; i++) group[k * kLanes + i] = packet.lane[i];
    }
  }

  /* Past the tile's end come zeros with the sign of the first element, which change no flag. */
  GM_IMPL_DEVICE void ReadElements(const Bits *tile, gm_i64 step, int count,
                                   Bits (&group)[kGroup]) const {
    const Bits *own = tile + team.place * step;
    group[0] = *own;
    const Bits zero = group[0] & (Bits)((Bits)1 << (8 * sizeof(Bits) - 1));
    count -= team.place;
#pragma unroll
    for (int i = 1; i < kGroup; i++) {
      own += team.size * step;
      count -= team.size;
      group[i] = count > 0 ? *own : zero;
    }
  }

  /* Every `parts`-th tile, from the tile `part` on. */
  GM_IMPL_DEVICE void Collect(unsigned part, unsigned parts, Tally<typename Terms::Acc> &tally) {
    const int tile = team.size * kGroup;
    const gm_i64 end = (gm_i64)job.length;
    Terms terms;
    gm_i64 start = (gm_i64)part * tile + (head ? head - tile : 0);
    for (; start < end; terms.Flush(tally)) {
      for (int n = 0; n < kGroupsPerFlush && start < end; n++, start += (gm_i64)parts * tile) {
        Bits first[kGroup], second[kGroup] = {};
        if (is_packed && start >= 0 && start + tile <= end) {
          ReadPackets(x + start, first);
          if (Terms::kInputs == 2) ReadPackets(y + start, second);
        } else {
          gm_i64 from = start < 0 ? 0 : start;
          int count = (int)((start + tile < end ? start + tile : end) - from);
          if (team.place >= count) continue;
          ReadElements(x + from * job.x.step, job.x.step, count, first);
          if (Terms::kInputs == 2) ReadElements(y + from * job.y.step, job.y.step, count, second);
        }
        terms.Take(first, second, tally);
      }
    }
  }
};

/* Any grid will do. A block has whole warps, and at most kMostThreads threads. */
template <class Terms> GM_IMPL_DEVICE void CollectByTeams(const Job &job) {
  typedef typename Terms::Acc Acc;
  enum { kDigits = Layout<Acc>::kDigits };
  __shared__ Tally<Acc> tallies[kMostThreads / 32];
  const unsigned warp = (unsigned)gm_warp_size(), parts = job.parts ? job.parts : 1;
  const unsigned teams = job.parts ? 1 : blockDim.x / warp,
                 own = job.parts ? 0 : threadIdx.x / warp;
  const Team team = {job.parts != 0, (int)(job.parts ? blockDim.x : warp),
                     (int)(threadIdx.x - own * warp)};
  Tally<Acc> &tally = tallies[own];
  gm_u64 item = (gm_u64)blockIdx.x * teams + own;
  for (; item < job.rows * parts; item += (gm_u64)gridDim.x * teams) {
    gm_u64 row = parts > 1 ? (unsigned)item / parts : item;
    tally.Clear(team.place, team.size);
    team.Wait();
    Reader<Terms>(job, team, row).Collect((unsigned)(item - row * parts), parts, tally);
    team.Wait();
    tally.Settle(team.place, team.size);
    team.Wait();
    if (parts > 1) {
      gm_i64 *whole = ((Acc *)job.scratch)[row].word;
      for (int i = team.place; i <= kDigits; i += team.size) {
        gm_i64 word = tally.acc.word[i];
        if (word && i < kDigits) (void)gm_acc_atomic_add_at(whole, kDigits, i, word);
        if (word && i == kDigits) gm_impl_atomic_or_i64(whole + i, word);
      }
    } else if (team.place == 0) {
      Give(job, row, tally.acc);
    }
    team.Wait();
  }
}

/* The second kernel, where blocks share a row. */
template <class Acc> GM_IMPL_DEVICE void FinishRows(const Job &job) {
  __shared__ Acc acc; /* from which one thread reads far sooner */
  for (gm_u64 row = blockIdx.x; row < job.rows; row += gridDim.x) {
    for (unsigned i = threadIdx.x; i <= Layout<Acc>::kDigits; i += blockDim.x) {
      acc.word[i] = ((const Acc *)job.scratch)[row].word[i];
    }
    __syncthreads();
    if (threadIdx.x == 0) Give(job, row, acc);
    __syncthreads();
  }
}

template <class T> GM_IMPL_DEVICE gm_u64 Widened(typename Number<T>::Bits x) { return x; }
template <> GM_IMPL_DEVICE gm_u64 Widened<gm_bf16>(gm_u16 x) { return (gm_u32)x << 16; }
template <> GM_IMPL_DEVICE gm_u64 Widened<gm_f16>(gm_u16 x) {
  return gm_bits_from_f32(gm_f32_from_f16(gm_f16_from_bits(x)));
}

/* Returns the flags. `y` counts only in a dot product. */
template <class Terms, class T>
GM_IMPL_DEVICE gm_u64 AddTerm(typename Terms::Acc &acc, typename Terms::Bits x,
                              typename Terms::Bits y) {
  typedef Layout<typename Terms::Acc> Own;
  const gm_soft_format f = sizeof x == 8 ? GM_ACC_F64 : GM_ACC_F32;
  gm_acc_term term = Terms::kInputs == 1 ? gm_acc_single(f, Widened<T>(x))
                                         : gm_acc_product(f, Widened<T>(x), Widened<T>(y));
  return gm_acc_add_pieces(acc.word, gm_acc_layout_of(Own::kDigits, Own::kLeast), term);
}

/* A load from 32 rows takes the cache as long for a packet of each as for an element. */
template <class Terms, class T>
GM_IMPL_DEVICE void AddRow(const Job &job, gm_u64 row, typename Terms::Acc &acc) {
  typedef typename Reader<Terms>::Packet Packet;
  enum { kLanes = Reader<Terms>::kLanes, kDigits = Layout<typename Terms::Acc>::kDigits };
  const Reader<Terms> own(job, Team(), row);
  const gm_i64 packed = own.is_packed ? ((gm_i64)job.length - own.head) / kLanes * kLanes : 0;
  gm_u64 flags = 0;
  for (int i = 0; i < kDigits; i++) acc.word[i] = 0;
  for (gm_i64 i = own.head; i < own.head + packed; i += kLanes) {
    Packet x = *(const Packet *)(own.x + i);
    Packet y = Terms::kInputs == 1 ? x : *(const Packet *)(own.y + i);
#pragma unroll
    for (int k = 0; k < kLanes; k++) flags |= AddTerm<Terms, T>(acc, x.lane[k], y.lane[k]);
  }
  for (gm_i64 n = 0; n < (gm_i64)job.length - packed; n++) {
    gm_i64 i = n < own.head ? n : n + packed;
    typename Terms::Bits x = own.x[i * job.x.step];
    flags |= AddTerm<Terms, T>(acc, x, Terms::kInputs == 1 ? x : own.y[i * job.y.step]);
  }
  acc.word[kDigits] = (gm_i64)flags;
}

enum { kRowThreads = 64 };

/* For short rows, and for those that lie side by side: a thread takes each, in blocks of at most
 * kRowThreads. Local memory is several times slower than shared, but only it has room for f64. */
template <template <class> class Kind, class T>
GM_IMPL_DEVICE void CollectByThreads(const Job &job) {
  typedef typename Kind<T>::Acc Acc;
  enum { kIsShared = sizeof(T) < 8 };
  __shared__ struct {
    Acc acc;
    gm_i64 gap[1 + sizeof(Acc) / 8 % 2]; /* an odd number of words spreads them over the banks */
  } shared[kIsShared ? kRowThreads : 1];
  gm_u64 row = (gm_u64)blockIdx.x * blockDim.x + threadIdx.x;
  for (; row < job.rows; row += (gm_u64)gridDim.x * blockDim.x) {
    Acc local, &acc = kIsShared ? shared[threadIdx.x].acc : local;
    AddRow<Kind<T>, T>(job, row, acc);
    Give(job, row, acc);
  }
}

template <class Terms>
__global__ void __launch_bounds__(kMostThreads, Terms::kBlocks) TeamsKernel(Job job) {
  CollectByTeams<Terms>(job);
}

template <class Acc> __global__ void FinishKernel(Job job) { FinishRows<Acc>(job); }

template <template <class> class Kind, class T> __global__ void ThreadsKernel(Job job) {
  CollectByThreads<Kind, T>(job);
}

} // namespace detail
} // namespace reduce
} // namespace gm

#endif
