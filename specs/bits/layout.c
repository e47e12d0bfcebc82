/* The layout of the two C formats, and what keeps an optimiser from rewriting exact code. */

#include <gpumath/bits.h>

typedef gm_u32 gm_impl_word_f32;
#define GM_IMPL_F32_BITS 32
#define GM_IMPL_F32_PRECISION 24

typedef gm_u64 gm_impl_word_f64;
#define GM_IMPL_F64_BITS 64
#define GM_IMPL_F64_PRECISION 53

/* Whether the compiler may assume that there is no NaN and no infinity. */
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__ && !GM_NVCC
#define GM_IMPL_FINITE_MATH 1
#else
#define GM_IMPL_FINITE_MATH 0
#endif

/* Hides the value of a floating-point variable, at no cost where a register constraint is known.
 * No operation before it can then be fused with one after it, reordered or folded away. */
#if GM_ON_HIP
#define GM_IMPL_HIDE(type, x) __asm__("" : "+v"(x))
#elif GM_X86_64
#define GM_IMPL_HIDE(type, x) __asm__("" : "+x"(x))
#elif GM_AARCH64
#define GM_IMPL_HIDE(type, x) __asm__("" : "+w"(x))
#else
#define GM_IMPL_HIDE(type, x)   \
  do {                          \
    volatile type stored = (x); \
    (x) = stored;               \
  } while (0)
#endif

/* The same for an integer. A hidden float would not do: clang takes that to be finite too. */
#if GM_ON_HIP || GM_MSVC
#define GM_IMPL_HIDE_BITS(type, x) GM_IMPL_HIDE(type, x)
#else
#define GM_IMPL_HIDE_BITS(type, x) __asm__("" : "+r"(x))
#endif

/* On AMD a hidden value is not free: one that is used again is copied, and gfx942 waits a cycle.
 * So the commonest operations do without, where the compiler has no right to change them. */
#if GM_ON_HIP
/* A test that calls a function is never known. */
#define GM_IMPL_IS_KNOWN(test) (__builtin_constant_p(test) && (test))

/* Whether the compiler heeds the signs of zeros, without which it does not reorder either. No macro
 * tells that, but only then can it work out that such a sum is not negative. */
GM_INLINE gm_bool gm_impl_is_strict(void) {
  int unknown;
  __asm__("" : "=v"(unknown));
  float sum = (unknown ? -0.0f : 1.0f) + 0.0f;
  return !GM_IMPL_FINITE_MATH && __builtin_constant_p(__builtin_bit_cast(int, sum) < 0);
}
#endif

/* A copy of bits. It works on a vendor's class too, whether or not its member is public. */
#if GM_MSVC || GM_NVRTC || GM_NVCC
#define GM_IMPL_MOVE(to, from, bytes) memcpy((void *)(to), (const void *)(from), bytes)
#else
#define GM_IMPL_MOVE(to, from, bytes) __builtin_memcpy((void *)(to), (const void *)(from), bytes)
#endif

/* Marks a type through which memory of any other may be reached. */
#if GM_MSVC || GM_NVRTC || GM_NVCC
#define GM_IMPL_ANY_TYPE
#else
#define GM_IMPL_ANY_TYPE __attribute__((may_alias))
#endif

/* A function of the C library. The builtin needs no header. */
#if GM_MSVC
#define GM_IMPL_LIBM(name) name
#else
#define GM_IMPL_LIBM(name) __builtin_##name
#endif
#define GM_IMPL_LIBM_F32(name) GM_IMPL_LIBM(name##f)
#define GM_IMPL_LIBM_F64(name) GM_IMPL_LIBM(name)

/* A C library's fma may round twice, as MinGW's does, so the builtin serves only where it becomes
 * the instruction. Else an x86-64 is asked at run time, with a test that clang-cl does not link. */
#define GM_IMPL_X86_FMA_F32 "vfmadd231ss {%2, %1, %0|%0, %1, %2}"
#define GM_IMPL_X86_FMA_F64 "vfmadd231sd {%2, %1, %0|%0, %1, %2}"
#if GM_ON_HIP || \
    (defined(__OPTIMIZE__) && (GM_AARCH64 || defined(__FMA__) || defined(__FP_FAST_FMA)))
#define GM_IMPL_BUILTIN_FUSES
#elif GM_X86_64 && !defined(_MSC_VER)
/* NOLINTBEGIN(bugprone-macro-parentheses): an asm statement takes a bare string. */
#define GM_IMPL_FUSED(instruction, x, y, z)                    \
  (__builtin_cpu_supports("fma") && __extension__({            \
     __asm__ volatile(instruction : "+x"(z) : "x"(x), "x"(y)); \
     1;                                                        \
   }))
/* NOLINTEND(bugprone-macro-parentheses) */
#else
#define GM_IMPL_FUSED(instruction, x, y, z) 0
#endif
