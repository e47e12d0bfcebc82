/* The little that these examples need from either vendor's runtime. */
#ifndef DEVICE_H
#define DEVICE_H

#include <cstdio>
#include <cstdlib>

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define RUNTIME(name) hip##name
#else
#define RUNTIME(name) cuda##name
#endif

inline void require(RUNTIME(Error_t) status) {
  if (status == RUNTIME(Success)) return;
  (void)std::fprintf(stderr, "%s\n", RUNTIME(GetErrorString)(status));
  std::exit(EXIT_FAILURE);
}

/* Memory that both the host and the device reach. */
template <class T> T *shared_array(size_t count) {
  void *memory = nullptr;
  require(RUNTIME(MallocManaged)(&memory, count * sizeof(T)));
  return static_cast<T *>(memory);
}

inline void wait_for_kernels() {
  require(RUNTIME(GetLastError)());
  require(RUNTIME(DeviceSynchronize)());
}

#endif
