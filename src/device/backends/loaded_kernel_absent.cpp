#include <stdexcept>

#include "device/loaded_kernel.hpp"

namespace distbench::device {
namespace {

constexpr const char* only_built_in = "this build can launch only its built-in kernels";

}  // namespace

LoadedKernel::LoadedKernel(const std::string& /*code*/, const std::string& /*symbol*/) {
  throw std::logic_error(only_built_in);
}

std::string gpu_architecture() { throw std::logic_error(only_built_in); }

}  // namespace distbench::device
