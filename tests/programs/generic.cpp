// A library's own classes, the value classes and the vectors in ordinary templates: on the host
// and, built as CUDA, in a kernel.
#include <gpumath/half_math.hpp>
#include <gpumath/packets.hpp>
#include <gpumath/small.hpp>

#include <cmath>
#include <type_traits>
#include <utility>

// Their members are for the host only, so a kernel must get by with their bits.
class Brain {
  unsigned short bits;

public:
  explicit Brain(float x);
  operator float() const;
};
struct Byte {
  unsigned char code;
};
struct Quad {
  float lane[4];
};
struct Point {
  float x, y;
};
template <class T> struct Phasor { T re, im; };

template <> struct gm::like<Brain> { using type = gm_bf16; };
template <> struct gm::like<Byte> { using type = gm::e4m3; };
template <> struct gm::like<Quad> { using type = gm_f32x4; };
template <> struct gm::like<Point> { using type = gm_float2; };

// This is used before the family of complex numbers is there, and again after.
GM_INLINE float early(float x) { return gm::exp(x) * gm::mul(x, x); }
#include <gpumath/complex.hpp>
template <> struct gm::like<Phasor<float>> { using type = gm_cf32; };
template <> struct gm::like<gm_cf64> { using type = gm_cf64; };

#include "harness.h"

template <class Want, class Got> GM_INLINE bool is(Got) { return std::is_same<Want, Got>::value; }

#define PROBE(name, ...)                                                              \
  template <class A, class B>                                                         \
  auto name(A a, B b, int)->decltype((void)b, (void)(__VA_ARGS__), std::true_type()); \
  template <class A, class B> std::false_type name(A, B, long);
#define TAKES(name, A, B) decltype(name(std::declval<A>(), std::declval<B>(), 0))::value
PROBE(sum, a + b)
PROBE(less, a < b)
PROBE(add, gm::add(a, b))
PROBE(convert, gm::convert<B>(a))
PROBE(transpose, gm::transpose(a))
PROBE(norm, gm::norm(a, b))

// NOLINTBEGIN(misc-redundant-expression): it takes any two probes for the same
// Nothing is narrowed, not even by the vendor's operators on its half type.
static_assert(TAKES(sum, gm::f16, gm_f16) && TAKES(sum, int, gm::e4m3), "");
static_assert(!TAKES(sum, gm::f16, float) && !TAKES(less, double, gm::f16), "");
static_assert(!TAKES(sum, gm::f16, gm::bf16) && !TAKES(sum, gm::bf16, long long), "");
static_assert(!std::is_convertible<float, gm::f16>::value, "");
static_assert(!std::is_convertible<gm::f16, float>::value, "");
static_assert(!std::is_convertible<gm::f16, gm::bf16>::value, "");
static_assert(TAKES(add, Brain, gm::bf16) && !TAKES(add, Brain, gm::f16), "");
static_assert(!TAKES(add, gm_float2, gm_float4) && !TAKES(add, gm_float4, double), "");
static_assert(!TAKES(add, gm::e4m3, gm::e5m2) && !TAKES(norm, int, gm_float2 *), "");
static_assert(!TAKES(convert, gm_cf32, float) && !TAKES(convert, gm_float2, gm_float4), "");
static_assert(!TAKES(convert, gm_float2, gm_cf32) && !TAKES(convert, long double, float), "");
static_assert(TAKES(transpose, gm_f32x4 *, int) && !TAKES(transpose, Quad *, int), "misaligned");
// NOLINTEND(misc-redundant-expression)

static_assert(std::is_trivial<gm::bf16>::value && sizeof(gm::e2m1) == 1, "");
static_assert(gm::limits<gm::f16>::max().bits == 0x7BFF && gm::limits<Byte>::digits == 4, "");
static_assert(std::numeric_limits<gm::e5m2>::has_infinity && !gm::limits<int>::is_specialized, "");
static_assert(gm::limits<const float>::epsilon() == 0x1p-23F, "");

// Another library's function of the same name is still found for a value class.
namespace theirs {
struct Base {};
struct Policy : Base {};
template <class T> GM_INLINE int gather(const Base &, T) { return 7; }
} // namespace theirs

GM_OUTLINE int likes(int hide) {
  // 1 + 3/4 of a unit in the last place is 1 when rounded down, and the next number to nearest.
  Brain one = gm::convert<Brain>(F(1));
  Brain most = gm::convert<Brain>(0x1.8p-8F);
  CHECK(gm::bits_from(gm::add<gm::rd>(one, most)) == 0x3F80 && is<Brain>(gm::exp(one)));
  CHECK(gm::bits_from(gm::add(one, most)) == 0x3F81 && is<bool>(gm::lt(one, most)));
  CHECK(is<gm_bf16>(gm::convert<gm_bf16>(one)) && is<Brain>(gm::from_bits<Brain>(1)));
  CHECK(gm::bits_from(gm::limits<Brain>::lowest()) == 0xFF7F);
  Brain whole = most;
  CHECK(gm::bits_from(gm::modf(one, &whole)) == 0 && gm::bits_from(whole) == 0x3F80);
  CHECK(gm::convert_sat<Byte>(F(1000)).code == 0x7E && gm::limits<Byte>::max().code == 0x7E);

  Quad four = gm::sqrt(gm::make<Quad>(F(1), 4, 9, 16));
  CHECK(four.lane[2] == 3 && gm::reduce_add(four) == 10);
  Phasor<float> square = gm::mul(Phasor<float>{F(1), 2}, Phasor<float>{1, 2});
  CHECK(square.re == -3 && square.im == 4 && gm::abs(square) == 5 && early(F(0)) == 0);
  CHECK(is<Phasor<float>>(gm::exp(square)) && gm::convert<gm_cf64>(square).im == 4);
  Point moved = gm::add<gm::ru>(Point{F(1), -1}, 0x1p-30F);
  CHECK(moved.x == 0x1.000002p0F && moved.y == -0x1.fffffep-1F);
  return 0;
}

template <class T> GM_INLINE T horner(const T *terms, int count, T x) {
  T total = 0;
  for (int i = 0; i < count; i++) total = total * x + terms[i];
  return total;
}

template <class T> GM_OUTLINE int values(int hide) {
  using std::abs;
  using std::sqrt;
  const T terms[] = {T(F(0.5F)), -1, T(1.0)};
  T x = horner(terms, 3, T(2));
  CHECK(x != 2);
  CHECK(x == 1);
  CHECK(0 < x && x <= 1 && !(x > 1) && x >= -x && bool(x) && !T());
  CHECK(float(x++) == 1 && float(++x) == 3 && double(x--) == 3 && int(--x) == 1);
  CHECK((x += 3) == 4 && sqrt(x) == 2 && (x /= -2) == -2 && abs(x) == 2 && (x -= 1) == -3);
  CHECK(int(x / 2) == -1 && unsigned(x) == 0 && is<T>(gm::max(x, +x)) && is<T>(2 * x));
  CHECK(T(gm::f16(F(1.5F))) == T(1.5F) && gather(theirs::Policy(), x) == 7);
  typename gm::like<T>::type plain = x;
  CHECK(T(plain) == x && x + plain == -6 && gm::bits_from(plain) == x.bits);

  // A tie goes to the even neighbour.
  T step = gm::limits<T>::epsilon();
  T two = T(F(2));
  CHECK(two + step == 2 && gm::add<gm::ru>(two, step) == two + step * 2);
  T nan = gm::limits<T>::quiet_NaN();
  CHECK(!gm::limits<T>::has_quiet_NaN || (nan != nan && !(nan == nan) && !(nan >= x)));
  return 0;
}

GM_OUTLINE int vectors(int hide) {
  gm_float4 four = {F(1), -2, 3, -4};
  gm_float4 got = gm::fma<gm::rd>(four, four, -0x1p-30F);
  CHECK(got.x == 0x1.fffffep-1F && got.y == 0x1.fffffep1F && got.w == 0x1.fffffep3F);
  CHECK(gm::lt(four, 0.0F) == 0xA && gm::ldexp(four, 2).z == 12 && gm::abs(four).w == 4);
  gm_float2 two = {F(0.5F), 2.25F};
  gm_float2 whole = two;
  CHECK(gm::modf(two, &whole).y == 0.25F && whole.x == 0 && whole.y == 2);
  gm_float2 sine = two;
  gm::sincos(whole, &sine, &two);
  CHECK(sine.x == 0 && two.x == 1 && sine.y > 0.9F && two.y < -0.4F);
  gm_double2 wide = gm::mul(whole, 0.1);
  CHECK(wide.y == 0.2 && gm::exp(wide).x == 1 && gm::exp(wide).y > 1.2);
  CHECK((gm::convert<gm_float2, gm::rd>(wide).y) == 0x1.999998p-3F);
  return 0;
}

GM_OUTLINE int conversions(int hide) {
  CHECK(gm::bits_from(gm::convert<float>(gm::from_bits<float>(0x7F800001))) == 0x7F800001);
  CHECK((gm::convert<gm::e4m3, gm::rd>(gm::e5m2(F(-0x1p-12F)))) == gm::e4m3(-0x1p-9F));
  CHECK(gm::convert_sat<gm::e5m2>(gm::limits<gm::e5m2>::infinity()) == 57344);
  CHECK(gm::convert<signed char>(F(-300)) == -128 && gm::convert<unsigned short>(-1) == 0);
  CHECK(gm::convert<gm::e8m0>((3LL << 60) - 1).bits == 127 + 61);
  CHECK(is<long long>(gm::convert<long long>(1.0)) && gm::convert<gm_cf32>(2).re == 2);
  CHECK((gm::convert<float, gm::rs>(F(1), 5U)) == 1);
  CHECK((gm::convert<gm::f16, gm::rs>(gm::bf16(F(3)), 5U)) == 3);
  gm_e2m1x4 nibbles = gm::convert<gm_e2m1x4>(gm_e5m2x4{0xC644403CU}); // 1, 2, 4 and -6
  CHECK(nibbles.bits == 0xF642 && gm::convert<gm_e4m3x4>(nibbles).bits == 0xCC484038U);
  return 0;
}

GM_INLINE int first_failure(int hide) {
  const int lines[] = {likes(hide),
                       values<gm::f16>(hide),
                       values<gm::bf16>(hide),
                       values<gm::e4m3>(hide),
                       values<gm::e2m1>(hide),
                       vectors(hide),
                       conversions(hide)};
  for (int line : lines) {
    if (line) return line;
  }
  return 0;
}

RUN_CASES
