// CUDA's warp functions, in the kernels that cuda_digests.py finds here by their names. It comes
// after arguments.cuh.

// `state` is the thread's own. `shared` gives the same draws to all 32 threads of a warp.
#define WARP_KERNEL(name, ...)                                                 \
  GV_KERNEL(gv_warp_##name, 1) {                                               \
    __attribute__((unused)) uint64_t state = row, shared = row / 32, word = 0; \
    const unsigned lane = row % 32, all = 0xFFFFFFFF;                          \
    const unsigned some = (unsigned)gv_random(&shared) | 1u << row / 32 % 32;  \
    const bool is_in = some >> lane & 1;                                       \
    (void)all, (void)is_in;                                                    \
    __VA_ARGS__;                                                               \
    *GV_OUT(0) = word;                                                         \
  }

__device__ inline void add(uint64_t *word, uint64_t more) { *word = gv_random(word) ^ more; }

// Each shuffle, with its usual width and with another.
template <class T> __device__ uint64_t shuffled(uint64_t state, uint64_t shared) {
  const T value = draw<T>(&state);
  const int source = (int)(gv_random(&state) % 100) - 30;
  const unsigned distance = gv_random(&shared) % 32;
  const int width = 1 << gv_random(&shared) % 6;
  const T results[] = {
      __shfl_sync(~0u, value, source),       __shfl_sync(~0u, value, source, width),
      __shfl_up_sync(~0u, value, distance),  __shfl_up_sync(~0u, value, distance, width),
      __shfl_down_sync(-1, value, distance), __shfl_down_sync(-1, value, distance, width),
      __shfl_xor_sync(~0u, value, distance), __shfl_xor_sync(~0u, value, distance, width)};
  uint64_t word = 0;
  for (T own : results) add(&word, plain(own));
  return word;
}

WARP_KERNEL(shuffle_int, word = shuffled<int>(state, shared))
WARP_KERNEL(shuffle_double, word = shuffled<double>(state, shared))
WARP_KERNEL(shuffle_half, word = shuffled<__half>(state, shared))
WARP_KERNEL(shuffle_bfloat162, word = shuffled<__nv_bfloat162>(state, shared))

WARP_KERNEL(votes, {
  const int vote = row / 32 % 4 < 2 ? row / 32 % 4 * 2 : gv_random(&state) & 4;
  add(&word, __activemask());
  add(&word, __ballot_sync(all, vote));
  if (is_in) {
    add(&word, __ballot_sync(some, vote));
    add(&word, __any_sync(some, vote) + 2 * __all_sync(some, vote) + 4 * __uni_sync(some, vote));
  }
})

WARP_KERNEL(matches, {
  if (is_in) {
    const long long key = (long long)(gv_random(&state) % (1 + row / 32 % 3)) << 40;
    int same = 0;
    add(&word, __match_any_sync(some, key));
    add(&word, __match_all_sync(some, (float)key, &same));
    add(&word, same);
  }
})

WARP_KERNEL(reductions, {
  if (is_in) {
    const unsigned value = draw<unsigned>(&state);
    add(&word, __reduce_add_sync(some, (int)value));
    add(&word, __reduce_min_sync(some, (int)value));
    add(&word, __reduce_max_sync(some, value));
    add(&word, __reduce_and_sync(some, ~(1u << value % 32)));
    add(&word, __reduce_or_sync(some, 1u << value % 32));
    add(&word, __reduce_xor_sync(some, value));
  }
})

// The usual sum, from warpSize and from 16. The first gives 1 whatever warpSize is.
WARP_KERNEL(sum_by_warp_size, {
  const unsigned size = warpSize, first = row - row % size;
  unsigned sum = row;
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    sum += __shfl_down_sync(all, sum, offset);
  word = __shfl_sync(all, sum, 0) == size * first + size * (size - 1) / 2;
})
WARP_KERNEL(sum_of_32, {
  unsigned sum = row;
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(all, sum, offset);
  word = __shfl_sync(all, sum, 0);
})
