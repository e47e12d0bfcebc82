/* How a kernel is written, so that one text builds for every backend.
 *
 * Data is held in columns of 64-bit slots: one column for each scalar that a function takes or
 * gives, one row for each case. A slot holds the scalar's bits, zero-extended. */
#ifndef GV_KERNEL_H
#define GV_KERNEL_H

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__HIP__) /* whose own memcpy moves a byte at a time */
#define GV_COPY __builtin_memcpy
#else
#define GV_COPY memcpy
#endif
#if defined(__HIP__) && !defined(GV_HIP_MODEL)
#include <hip/hip_runtime.h>
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the verifier needs a little-endian host"
#endif

/* A batch of rows is a whole number of blocks, and so of warps and of packets. */
enum { GV_MAX_COLUMNS = 64, GV_BLOCK_ROWS = 64 };

/* Fills every output slot before a run. It is no NaN in any format. */
#define GV_POISON 0xA5A5A5A5A5A5A5A5u

typedef struct {
  uint64_t *in, *out;
  size_t stride; /* slots from one column to the next */
  size_t count;  /* rows, a multiple of the kernel's width */
  void *extra;
  void *memory; /* what pointer arguments point to, in device memory */
  bool staging; /* this launch only fills `memory`, so that the next may take it for constant */
  int warp_size;
  int outputs;
  bool exact;     /* the function promises exact bits */
  bool by_blocks; /* a block of threads must be one of rows */
} gv_args;

typedef struct {
  void (*entry)(gv_args);
  unsigned width; /* rows that one call of the body handles */
  size_t memory;  /* bytes of args.memory that it needs for them */
} gv_kernel;

#ifdef __cplusplus
#define GV_EXPORT extern "C"
#define GV_ASSERT static_assert
#else
#define GV_EXPORT
#define GV_ASSERT _Static_assert
#endif

/* GV_KERNEL(name, width) { ... } defines the exported gv_kernel `name`. Its body sees `args` and
 * the first of its rows, `row`. */
#if defined(__CUDACC__) || defined(__HIP__)
#define GV_SHARED static inline __host__ __device__
#define GV_DEVICE static inline __device__
#define GV_DEVICE_CALL static __device__ __attribute__((noinline))
#else
#define GV_SHARED static inline
#define GV_DEVICE static inline
#define GV_DEVICE_CALL static inline
#endif

#if defined(GV_HIP_MODEL)
/* Only the device's code is built. The model reads the rest of a gv_kernel from `name_shape`.
 * Rows are counted in 32 bits, which spares it many instructions. */
#define GV_ENTRY(name, width, bytes)                                                          \
  GV_EXPORT __device__ __attribute__((used)) const uint64_t name##_shape[] = {width, bytes};  \
  GV_EXPORT __global__ void name(gv_args args) {                                              \
    uint32_t first = __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x(); \
    uint32_t row = (first + __builtin_amdgcn_workitem_id_x()) * (width);                      \
    if (row < (uint32_t)args.count) name##_body(args, row);                                   \
  }
#elif defined(__CUDACC__) || defined(__HIP__)
#define GV_ENTRY(name, width, bytes)                                        \
  __global__ void name##_entry(gv_args args) {                              \
    size_t row = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) * (width); \
    if (row < args.count) name##_body(args, row);                           \
  }                                                                         \
  GV_FINDER(name, width, bytes)
#elif defined(GV_FOREIGN)
/* A stand-in, for a kernel that was built for another host. See backends/foreign.c. */
void gv_run_foreign(const char *name, const gv_args *args);
#define GV_ENTRY(name, width, bytes)                                       \
  static void name##_entry(gv_args args) { gv_run_foreign(#name, &args); } \
  GV_FINDER(name, width, bytes)
#else
#define GV_ENTRY(name, width, bytes)                                               \
  static void name##_entry(gv_args args) {                                         \
    for (size_t row = 0; row < args.count; row += (width)) name##_body(args, row); \
  }                                                                                \
  GV_FINDER(name, width, bytes)
#endif

#define GV_FINDER(name, width, bytes)                             \
  GV_EXPORT const gv_kernel *name(void) {                         \
    static const gv_kernel kernel = {name##_entry, width, bytes}; \
    return &kernel;                                               \
  }
#define GV_KERNEL(name, width) GV_KERNEL_WITH_MEMORY(name, width, 0)
#define GV_KERNEL_WITH_MEMORY(name, width, bytes)       \
  GV_DEVICE void name##_body(gv_args args, size_t row); \
  GV_ENTRY(name, width, bytes)                          \
  GV_DEVICE void name##_body(gv_args args, size_t row)

#if defined(GV_HIP_MODEL) /* an offset of 32 bits is a part of the load or the store */
#define GV_SLOT(slots, column) \
  ((uint64_t *)((char *)(slots) + (uint32_t)(8 * ((column)*args.stride + row))))
#else
#define GV_SLOT(slots, column) ((slots) + (size_t)(column)*args.stride + row)
#endif
#define GV_IN(column) GV_SLOT(args.in, column)
#define GV_OUT(column) GV_SLOT(args.out, column)

/* Declares an array that the threads of a block share. A type with a constructor cannot be one. */
#define GV_SCRATCH(type, name, count)                                                             \
  static __attribute__((shared, aligned(16))) unsigned char name##_bytes[sizeof(type) * (count)]; \
  type *name = (type *)name##_bytes /* NOLINT(bugprone-macro-parentheses) */

/* Copies `lanes` scalars of `size` bytes from slots that lie `step` apart. */
GV_DEVICE void gv_load(void *value, size_t size, size_t lanes, const uint64_t *slot, size_t step) {
  for (size_t lane = 0; lane < lanes; lane++) {
    uint64_t bits = slot[lane * step];
    GV_COPY((char *)value + lane * size, &bits, size);
  }
}

GV_DEVICE void gv_store(const void *value, size_t size, size_t lanes, uint64_t *slot, size_t step) {
  for (size_t lane = 0; lane < lanes; lane++) {
    uint64_t bits = 0;
    GV_COPY(&bits, (const char *)value + lane * size, size);
    slot[lane * step] = bits;
  }
}

/* The same for lanes of four bits, the first in the low half of a byte. */
GV_DEVICE void gv_load_nibbles(void *value, size_t lanes, const uint64_t *slot, size_t step) {
  for (size_t lane = 0; lane < lanes; lane += 2) {
    ((uint8_t *)value)[lane / 2] =
        (uint8_t)((slot[lane * step] & 15) | slot[(lane + 1) * step] << 4);
  }
}

GV_DEVICE void gv_store_nibbles(const void *value, size_t lanes, uint64_t *slot, size_t step) {
  for (size_t lane = 0; lane < lanes; lane++) {
    slot[lane * step] = ((const uint8_t *)value)[lane / 2] >> lane % 2 * 4 & 15;
  }
}

/* A mask has one bit for each row. Any bit above those lands in the last slot, where it shows. */
GV_DEVICE unsigned gv_load_mask(unsigned lanes, const uint64_t *slot) {
  unsigned mask = 0;
  for (unsigned lane = 0; lane < lanes; lane++) mask |= (unsigned)slot[lane] << lane;
  return mask;
}

GV_DEVICE void gv_store_mask(unsigned mask, unsigned lanes, uint64_t *slot) {
  for (unsigned lane = 0; lane < lanes; lane++, mask >>= 1) {
    slot[lane] = lane + 1 < lanes ? mask & 1 : mask;
  }
}

#endif
