/* Enough of HIP's runtime to run a whole program, with its kernels on the model of an AMD GPU.
 *
 * GV_CODE_OBJECT names the device code. GV_ARGUMENTS names a file with a line for each kernel: its
 * name, and then the offset and the size of each argument. */
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "amd/machine.h"

enum { MAX_KERNELS = 256, MAX_LINE = 4096, COMPUTE_UNITS = 5 };

static amd_object *object;
static struct {
  const void *stub;
  const char *name;
} kernels[MAX_KERNELS];
static size_t kernel_count;
static dim3 next_grid, next_block;
static const char *cause;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler calls these.
 */
void **__hipRegisterFatBinary(const void *bundle) {
  (void)bundle;
  cause = amd_load(getenv("GV_CODE_OBJECT"), &object);
  return (void **)&object;
}

void __hipUnregisterFatBinary(void **module) { (void)module; }

void __hipRegisterVar(void **module) { (void)module; }

void __hipRegisterFunction(void **module, const void *stub, const char *name) {
  (void)module;
  kernels[kernel_count].stub = stub;
  kernels[kernel_count++].name = name;
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t bytes, hipStream_t stream) {
  (void)bytes, (void)stream;
  next_grid = grid;
  next_block = block;
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *bytes, hipStream_t *stream) {
  *grid = next_grid;
  *block = next_block;
  *bytes = 0;
  *stream = NULL;
  return hipSuccess;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Returns the number of bytes. */
static size_t pack_arguments(const char *name, void **arguments, char *packed) {
  FILE *table = fopen(getenv("GV_ARGUMENTS"), "r");
  char line[MAX_LINE];
  size_t end = 0;
  while (table && fgets(line, sizeof line, table)) {
    char *rest = line + strcspn(line, " \n");
    if (strncmp(line, name, strlen(name)) != 0 || rest != line + strlen(name)) continue;
    while (*rest == ' ') {
      size_t offset = strtoul(rest, &rest, 10);
      end = offset + strtoul(rest, &rest, 10);
      memcpy(packed + offset, *arguments++, end - offset);
    }
  }
  if (table) (void)fclose(table);
  return end;
}

hipError_t hipLaunchKernel(const void *stub, dim3 grid, dim3 block, void **arguments, size_t bytes,
                           hipStream_t stream) {
  (void)stream;
  size_t i = 0;
  while (i < kernel_count && kernels[i].stub != stub) i++;
  if (i == kernel_count || bytes || grid.y * grid.z * block.y * block.z != 1) {
    cause = "the model takes no such launch";
  }
  if (cause) return hipErrorLaunchFailure;
  char symbol[MAX_LINE];
  char packed[MAX_LINE] = {0};
  (void)snprintf(symbol, sizeof symbol, "%s.kd", kernels[i].name);
  amd_dispatch dispatch = {amd_symbol(object, symbol), grid.x, block.x, packed};
  dispatch.argument_bytes = pack_arguments(kernels[i].name, arguments, packed);
  cause = amd_run(object, &dispatch);
  return cause ? hipErrorLaunchFailure : hipSuccess;
}

static const char *last_cause = "an invalid value";

hipError_t hipGetLastError(void) {
  if (!cause) return hipSuccess;
  last_cause = cause;
  cause = NULL;
  return hipErrorLaunchFailure;
}

const char *hipGetErrorString(hipError_t status) {
  (void)status;
  return cause ? cause : last_cause;
}

hipError_t hipDeviceSynchronize(void) { return hipSuccess; }

hipError_t hipMallocManaged(void **memory, size_t bytes, unsigned flags) {
  (void)flags;
  return posix_memalign(memory, 256, bytes) ? hipErrorOutOfMemory : hipSuccess;
}

hipError_t hipMemsetAsync(void *memory, int value, size_t bytes, hipStream_t stream) {
  (void)stream;
  memset(memory, value, bytes);
  return hipSuccess;
}

hipError_t hipGetDevice(int *device) {
  *device = 0;
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t which, int device) {
  (void)device;
  *value = which == hipDeviceAttributeWarpSize ? (int)amd_wavefront_size(object) : COMPUTE_UNITS;
  return hipSuccess;
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *stub, int threads,
                                                        size_t bytes) {
  (void)stub, (void)threads, (void)bytes;
  *blocks = 1;
  return hipSuccess;
}
