#include "sweep/plan/startup_flags.hpp"

#include <fmt/format.h>

#include "device/runtime.hpp"
#include "jit/compiler.hpp"
#include "text/input_error.hpp"

namespace distbench {

void check_startup_flags(const Request& request) {
  if (!request.jit) {
    for (const auto& [name, flag] : request.given) {
      // A suite's defaults may set the options for those of its groups that compile.
      if (name.starts_with("--jit-") && request.group.empty()) {
        throw InputError(fmt::format("{} has no effect without --jit; add that", name));
      }
    }
    return;
  }
  if (device::backend_name() != "cuda") {
    throw FlagError("--jit", fmt::format("--jit compiles with NVRTC, so it needs the cuda back "
                                         "end, and this build's is {}; build "
                                         "the cuda preset, or leave --jit out",
                                         device::backend_name()));
  }
  if (jit::nvrtc() == nullptr) {
    throw FlagError(
        "--jit",
        "--jit needs the NVRTC of CUDA 12.9 or newer, which this build did not find; build with "
        "that, or leave --jit out");
  }
  if (request.startup == CacheState::warm && !request.jit->uses_cache) {
    throw FlagError("--jit-cache",
                    "--jit-cache off leaves nothing for --startup warm to find; give only one");
  }
}

Settings startup_key_flags(const Request& request) {
  Settings flags;
  if (request.startup != CacheState::as_found) {
    flags["startup"] = request.startup == CacheState::cold ? "cold" : "warm";
  }
  if (!request.jit) return flags;
  const JitRequest& jit = *request.jit;
  flags["jit"] = "on";
  if (jit.threads) flags["jit_threads"] = std::to_string(*jit.threads);
  if (jit.precompiled_headers) flags["jit_pch"] = "on";
  if (jit.fast != "off") flags["jit_fast"] = jit.fast;
  if (jit.on_every_rank) flags["jit_ranks"] = "all";
  if (!jit.uses_cache) flags["jit_cache"] = "off";
  return flags;
}

}  // namespace distbench
