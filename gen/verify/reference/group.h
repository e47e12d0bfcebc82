/* One piece of work: functions that take the same inputs and share a reference, such as one
 * operation in its rounding modes. The reference is evaluated once for all of them. */
#ifndef GV_GROUP_H
#define GV_GROUP_H

#include "model.h"
#include "reference/program.h"

enum { GV_MAX_MEMBERS = 8, GV_MAX_CHOICES = 256, GV_MAX_SWEPT_INPUTS = 4 };
enum { GV_HARDEST = 512, GV_MAX_CONSTANTS = 256, GV_DIGESTS = 32 };

/* What the spec promises of one function. */
typedef struct {
  gv_mode mode;
  double max_ulp;  /* 0: the rounded value, bit for bit */
  bool quiet_nans; /* a signalling NaN is a wrong result */
  bool relaxed;    /* built for fast math: only the domain and the special values hold */
  bool measures;   /* a wrong number gets its error, whatever made it wrong */
} gv_claim;

/* The columns and the formulas over them. */
typedef struct {
  int inputs, outputs;
  gv_format input[GV_MAX_COLUMNS], output[GV_MAX_COLUMNS];
  gv_program reference[GV_MAX_COLUMNS]; /* empty with a model */
  gv_program domain;                    /* where results are judged */
  gv_program ulp_floor;                 /* smaller results count ULPs of this */
  uint64_t scatter;                     /* if not 0, a sweep takes random rows, from this seed */
} gv_problem;

/* How an input column is filled, where any bits will not do. */
typedef struct {
  bool uniform;  /* the same in all threads of a warp */
  bool lanemask; /* the threads that take part */
  int choices;   /* if not 0, one of these values */
  uint64_t choice[GV_MAX_CHOICES];
} gv_rule;

/* A term of an exact sum is the product of two columns, or the one column x if y is x. */
typedef struct {
  int x, y;
  bool is_held; /* by an accumulator; see accumulator.h */
} gv_term;

/* A number in the code under test. It only says where to look, and judges nothing. */
typedef struct {
  double value;
  bool is_integer;
  uint64_t bits; /* of an integer, which a double may not hold */
} gv_constant;

typedef struct {
  char name[256];
  const gv_kernel *kernel;
  gv_claim claim;
  bool has_digests;
  uint64_t digests[GV_DIGESTS]; /* of the right results, for equal blocks of the sweep */
} gv_member;

/* For functions with a fast path and an accurate one. */
typedef struct {
  const gv_kernel *kernel; /* NULL if there is no search */
  uint64_t count, lots;    /* of inputs; MPFR sees a few of each lot */
  int accurate_bits;       /* the accurate path errs by at most 2^-accurate_bits of the value */
} gv_search_plan;

typedef struct {
  gv_problem problem;
  gv_code code;
  gv_model model;
  const gv_kernel *model_kernel; /* the same model, for a sweep */
  gv_call call;                  /* the fields that are the same for every row */
  gv_rule rules[GV_MAX_COLUMNS];
  int terms;
  gv_term term[GV_MAX_COLUMNS];
  uint64_t seed;
  uint64_t samples;
  uint64_t sweep_first, sweep_count; /* inputs as one number, the first column in its low bits */
  bool ranks;                        /* a sweep reports its digests and its hardest rows */
  bool surveys;                      /* see job.h */
  bool by_blocks;                    /* the rows of a block make one call together */
  bool only_listed;                  /* there are no samples but the listed rows */
  int listed;                        /* rows that must be among the samples */
  uint64_t listed_rows[GV_HARDEST][GV_MAX_SWEPT_INPUTS];
  size_t given, given_capacity; /* more such rows, from the user, which are never stored */
  uint64_t (*given_rows)[GV_MAX_SWEPT_INPUTS];
  gv_search_plan search;
  int constants;
  gv_constant constant[GV_MAX_CONSTANTS];
  int members;
  gv_member member[GV_MAX_MEMBERS];
} gv_group;

#endif
