#pragma once

#include <utility>
#include <vector>

#include "device/patterns/periodic_kernels.hpp"
#include "device/stream.hpp"

namespace distbench::test {

/// How often for_each_cell() on `box` reaches each cell of a grid of `size`.
std::vector<int> visits(const device::Stream& stream, const Cell& size, const Box& box,
                        bool prefetching);

/// What flux_divergence() on `box` adds to each cell of a grid of `size`, with SyntheticFluxes or
/// SyntheticPlaneFluxes.
std::vector<double> outflows(const device::Stream& stream, const Cell& size, const Box& box,
                             int dimensions);

/// For each cell of `box`, in a grid of `size`, the code_of() of the steps that a Periodic gives
/// it.
std::vector<Index> neighbour_codes(const device::Stream& stream, const Cell& size, const Box& box,
                                   const Cell& period, bool prefetching);

/// Each step is within ±512.
DISTBENCH_FUNCTION Index code_of(const Neighbours& steps) {
  Index code = 1;
  for (int axis = 0; axis < 3; ++axis) {
    code = (code * 1024 + 512 + steps.back[axis]) * 1024 + 512 + steps.forth[axis];
  }
  return code;
}

/// What one CellSum and one CellMax give for each box in turn, of -(i + 2j + 3k) - 1, or of NaN
/// in the cell `spoiled`.
std::vector<std::pair<double, double>> sums_and_maxima(const device::Stream& stream,
                                                       const std::vector<Box>& boxes,
                                                       const Cell& spoiled);

/// The sum of i + 2j + 3k by reduce_cells().
Index reduced_coordinates(const device::Stream& stream, const Box& box);

/// What a kernel gets for left * right, in a few hundred cells under each launch pattern.
template <class Real>
std::vector<Real> products(const device::Stream& stream, Real left, Real right);

}  // namespace distbench::test
