#include "tests/device/launch_probes.hpp"

#include "device/launch.hpp"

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

std::vector<double> outflows(const device::Stream& stream, const Cell& size, const Box& box) {
  const Index cells = size.x * size.y * size.z;
  const device::Buffer sums = device::upload(stream, "sums", std::vector<double>(cells));
  device::flux_divergence(stream, box,
                          SyntheticFluxes{{sums.data<double>(), size.x, size.x * size.y}});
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

Index reduced_coordinates(const device::Stream& stream, const Box& box) {
  return device::reduce_cells(stream, box, SumCoordinates{});
}

}  // namespace distbench::test
