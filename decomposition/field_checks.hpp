#pragma once

#include <cstdint>
#include <vector>

#include "decomposition/domain.hpp"

namespace distbench {

void fill_with_nan(const device::Stream& stream, const AnyField& field, const Box& box);
void fill_with_nan(const device::Stream& stream, const device::Buffer& buffer);
void fill_with_zero(const device::Stream& stream, const AnyField& field, const Box& box);

// The rest are collective, and give every rank the answer for the whole grid.

/// Fills the exchange's fields with codes of their global indices, runs it, and counts the cells
/// that then hold the wrong one. Leaves the fields as NaN.
std::uint64_t count_misplaced_cells(const Domain& domain, HaloExchange& exchange);

/// A wrapping sum of hash(global index, bits), which does not depend on the partition.
std::uint64_t checksum(const Domain& domain, const std::vector<AnyField>& fields);

std::uint64_t count_not_finite(const Domain& domain, const std::vector<AnyField>& fields);

}  // namespace distbench
