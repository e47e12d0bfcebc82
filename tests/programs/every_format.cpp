// Every scalar type converted to the others, the operators of the value classes, and the limits.
// The right result is the C function's from a double, which the verifier has judged. This prints
// each case that differs, and then the counts.
#include <gpumath/small.hpp>

#include <cmath>
#include <cstdio>
#include <type_traits>
#include <vector>

namespace {

template <class... T> struct List {};
#define EACH(...) \
  (void)std::initializer_list<int> { ((__VA_ARGS__), 0)... }

using Values = List<gm::f16, gm::bf16, gm::e4m3, gm::e5m2, gm::e4m3fnuz, gm::e5m2fnuz, gm::e2m3,
                    gm::e3m2, gm::e2m1, gm::e8m0, gm::ue5m3>;

long cases = 0;
long wrong = 0;

// It holds every value of every type here.
using Exact = long double;

void expect(Exact got, Exact want, const char *where, Exact x, Exact y = 0) {
  cases++;
  if (std::isnan(got) ? std::isnan(want) : got == want && std::signbit(got) == std::signbit(want))
    return;
  if (wrong++ < 20) std::printf("%s of %La, %La: %La, not %La\n", where, x, y, got, want);
}

template <class T> Exact exact(T x) { return x; }
template <class T> Exact exact(gm::basic_float<T> x) { return gm::convert<double>(T(x)); }

// Of the 16-bit floats one in 61, and of the others all.
template <class T> std::vector<gm::basic_float<T>> samples(gm::basic_float<T>) {
  std::vector<gm::basic_float<T>> all;
  for (unsigned code = 0; code >> 8 * sizeof(T) == 0; code += sizeof(T) == 1 ? 1 : 61)
    all.push_back(gm::from_bits<T>(code));
  return all;
}

// The ties of every precision at every size, and their neighbours.
template <class T> std::vector<T> samples(T) {
  std::vector<T> all = {0, std::numeric_limits<T>::infinity(), std::numeric_limits<T>::quiet_NaN()};
  const bool is_whole = std::is_integral<T>::value;
  for (int top = is_whole ? 0 : -20; top < 64; top++) {
    for (int digits : {1, 2, 3, 4, 8, 11, 64}) {
      for (Exact nudge : {-1, 0, 1}) {
        nudge *= is_whole ? 1 : std::ldexp(std::numeric_limits<T>::epsilon(), top);
        Exact x = std::ldexp(1.0L, top) + std::ldexp(1.0L, top - digits) + nudge;
        if (x <= std::numeric_limits<T>::max()) all.push_back(T(x));
        if (-x >= std::numeric_limits<T>::lowest()) all.push_back(T(-x));
      }
    }
  }
  return all;
}

// A double that any narrower format rounds as it would x.
double to_odd(Exact x) {
  auto below = double(x);
  if (std::fabs(below) > std::fabs(x)) below = std::nextafter(below, 0.0);
  return gm_f64_from_bits(gm_bits_from_f64(below) | gm_u64(below != x));
}

template <gm::mode M, class T> Exact right(Exact x, gm::basic_float<T>) {
  return exact(gm::basic_float<T>(gm::convert<T, M>(to_odd(x))));
}
template <gm::mode M> Exact right(Exact x, float) { return gm::convert<float, M>(to_odd(x)); }
template <gm::mode M, class T> Exact right(Exact x, T) {
  if (std::isnan(x)) return 0;
  x = M == gm::rn   ? std::rint(x)
      : M == gm::ru ? std::ceil(x)
      : M == gm::rd ? std::floor(x)
                    : std::trunc(x);
  return std::fmin(std::fmax(x, std::numeric_limits<T>::min()), std::numeric_limits<T>::max()) + 0;
}

template <gm::mode M, class To, class From> void convert(const std::vector<From> &all) {
  for (From x : all)
    expect(exact(gm::convert<To, M>(x)), right<M>(exact(x), To()), __PRETTY_FUNCTION__, exact(x));
}

template <gm::mode M, class From, class... To> void from(List<To...>) {
  const std::vector<From> all = samples(From());
  EACH(convert<M, To>(all));
}

// To nearest, where a second rounding would show, and to each kind of type in the mode M.
template <gm::mode M, class... From> void from_each() {
  EACH(from<gm::rn, From>(Values()));
  EACH(from<M, From>(List<gm::f16, gm::e4m3, gm::e8m0, float, gm_i8, gm_u16, gm_u64>()));
}

template <class T> void operators() {
  const std::vector<T> all = samples(T());
  const char *where = __PRETTY_FUNCTION__;
  for (size_t at = 0; at<all.size() * all.size(); at += all.size()> 256 ? 97 : 1) {
    T x = all[at / all.size()];
    T y = all[at % all.size()];
    Exact a = exact(x);
    Exact b = exact(y);
    expect(exact(x + y), right<gm::rn>(a + b, T()), where, a, b);
    expect(exact(x - y), right<gm::rn>(a - b, T()), where, a, b);
    expect(exact(x * y), right<gm::rn>(a * b, T()), where, a, b);
    expect(exact(x / y), right<gm::rn>(a / b, T()), where, a, b);
    expect((x < y) + 2 * (x == y) + 4 * (x >= y), (a < b) + 2 * (a == b) + 4 * (a >= b), where, a,
           b);
  }
}

// What a look at every code finds.
template <class T> void limits() {
  using Limits = gm::limits<T>;
  Exact most = 0;
  Exact lowest = 1;
  Exact least = 1;
  Exact past_one = 4;
  bool has_infinity = false;
  bool has_nan = false;
  for (unsigned code = 0; code >> 8 * sizeof(T) == 0; code++) {
    Exact x = exact(gm::from_bits<T>(code));
    has_infinity |= std::isinf(x);
    has_nan |= std::isnan(x);
    if (!std::isfinite(x)) continue;
    most = std::fmax(most, x);
    lowest = std::fmin(lowest, x);
    least = x > 0 ? std::fmin(least, x) : least;
    past_one = x > 1 ? std::fmin(past_one, x) : past_one;
  }
  const Exact pairs[][2] = {
      {exact(Limits::max()), most},
      {exact(Limits::lowest()), lowest},
      {exact(Limits::denorm_min()), least},
      {exact(Limits::min()), least / (past_one - 1)},
      {exact(Limits::epsilon()), past_one - 1},
      {exact(Limits::round_error()), 0.5},
      {std::ldexp(1.0L, 1 - Limits::digits), past_one - 1},
      {std::ldexp(1.0L, Limits::min_exponent - Limits::digits), least},
      {Limits::max_exponent - 1, std::logb(most)},
      {Limits::is_signed, Exact(lowest < 0)},
      {Limits::has_infinity, Exact(has_infinity)},
      {Limits::has_quiet_NaN, Exact(has_nan)},
      {Exact(exact(Limits::infinity()) > most), Exact(has_infinity)},
      {Exact(std::isnan(exact(Limits::quiet_NaN()))), Exact(has_nan)},
      {Exact(std::isnan(exact(Limits::signaling_NaN()))), Limits::has_signaling_NaN}};
  for (const auto &pair : pairs) expect(pair[0], pair[1], __PRETTY_FUNCTION__, &pair - pairs);
}

template <class... T> void value_classes(List<T...>) { EACH(operators<T>(), limits<T>()); }

template <class T, class Ours = gm::limits<T>, class Std = std::numeric_limits<T>>
constexpr bool is_standard() {
  return Ours::min() == Std::min() && Ours::max() == Std::max() &&
         Ours::lowest() == Std::lowest() && Ours::epsilon() == Std::epsilon() &&
         Ours::denorm_min() == Std::denorm_min() && Ours::infinity() == Std::infinity() &&
         Ours::digits10 == Std::digits10 && Ours::max_digits10 == Std::max_digits10 &&
         Ours::min_exponent == Std::min_exponent && Ours::min_exponent10 == Std::min_exponent10 &&
         Ours::max_exponent == Std::max_exponent && Ours::max_exponent10 == Std::max_exponent10 &&
         Ours::is_iec559 && Ours::has_denorm == Std::has_denorm;
}
static_assert(is_standard<float>() && is_standard<double>(), "");

} // namespace

int main() {
  from_each<gm::rd, gm::f16, gm::e4m3, gm::e5m2fnuz, gm::e8m0, gm_i8, gm_i64, float>();
  from_each<gm::ru, gm::bf16, gm::e5m2, gm::e2m3, gm::ue5m3, gm_u16, gm_u64, double>();
  from_each<gm::rz, gm::e4m3fnuz, gm::e3m2, gm_i16, gm_i32>();
  from_each<gm::usual, gm::e2m1, gm_u8, gm_u32>();
  value_classes(Values());
  std::printf("%ld of %ld differ\n", wrong, cases);
}
