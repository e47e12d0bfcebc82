/* A place to run kernels. A backend is one file in backends/, built into a shared library together
 * with the kernels, and exports `const gv_backend *gv_get_backend(void)`.
 *
 * A call that can fail returns NULL on success and the cause otherwise. */
#ifndef GV_BACKEND_H
#define GV_BACKEND_H

#include "kernel.h"

typedef struct {
  char name[256];
  char code_arch[32]; /* as the code that runs on it reports */
  int warp_size;
} gv_device;

typedef enum {
  GV_SHARED_MEMORY, /* the host and kernels both address it */
  GV_DEVICE_MEMORY  /* only kernels and `copy` address it */
} gv_memory;

typedef struct {
  const char *(*open)(gv_device *device);
  const char *(*allocate)(void **memory, size_t bytes, gv_memory kind);
  void (*release)(void *memory, gv_memory kind);
  /* Each calling thread has its own queue, which `copy` and `launch` join and `wait` drains. */
  const char *(*copy)(void *to, const void *from, size_t bytes);
  const char *(*launch)(const gv_kernel *kernel, gv_args args);
  const char *(*wait)(void);
  /* A kernel that is no symbol of the library, or NULL. Most backends have none, nor this. */
  const gv_kernel *(*find)(const char *name);
} gv_backend;

GV_EXPORT const gv_backend *gv_get_backend(void);

#endif
