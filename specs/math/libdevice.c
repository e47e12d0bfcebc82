/* The functions that --use_fast_math swaps for approximations with another domain. Their names in
 * CUDA's device library always reach the full algorithm. */

#include <gpumath/config.h>

#if GM_ON_CUDA
extern "C" {
__device__ float __nv_sinf(float), __nv_cosf(float), __nv_tanf(float), __nv_tanhf(float);
__device__ float __nv_expf(float), __nv_exp10f(float), __nv_powf(float, float);
__device__ float __nv_logf(float), __nv_log2f(float), __nv_log10f(float);
__device__ void __nv_sincosf(float, float *, float *);
}
#define GM_IMPL_LIBDEVICE(name) __nv_##name
#endif
