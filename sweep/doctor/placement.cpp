#include "sweep/doctor/placement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sweep/doctor/link_plan.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

using Verdict = Check::Verdict;

/// The command that gives each rank its own cores.
std::string launch_with(LauncherFamily launcher, std::int64_t ranks_per_node, int threads) {
  const auto pick = [&](LauncherFamily family, const char* flags) {
    return launcher == family || launcher == LauncherFamily::other
               ? fmt::format(fmt::runtime(flags), ranks_per_node, threads)
               : std::string();
  };
  std::vector<std::string> commands{
      pick(LauncherFamily::open_mpi, "mpirun --map-by ppr:{0}:node:PE={1} --bind-to core"),
      pick(LauncherFamily::hydra, "mpiexec -ppn {0} -bind-to core:{1}"),
      pick(LauncherFamily::slurm,
           "srun --ntasks-per-node={0} --cpus-per-task={1} --hint=nomultithread")};
  std::erase(commands, "");
  return join(commands, ", or ");
}

/// The faults of one node, without its name, so that equal nodes can share a line.
std::vector<std::pair<Verdict, std::string>> node_faults(Sites node, LauncherFamily launcher) {
  std::set<std::string> gpus;
  std::set<int> cores;
  int threads = 1;
  bool crowded = false;
  bool roaming = false;
  for (const RankSite& site : node) {
    if (!site.gpu.uuid.empty()) gpus.insert(site.gpu.uuid);
    cores.insert(site.host.cores.begin(), site.host.cores.end());
    threads = std::max(threads, site.threads);
    crowded = crowded || has_too_many_threads(site);
    roaming = roaming || (&site != node.data() && site.host.cores == node.front().host.cores);
  }
  const std::int64_t ranks = std::ssize(node);
  std::vector<std::pair<Verdict, std::string>> faults;
  if (shares_a_gpu(node)) {
    faults.emplace_back(Verdict::failed,
                        fmt::format("{} share {}; start one for each GPU with {}{}",
                                    counted(ranks, "rank"), counted(std::ssize(gpus), "GPU"),
                                    launch_with(launcher, std::ssize(gpus), threads),
                                    launcher == LauncherFamily::slurm
                                        ? fmt::format(", or ask for --gpus-per-node={}", ranks)
                                        : ", or check what limits the visible devices"));
  }
  if (crowded) {
    faults.emplace_back(
        Verdict::failed,
        fmt::format("a rank has {} but fewer cores; lower OMP_NUM_THREADS, or use {}",
                    counted(threads, "thread"), launch_with(launcher, ranks, threads)));
  }
  if (shares_a_core(node)) {
    const std::int64_t room = std::max<std::int64_t>(1, std::ssize(cores) / threads);
    faults.emplace_back(
        Verdict::failed,
        fmt::format("{} share cores, of which they may use {}; use {}{}", counted(ranks, "rank"),
                    cores.size(), launch_with(launcher, std::min(ranks, room), threads),
                    room < ranks
                        ? fmt::format(" (or {} for each node, if it has more cores)", ranks)
                        : ""));
  } else if (roaming) {
    faults.emplace_back(
        Verdict::advice,
        fmt::format("ranks may move between cores, which adds noise; bind them with {}",
                    launch_with(launcher, ranks, threads)));
  }
  return faults;
}

std::string some_of(std::vector<std::string> hosts) {
  constexpr std::size_t max_named = 4;
  if (hosts.size() <= max_named) return join(hosts, ", ");
  const std::size_t others = hosts.size() - max_named;
  hosts.resize(max_named);
  return fmt::format("{} and {} more", join(hosts, ", "), others);
}

}  // namespace

std::vector<Check> placement_checks(Sites sites, LauncherFamily launcher) {
  const std::vector<int> starts = node_starts(sites);
  std::map<std::pair<Verdict, std::string>, std::vector<std::string>> hosts_by_fault;
  std::set<int> node_sizes;
  for (std::size_t node = 0; node + 1 < starts.size(); ++node) {
    const Sites ranks = sites.subspan(starts[node], starts[node + 1] - starts[node]);
    node_sizes.insert(static_cast<int>(ranks.size()));
    for (const auto& fault : node_faults(ranks, launcher)) {
      hosts_by_fault[fault].push_back(ranks.front().host.name);
    }
  }
  std::vector<Check> checks;
  checks.reserve(hosts_by_fault.size());
  for (const auto& [fault, hosts] : hosts_by_fault) {
    checks.push_back(
        {"placement", fault.first, fmt::format("on {}, {}", some_of(hosts), fault.second)});
  }
  const Allocation allocation = allocation_of(sites);
  if (node_sizes.size() > 1) {
    const std::int64_t even = std::ssize(sites) / allocation.nodes;
    checks.push_back(
        {"placement", Verdict::failed,
         fmt::format("nodes have from {} to {} ranks; even them out with {}", *node_sizes.begin(),
                     *node_sizes.rbegin(),
                     launch_with(launcher, even, static_cast<int>(allocation.threads)))});
  }
  const auto differs = [&](const RankSite& site) {
    return site.host.cpu_model != sites.front().host.cpu_model ||
           site.gpu.model != sites.front().gpu.model;
  };
  if (const auto odd = std::ranges::find_if(sites, differs); odd != sites.end()) {
    checks.push_back({"placement", Verdict::failed,
                      fmt::format("rank {} ({}) has other hardware than rank 0, so the slower sets "
                                  "the pace; choose nodes of one kind",
                                  odd - sites.begin(), odd->host.name)});
  }
  if (checks.empty()) checks.push_back({"placement", Verdict::ok, "no core and no GPU is shared"});
  return checks;
}

}  // namespace distbench
