/* Runs kernels on the model of an AMD GPU. GV_CODE_OBJECTS names their files, a line each. */
#include <stdio.h>

#include "amd/machine.h"
#include "backends/host_memory.h"

enum { THREADS_PER_BLOCK = 256, MAX_OBJECTS = 4096, MAX_SYMBOL = 520 };

typedef struct {
  gv_kernel kernel; /* without an entry */
  amd_object *object;
  const void *descriptor;
} modelled;

static amd_object *objects[MAX_OBJECTS];
static size_t object_count;

static const char *run(const modelled *own, gv_args args, int skew, bool *approximated) {
  unsigned each = args.by_blocks ? GV_BLOCK_ROWS : THREADS_PER_BLOCK;
  size_t blocks = (args.count / own->kernel.width + each - 1) / each;
  amd_dispatch dispatch = {own->descriptor, (unsigned)blocks, each, &args, sizeof args, skew};
  const char *error = amd_run(own->object, &dispatch);
  *approximated = dispatch.approximated;
  return error;
}

/* Exact bits must come out at both ends of every approximation too. A result that does not takes
 * the place of the first, so that the judge sees it. */
static const char *run_skewed(const modelled *own, gv_args args) {
  size_t slots = (size_t)args.outputs * args.stride;
  uint64_t *kept = args.out;
  uint64_t *first = malloc(2 * slots * sizeof *first);
  if (!first) return "out of memory";
  memcpy(first, kept, slots * sizeof *first);
  args.out = first + slots;
  const char *error = NULL;
  for (int skew = -1; skew <= 1 && !error; skew += 2) {
    memcpy(args.out, first, slots * sizeof *first);
    error = run(own, args, skew, &(bool){false});
    for (size_t slot = 0; slot < slots; slot++) {
      if (args.out[slot] != first[slot]) kept[slot] = args.out[slot];
    }
  }
  free(first);
  return error;
}

static const char *launch(const gv_kernel *kernel, gv_args args) {
  if (kernel->entry) { /* the screen and the C models are host code */
    kernel->entry(args);
    return NULL;
  }
  bool approximated;
  const char *error = run((const modelled *)kernel, args, 0, &approximated);
  return !error && args.exact && approximated ? run_skewed((const modelled *)kernel, args) : error;
}

static const void *symbol(const amd_object *object, const char *name, const char *suffix) {
  char whole[MAX_SYMBOL];
  (void)snprintf(whole, sizeof whole, "%s%s", name, suffix);
  return amd_symbol(object, whole);
}

/* A kernel is kept to the end, as the symbols of a library are. */
static const gv_kernel *find(const char *name) {
  for (size_t i = 0; i < object_count; i++) {
    const uint64_t *shape = symbol(objects[i], name, "_shape");
    modelled *found = shape ? malloc(sizeof *found) : NULL;
    if (!found) continue;
    *found = (modelled){{NULL, (unsigned)shape[0], shape[1]}, objects[i], symbol(objects[i], name, ".kd")};
    return &found->kernel;
  }
  return NULL;
}

static const char *open_device(gv_device *device) {
  const char *listed = getenv("GV_CODE_OBJECTS");
  char *paths = strdup(listed ? listed : "");
  const char *error = paths ? NULL : "out of memory";
  char *rest = paths;
  for (char *path; !error && (path = strtok_r(object_count ? NULL : paths, "\n", &rest));)
    error = object_count < MAX_OBJECTS ? amd_load(path, &objects[object_count++]) : "too many files";
  free(paths);
  if (error || !object_count) return error ? error : "GV_CODE_OBJECTS names no file";
  (void)snprintf(device->name, sizeof device->name, "CPU model of the machine code");
  (void)snprintf(device->code_arch, sizeof device->code_arch, "gfx%x", amd_chip(*objects));
  device->warp_size = (int)amd_wavefront_size(*objects);
  return NULL;
}

const gv_backend *gv_get_backend(void) {
  static const gv_backend backend = {open_device, allocate, release, copy, launch, wait_for_queue, find};
  return &backend;
}
