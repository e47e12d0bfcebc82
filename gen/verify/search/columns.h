/* What a search and its kernel pass to each other. A row is one thread, which tries many inputs. */
#ifndef GV_SEARCH_COLUMNS_H
#define GV_SEARCH_COLUMNS_H

enum { GV_MAX_SEARCHED_INPUTS = 2 };

/* In. The centres of a block's rows are the inputs around which all its threads draw. */
enum { GV_CENTRE, GV_STATE = GV_CENTRE + GV_MAX_SEARCHED_INPUTS, GV_STEPS, GV_SEARCH_INPUTS };

/* Out. A thread keeps one input of each kind for MPFR: that with the highest score. */
typedef enum {
  GV_ANY,               /* by chance */
  GV_NEAREST,           /* to a rounding boundary */
  GV_NEAREST_PATTERNED, /* the same, of inputs close to their centres, which would always win */
  GV_WORST,             /* its score is the share of the allowed error, as a double's bits */
  GV_ON_BOUNDARY,       /* by chance, among those that may be exact or a tie */
  GV_KINDS
} gv_kept_kind;

/* The columns of one kind. The score is 0 if there was no such input. */
enum {
  GV_SCORE,
  GV_ARGUMENT,
  GV_DIGITS = GV_ARGUMENT + GV_MAX_SEARCHED_INPUTS,
  GV_EXPONENT = GV_DIGITS + 4,
  GV_NEGATIVE,
  GV_KEPT_COLUMNS
};

enum { GV_COMPARED = GV_KINDS * GV_KEPT_COLUMNS, GV_SEARCH_OUTPUTS };

#endif
