/* Prints each function, mode and class of inputs that programs really have, with how many there are
 * and how many of them reach the accurate path. FUNCTIONS lists ONE(name) and TWO(name). */
#include <gpumath/correct_f64.h>

#include <float.h>
#include <stdio.h>

#define LENGTH(array) (int)(sizeof(array) / sizeof *(array))

typedef bool (*is_fast)(double x, double y, int mode);

#define ONE(name)                                                                           \
  static bool name##_is_fast(double x, double y, int mode) {                                \
    return gm_cd_edge_##name(x, mode, &y) || gm_cd_decides(gm_cd_fast_##name(x), mode, &y); \
  }
#define TWO(name)                                                 \
  static bool name##_is_fast(double x, double y, int mode) {      \
    double result;                                                \
    return gm_cd_edge_##name(x, y, mode, &result) ||              \
           gm_cd_decides(gm_cd_fast_##name(x, y), mode, &result); \
  }
#ifndef FUNCTIONS
#define FUNCTIONS ONE(exp) TWO(pow)
#endif
FUNCTIONS
#undef ONE
#undef TWO

static double special(int i) {
  static const double values[] = {0, 1, 2, 0.5, INFINITY, NAN, 1e300, DBL_MIN, DBL_TRUE_MIN};
  return values[i % LENGTH(values)];
}

static double whole(int i) { return i; }
static double half(int i) { return i + 0.5; }
static double power_of_two(int i) { return ldexp(1, i * 2097 / 1000 - 1074); }
static double tiny(int i) {
  return ldexp(1 + fmod(i * 0.6180339887498949, 1), -20 - i * 1050 / 1000);
}
static double ordinary(int i) { return 8 * fmod(i * 0.6180339887498949, 1); }

/* Up to 1100, past where erfc, tgamma and the exponentials turn subnormal and then vanish. */
static double tail(int i) { return 16 * pow(1100.0 / 16, fmod(i * 0.6180339887498949, 1)); }

static const struct {
  const char *name;
  double (*value)(int i);
} CLASSES[] = {{"special", special},    {"whole", whole}, {"half", half},
               {"power", power_of_two}, {"tiny", tiny},   {"ordinary", ordinary},
               {"tail", tail}};

/* The other argument of a function of two, on either side. */
static const double OTHERS[] = {0, 1, 2, 3, 0.5, -1, 1.2345678901234567, INFINITY};

static void report(const char *name, is_fast test, int arguments) {
  for (int mode = 0; mode < 4; mode++) {
    for (int own = 0; own < LENGTH(CLASSES); own++) {
      int count = 0;
      int slow = 0;
      for (int i = 0; i < 2000; i++) {
        double x = CLASSES[own].value(i / 2) * (i % 2 ? -1 : 1);
        for (int k = 0; k < (arguments == 1 ? 1 : 2 * LENGTH(OTHERS)); k++, count++)
          slow += k % 2 ? !test(OTHERS[k / 2], x, mode) : !test(x, OTHERS[k / 2], mode);
      }
      printf("%s %d %s %d %d\n", name, mode, CLASSES[own].name, count, slow);
    }
  }
}

#define ONE(name) report(#name, name##_is_fast, 1);
#define TWO(name) report(#name, name##_is_fast, 2);

int main(void) { FUNCTIONS }
