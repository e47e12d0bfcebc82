/* AMD's exponential and logarithm instructions. Clang has builtins for them from version 17.
 * Before that, the plain builtins become the bare instructions. */

#include <gpumath/config.h>

#if GM_ON_HIP
#if __has_builtin(__builtin_amdgcn_exp2f)
#define GM_IMPL_AMD_EXP2(x) __builtin_amdgcn_exp2f(x)
#define GM_IMPL_AMD_LOG2(x) __builtin_amdgcn_logf(x)
#else
#define GM_IMPL_AMD_EXP2(x) __builtin_exp2f(x)
#define GM_IMPL_AMD_LOG2(x) __builtin_log2f(x)
#endif
#endif
