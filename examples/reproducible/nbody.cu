/* A thousand steps of bodies under a screened, oscillating force, in f64.
 *
 * A thread adds the forces of a fixed share of the partners in order, and then adds that to the
 * body's total atomically, in whatever order the threads arrive. */
#include <gpumath/atomic.h>
#include <gpumath/correct_f64.h>
#include <gpumath/math.h>
#include <gpumath/rounded.h>

#include "portable.h"

enum { kSteps = 1000, kShares = 32 };

struct Body {
  double place[3], velocity[3];
};

struct Exact {
  typedef gm_accf64 Total;
  static DEVICE double Sub(double x, double y) { return gm_sub_f64_rn(x, y); }
  static DEVICE double Mul(double x, double y) { return gm_mul_f64_rn(x, y); }
  static DEVICE double Fma(double x, double y, double z) { return gm_fma_f64_rn(x, y, z); }
  static DEVICE double Exp(double x) { return gm_exp_f64_rn(x); }
  static DEVICE double Sin(double x) { return gm_sin_f64_rn(x); }
  static DEVICE double Rsqrt(double x) { return gm_rsqrt_f64_rn(x); }
  static DEVICE void AddTo(Total *total, double x) { gm_atomic_add_accf64(total, x); }
  static DEVICE double ValueOf(const Total *total) { return gm_f64_from_accf64_rn(total); }
};

struct Usual {
  typedef double Total;
  static DEVICE double Sub(double x, double y) { return x - y; }
  static DEVICE double Mul(double x, double y) { return x * y; }
  static DEVICE double Fma(double x, double y, double z) { return x * y + z; }
  static DEVICE double Exp(double x) { return exp(x); }
  static DEVICE double Sin(double x) { return sin(x); }
  static DEVICE double Rsqrt(double x) { return gm_rsqrt_f64(x); } /* the vendor's, or 1 / sqrt */
  static DEVICE void AddTo(Total *total, double x) { (void)gm_atomic_add_f64(total, x); }
  static DEVICE double ValueOf(const Total *total) { return *total; }
};

template <class M> KERNEL void pull(const Body *bodies, typename M::Total *forces, int count) {
  for (int item = BLOCK * THREADS + THREAD; item < count * kShares; item += BLOCKS * THREADS) {
    const int own = item % count;
    double force[3] = {0, 0, 0};
    for (int other = item / count; other < count; other += kShares) {
      double gap[3], square = 0.01; /* which softens a near miss */
      for (int k = 0; k < 3; k++) {
        gap[k] = M::Sub(bodies[other].place[k], bodies[own].place[k]);
        square = M::Fma(gap[k], gap[k], square);
      }
      double inverse = M::Rsqrt(square), distance = M::Mul(square, inverse);
      double strength = M::Mul(M::Exp(-distance), M::Fma(0.25, M::Sin(M::Mul(5, distance)), 1));
      strength = M::Mul(M::Mul(strength, inverse), M::Mul(inverse, inverse));
      for (int k = 0; k < 3; k++) force[k] = M::Fma(strength, gap[k], force[k]);
    }
    for (int k = 0; k < 3; k++) M::AddTo(forces + 3 * own + k, force[k]);
  }
}

template <class M>
KERNEL void move(Body *bodies, typename M::Total *forces, int count, double mass) {
  const double step = 0.002;
  for (int i = BLOCK * THREADS + THREAD; i < 3 * count; i += BLOCKS * THREADS) {
    double &velocity = bodies[i / 3].velocity[i % 3], &place = bodies[i / 3].place[i % 3];
    velocity = M::Fma(M::Mul(M::ValueOf(forces + i), mass), step, velocity);
    place = M::Fma(velocity, step, place);
    forces[i] = typename M::Total();
  }
}

template <class M> double simulate(Body *bodies, int count, int threads) {
  auto *forces = shared_array<typename M::Total>(3 * (size_t)count);
  std::memset(forces, 0, 3 * (size_t)count * sizeof *forces);
  const double mass = gm_rcp_f64_rn(count);
  auto step = [&] {
    LAUNCH(pull<M>, (count * kShares + threads - 1) / threads, threads)(bodies, forces, count);
    LAUNCH(move<M>, (3 * count + threads - 1) / threads, threads)(bodies, forces, count, mass);
  };
  step(); /* which also brings the memory to the device */
  return milliseconds_of([&] {
    for (int i = 1; i < kSteps; i++) step();
  });
}

int main(int count, char **words) {
  const Options options = options_of(count, words, 4096);
  Body *bodies = shared_array<Body>((size_t)options.size);
  for (int i = 0; i < 3 * options.size; i++) {
    bodies[i / 3].place[i % 3] = noise(2 * (gm_u64)i);
    bodies[i / 3].velocity[i % 3] = noise(2 * (gm_u64)i + 1) / 4;
  }
  auto *run = options.is_exact ? simulate<Exact> : simulate<Usual>;
  double milliseconds = run(bodies, options.size, options.threads);
  report(bodies, (size_t)options.size * sizeof *bodies, milliseconds);
  return 0;
}
