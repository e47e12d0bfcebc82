/* Reads the sources of an operation for all lanes, computes, and writes the results. */
#include "amd/arithmetic.h"

static unsigned register_of(const amd_wave *wave, const amd_operand *operand, int role) {
  unsigned index = wave->indexed >> role & 1 ? wave->s[AMD_M0] & 255 : 0;
  return index ? (operand->at + index) % AMD_ACCUMULATORS : operand->at;
}

/* Returns how many it has filled: one for an operand that all lanes share. */
static unsigned fetch(const amd_wave *wave, const amd_operand *operand, int role, uint64_t *values) {
  if (operand->place != AMD_VECTOR) {
    *values = amd_value(wave, operand, 0);
    return 1;
  }
  const unsigned lanes = wave->lanes;
  const unsigned at = register_of(wave, operand, role);
  for (unsigned i = 0; i < lanes; i++) values[i] = wave->v[at][i];
  if (operand->count > 1) {
    for (unsigned i = 0; i < lanes; i++) values[i] |= (uint64_t)wave->v[at + 1][i] << 32;
  }
  return lanes;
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

static void interpret(const amd_port *port, uint64_t *values, unsigned count, bool flushes) {
  const unsigned start = port->start;
  const uint64_t field = amd_ones(port->size);
  const uint64_t all = amd_ones(port->type.bits);
  const uint64_t sign = all - all / 2;
  const uint64_t field_sign = port->operand.sext ? field - field / 2 : 0;
  const uint64_t kept = port->operand.abs ? all / 2 : all;
  const uint64_t flipped = port->operand.neg ? sign : 0;
  const uint64_t extended = port->type.kind == AMD_SIGNED ? sign : 0;
  for (unsigned i = 0; i < count; i++) {
    uint64_t bits = ((values[i] >> start & field) ^ field_sign) - field_sign;
    values[i] = ((bits & kept) ^ flipped ^ extended) - extended;
  }
  if (amd_is_float(port->type)) amd_widen_all(port->type, values, count, flushes);
}

static void finish_floats(amd_wave *wave, const amd_operation *own, uint64_t *values, unsigned count) {
  bool flushes = !own->keeps_subnormals && amd_flushes(wave, own->result.type, true);
  if (own->scale != 0 && (!flushes || wave->mode & AMD_IEEE_MODE))
    wave->fault = "what an output modifier does in this mode depends on the chip";
  for (unsigned i = 0; i < count && (own->clamps || own->scale != 0); i++) {
    double x = amd_double_of(values[i]);
    if (own->scale != 0) x = x * own->scale + 0;
    if (own->clamps && (!isnan(x) || wave->mode & AMD_DX10_CLAMP)) x = x > 0 ? fmin(x, 1) : 0;
    values[i] = amd_bits_of(x);
  }
  amd_narrow_all(own->result.type, values, count, flushes);
}

static void saturate(amd_type type, uint64_t *values, unsigned count) {
  int64_t top = (int64_t)amd_ones(type.bits - (type.kind == AMD_SIGNED));
  int64_t bottom = type.kind == AMD_SIGNED ? -top - 1 : 0;
  for (unsigned i = 0; i < count; i++) {
    int64_t value = (int64_t)values[i];
    values[i] = (uint64_t)(value > top ? top : value < bottom ? bottom : value);
  }
}

static uint64_t compute(amd_wave *wave, const amd_arithmetic *whole, const amd_operation *own, amd_work *work) {
  const unsigned lanes = work->lanes = whole->is_scalar ? 1 : wave->lanes;
  uint64_t running = whole->is_scalar ? 1 : amd_mask(wave, AMD_EXEC);
  work->wave = wave;
  work->type = own->type;
  work->result_type = own->result.type;
  work->control = own->control;
  work->mask = amd_value(wave, &own->mask, 0);
  for (int k = 0; k < own->source_count; k++) {
    const amd_port *port = &own->sources[k];
    uint64_t *values = work->sources[k];
    unsigned count = fetch(wave, &port->operand, k, values);
    if (k == 0 && whole->dpp.is_used) running &= exchange(wave, &whole->dpp, values);
    interpret(port, values, count, !own->keeps_subnormals && amd_flushes(wave, port->type, false));
    const uint64_t first = *values;
    for (unsigned i = count; i < lanes; i++) values[i] = first;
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

static void write_words(const amd_port *port, const uint64_t *values, unsigned down, uint32_t *words, uint64_t running) {
  const unsigned start = port->start;
  const uint64_t all = amd_ones(port->type.bits < port->size ? port->type.bits : port->size);
  const uint64_t sign = port->rest == AMD_EXTENDED ? all - all / 2 : 0;
  const uint32_t kept = port->rest == AMD_KEPT ? ~(uint32_t)(amd_ones(port->size) << start) : 0;
  const unsigned end = running ? 64 - (unsigned)__builtin_clzll(running) : 0;
  uint32_t fresh[AMD_MAX_LANES];
  for (unsigned i = 0; i < end; i++)
    fresh[i] = (uint32_t)((((values[i] & all) ^ sign) - sign) << start >> down) | (words[i] & kept);
  if (running == amd_ones(end)) {
    memcpy(words, fresh, end * sizeof *fresh);
    return;
  }
  for (; running; running &= running - 1) words[__builtin_ctzll(running)] = fresh[__builtin_ctzll(running)];
}

/* A lane that is not running gives a flag of 0. */
static void write_results(amd_wave *wave, const amd_operation *own, const amd_work *work, uint64_t running) {
  const amd_operand *result = &own->result.operand;
  for (unsigned i = 0; i < result->count; i++) {
    uint32_t *words = result->place == AMD_VECTOR ? wave->v[register_of(wave, result, 3) + i] : &wave->s[result->at + i];
    write_words(&own->result, work->results, 32 * i, words, running);
  }
  uint64_t flags = work->flags & running;
  unsigned words = wave->lanes / 32;
  if (own->flags.place == AMD_SCALAR) memcpy(&wave->s[own->flags.at], &flags, sizeof(uint32_t) * words);
  if (own->sets_exec) memcpy(&wave->s[AMD_EXEC], &flags, sizeof(uint32_t) * words);
}

void amd_run_arithmetic(amd_wave *wave, const amd_instruction *head) {
  const amd_arithmetic *own = (const amd_arithmetic *)head;
  amd_work work[2];
  uint64_t running[2] = {0};
  for (int i = 0; i < own->count; i++) running[i] = compute(wave, own, &own->operations[i], &work[i]);
  for (int i = 0; i < own->count; i++) write_results(wave, &own->operations[i], &work[i], running[i]);
}
