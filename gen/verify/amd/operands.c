/* Binds the operands and modifiers of an arithmetic instruction to the form of its meaning. */
#include <stdio.h>

#include "amd/arithmetic.h"
#include "amd/decode.h"

static const amd_operand SCC = {0, AMD_SCC, 1, AMD_SCALAR};

static amd_operand lane_mask(const amd_syntax *syntax, uint16_t at) {
  return (amd_operand){0, at, (uint16_t)(syntax->lanes / 32), AMD_SCALAR};
}

static bool has(const amd_syntax *syntax, const char *part) { return strstr(syntax->name, part); }

static bool is_scalar(const amd_syntax *syntax) {
  return *syntax->name == 's' || strncmp(syntax->name, "v_s_", 4) == 0;
}

static bool drop(amd_syntax *syntax, const char *part) {
  char *at = strstr(syntax->name, part);
  if (at) memmove(at, at + strlen(part), strlen(at + strlen(part)) + 1);
  return at;
}

/* The last two types in the name. */
static void find_types(const amd_syntax *syntax, amd_type *last, amd_type *before) {
  *last = *before = (amd_type){0};
  for (const char *at = syntax->name; (at = strchr(at, '_')); at++) {
    amd_type found;
    if (!amd_type_named(at + 1, syntax->chip, &found)) continue;
    *before = last->bits ? *last : found;
    *last = found;
  }
}

static amd_port port_of(amd_operand operand, char letter, amd_type last, amd_type before) {
  amd_type type = {AMD_BITS, 32};
  switch (letter) {
    case 'T': type = last; break;
    case 'R': type = before; break;
    case 'i': type.kind = AMD_SIGNED; break;
    case 'f': type = AMD_F32; break;
    case 'p': type.precision = AMD_F16.precision; break;
    case 'h': type = (amd_type){AMD_SIGNED, 16}; break;
    case 'k': type = (amd_type){last.kind, 16}; break;
    case 'r': type = (amd_type){AMD_BITS, last.bits, last.precision}; break;
    default: break;
  }
  return (amd_port){operand, type, operand.is_high ? 16 : 0, type.bits};
}

/* A literal is the upper half of an f64. A real number is an f32 unless the type is a float. */
static void settle_constant(amd_port *port) {
  amd_operand *own = &port->operand;
  amd_type type = port->type;
  if (own->place == AMD_REAL) {
    amd_type real = type.precision == 11 ? AMD_F16 : type.precision == 8 ? type : AMD_F32;
    if (type.bits < 64) own->value = amd_narrow(real, amd_double_of(own->value));
  } else if (own->place == AMD_LITERAL && type.bits == 64) {
    if (type.kind == AMD_SIGNED) own->value = (uint64_t)amd_extend(own->value, 32);
    if (type.precision) own->value <<= 32;
  }
}

static bool find_outcomes(const amd_syntax *syntax, uint32_t *outcomes) {
  static const char *const names[] = {"f", "lt",  "eq",  "le",  "gt",  "lg ne", "ge",  "o t",
                                      "u", "nge", "nlg", "ngt", "nle", "neq",   "nlt", "tru"};
  const char *start = strchr(syntax->name + 2, '_') + 1;
  char word[8];
  (void)snprintf(word, sizeof word, "%.*s", (int)strcspn(start, "_"), start);
  for (*outcomes = 0; *outcomes < 16; ++*outcomes) {
    if (amd_is_among(word, names[*outcomes])) return true;
  }
  return strcmp(word, "class") == 0;
}

/* gfx8 clears the other half after a result of 16 bits, and gfx9 after its older instructions. */
static amd_rest usual_rest(const amd_syntax *syntax, const amd_operation *own) {
  if (own->result.size >= 32 || is_scalar(syntax) || syntax->chip < 0x900) return AMD_ZEROED;
  bool is_older = own->source_count < 3 ? !amd_is_among(syntax->name, "v_add_i16 v_sub_i16")
                                        : has(syntax, "legacy") || has(syntax, "_mac_") || has(syntax, "k_f16");
  return syntax->chip < 0x1000 && is_older ? AMD_ZEROED : AMD_KEPT;
}

static bool bind_form(amd_syntax *syntax, amd_operation *own) {
  amd_type before;
  find_types(syntax, &own->type, &before);
  const amd_operand *next = syntax->operands;
  const amd_operand *end = next + syntax->count;
  bool scalar = is_scalar(syntax);
  const char *letter = own->meaning->form;
  own->sets_exec = has(syntax, "_cmpx_");
  for (; *letter != '='; letter++) {
    own->keeps_subnormals |= *letter == 'n' && syntax->chip < 0x900;
    own->flags_nonzero |= *letter == 'z' && scalar;
    if (scalar && strchr("msz", *letter)) {
      own->flags = SCC;
    } else if (*letter == 'm' && !(own->sets_exec && syntax->chip >= 0x1000)) {
      own->flags = *next++;
    } else if (!strchr("mszn2", *letter)) {
      own->result = port_of(*next++, *letter, own->type, before);
    }
  }
  while (*++letter) {
    if (*letter == 'm' || *letter == 'v') {
      own->mask = scalar ? SCC : next < end ? *next++ : lane_mask(syntax, AMD_VCC);
    } else if (*letter == '+') {
      own->sources[own->source_count++] = own->result;
    } else {
      own->sources[own->source_count++] = port_of(*next++, *letter, own->type, before);
    }
  }
  own->result.rest = (uint8_t)usual_rest(syntax, own);
  return next + (strchr(own->meaning->form, '2') != NULL) == end;
}

/* SDWA */
static bool select_field(const char *name, amd_port *port) {
  static const char *const names[] = {"BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1"};
  for (int i = 0; name && i < 6; i++) {
    if (strcmp(name, names[i]) != 0) continue;
    port->size = i < 4 ? 8 : 16;
    port->start = (uint8_t)(i % 4 * port->size);
    return true;
  }
  if (name) port->size = 32;
  return !name || strcmp(name, "DWORD") == 0;
}

static bool bind_modifiers(amd_syntax *syntax, amd_operation *own) {
  const char *unused = amd_take(syntax, "dst_unused");
  if (unused) own->result.rest = strstr(unused, "PAD") ? AMD_ZEROED : strstr(unused, "SEXT") ? AMD_EXTENDED : AMD_KEPT;
  own->clamps = own->result.size && (amd_is_float(own->result.type) || own->result.size < 64) && amd_take(syntax, "clamp");
  if (amd_is_float(own->result.type))
    own->scale = amd_take(syntax, "div") ? 0.5f : (float)amd_take_number(syntax, "mul", 0);
  if (own->sources[0].type.bits == 8) own->sources[0].start = (uint8_t)(8 * amd_take_number(syntax, "byte_sel", 0));
  if (has(syntax, "bitop3")) own->control = (uint32_t)amd_take_number(syntax, "bitop3", 0);
  if (has(syntax, "_iu")) own->control = amd_take_list(syntax, "neg_lo", 1, 0);
  return select_field(amd_take(syntax, "dst_sel"), &own->result) &&
         select_field(amd_take(syntax, "src0_sel"), &own->sources[0]) &&
         select_field(amd_take(syntax, "src1_sel"), &own->sources[1]) &&
         (!has(syntax, "_cmp") || find_outcomes(syntax, &own->control));
}

/* op_sel has a bit for each written source, and then one for the result. */
static bool choose_halves(amd_syntax *syntax, amd_operation *own) {
  uint32_t high = amd_take_list(syntax, "op_sel", 1, 0);
  if (has(syntax, "_mix")) {
    uint32_t narrow = amd_take_list(syntax, "op_sel_hi", 1, 0);
    for (int k = 0; k < 3; k++) {
      if (narrow >> k & 1) own->sources[k] = port_of(own->sources[k].operand, 'T', AMD_F16, AMD_F16);
    }
    high = (high & narrow) | (uint32_t)has(syntax, "mixhi") << 3;
  }
  for (int k = 0; k <= own->source_count; k++, high >>= 1) {
    amd_port *port = k < own->source_count ? &own->sources[k] : &own->result;
    if (high & 1 && port->size != 16) return false;
    if (high & 1) port->start = 16;
    if (high & 1 && port == &own->result) port->rest = AMD_KEPT;
  }
  return !high;
}

static void to_second_half(amd_port *result) {
  if (result->size < 32) result->start += result->size;
  result->operand.at += result->size == 32;
  result->rest = AMD_KEPT;
}

static void split_packed(amd_syntax *syntax, amd_arithmetic *whole) {
  static const char *const keys[2][2] = {{"op_sel", "neg_lo"}, {"op_sel_hi", "neg_hi"}};
  amd_operation *pair = whole->operations;
  bool moves = has(syntax, "_mov_");
  pair[0].result.operand.count = 1;
  pair[1] = pair[0];
  to_second_half(&pair[1].result);
  uint32_t high = 0;
  for (int half = 0; half < 2; half++) {
    uint32_t chosen = amd_take_list(syntax, keys[half][0], 1, half ? 7 : 0);
    uint32_t negated = amd_take_list(syntax, keys[half][1], 1, 0);
    high = moves && half ? high >> 1 : chosen;
    if (moves && half) pair[1].sources[0].operand = syntax->operands[2];
    for (int k = 0; k < pair->source_count; k++) {
      amd_port *port = &pair[half].sources[k];
      port->start = high >> k & 1 ? port->size : 0;
      port->operand.neg = negated >> k & 1;
    }
  }
}

/* A pair of 8-bit results goes to one half of the register. */
static void split_pair(amd_syntax *syntax, amd_arithmetic *whole) {
  amd_operation *pair = whole->operations;
  uint32_t high = amd_take_list(syntax, "op_sel", 1, 0);
  pair[0].result.rest = AMD_KEPT;
  if (pair[0].result.size == 8 && high >> 2) pair[0].result.start = 16;
  pair[1] = pair[0];
  pair[1].sources[0] = port_of(syntax->operands[2], 'T', pair->type, pair->type);
  to_second_half(&pair[1].result);
  for (int half = 0; half < 2; half++) {
    if (high >> half & 1 && pair->type.bits == 16) pair[half].sources[0].start = 16;
  }
}

/* It is the plain instruction on EXEC, and a move of the old EXEC. */
static void save_exec(amd_syntax *syntax, amd_operation *move) {
  amd_operand exec = syntax->operands[0];
  exec.at = AMD_EXEC;
  amd_type type = {AMD_BITS, (uint8_t)(32 * exec.count)};
  *move = (amd_operation){amd_meaning_of("s_mov_b64"), type, port_of(syntax->operands[0], 'T', type, type), {port_of(exec, 'T', type, type)}, 1};
  syntax->operands[0] = syntax->operands[2] = exec;
  syntax->count++;
}

static bool bind(amd_syntax *syntax, amd_operation *own) {
  /* On gfx8 these all have a carry. */
  if (syntax->chip < 0x900 && amd_is_among(syntax->name, "v_add_u32 v_sub_u32 v_subrev_u32 v_addc_u32 v_subb_u32 v_subbrev_u32"))
    memcpy(strrchr(syntax->name, '_'), "_co_u32", sizeof "_co_u32");
  (void)drop(syntax, "dual_");
  own->meaning = amd_meaning_of(syntax->name);
  syntax->count -= has(syntax, "v_pk_mov"); /* whose second source is that of its second half */
  return own->meaning && bind_form(syntax, own) && bind_modifiers(syntax, own);
}

amd_instruction *amd_decode_arithmetic(amd_syntax *syntax, amd_syntax *dual) {
  amd_arithmetic whole = {{amd_run_arithmetic}, is_scalar(syntax), 2};
  amd_operation *first = whole.operations;
  bool saves = drop(syntax, "_saveexec");
  if (saves) save_exec(syntax, first + 1);
  if (!bind(syntax, first) || (dual && !bind(dual, first + 1))) return NULL;
  if (has(syntax, "v_pk_")) {
    split_packed(syntax, &whole);
  } else if (strchr(first->meaning->form, '2')) {
    split_pair(syntax, &whole);
  } else if (!saves && !dual) {
    whole.count = 1;
    if (!choose_halves(syntax, first)) return NULL;
  }
  if (!whole.is_scalar && first->sources[0].operand.place == AMD_VECTOR) amd_decode_dpp(syntax, &whole.dpp);
  for (amd_operation *own = first; own < first + whole.count; own++) {
    for (int k = 0; k < own->source_count; k++) settle_constant(&own->sources[k]);
  }
  return amd_keep(&whole, sizeof whole);
}
