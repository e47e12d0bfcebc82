/* Reads the sources of an operation for all lanes, computes, and writes the results. */
#include "amd/arithmetic.h"

static unsigned register_of(const amd_wave *wave, const amd_operand *operand, int role) {
  unsigned index = wave->indexed >> role & 1 ? wave->s[AMD_M0] & 255 : 0;
  return index ? (operand->at + index) % AMD_ACCUMULATORS : operand->at;
}

/* Returns the lanes that go on. */
static uint64_t exchange(const amd_wave *wave, const amd_dpp *dpp, uint64_t *values) {
  uint64_t before[AMD_MAX_LANES];
  memcpy(before, values, wave->lanes * sizeof *values);
  uint64_t readable = dpp->fetches_idle ? UINT64_MAX : amd_mask(wave, AMD_EXEC);
  uint64_t fed = 0;
  for (unsigned lane = 0; lane < wave->lanes; lane++) {
    bool is_fed = dpp->from[lane] >= 0 && readable >> dpp->from[lane] & 1;
    values[lane] = is_fed ? before[dpp->from[lane]] : 0;
    fed |= (uint64_t)(is_fed || dpp->reads_zero) << lane;
  }
  return fed & dpp->enabled;
}

static inline void fetch(const uint32_t *low, const uint32_t *high, uint64_t *values,
                         size_t lanes) {
  for (size_t i = 0; i < lanes; i++) values[i] = high ? low[i] | (uint64_t)high[i] << 32 : low[i];
}

/* Takes the field, applies the modifiers, and extends a signed integer. */
static inline void interpret(const amd_port *port, uint64_t *values, size_t count) {
  const uint64_t start = port->start;
  const uint64_t field = amd_ones(port->size);
  const uint64_t all = amd_ones(port->type.bits);
  const uint64_t sign = all - all / 2;
  const uint64_t field_sign = port->operand.sext ? field - field / 2 : 0;
  const uint64_t kept = port->operand.abs ? all / 2 : all;
  const uint64_t flipped = port->operand.neg ? sign : 0;
  const uint64_t extended = port->type.kind == AMD_SIGNED ? sign : 0;
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = ((values[i] >> start & field) ^ field_sign) - field_sign;
    values[i] = ((bits & kept) ^ flipped ^ extended) - extended;
  }
}

/* Whether its registers, as they are, are the bits of its type. */
static bool is_whole(const amd_port *port) {
  const amd_operand *own = &port->operand;
  bool is_changed = own->neg || own->abs || port->type.kind == AMD_SIGNED;
  return !is_changed && port->size == 32 * own->count && port->size == port->type.bits;
}

static void finish_floats(amd_wave *wave, const amd_operation *own, uint64_t *values,
                          size_t count) {
  bool flushes = !own->keeps_subnormals && amd_flushes(wave, own->result.type, true);
  if (own->scale != 0 && (!flushes || wave->mode & AMD_IEEE_MODE))
    wave->fault = "what an output modifier does in this mode depends on the chip";
  for (size_t i = 0; i < count && (own->clamps || own->scale != 0); i++) {
    double x = amd_double_of(values[i]);
    if (own->scale != 0) x = x * own->scale + 0;
    if (own->clamps && (!isnan(x) || wave->mode & AMD_DX10_CLAMP)) x = x > 0 ? fmin(x, 1) : 0;
    values[i] = amd_bits_of(x);
  }
  amd_narrow_all(own->result.type, values, count, flushes);
}

static void saturate(amd_type type, uint64_t *values, size_t count) {
  int64_t top = (int64_t)amd_ones(type.bits - (type.kind == AMD_SIGNED));
  int64_t bottom = type.kind == AMD_SIGNED ? -top - 1 : 0;
  for (size_t i = 0; i < count; i++) {
    int64_t value = (int64_t)values[i];
    values[i] = (uint64_t)(value > top ? top : value < bottom ? bottom : value);
  }
}

/* Returns the lanes that it runs in. */
static inline uint64_t compute(amd_wave *wave, const amd_arithmetic *whole,
                               const amd_operation *own, amd_work *work, size_t lanes) {
  uint64_t running = lanes == 1 ? 1 : amd_mask(wave, AMD_EXEC);
  work->wave = wave;
  work->lanes = lanes;
  work->type = own->type;
  work->result_type = own->result.type;
  work->control = own->control;
  work->mask = amd_value(wave, &own->mask, 0);
  for (int k = 0; k < own->source_count; k++) {
    const amd_port *port = &own->sources[k];
    uint64_t *values = work->sources[k];
    bool is_float = amd_is_float(port->type);
    bool flushes = is_float && !own->keeps_subnormals && amd_flushes(wave, port->type, false);
    if (port->operand.place == AMD_VECTOR) {
      unsigned at = register_of(wave, &port->operand, k);
      fetch(wave->v[at], port->operand.count > 1 ? wave->v[at + 1] : NULL, values, lanes);
      if (k == 0 && whole->dpp.is_used) running &= exchange(wave, &whole->dpp, values);
      if (!is_whole(port)) interpret(port, values, lanes);
      if (is_float) amd_widen_all(port->type, values, lanes, flushes);
    } else {
      uint64_t shared = amd_value(wave, &port->operand, 0);
      interpret(port, &shared, 1);
      if (is_float) amd_widen_all(port->type, &shared, 1, flushes);
      for (size_t i = 0; i < lanes; i++) values[i] = shared;
    }
  }
  own->meaning->compute(work);
  if (amd_is_float(own->result.type)) {
    finish_floats(wave, own, work->results, lanes);
  } else if (own->clamps) {
    saturate(own->result.type, work->results, lanes);
  }
  if (own->flags_nonzero) work->flags = (*work->results & amd_ones(own->result.type.bits)) != 0;
  return running;
}

/* Writes bits from `down` on of each result. */
static inline void write_words(const amd_port *port, const uint64_t *values, unsigned down,
                               uint32_t *restrict words, uint64_t running, size_t lanes) {
  if (port->size >= 32 && port->type.bits >= 32 && running == amd_ones(lanes)) {
    for (size_t i = 0; i < lanes; i++) words[i] = (uint32_t)(values[i] >> (uint64_t)down);
    return;
  }
  const uint32_t start = port->start;
  const uint32_t all =
      (uint32_t)amd_ones(port->type.bits < port->size ? port->type.bits : port->size);
  const uint32_t sign = port->rest == AMD_EXTENDED ? all - all / 2 : 0;
  const uint32_t kept = port->rest == AMD_KEPT ? ~(uint32_t)(amd_ones(port->size) << start) : 0;
  for (uint64_t i = 0; i < lanes; i++) {
    uint32_t value = (((uint32_t)(values[i] >> (uint64_t)down) & all) ^ sign) - sign;
    uint32_t is_idle = (uint32_t)(running >> i & 1) - 1;
    words[i] = (value << start & ~is_idle) | (words[i] & (kept | is_idle));
  }
}

/* A lane that is not running gives a flag of 0. */
static inline void write_results(amd_wave *wave, const amd_operation *own, const amd_work *work,
                                 uint64_t running, size_t lanes) {
  const amd_operand *result = &own->result.operand;
  for (unsigned i = 0; i < result->count; i++) {
    uint32_t *words = result->place == AMD_VECTOR ? wave->v[register_of(wave, result, 3) + i]
                                                  : &wave->s[result->at + i];
    write_words(&own->result, work->results, 32 * i, words, running, lanes);
  }
  uint64_t flags = work->flags & running;
  if (own->flags.place == AMD_SCALAR) amd_set_mask(wave, own->flags.at, flags);
  if (own->sets_exec) amd_set_mask(wave, AMD_EXEC, flags);
}

static inline void run_lanes(amd_wave *wave, const amd_arithmetic *own, size_t lanes) {
  amd_work work[2];
  uint64_t running[2] = {0};
  for (int i = 0; i < own->count; i++)
    running[i] = compute(wave, own, &own->operations[i], &work[i], lanes);
  for (int i = 0; i < own->count; i++)
    write_results(wave, &own->operations[i], &work[i], running[i], lanes);
}

/* Most of the model's time goes here, so there is a copy of it all for each number of lanes. */
__attribute__((flatten)) void amd_run_arithmetic(amd_wave *wave, const amd_instruction *head) {
  const amd_arithmetic *own = (const amd_arithmetic *)head;
  if (own->is_scalar) {
    run_lanes(wave, own, 1);
  } else if (wave->lanes == 32) {
    run_lanes(wave, own, 32);
  } else {
    run_lanes(wave, own, 64);
  }
}
