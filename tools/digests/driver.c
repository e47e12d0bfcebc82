/* driver LIBRARY ROWS KERNEL...: runs each kernel, and prints a line with its results. */
#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "backends/backend.h"

static void require(const char *error) {
  if (!error) return;
  (void)fprintf(stderr, "%s\n", error);
  exit(EXIT_FAILURE);
}

static void *find(void *library, const char *name) {
  void *symbol = library ? dlsym(library, name) : NULL;
  require(symbol ? NULL : dlerror());
  return symbol;
}

int main(int argc, char **argv) {
  require(argc < 3 ? "usage: driver LIBRARY ROWS KERNEL..." : NULL);
  void *library = dlopen(argv[1], RTLD_NOW);
  const gv_backend *(*get_backend)(void);
  *(void **)&get_backend = find(library, "gv_get_backend");
  const gv_backend *backend = get_backend();
  gv_device device;
  require(backend->open(&device));
  printf("%s\n", device.name);

  size_t rows = strtoul(argv[2], NULL, 10);
  void *scratch;
  void *results;
  require(backend->allocate(&scratch, GV_MAX_COLUMNS * rows * sizeof(uint64_t), GV_DEVICE_MEMORY));
  require(backend->allocate(&results, rows * sizeof(uint64_t), GV_SHARED_MEMORY));
  gv_args args = {.in = scratch, .out = results, .stride = rows, .count = rows};
  for (int i = 3; i < argc; i++) {
    const gv_kernel *kernel = backend->find ? backend->find(argv[i]) : NULL;
    if (!kernel) {
      const gv_kernel *(*get_kernel)(void);
      *(void **)&get_kernel = find(library, argv[i]);
      kernel = get_kernel();
    }
    for (int pass = 0; pass < 2; pass++) {
      args.staging = pass == 0;
      require(backend->launch(kernel, args));
    }
    require(backend->wait());
    for (size_t row = 0; row < rows; row++) printf("%" PRIx64 " ", args.out[row]);
    printf("\n");
  }
  return 0;
}
