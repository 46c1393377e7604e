#include "jit/compiler.hpp"

namespace distbench::jit {

const Compiler* nvrtc() { return nullptr; }

}  // namespace distbench::jit
