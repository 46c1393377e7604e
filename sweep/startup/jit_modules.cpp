#include "sweep/startup/jit_modules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "host/host_probe.hpp"
#include "jit/batch.hpp"
#include "parallel/agreement.hpp"
#include "text/messages.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

using Entries = std::vector<const device::KernelEntry*>;

class Rehearsal final : public device::KernelChooser {
 public:
  explicit Rehearsal(Domain& domain) : domain_(domain) {}
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal() override { domain_.choose_kernels_with(nullptr); }

  /// In the order of their first launch.
  Entries kernels_of(Simulation& simulation) {
    // A multistep scheme's first step differs from the rest.
    constexpr int steps = 3;
    domain_.choose_kernels_with(this);
    simulation.fix_work();
    for (const device::FluxTile tile : device::flux_tiles) {
      domain_.set_flux_tile(tile);
      for (int step = 0; step < steps; ++step) simulation.step();
    }
    domain_.set_flux_tile(device::flux_tiles.front());
    domain_.stream().synchronize();
    return entries_;
  }

  const void* choose(const device::KernelEntry& entry) override {
    if (std::ranges::count(entries_, &entry) == 0) entries_.push_back(&entry);
    return nullptr;
  }
  [[nodiscard]] bool only_listens() const override { return true; }

 private:
  Domain& domain_;
  Entries entries_;
};

int compiler_threads(const PlannedPoint& planned) {
  const JitRequest& jit = planned.request->jit.value();
  const auto own_cpus = static_cast<int>(describe_host().cpus.size());
  const auto rivals = static_cast<int>(jit.on_every_rank ? planned.key.ranks_per_node : 1);
  const int share = static_cast<int>(std::thread::hardware_concurrency()) / std::max(1, rivals);
  return jit.threads.value_or(std::max(1, std::min(own_cpus, share)));
}

/// The ranks' kernels may differ, as at a wall, and so may their GPUs.
std::vector<jit::ModuleRequest> gather_requests(const Communicator& ranks,
                                                const std::vector<jit::ModuleRequest>& own) {
  std::vector<jit::Module> blanks;
  blanks.reserve(own.size());
  for (const jit::ModuleRequest& request : own) blanks.push_back({request});
  std::vector<jit::ModuleRequest> all;
  for (const std::string& packed : ranks.gather(jit::pack_modules(blanks))) {
    for (const jit::Module& blank : jit::unpack_modules(packed)) {
      if (std::ranges::count(all, blank.request) == 0) all.push_back(blank.request);
    }
  }
  return all;
}

jit::Batch build_together(const PlannedPoint& planned, const Communicator& ranks,
                          const std::vector<jit::ModuleRequest>& own, int threads) {
  const JitRequest& jit = planned.request->jit.value();
  const std::vector<jit::ModuleRequest> requests =
      jit.on_every_rank ? own : gather_requests(ranks, own);
  jit::Batch batch;
  std::exception_ptr failure;
  try {
    batch = jit::build_modules(
        requests, *planned.kernel_headers,
        {jit.fast, jit.precompiled_headers, threads, module_cache_folder(*planned.request)},
        *jit::nvrtc());
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  // Ranks that spin in MPI would take the compiler's cores.
  ranks.sleeping_barrier();
  all_or_none(ranks, [&] {
    if (failure) std::rethrow_exception(failure);
  });
  if (!jit.on_every_rank) {
    batch.modules = jit::unpack_modules(ranks.broadcast(jit::pack_modules(batch.modules)));
  }
  return batch;
}

/// A reason is one line, so the log is shown whole here, and its first error goes on.
[[noreturn]] void show_log(const Communicator& ranks, const AgreedError& error) {
  const std::string log = error.what();
  if (log.find('\n') == std::string::npos) throw AgreedError(error.rank(), log);
  if (ranks.is_root()) {
    for (const std::string& line : split(trim(log), '\n')) print_error(line);
  }
  const std::vector<std::string> lines = split(log, '\n');
  const auto first = std::find_if(lines.begin() + 1, lines.end(), [](const std::string& line) {
    return line.find("error") != std::string::npos;
  });
  throw AgreedError(error.rank(), lines.front() + " " + (first != lines.end() ? *first : lines[1]));
}

}  // namespace

JitModules::JitModules(const PlannedPoint& planned, Domain& domain, Simulation& simulation,
                       Phases& phases)
    : threads_(compiler_threads(planned)) {
  const Communicator& ranks = domain.ranks();
  Entries entries;
  std::vector<jit::ModuleRequest> requests;
  phases.time(phase::rehearsal, [&] {
    entries = Rehearsal(domain).kernels_of(simulation);
    for (const device::KernelEntry* entry : entries) {
      requests.push_back({entry->label, entry->expression(), device::gpu_architecture()});
    }
  });
  jit::Batch batch;
  try {
    phases.time(phase::compile,
                [&] { batch = build_together(planned, ranks, requests, threads_); });
  } catch (const AgreedError& error) {
    show_log(ranks, error);
  }
  cache_trouble_ = batch.cache_trouble;
  for (const jit::Module& module : batch.modules) {
    modules_.push_back(
        {module.request.name, module.cached ? "cached" : "compiled", module.seconds});
  }

  phases.time_together(phase::module_load, ranks, [&] {
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const jit::Binary& binary =
          std::ranges::find(batch.modules, requests[index], &jit::Module::request)->binary;
      loaded_.try_emplace(entries[index], binary.code, binary.symbol);
    }
  });
  domain.choose_kernels_with(this);
}

const void* JitModules::choose(const device::KernelEntry& entry) {
  const auto found = loaded_.find(&entry);
  if (found != loaded_.end()) return found->second.function();
  last_built_in_ = entry.label;
  return nullptr;
}

void JitModules::check_no_built_ins() const {
  if (last_built_in_ == nullptr) return;
  throw std::runtime_error(
      fmt::format("--jit did not compile the kernel {}, since the first steps did not launch it",
                  last_built_in_));
}

}  // namespace distbench
