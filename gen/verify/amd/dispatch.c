/* Starts the wavefronts of each workgroup as the kernel's descriptor asks, and runs them. */
#include <stdio.h>
#include <stdlib.h>

#include "amd/code_object.h"

enum { MAX_THREADS = 1024, MAX_ARGUMENT_BYTES = 4096, DYNAMIC_STACK_BYTES = 16384 };

/* These four are laid out by LLVM's and the HSA's conventions. */
typedef struct {
  uint32_t shared_bytes, own_bytes, argument_bytes, reserved;
  int64_t entry; /* from the descriptor */
  uint32_t unused[6], settings, registers;
  uint16_t properties, preloaded;
} descriptor;

typedef struct {
  uint16_t header, dimensions, threads[3], reserved;
  uint32_t grid[3], own_bytes, shared_bytes;
  uint64_t rest[4];
} packet;

typedef struct {
  uint32_t blocks[3];
  uint16_t threads[3], remainders[3];
  uint64_t reserved[2], offsets[3];
  uint16_t dimensions;
  uint64_t unused[15];
  uint32_t own_aperture, shared_aperture;
  uint64_t rest[7];
} hidden_arguments;

typedef struct {
  uint32_t unused[16], shared_aperture, own_aperture;
} queue;

typedef struct {
  amd_object *object;
  const descriptor *kernel;
  packet packet;
  queue queue;
  uint64_t arguments[(MAX_ARGUMENT_BYTES + sizeof(hidden_arguments)) / 8];
  amd_wave *waves;
  unsigned wave_count;
} grid;

static unsigned lanes_of(const descriptor *kernel) { return kernel && kernel->properties >> 10 & 1 ? 32 : 64; }

/* A compiler gives every kernel of a file the same. */
unsigned amd_wavefront_size(const amd_object *object) {
  return lanes_of(amd_any_descriptor(object));
}

/* The scratch memory of each wavefront starts at 0, so the registers that locate it are zeros. */
static void set_scalars(const grid *g, amd_wave *wave, unsigned block) {
  const uint64_t offered[] = {0, (uintptr_t)&g->packet, (uintptr_t)&g->queue, (uintptr_t)g->arguments, 0, 0};
  memset(wave->s, AMD_POISON, sizeof wave->s);
  unsigned at = 0;
  for (unsigned i = 0; i < sizeof offered / sizeof *offered; i++) {
    if (!(g->kernel->properties >> i & 1)) continue;
    amd_set_pair(wave, at, offered[i]);
    if (i == 0) amd_set_pair(wave, at += 2, (uint64_t)AMD_SCRATCH_RESOURCE << 32);
    at += 2;
  }
  if (g->kernel->properties >> 6 & 1) wave->s[at++] = (uint32_t)wave->own_bytes;
  const uint32_t *preloaded = (const uint32_t *)g->arguments + (g->kernel->preloaded >> 7);
  memcpy(wave->s + at, preloaded, (g->kernel->preloaded & 31) * sizeof *preloaded);

  at = g->kernel->registers >> 1 & 31;
  if (wave->chip >= 0x1200) {
    wave->s[AMD_TTMP + 9] = block;
    wave->s[AMD_TTMP + 7] = 0;
  } else {
    for (unsigned i = 7; i <= 10; i++) { /* the workgroup's x, y and z, and a word about it */
      if (g->kernel->registers >> i & 1) wave->s[at++] = i == 7 ? block : 0;
    }
    if (g->kernel->registers & 1) wave->s[at] = 0;
  }
  amd_set_pair(wave, AMD_SCC, 0);
}

static void start(const grid *g, amd_wave *wave, unsigned block, unsigned first_thread) {
  uint32_t settings = g->kernel->settings;
  wave->mode = settings >> 12 & (AMD_ROUNDING | AMD_DENORMALS);
  if (wave->chip >= 0x1200 || settings >> 21 & 1) wave->mode |= AMD_DX10_CLAMP;
  if (wave->chip < 0x1200 && settings >> 23 & 1) wave->mode |= AMD_IEEE_MODE;
  wave->pc = (uintptr_t)g->kernel + (uint64_t)g->kernel->entry;
  wave->state = AMD_RUNNING;
  set_scalars(g, wave, block);
  amd_set_pair(wave, AMD_EXEC, amd_ones(wave->lanes) & amd_ones(g->packet.threads[0] - first_thread));

  memset(wave->v, AMD_POISON, ((settings & 63) + 1) * 8 * sizeof *wave->v);
  for (unsigned lane = 0; lane < wave->lanes; lane++) wave->v[0][lane] = first_thread + lane;
  memset(wave->v[1], 0, (g->kernel->registers >> 11 & 3) * sizeof *wave->v);
}

/* The cause outlives the thread that met it, so it is never freed. */
static const char *stopped(const amd_object *object, uint64_t address, const char *fault) {
  char text[AMD_MAX_TEXT];
  amd_text_at(object, address, text);
  if (!*text) return "it jumps to where there is no code";
  size_t bytes = strlen(text) + strlen(fault) + 32;
  char *cause = malloc(bytes);
  if (cause) (void)snprintf(cause, bytes, "the model stops at '%s': %s", text, fault);
  return cause ? cause : fault;
}

static const char *run_wave(amd_object *object, amd_wave *wave) {
  while (wave->state == AMD_RUNNING) {
    uint64_t address = wave->pc;
    const amd_instruction *instruction = amd_fetch(object, address, wave->lanes);
    if (!instruction) return stopped(object, address, "it does not know this instruction in this form");
    wave->pc += instruction->bytes;
    instruction->run(wave, instruction);
    if (wave->fault) return stopped(object, address, wave->fault);
  }
  return NULL;
}

static const char *run_block(const grid *g, unsigned block) {
  memset(g->waves->shared, AMD_POISON, g->waves->shared_bytes);
  for (unsigned i = 0; i < g->wave_count; i++) start(g, &g->waves[i], block, i * g->waves->lanes);
  for (bool waiting = true; waiting;) {
    waiting = false;
    for (amd_wave *wave = g->waves; wave < g->waves + g->wave_count; wave++) {
      if (wave->state == AMD_AT_BARRIER) wave->state = AMD_RUNNING;
      const char *error = run_wave(g->object, wave);
      if (error) return error;
      waiting |= wave->state == AMD_AT_BARRIER;
    }
  }
  return NULL;
}

static void describe(grid *g, const amd_dispatch *dispatch) {
  uint16_t threads = (uint16_t)dispatch->threads;
  g->packet = (packet){.dimensions = 1, .threads = {threads, 1, 1}, .grid = {dispatch->blocks * threads, 1, 1}};
  g->queue = (queue){.shared_aperture = AMD_SHARED_APERTURE, .own_aperture = AMD_PRIVATE_APERTURE};
  hidden_arguments hidden = {.blocks = {dispatch->blocks, 1, 1}, .threads = {threads, 1, 1}, .dimensions = 1,
                             .own_aperture = AMD_PRIVATE_APERTURE, .shared_aperture = AMD_SHARED_APERTURE};
  /* Before version 5 of the code objects they are offsets of the grid and pointers, all 0 here. */
  size_t words = (dispatch->argument_bytes + 7) / 8;
  memcpy(g->arguments, dispatch->arguments, dispatch->argument_bytes);
  if (amd_version(g->object) >= 5) memcpy(g->arguments + words, &hidden, sizeof hidden);
}

const char *amd_run(amd_object *object, amd_dispatch *dispatch) {
  const descriptor *kernel = dispatch->descriptor;
  if (dispatch->threads - 1 >= MAX_THREADS || dispatch->argument_bytes > MAX_ARGUMENT_BYTES)
    return "the workgroup or its arguments have a size that no GPU takes";
  unsigned lanes = lanes_of(kernel);
  grid g = {object, kernel, .wave_count = (dispatch->threads + lanes - 1) / lanes};
  describe(&g, dispatch);

  size_t own_bytes = kernel->own_bytes + (size_t)(kernel->properties >> 11 & 1) * DYNAMIC_STACK_BYTES;
  size_t bytes = kernel->shared_bytes + own_bytes * lanes * g.wave_count;
  g.waves = malloc(g.wave_count * sizeof *g.waves + bytes);
  if (!g.waves) return "out of memory";
  char *shared = memset(g.waves + g.wave_count, AMD_POISON, bytes);
  for (size_t i = 0; i < g.wave_count; i++) {
    amd_wave *wave = &g.waves[i];
    wave->chip = amd_chip(object);
    wave->lanes = lanes;
    wave->indexed = 0;
    wave->fault = NULL;
    wave->shared = shared;
    wave->shared_bytes = kernel->shared_bytes;
    wave->own = shared + kernel->shared_bytes + i * lanes * own_bytes;
    wave->own_bytes = own_bytes;
    wave->dispatch = dispatch;
  }
  const char *error = NULL;
  for (unsigned block = 0; block < dispatch->blocks && !error; block++) error = run_block(&g, block);
  free(g.waves);
  return error;
}
