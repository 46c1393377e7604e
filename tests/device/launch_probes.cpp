#include "tests/device/launch_probes.hpp"

#include <cmath>

#include "device/cell_sum.hpp"

#include "tests/device/synthetic_fluxes.hpp"

namespace distbench::test {

struct Visit {
  static constexpr const char* label = "visit";

  View<int> counts;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const { ++counts(i, j, k); }
};

struct VisitAhead : Visit {
  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const { counts.prefetch(i, j, k); }
};

struct AddCode {
  static constexpr const char* label = "add_code";

  View<Index> codes;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k, const Neighbours& steps) const {
    codes(i, j, k) += code_of(steps);
  }
};

struct AddCodeAhead : AddCode {
  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const { codes.prefetch(i, j, k); }
};

struct SumCoordinates {
  static constexpr const char* label = "sum_coordinates";
  using Value = Index;

  static DISTBENCH_FUNCTION Value combine(Value left, Value right) { return left + right; }
  DISTBENCH_FUNCTION Value operator()(Index i, Index j, Index k) const { return i + 2 * j + 3 * k; }
};

struct NegativeCoordinates {
  using Real = double;
  static constexpr const char* label = "negative_coordinates";

  Cell spoiled;
  double nan;

  DISTBENCH_FUNCTION double operator()(Index i, Index j, Index k) const {
    const bool is_spoiled = i == spoiled.x && j == spoiled.y && k == spoiled.z;
    return is_spoiled ? nan : static_cast<double>(-(i + 2 * j + 3 * k) - 1);
  }
  [[nodiscard]] static DISTBENCH_FUNCTION CellCost cost() { return {0, 5}; }
};

/// A kernel for any pattern.
template <class Number>
struct Multiply {
  using Real = Number;
  static constexpr const char* label = "multiply";
  static constexpr int carried = 1;

  View<Real> products;
  Real left;
  Real right;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    products(i, j, k) = left * right;
  }
  DISTBENCH_FUNCTION void operator()(Index team, int member) const {
    if (member == 0) (*this)(team, 0, 0);
  }
  template <int Axis>
  [[nodiscard]] DISTBENCH_FUNCTION Real flux(Index /*i*/, Index /*j*/, Index /*k*/) const {
    return 0;
  }
  DISTBENCH_FUNCTION void apply(Index i, Index j, Index k, Real /*outflow*/) const {
    (*this)(i, j, k);
  }
  [[nodiscard]] static DISTBENCH_FUNCTION Index levels(Index /*i*/, Index /*j*/) { return 1; }
  DISTBENCH_FUNCTION void down(Index i, Index j, Index k, device::Carry<Real> /*carry*/) const {
    (*this)(i, j, k);
  }
};

template <class Real>
std::vector<Real> products(const device::Stream& stream, Real left, Real right) {
  constexpr Index side = 20;
  constexpr Index cells = side * side;
  const device::Buffer all = device::upload(stream, "products", std::vector<Real>(4 * cells, -1));
  const auto kernel = [&](Index pattern) {
    return Multiply<Real>{{all.data<Real>() + pattern * cells, side, cells}, left, right};
  };
  const device::Patches patches{{{{}, {side, 3, 1}}, {{0, 3, 0}, {side, side, 1}}}, cells};
  device::for_each_cell(stream, patches, kernel(0));
  device::flux_divergence(stream, patches, kernel(1));
  device::for_each_column(stream, patches, kernel(2));
  device::for_each_team(stream, cells, cells, kernel(3));
  return device::download(stream, all.data<Real>(), 4 * cells);
}

template std::vector<float> products(const device::Stream&, float, float);
template std::vector<double> products(const device::Stream&, double, double);

std::vector<int> visits(const device::Stream& stream, const Cell& size, const Box& box,
                        bool prefetching) {
  const Index cells = size.x * size.y * size.z;
  const device::Buffer counts = device::upload(stream, "counts", std::vector<int>(cells));
  const Visit visit{{counts.data<int>(), size.x, size.x * size.y}};
  if (prefetching) {
    device::for_each_cell(stream, box, VisitAhead{visit});
  } else {
    device::for_each_cell(stream, box, visit);
  }
  return device::download(stream, counts.data<int>(), cells);
}

std::vector<double> outflows(const device::Stream& stream, const Cell& size, const Box& box,
                             int dimensions) {
  const Index cells = size.x * size.y * size.z;
  const device::Buffer sums = device::upload(stream, "sums", std::vector<double>(cells));
  const View<double> view{sums.data<double>(), size.x, size.x * size.y};
  if (dimensions == 2) {
    device::flux_divergence(stream, box, SyntheticPlaneFluxes{view});
  } else {
    device::flux_divergence(stream, box, SyntheticFluxes{view});
  }
  return device::download(stream, sums.data<double>(), cells);
}

std::vector<Index> neighbour_codes(const device::Stream& stream, const Cell& size, const Box& box,
                                   const Cell& period, bool prefetching) {
  const Index cells = size.x * size.y * size.z;
  const device::Buffer codes = device::upload(stream, "codes", std::vector<Index>(cells));
  const AddCode add{{codes.data<Index>(), size.x, size.x * size.y}};
  if (prefetching) {
    device::for_each_cell(stream, box, device::Periodic<AddCodeAhead>{{add}, period});
  } else {
    device::for_each_cell(stream, box, device::Periodic<AddCode>{add, period});
  }
  return device::download(stream, codes.data<Index>(), cells);
}

std::vector<std::pair<double, double>> sums_and_maxima(const device::Stream& stream,
                                                       const std::vector<Box>& boxes,
                                                       const Cell& spoiled) {
  device::CellSum sum(stream);
  device::CellMax maximum(stream);
  std::vector<std::pair<double, double>> results;
  for (const Box& box : boxes) {
    sum.add(box, NegativeCoordinates{spoiled, NAN});
    maximum.add(box, NegativeCoordinates{spoiled, NAN});
    results.emplace_back(sum.take(), maximum.take());
  }
  return results;
}

Index reduced_coordinates(const device::Stream& stream, const Box& box) {
  return device::reduce_cells(stream, box, SumCoordinates{});
}

}  // namespace distbench::test
