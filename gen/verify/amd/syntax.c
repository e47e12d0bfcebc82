#include "amd/syntax.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "amd/numbers.h"

static bool is_named(const char *word, amd_operand *operand) {
  static const struct {
    const char *name;
    amd_operand operand;
  } known[] = {
      {"off", {0}},
      {"null", {0}},
      {"vcc", {0, AMD_VCC, 2, AMD_SCALAR}},
      {"vcc_lo", {0, AMD_VCC, 1, AMD_SCALAR}},
      {"vcc_hi", {0, AMD_VCC + 1, 1, AMD_SCALAR}},
      {"exec", {0, AMD_EXEC, 2, AMD_SCALAR}},
      {"exec_lo", {0, AMD_EXEC, 1, AMD_SCALAR}},
      {"exec_hi", {0, AMD_EXEC + 1, 1, AMD_SCALAR}},
      {"m0", {0, AMD_M0, 1, AMD_SCALAR}},
      {"src_scc", {0, AMD_SCC, 2, AMD_SCALAR}},
      {"flat_scratch_lo", {0, AMD_FLAT_SCRATCH, 1, AMD_SCALAR}},
      {"flat_scratch_hi", {0, AMD_FLAT_SCRATCH + 1, 1, AMD_SCALAR}},
      {"src_shared_base", {(uint64_t)AMD_SHARED_APERTURE << 32, .place = AMD_INTEGER}},
      {"src_private_base", {(uint64_t)AMD_PRIVATE_APERTURE << 32, .place = AMD_INTEGER}},
  };
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    if (strcmp(word, known[i].name) != 0) continue;
    *operand = known[i].operand;
    return true;
  }
  return false;
}

static bool is_register(const char *word, amd_operand *operand) {
  bool is_temporary = strncmp(word, "ttmp", 4) == 0;
  if (!is_temporary && !strchr("sva", *word)) return false;
  const char *number = word + (is_temporary ? 4 : 1);
  bool is_range = *number == '[';
  if (!isdigit((unsigned char)number[is_range])) return false;
  char *end;
  unsigned long first = strtoul(number + is_range, &end, 10);
  unsigned long last = is_range ? strtoul(end + 1, &end, 10) : first;
  end += is_range;
  unsigned long base = is_temporary ? AMD_TTMP : *word == 'a' ? AMD_ACCUMULATORS : 0;
  operand->place = *word == 'v' || *word == 'a' ? AMD_VECTOR : AMD_SCALAR;
  operand->at = (uint16_t)(base + first);
  operand->count = (uint16_t)(last - first + 1);
  operand->is_high = strcmp(end, ".h") == 0;
  bool fits = base + last < (operand->place == AMD_VECTOR ? AMD_VECTORS : AMD_M0);
  return fits && (!*end || operand->is_high || strcmp(end, ".l") == 0);
}

static bool is_constant(const char *word, amd_operand *operand) {
  if (!isdigit((unsigned char)word[*word == '-'])) return false;
  char *end;
  if (strchr(word, '.')) {
    double value = strtod(word, &end);
    /* The one that is no power of two is 1 / (2 pi), of which f64 has the digits cut off. */
    operand->value = fabs(value) < 0.25 ? 0x3FC45F306DC9C882 : amd_bits_of(value);
    operand->place = AMD_REAL;
  } else {
    operand->value = strtoull(word, &end, 0);
    operand->place = word[1] == 'x' && operand->value <= UINT32_MAX ? AMD_LITERAL : AMD_INTEGER;
  }
  return !*end;
}

/* Takes `before` and the last character off a word that starts with it. */
static bool unwrap(char **word, const char *before) {
  if (strncmp(*word, before, strlen(before)) != 0) return false;
  *word += strlen(before);
  (*word)[strlen(*word) - 1] = 0;
  return true;
}

static bool is_operand(const char *text, amd_operand *operand) {
  char copy[AMD_MAX_TEXT];
  (void)snprintf(copy, sizeof copy, "%s", text);
  char *word = copy;
  bool minus = *word == '-' && !isdigit((unsigned char)word[1]);
  word += minus;
  bool neg = minus || unwrap(&word, "neg(");
  bool abs = unwrap(&word, "|");
  bool sext = unwrap(&word, "sext(");
  (void)unwrap(&word, "lit(");
  *operand = (amd_operand){0};
  if (!is_named(word, operand) && !is_register(word, operand) && !is_constant(word, operand))
    return false;
  operand->neg = neg;
  operand->abs = abs;
  operand->sext = sext;
  return true;
}

/* Words end at a comma or a space outside brackets. */
static char *next_word(char **rest) {
  char *word = *rest + strspn(*rest, ", ");
  char *end = word;
  for (int depth = 0; *end && (depth || !strchr(", ", *end)); end++)
    depth += (*end == '(' || *end == '[') - (*end == ')' || *end == ']');
  *rest = end + (*end != 0);
  *end = 0;
  return *word ? word : NULL;
}

bool amd_parse(const char *text, amd_syntax *syntax) {
  static const char *const encodings[] = {"_dpp", "_sdwa", "_e32", "_e64"};
  *syntax = (amd_syntax){.chip = syntax->chip, .lanes = syntax->lanes};
  (void)snprintf(syntax->words, sizeof syntax->words, "%s", text);
  char *rest = syntax->words;
  const char *word = next_word(&rest);
  if (!word) return false;
  (void)snprintf(syntax->name, sizeof syntax->name, "%s", word);
  for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
    char *last = strrchr(syntax->name, '_');
    if (last && strcmp(last, encodings[i]) == 0) *last = 0;
  }
  int modifiers = 0;
  while ((word = next_word(&rest))) {
    amd_operand operand;
    if (is_operand(word, &operand) && syntax->count < AMD_MAX_OPERANDS) {
      syntax->operands[syntax->count++] = operand;
    } else if (modifiers < AMD_MAX_MODIFIERS) {
      syntax->modifiers[modifiers++] = word;
    } else {
      return false;
    }
  }
  return true;
}

const char *amd_take(amd_syntax *syntax, const char *key) {
  size_t length = strlen(key);
  for (int i = 0; i < AMD_MAX_MODIFIERS; i++) {
    const char *word = syntax->modifiers[i];
    if (!word || strcspn(word, ":(") != length || strncmp(word, key, length) != 0) continue;
    syntax->modifiers[i] = NULL;
    return word + length + (word[length] != 0);
  }
  return NULL;
}

int64_t amd_take_number(amd_syntax *syntax, const char *key, int64_t otherwise) {
  const char *text = amd_take(syntax, key);
  return text ? strtoll(text, NULL, 0) : otherwise;
}

uint32_t amd_take_list(amd_syntax *syntax, const char *key, unsigned bits, uint32_t otherwise) {
  const char *text = amd_take(syntax, key);
  if (!text) return otherwise;
  uint32_t list = 0;
  for (unsigned shift = 0; *text && shift < 32; text++) {
    if (!isdigit((unsigned char)*text)) continue;
    list |= (uint32_t)(*text - '0') << shift;
    shift += bits;
  }
  return list;
}

bool amd_is_all_taken(const amd_syntax *syntax) {
  for (int i = 0; i < AMD_MAX_MODIFIERS; i++) {
    if (syntax->modifiers[i]) return false;
  }
  return true;
}
