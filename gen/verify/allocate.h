#ifndef GV_ALLOCATE_H
#define GV_ALLOCATE_H

#include <stdio.h>
#include <stdlib.h>

/* Zeroed memory. Like MPFR, it ends the program when there is none. */
static inline void *gv_allocate(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory) {
    (void)fputs("out of memory\n", stderr);
    abort();
  }
  return memory;
}

#endif
