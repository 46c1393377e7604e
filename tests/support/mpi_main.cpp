#include <gtest/gtest.h>

#include "device/runtime.hpp"
#include "hdf5/handle.hpp"
#include "parallel/communicator.hpp"

int main(int argc, char** argv) {
  distbench::hdf5::start();
  const distbench::MpiSession mpi;
  const auto world = distbench::Communicator::world();
  distbench::device::select(world.node().rank());
  const distbench::device::Session device;
  // The other ranks speak only of their failures.
  testing::GTEST_FLAG(brief) = !world.is_root();
  testing::InitGoogleTest(&argc, argv);
  return world.sum(RUN_ALL_TESTS()) == 0 ? 0 : 1;
}
