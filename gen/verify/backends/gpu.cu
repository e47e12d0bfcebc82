/* Runs kernels on the first GPU. It is built as CUDA or as HIP, whose runtimes differ in little
 * but their prefix. */
#include "backends/backend.h"

#include <stdio.h>

#if defined(__HIP__)
#define GPU(name) hip##name
#define ALLOCATE_PINNED(memory, bytes) hipHostMalloc(memory, bytes, hipHostMallocMapped)
#define FREE_PINNED hipHostFree
typedef hipDeviceProp_t device_properties;
#else
#define GPU(name) cuda##name
#define ALLOCATE_PINNED(memory, bytes) cudaHostAlloc(memory, bytes, cudaHostAllocMapped)
#define FREE_PINNED cudaFreeHost
typedef cudaDeviceProp device_properties;
#endif

enum { THREADS_PER_BLOCK = 256 };

static const char *cause(GPU(Error_t) status) {
  return status == GPU(Success) ? NULL : GPU(GetErrorString)(status);
}

/* Writes the architecture that the running code was built for: a number, or for AMD its name. */
GV_KERNEL(gv_report_arch, 1) {
#if defined(__HIP_DEVICE_COMPILE__)
  const char name[sizeof(uint64_t) + 1] = __amdgcn_processor__;
  memcpy(GV_OUT(0), name, sizeof(uint64_t));
#elif defined(__CUDA_ARCH__)
  *GV_OUT(0) = __CUDA_ARCH__ / 10;
#endif
  *GV_OUT(1) = (uint64_t)warpSize;
}

static const char *allocate(void **memory, size_t bytes, gv_memory kind) {
  if (kind == GV_DEVICE_MEMORY) return cause(GPU(Malloc)(memory, bytes));
  return cause(ALLOCATE_PINNED(memory, bytes));
}

static void release(void *memory, gv_memory kind) {
  (void)(kind == GV_DEVICE_MEMORY ? GPU(Free)(memory) : FREE_PINNED(memory));
}

static const char *copy(void *to, const void *from, size_t bytes) {
  return cause(GPU(MemcpyAsync)(to, from, bytes, GPU(MemcpyDefault), GPU(StreamPerThread)));
}

static const char *launch(const gv_kernel *kernel, gv_args args) {
  size_t threads = args.count / kernel->width;
  unsigned each = args.by_blocks ? (unsigned)GV_BLOCK_ROWS : (unsigned)THREADS_PER_BLOCK;
  unsigned blocks = (unsigned)((threads + each - 1) / each);
  void *arguments[] = {&args};
  return cause(GPU(LaunchKernel)((const void *)kernel->entry, blocks, each, arguments, 0,
                                 GPU(StreamPerThread)));
}

static const char *wait_for_queue(void) {
  return cause(GPU(StreamSynchronize)(GPU(StreamPerThread)));
}

static const char *open_device(gv_device *device) {
  device_properties properties;
  void *slot = NULL;
  /* A thread that waits for the GPU gives way to those that judge, of this run or another. */
  const char *error = cause(GPU(SetDeviceFlags)(GPU(DeviceScheduleYield)));
  if (!error) error = cause(GPU(GetDeviceProperties)(&properties, 0));
  if (!error) error = allocate(&slot, 2 * sizeof(uint64_t), GV_SHARED_MEMORY);
  if (error) return error;

  gv_args args = {NULL, (uint64_t *)slot, 1, 1};
  *args.out = 0;
  error = launch(gv_report_arch(), args);
  if (!error) error = wait_for_queue();
  (void)snprintf(device->name, sizeof device->name, "%s", properties.name);
#if defined(__HIP__)
  (void)snprintf(device->code_arch, sizeof device->code_arch, "%.8s", (const char *)args.out);
#else
  (void)snprintf(device->code_arch, sizeof device->code_arch, "sm_%d", (int)args.out[0]);
#endif
  device->warp_size = (int)args.out[1];
  release(slot, GV_SHARED_MEMORY);
  return error;
}

const gv_backend *gv_get_backend(void) {
  static const gv_backend backend = {open_device, allocate, release, copy, launch, wait_for_queue};
  return &backend;
}
