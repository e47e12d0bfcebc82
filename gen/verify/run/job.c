#include "run/job.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "allocate.h"
#include "backends/backend.h"
#include "inputs/inputs.h"
#include "screen/screen.h"
#include "search/columns.h"

static const char BLANKS[] = " \t\r\n";

typedef struct {
  char *rest;
  bool malformed;
} words;

static const char *next_word(words *line) {
  char *word = line->rest + strspn(line->rest, BLANKS);
  line->rest = word + strcspn(word, BLANKS);
  if (*line->rest) *line->rest++ = '\0';
  return word;
}

static uint64_t next_count(words *line, uint64_t most) {
  const char *word = next_word(line);
  char *end;
  uint64_t count = strtoull(word, &end, 0);
  line->malformed |= end == word || *end || count > most;
  return count > most ? 0 : count;
}

static int next_choice(words *line, const char *const *choices, int count) {
  const char *word = next_word(line);
  for (int i = 0; i < count; i++) {
    if (strcmp(word, choices[i]) == 0) return i;
  }
  line->malformed = true;
  return 0;
}

static gv_format next_format(words *line) {
  static const char *const kinds[] = {"float", "nan",      "fnuz",   "none",
                                      "scale", "positive", "signed", "unsigned"};
  gv_format f = {0};
  int kind = next_choice(line, kinds, 8);
  if (kind <= GV_POSITIVE) f.specials = (gv_specials)kind;
  if (kind > GV_POSITIVE) f.kind = (gv_kind)(kind - GV_POSITIVE);
  f.bits = (int)next_count(line, f.specials == GV_IEEE ? 64 : 8);
  f.precision = (int)next_count(line, 53);
  if (f.specials != GV_IEEE) f.bias = (int)next_count(line, 255);
  int exponent_bits = f.bits - f.precision;
  bool has_digits = f.specials == GV_SCALE ? f.precision == 1 : f.precision >= 2;
  bool fits_double = has_digits && exponent_bits >= 2 && exponent_bits <= 11;
  line->malformed |= f.bits == 0 || (f.kind == GV_FLOAT && !fits_double);
  return f;
}

enum { MAX_SYMBOL = 512 };

static void *find_symbol(void *library, const char *first, const char *second) {
  char name[MAX_SYMBOL];
  (void)snprintf(name, sizeof name, "%s%s", first, second);
  return dlsym(library, name);
}

const gv_kernel *gv_find_kernel(void *library, const char *prefix, const char *name) {
  const gv_kernel *(*get)(void);
  *(void **)&get = find_symbol(library, prefix, name);
  if (get) return get();
  const gv_backend *(*backend)(void);
  *(void **)&backend = dlsym(library, "gv_get_backend");
  char whole[MAX_SYMBOL];
  (void)snprintf(whole, sizeof whole, "%s%s", prefix, name);
  return backend && backend()->find ? backend()->find(whole) : NULL;
}

static const char *read_member(words *line, void *library, gv_group *group) {
  static const char *const modes[] = {"rn", "rz", "ru", "rd"};
  if (group->members == GV_MAX_MEMBERS) return "too many functions in one group";
  gv_member *member = &group->member[group->members++];
  (void)snprintf(member->name, sizeof member->name, "%s", next_word(line));
  member->claim.mode = (gv_mode)next_choice(line, modes, 4);
  member->claim.max_ulp = strtod(next_word(line), NULL);
  member->claim.quiet_nans = next_count(line, 1);
  member->claim.relaxed = next_count(line, 1);
  member->claim.measures = group->surveys;
  member->kernel = gv_find_kernel(library, "gv_", member->name);
  return member->kernel ? NULL : "a function has no kernel in the library";
}

static const char *read_model(words *line, void *library, gv_group *group) {
  const char *name = next_word(line);
  group->call.format = next_format(line);
  group->call.lanes = (int)next_count(line, GV_MAX_COLUMNS);
  group->call.to = next_format(line);
  group->model_kernel = gv_find_kernel(library, "", name);
  *(void **)&group->model = find_symbol(library, name, "_model");
  return group->model ? NULL : "the model is not in the library";
}

static void read_choices(words *line, gv_rule *rule) {
  while (line->rest[strspn(line->rest, BLANKS)] && rule->choices < GV_MAX_CHOICES) {
    rule->choice[rule->choices++] = next_count(line, UINT64_MAX);
  }
}

static void read_term(words *line, gv_group *group) {
  gv_term *term = &group->term[group->terms++];
  term->x = (int)next_count(line, GV_MAX_COLUMNS - 1);
  term->y = (int)next_count(line, GV_MAX_COLUMNS - 1);
  term->is_held = next_count(line, 1);
}

static void read_digests(words *line, gv_member *member) {
  member->has_digests = true;
  for (int i = 0; i < GV_DIGESTS; i++) member->digests[i] = next_count(line, UINT64_MAX);
}

static void read_row(words *line, const gv_problem *problem, uint64_t *row) {
  for (int i = 0; i < problem->inputs; i++)
    row[i] = next_count(line, gv_low_bits(problem->input[i].bits));
}

static const char *read_search(words *line, void *library, gv_search_plan *search) {
  search->kernel = gv_find_kernel(library, "", next_word(line));
  search->count = next_count(line, (uint64_t)1 << 48);
  search->lots = next_count(line, (uint64_t)1 << 48);
  search->accurate_bits = (int)next_count(line, 256);
  line->malformed |= !search->count || !search->lots;
  return search->kernel ? NULL : "a search has no kernel in the library";
}

static const char *read_constants(words *line, gv_group *group) {
  for (const char *word; *(word = next_word(line));) {
    if (group->constants == GV_MAX_CONSTANTS) return "too many constants";
    char *end;
    gv_constant *constant = &group->constant[group->constants++];
    constant->bits = strtoull(word, &end, 10);
    constant->is_integer = !*end;
    constant->value = strtod(word, &end);
    line->malformed |= *end != '\0';
  }
  return NULL;
}

static const char *read_program(const words *line, gv_group *group, gv_program *program) {
  return gv_parse_program(&group->code, line->rest, group->problem.inputs, program);
}

static const char *read_instruction(const char *name, words *line, void *library, gv_group *group) {
  gv_problem *problem = &group->problem;
  if (strcmp(name, "function") == 0) return read_member(line, library, group);
  if (strcmp(name, "model") == 0) return read_model(line, library, group);
  if (strcmp(name, "search") == 0) return read_search(line, library, &group->search);
  if (strcmp(name, "constants") == 0) return read_constants(line, group);
  if (strcmp(name, "domain") == 0) return read_program(line, group, &problem->domain);
  if (strcmp(name, "floor") == 0) return read_program(line, group, &problem->ulp_floor);
  if (strcmp(name, "input") == 0 && problem->inputs < GV_MAX_COLUMNS) {
    problem->input[problem->inputs++] = next_format(line);
  } else if (strcmp(name, "output") == 0 && problem->outputs < GV_MAX_COLUMNS) {
    problem->output[problem->outputs++] = next_format(line);
    if (!group->model) return read_program(line, group, &problem->reference[problem->outputs - 1]);
  } else if (strcmp(name, "choose") == 0) {
    read_choices(line, &group->rules[next_count(line, GV_MAX_COLUMNS - 1)]);
  } else if (strcmp(name, "uniform") == 0) {
    gv_rule *rule = &group->rules[next_count(line, GV_MAX_COLUMNS - 1)];
    rule->uniform = true;
    rule->lanemask = next_count(line, 1);
  } else if (strcmp(name, "term") == 0 && group->terms < GV_MAX_COLUMNS) {
    read_term(line, group);
  } else if (strcmp(name, "together") == 0) {
    group->by_blocks = true;
  } else if (strcmp(name, "samples") == 0) {
    group->samples = next_count(line, (uint64_t)1 << 48);
    group->seed = next_count(line, UINT64_MAX);
  } else if (strcmp(name, "sweep") == 0) {
    group->sweep_first = next_count(line, UINT32_MAX);
    group->sweep_count = next_count(line, ((uint64_t)1 << 32) - group->sweep_first);
  } else if (strcmp(name, "scatter") == 0) {
    group->sweep_count = next_count(line, (uint64_t)1 << 48);
    uint64_t state = next_count(line, UINT64_MAX);
    problem->scatter = gv_random(&state) | 1;
  } else if (strcmp(name, "rank") == 0) {
    group->ranks = true;
  } else if (strcmp(name, "survey") == 0) {
    group->surveys = true;
  } else if (strcmp(name, "only") == 0) {
    group->only_listed = true;
  } else if (strcmp(name, "digests") == 0 && group->members) {
    read_digests(line, &group->member[group->members - 1]);
  } else if (strcmp(name, "row") == 0 && group->listed < GV_HARDEST &&
             problem->inputs <= GV_MAX_SWEPT_INPUTS) {
    read_row(line, problem, group->listed_rows[group->listed++]);
  } else if (strcmp(name, "given") == 0 && problem->inputs <= GV_MAX_SWEPT_INPUTS) {
    group->given_rows = gv_make_room(group->given_rows, group->given, &group->given_capacity,
                                     sizeof *group->given_rows);
    read_row(line, problem, group->given_rows[group->given++]);
  } else {
    return "an unknown instruction, or too many columns";
  }
  return NULL;
}

static const char *check_group(const gv_group *group) {
  const gv_problem *problem = &group->problem;
  if (!group->members || !problem->outputs) return "a group lacks functions or outputs";
  if (group->sweep_count && group->model && !group->model_kernel) return "the model has no kernel";
  bool sweepable = problem->scatter || gv_input_bits(problem) <= 32;
  for (int i = 0; i < problem->inputs; i++) {
    sweepable &= !problem->scatter || problem->input[i].kind == GV_FLOAT;
  }
  bool few = problem->inputs <= GV_MAX_SWEPT_INPUTS;
  if ((group->listed || group->given) && !few) return "the inputs are too many to list";
  if (group->search.kernel && problem->inputs > GV_MAX_SEARCHED_INPUTS)
    return "the inputs are too many to search";
  return group->sweep_count && !(few && sweepable) ? "the inputs are too wide to sweep" : NULL;
}

void gv_clear_group(gv_group *group) {
  gv_clear_code(&group->code);
  free(group->given_rows);
  memset(group, 0, sizeof *group);
}

const char *gv_read_group(FILE *job, void *library, gv_group *group) {
  gv_clear_group(group);
  char *text = NULL;
  size_t capacity = 0;
  const char *error = NULL;
  bool open = false;
  while (!error && getline(&text, &capacity, job) >= 0) {
    words line = {text, false};
    const char *name = next_word(&line);
    open = strcmp(name, "run") != 0;
    error = open ? read_instruction(name, &line, library, group) : check_group(group);
    if (line.malformed) error = "a malformed instruction";
    if (!open) break;
  }
  free(text);
  return !error && open ? "the job ends inside a group" : error;
}
