#pragma once

#include <string>
#include <vector>

#include "hdf5/group.hpp"

namespace distbench::hdf5 {

/// File-access properties with no locks, which fail on Lustre and NFS.
Handle lockless_access();

Group open_to_read(const std::string& path);

// Files are built in memory and written by the caller, because HDF5 cannot recover from a write
// that fails.

Group create_in_memory();

/// A copy of a file. Changes never reach the disk.
Group load_into_memory(const std::string& path);

/// The bytes of a file in memory.
std::vector<char> image_of(const Group& file);

/// "1.10.8, parallel".
std::string library_description();

}  // namespace distbench::hdf5
