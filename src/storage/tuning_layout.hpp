#pragma once

#include "hdf5/group.hpp"
#include "results/tuning.hpp"

namespace distbench {

/// Writes nothing if there were no trials.
void write_tuning(const hdf5::Group& point, const Tuning& tuning);

/// Throws hdf5::Error.
Tuning read_tuning(const hdf5::Group& point);

}  // namespace distbench
