// Interval arithmetic with directed rounding: bounds that are sure to hold pi.
//
// Archimedes doubled the sides of polygons around and inside a circle. Their half perimeters a and
// b go to a' = 2ab / (a + b) and b' = sqrt(a' b), and pi always lies between them. With every lower
// end rounded down and every upper end up, it does so in floating point too.
//
//   nvcc -Iout/include examples/interval.cu && ./a.out      (or hipcc -x hip)
#include <gpumath/gpumath.hpp>

#include "device.h"

// Of positive numbers only, which keeps each operation to two roundings.
template <class T> struct interval { T lo, hi; };

#define OPERATION template <class T> __host__ __device__ interval<T>

OPERATION operator+(interval<T> x, interval<T> y) {
  return {gm::add<gm::rd>(x.lo, y.lo), gm::add<gm::ru>(x.hi, y.hi)};
}

OPERATION operator*(interval<T> x, interval<T> y) {
  return {gm::mul<gm::rd>(x.lo, y.lo), gm::mul<gm::ru>(x.hi, y.hi)};
}

OPERATION inverse(interval<T> x) { return {gm::rcp<gm::rd>(x.hi), gm::rcp<gm::ru>(x.lo)}; }

OPERATION root(interval<T> x) { return {gm::sqrt<gm::rd>(x.lo), gm::sqrt<gm::ru>(x.hi)}; }

OPERATION bound_pi(int doublings) {
  const interval<T> two = {2, 2};
  interval<T> outer = root(interval<T>{12, 12}); // hexagons
  interval<T> inner = {3, 3};
  for (int i = 0; i < doublings; i++) {
    outer = two * inverse(inverse(outer) + inverse(inner));
    inner = root(outer * inner);
  }
  return {inner.lo, outer.hi};
}

template <class T> __global__ void bound_pi_kernel(interval<T> *bounds) {
  bounds[threadIdx.x] = bound_pi<T>((int)threadIdx.x);
}

template <class T> bool holds_pi(const char *type, int doublings) {
  const long double pi = 3.14159265358979323846L;
  auto *bounds = shared_array<interval<T>>(doublings + 1);
  bound_pi_kernel<<<1, doublings + 1>>>(bounds);
  wait_for_kernels();

  bool holds = true;
  for (int i = 0; i <= doublings; i++) {
    interval<T> on_host = bound_pi<T>(i);
    holds &= bounds[i].lo < pi && pi < bounds[i].hi;
    holds &= bounds[i].lo == on_host.lo && bounds[i].hi == on_host.hi;
  }
  std::printf("%-6s %.17g < pi < %.17g\n", type, (double)bounds[doublings].lo,
              (double)bounds[doublings].hi);
  return holds;
}

int main() {
  bool holds = holds_pi<float>("float", 10);
  holds &= holds_pi<double>("double", 24);
  std::puts(holds ? "ok: every interval holds pi, with the host's bits" : "FAILED");
  return !holds;
}
