/* Branches, calls, barriers and the hardware registers. */
#include "amd/decode.h"

enum { MODE = 1, MEMORY_BASES = 15, SCRATCH_LOW = 20, SCRATCH_HIGH = 21 };

typedef struct {
  amd_instruction head;
  amd_operand first, second;
  unsigned tested; /* the register that a branch looks at, and whether it is taken on a zero */
  bool on_zero;
} control;

static const control *own(const amd_instruction *head) { return (const control *)head; }

static void nothing(amd_wave *wave, const amd_instruction *head) { (void)wave, (void)head; }

static void end(amd_wave *wave, const amd_instruction *head) {
  (void)head;
  wave->state = AMD_ENDED;
}

static void wait_at_barrier(amd_wave *wave, const amd_instruction *head) {
  (void)head;
  wave->state = AMD_AT_BARRIER;
}

static void trap(amd_wave *wave, const amd_instruction *head) {
  (void)head;
  wave->fault = "the program aborts";
}

static void branch(amd_wave *wave, const amd_instruction *head) {
  wave->pc += (uint64_t)(4 * amd_extend(head->first_word, 16));
}

static void branch_if(amd_wave *wave, const amd_instruction *head) {
  if (!amd_mask(wave, own(head)->tested) == own(head)->on_zero) branch(wave, head);
}

static void get_pc(amd_wave *wave, const amd_instruction *head) {
  amd_set_pair(wave, own(head)->first.at, wave->pc);
}

static void set_pc(amd_wave *wave, const amd_instruction *head) {
  wave->pc = amd_value(wave, &own(head)->first, 0);
}

static void call(amd_wave *wave, const amd_instruction *head) {
  uint64_t target = amd_value(wave, &own(head)->second, 0);
  get_pc(wave, head);
  wave->pc = target;
}

static void set_mode(amd_wave *wave, uint32_t field, uint32_t value) {
  wave->mode = (wave->mode & ~field) | (value & field);
  if (wave->mode & ~(uint32_t)(AMD_DENORMALS | AMD_DX10_CLAMP | AMD_IEEE_MODE))
    wave->fault = "it rounds only to nearest, and has no modes but the denormal and IEEE ones";
}

static void set_denormals(amd_wave *wave, const amd_instruction *head) {
  set_mode(wave, AMD_DENORMALS, head->first_word << 4);
}

static void set_rounding(amd_wave *wave, const amd_instruction *head) {
  set_mode(wave, AMD_ROUNDING, head->first_word);
}

/* The encoding names a field: the register in 6 bits, its start in 5, and its size less 1 in 5. */
static uint32_t field_of(const amd_instruction *head, unsigned *start) {
  *start = head->first_word >> 6 & 31;
  return (uint32_t)(amd_ones((head->first_word >> 11 & 31) + 1) << *start);
}

static void get_register(amd_wave *wave, const amd_instruction *head) {
  unsigned start;
  unsigned which = head->first_word & 63;
  uint32_t whole = which == MODE ? wave->mode : AMD_SHARED_APERTURE | AMD_PRIVATE_APERTURE >> 16;
  whole &= field_of(head, &start);
  wave->s[own(head)->first.at] = whole >> start;
  if (which != MODE && which != MEMORY_BASES) wave->fault = "it does not have that register";
}

static void set_register(amd_wave *wave, const amd_instruction *head) {
  unsigned start;
  unsigned which = head->first_word & 63;
  uint32_t field = field_of(head, &start);
  if (which == MODE) {
    set_mode(wave, field, (uint32_t)amd_value(wave, &own(head)->first, 0) << start);
  } else if (which != SCRATCH_LOW && which != SCRATCH_HIGH) {
    wave->fault = "it does not have that register";
  }
}

static void start_indexing(amd_wave *wave, const amd_instruction *head) {
  wave->indexed = head->first_word >> 8 & 15;
  wave->s[AMD_M0] = (amd_value(wave, &own(head)->first, 0) & 255) | wave->indexed << 12;
}

static void stop_indexing(amd_wave *wave, const amd_instruction *head) {
  (void)head;
  wave->indexed = 0;
}

/* Waits, hints and the upkeep of caches, which a machine without timing has no use for. */
static bool is_idle(const amd_syntax *syntax) {
  const char *message = syntax->modifiers[0] ? syntax->modifiers[0] : "";
  return strncmp(syntax->name, "s_wait", 6) == 0 ||
         strcmp(message, "sendmsg(MSG_DEALLOC_VGPRS)") == 0 ||
         amd_is_among(syntax->name,
                      "s_nop v_nop s_sleep s_setprio s_clause s_delay_alu s_inst_prefetch "
                      "s_set_inst_prefetch_distance s_barrier_signal s_dcache_wb s_dcache_inv "
                      "buffer_wbinvl1 buffer_wbinvl1_vol buffer_wbl2 buffer_inv buffer_invl2 "
                      "buffer_gl0_inv buffer_gl1_inv global_inv global_wb");
}

amd_instruction *amd_decode_control(amd_syntax *syntax) {
  static const struct {
    const char *names;
    control control;
  } known[] = {
      {"s_endpgm", {{end}}},
      {"s_barrier s_barrier_wait", {{wait_at_barrier}}},
      {"s_trap", {{trap}}},
      {"s_branch", {{branch}}},
      {"s_cbranch_scc0", {{branch_if}, .tested = AMD_SCC, true}},
      {"s_cbranch_scc1", {{branch_if}, .tested = AMD_SCC}},
      {"s_cbranch_vccz", {{branch_if}, .tested = AMD_VCC, true}},
      {"s_cbranch_vccnz", {{branch_if}, .tested = AMD_VCC}},
      {"s_cbranch_execz", {{branch_if}, .tested = AMD_EXEC, true}},
      {"s_cbranch_execnz", {{branch_if}, .tested = AMD_EXEC}},
      {"s_getpc_b64", {{get_pc}}},
      {"s_setpc_b64", {{set_pc}}},
      {"s_swappc_b64", {{call}}},
      {"s_denorm_mode", {{set_denormals}}},
      {"s_round_mode", {{set_rounding}}},
      {"s_getreg_b32", {{get_register}}},
      {"s_setreg_b32 s_setreg_imm32_b32", {{set_register}}},
      {"s_set_gpr_idx_on", {{start_indexing}}},
      {"s_set_gpr_idx_off", {{stop_indexing}}},
  };
  if (is_idle(syntax)) {
    memset((void *)syntax->modifiers, 0, sizeof syntax->modifiers);
    return amd_keep(&(amd_instruction){nothing}, sizeof(amd_instruction));
  }
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    if (!amd_is_among(syntax->name, known[i].names)) continue;
    control found = known[i].control;
    found.first = syntax->operands[0];
    found.second = syntax->operands[1];
    (void)amd_take(syntax, "hwreg"); /* these two are read from the encoding */
    (void)amd_take(syntax, "gpr_idx");
    return amd_keep(&found, sizeof found);
  }
  return NULL;
}
