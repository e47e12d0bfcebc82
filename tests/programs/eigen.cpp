// Eigen's two 16-bit classes as likes, and its matrices of a value class.
#include <gpumath/half_math.hpp>
#include <gpumath/small.hpp>

#include <Eigen/Core>
#include <sstream>

#include "harness.h"

template <> struct gm::like<Eigen::half> { using type = gm_f16; };
template <> struct gm::like<Eigen::bfloat16> { using type = gm_bf16; };

// 1 + 3/4 of a unit in the last place is 1 when rounded down, and the next number to nearest.
template <class T> static int rounding(int hide) {
  const T step = gm::limits<T>::epsilon();
  const T one(F(1));
  const T most = step * T(0.75F);
  CHECK(one + step > one && one + step / T(2) == one);
  CHECK(gm::limits<T>::max() == Eigen::NumTraits<T>::highest());
  CHECK(gm::add<gm::rd>(one, most) == one && gm::add(one, most) == one + step);
  CHECK((std::is_same<decltype(gm::exp(one)), T>::value));
  using Row = Eigen::Array<T, 1, 9>;
  Row third = Row::Constant(one).unaryExpr([](T x) { return gm::div<gm::ru>(x, T(3)); });
  CHECK((third.template cast<double>() > 1.0 / 3).all());
  return 0;
}

static int matrices(int hide) {
  using Square = Eigen::Matrix<gm::f16, 2, 2>;
  Square m;
  m << gm::f16(F(1)), 2, 3, -4;
  CHECK((m * m)(1, 1) == 22 && (m + Square::Identity()).trace() == -1 && (2 * m / 4).sum() == 1);
  CHECK(m.row(1).norm() == 5 && m.cwiseAbs().maxCoeff() == 4 && m.cwiseMin(2).minCoeff() == -4);
  CHECK(m.array().exp()(0, 0) == gm::f16(2.71875F) && m.cast<float>().sum() == 2);
  CHECK(m.cast<Eigen::half>().cast<gm::f16>() == m && m.cast<gm::e4m3>().sum() == 2);
  std::ostringstream text;
  text << m;
  CHECK(text.str() == " 1  2\n 3 -4");

  // This size takes Eigen's blocked product. Its sums are whole, and below 2^11.
  Eigen::MatrixXi whole = Eigen::MatrixXi::NullaryExpr(
      24, 24, [](Eigen::Index i, Eigen::Index j) { return int(i * 7 + j * 3) % 11 - 5; });
  Eigen::Matrix<gm::f16, Eigen::Dynamic, Eigen::Dynamic> large = whole.cast<gm::f16>();
  large = large * large;
  CHECK(large.cast<int>() == whole.lazyProduct(whole));
  return 0;
}

static int first_failure(int hide) {
  for (int line : {rounding<Eigen::half>(hide), rounding<Eigen::bfloat16>(hide), matrices(hide)}) {
    if (line) return line;
  }
  return 0;
}

RUN_CASES
