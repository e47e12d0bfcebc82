// The kernels that time or count one contender. A contender is a struct with a static `call`, and
// each of its arguments has one of the three kinds below.
#ifndef GB_KERNELS_CUH
#define GB_KERNELS_CUH

#include "kernel.h"

#ifndef GB_COUNTS
#include "case.h"
#else
struct gb_launch {
  void *in[16];
  unsigned stirred[16], fraction[16];
};
#endif

#define GB_INLINE static __device__ inline __attribute__((always_inline))

template <int Bytes> struct gb_word { typedef unsigned type; };
template <> struct gb_word<1> { typedef unsigned char type; };
template <> struct gb_word<2> { typedef unsigned short type; };

// A value as whole words.
template <class T> struct gb_words {
  typedef typename gb_word<sizeof(T)>::type word;
  enum { count = sizeof(T) / sizeof(word) };
  word at[count];
};

template <class To, class From> GB_INLINE To gb_cast(From from) {
  To to;
  GV_COPY((void *)&to, (const void *)&from, sizeof to);
  return to;
}

// All the bits of a result in one word, so that none of it can be left out.
template <class T> GB_INLINE unsigned gb_fold(T value) {
  gb_words<T> words = gb_cast<gb_words<T>>(value);
  unsigned folded = 0;
  for (int i = 0; i < gb_words<T>::count; i++) folded ^= words.at[i];
  return folded;
}

template <class A, class B> struct gb_pair {
  A first;
  B second;
};
template <class A, class B> GB_INLINE gb_pair<A, B> gb_join(A a, B b) { return {a, b}; }
template <class A, class B> GB_INLINE unsigned gb_fold(gb_pair<A, B> pair) {
  return gb_fold(pair.first) ^ gb_fold(pair.second);
}

// A number that changes a little from call to call, at one instruction for each word.
template <int I, class T> struct gb_value {
  typedef T stored;
  GB_INLINE const T *place(const gb_launch &l) { return (const T *)l.in[I]; }
  GB_INLINE T take(const gb_launch &, T loaded, size_t) { return loaded; }
  GB_INLINE T stir(const gb_launch &l, T value, unsigned noise) {
    gb_words<T> words = gb_cast<gb_words<T>>(value);
    unsigned stirred = !l.fraction[I] || words.at[0] & l.fraction[I] ? l.stirred[I] : 0;
    for (int i = 0; i < gb_words<T>::count; i++) words.at[i] ^= noise & stirred;
    return gb_cast<T>(words);
  }
};

// One that stays as it is, such as a width or a divisor. `Make` gives it from what was loaded.
template <int I, class T, class Make> struct gb_fixed : gb_value<I, T> {
  GB_INLINE auto take(const gb_launch &, T loaded, size_t) { return Make::from(loaded); }
  template <class Made> GB_INLINE Made stir(const gb_launch &, Made value, unsigned) {
    return value;
  }
};

struct gb_itself {
  template <class T> GB_INLINE T from(T value) { return value; }
};

// A pointer into `Count` elements of its own. It moves by 0 bytes, which no compiler can know.
template <int I, class T, int Count, int Offset> struct gb_memory : gb_value<I, char> {
  GB_INLINE T *take(const gb_launch &l, char, size_t i) {
    return (T *)l.in[I] + i * Count + Offset;
  }
  GB_INLINE T *stir(const gb_launch &l, T *at, unsigned noise) {
    return at + (noise & l.stirred[I]);
  }
};

// The contender that does nothing but use its arguments.
struct gb_empty {
  GB_INLINE unsigned call() { return 0; }
  template <class T, class... Rest> GB_INLINE unsigned call(T first, Rest... rest) {
    return gb_fold(first) ^ call(rest...);
  }
};

#ifdef GB_COUNTS

// Volatile, so that the kernel with no function in it has the same loads.
template <class A> GB_INLINE auto gb_load(const gb_launch &l) {
  typedef gb_words<typename A::stored> words;
  words loaded;
  const volatile typename words::word *from = ((const words *)A::place(l))[threadIdx.x].at;
  for (int i = 0; i < words::count; i++) loaded.at[i] = from[i];
  return A::take(l, gb_cast<typename A::stored>(loaded), threadIdx.x);
}

template <class T> GB_INLINE void gb_keep(const gb_launch &l, T result) {
  gb_words<T> words = gb_cast<gb_words<T>>(result);
  volatile typename gb_words<T>::word *to = ((gb_words<T> *)l.in[15])[threadIdx.x].at;
  for (int i = 0; i < gb_words<T>::count; i++) to[i] = words.at[i];
}

template <class F, class... A> GB_INLINE void gb_count(const gb_launch &l) {
  gb_keep(l, F::call(gb_load<A>(l)...));
}

// A stand-in that gives what F does, made of the first word that it was given.
template <class F> struct gb_copy {
  GB_INLINE unsigned first() { return threadIdx.x; }
  template <class T, class... Rest> GB_INLINE unsigned first(T value, Rest...) {
    return gb_cast<gb_words<T>>(value).at[0];
  }
  template <class... T> GB_INLINE auto call(T... values) {
    gb_words<decltype(F::call(values...))> words;
    for (auto &word : words.at) word = first(values...);
    return words;
  }
};

#else

GB_INLINE size_t gb_thread() { return (size_t)blockIdx.x * blockDim.x + threadIdx.x; }

template <class A, int Count> struct gb_sets {
  decltype(A::take(gb_launch(), typename A::stored(), 0)) at[Count];
  __device__ gb_sets(const gb_launch &l) {
    for (int k = 0; k < Count; k++) {
      size_t i = gb_thread() * Count + k;
      at[k] = A::take(l, A::place(l)[i], i);
    }
  }
};

template <class F, class... A>
GB_INLINE unsigned gb_loop(const gb_launch &l, gb_sets<A, GB_SETS>... sets) {
  unsigned sum = 0, noise = 0;
#pragma unroll 1
  for (int step = 0; step < l.steps; step++, noise += 0x9E3779B1u) {
#pragma unroll
    for (int k = 0; k < GB_SETS; k++) sum += gb_fold(F::call(A::stir(l, sets.at[k], noise)...));
  }
  return sum;
}

template <class F, class... A> __global__ void gb_throughput(gb_launch l) {
  ((unsigned *)l.out)[gb_thread()] = gb_loop<F, A...>(l, gb_sets<A, GB_SETS>(l)...);
}

// Each result stirs the next arguments. It gives the clock's ticks.
template <class F, class... A> GB_INLINE void gb_chain(const gb_launch &l, gb_sets<A, 1>... sets) {
  unsigned noise = 0;
  long long start = 0;
#pragma unroll 1
  for (int step = -1; step < l.steps; step++) {
    if (step == 0) start = clock64(); // the loads and the code have arrived by now
    noise = gb_fold(F::call(A::stir(l, sets.at[0], noise)...)) + step * 0x9E3779B1u;
  }
  ((unsigned *)l.out)[gb_thread() + 1] = noise;
  if (gb_thread() == 0) *(unsigned *)l.out = (unsigned)(clock64() - start);
}

template <class F, class... A> __global__ void gb_latency(gb_launch l) {
  gb_chain<F, A...>(l, gb_sets<A, 1>(l)...);
}

// A class with its own way to copy, such as CUDA's __half2, would be moved an element at a time.
template <class T, bool = __is_trivially_copyable(T)> struct gb_movable { typedef T type; };
template <class T> struct gb_movable<T, false> { typedef gb_words<T> type; };

template <class T, int Count> struct gb_packet {
  typedef typename gb_movable<T>::type element;
  enum { bytes = sizeof(T) * Count };
  alignas(bytes % 16 == 0 ? 16 : bytes & -bytes) element at[Count];
  __device__ T get(int k) const { return gb_cast<T>(at[k]); }
  __device__ void set(int k, T value) { at[k] = gb_cast<element>(value); }
};

template <class A, int Count> struct gb_feed {
  typedef gb_packet<typename A::stored, Count> packet;
  packet now, next;
  __device__ void fetch(const gb_launch &l, size_t i) { next = ((const packet *)A::place(l))[i]; }
};

// Each thread loads its next packet while it works on one.
template <class F, int Count, class... A>
GB_INLINE void gb_flow(const gb_launch &l, gb_feed<A, Count>... feeds) {
  unsigned i = blockIdx.x * GB_BLOCK * l.steps + threadIdx.x;
  int fetched[] = {0, (feeds.fetch(l, i), 0)...};
#pragma unroll 1
  for (int left = l.steps; left > 0; left--, i += GB_BLOCK) {
    int moved[] = {
        0, (feeds.now = feeds.next, left > 1 ? feeds.fetch(l, i + GB_BLOCK) : void(), 0)...};
    gb_packet<decltype(F::call(A::take(l, feeds.now.get(0), 0)...)), Count> results;
#pragma unroll
    for (int k = 0; k < Count; k++)
      results.set(k, F::call(A::take(l, feeds.now.get(k), (size_t)i * Count + k)...));
    ((decltype(results) *)l.out)[i] = results;
    (void)fetched, (void)moved;
  }
}

template <class F, int Count, class... A> __global__ void gb_stream(gb_launch l) {
  gb_flow<F, Count, A...>(l, gb_feed<A, Count>()...);
}

// In a stream the empty contender writes as many bytes as ours.
template <class R> struct gb_blank {
  template <class... T> GB_INLINE gb_words<R> call(T... values) {
    gb_words<R> words;
    for (auto &word : words.at) word = gb_empty::call(values...);
    return words;
  }
};

template <int Count, class... A> struct gb_shape {
  template <class F> static gb_contender of(const char *label) {
    return {label, {gb_throughput<F, A...>, gb_latency<F, A...>, gb_stream<F, Count, A...>}};
  }
  template <class R> static gb_contender empty() {
    return {"empty",
            {gb_throughput<gb_empty, A...>, gb_latency<gb_empty, A...>,
             gb_stream<gb_blank<R>, Count, A...>}};
  }
};

#endif
#endif
