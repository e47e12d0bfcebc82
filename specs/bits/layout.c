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
#define GM_IMPL_NAME_F32(name) name##f
#define GM_IMPL_NAME_F64(name) name
