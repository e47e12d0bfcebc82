/* Runs kernels on the first CUDA device. */
#include "../backend.h"

#include <stdio.h>

enum { THREADS_PER_BLOCK = 256 };

static const char *cause(cudaError_t status) {
  return status == cudaSuccess ? NULL : cudaGetErrorString(status);
}

GV_KERNEL(gv_report_arch, 1) {
#ifdef __CUDA_ARCH__
  *GV_OUT(0) = __CUDA_ARCH__ / 10;
#endif
}

static const char *allocate(void **memory, size_t bytes, gv_memory kind) {
  if (kind == GV_DEVICE_MEMORY) return cause(cudaMalloc(memory, bytes));
  return cause(cudaHostAlloc(memory, bytes, cudaHostAllocMapped));
}

static void release(void *memory, gv_memory kind) {
  (void)(kind == GV_DEVICE_MEMORY ? cudaFree(memory) : cudaFreeHost(memory));
}

static const char *copy(void *to, const void *from, size_t bytes) {
  return cause(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, cudaStreamPerThread));
}

static const char *launch(const gv_kernel *kernel, gv_args args) {
  size_t threads = args.count / kernel->width;
  unsigned blocks = (unsigned)((threads + THREADS_PER_BLOCK - 1) / THREADS_PER_BLOCK);
  void *arguments[] = {&args};
  return cause(cudaLaunchKernel((const void *)kernel->entry, blocks, THREADS_PER_BLOCK, arguments,
                                0, cudaStreamPerThread));
}

static const char *wait_for_queue(void) {
  return cause(cudaStreamSynchronize(cudaStreamPerThread));
}

static const char *open_device(gv_device *device) {
  cudaDeviceProp properties;
  void *slot = NULL;
  const char *error = cause(cudaGetDeviceProperties(&properties, 0));
  if (!error) error = allocate(&slot, sizeof(uint64_t), GV_SHARED_MEMORY);
  if (error) return error;

  gv_args args = {NULL, (uint64_t *)slot, 1, 1};
  *args.out = 0;
  error = launch(gv_report_arch(), args);
  if (!error) error = wait_for_queue();
  (void)snprintf(device->name, sizeof device->name, "%s", properties.name);
  (void)snprintf(device->arch, sizeof device->arch, "sm_%d%d", properties.major, properties.minor);
  (void)snprintf(device->code_arch, sizeof device->code_arch, "sm_%d", (int)*args.out);
  device->warp_size = properties.warpSize;
  release(slot, GV_SHARED_MEMORY);
  return error;
}

const gv_backend *gv_get_backend(void) {
  static const gv_backend backend = {open_device, allocate, release, copy, launch, wait_for_queue};
  return &backend;
}
