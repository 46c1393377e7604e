#include "simulator/cluster.hpp"

#include <fmt/format.h>
#include <mpi.h>
#include <simgrid/s4u.hpp>
#include <xbt/config.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "text/input_error.hpp"
#include "text/messages.hpp"
#include "text/names.hpp"
#include "text/text_file.hpp"

namespace distbench {
namespace {

namespace s4u = simgrid::s4u;

constexpr const char* instance = "distbench";
constexpr std::size_t max_platform_bytes = 100'000'000;
// About a server core's: 10 GB/s beside 40 Gflop/s.
constexpr double usual_bytes_per_operation = 0.25;

/// Defaults, which a platform's own <config> overrides. The first two are smpirun's.
void start_engine() {
  // SimGrid keeps the engine, and reads its own options from these words.
  static std::string program = "distbench-simulate";
  static std::array<char*, 2> words{program.data(), nullptr};
  int count = 1;
  s4u::Engine::get_instance(&count, words.data());
  xbt_log_control_set("root.thres:warning");
  SMPI_init();
  simgrid::config::set_default<std::string>("network/model", "SMPI");
  simgrid::config::set_default<double>("surf/precision", 1e-9);
  // Kernels are charged by their costs, and nothing else takes time.
  s4u::Engine::set_config("smpi/simulate-computation", false);
  simgrid::config::set_default<std::string>("smpi/coll-selector", "mpich");
}

double property_of(const s4u::Host& host, const char* name, double otherwise) {
  const char* text = host.get_property(name);
  if (text == nullptr) return otherwise;
  char* end = nullptr;
  const double value = std::strtod(text, &end);
  if (end == text || *end != '\0' || !std::isfinite(value) || value <= 0) {
    throw InputError(
        fmt::format("the host {} has {} = \"{}\"; give a positive number, with no unit",
                    host.get_name(), name, text));
  }
  return value;
}

}  // namespace

Cluster::Cluster(const std::filesystem::path& platform_file) {
  const std::string text =
      read_unicode_file(platform_file, "give a SimGrid platform, in XML", max_platform_bytes);
  name_ = fmt::format("{} {}", printable(platform_file.stem().string()),
                      fingerprint(text).substr(0, 8));
  start_engine();
  try {
    s4u::Engine::get_instance()->load_platform(std::filesystem::absolute(platform_file).string());
  } catch (const std::exception& error) {
    throw InputError(
        fmt::format("{} is not a SimGrid platform: {}", platform_file.string(), error.what()));
  }
  hosts_ = s4u::Engine::get_instance()->get_all_hosts();
  if (hosts_.empty()) throw InputError(fmt::format("{} has no host", platform_file.string()));
  // With node-2 before node-10.
  std::ranges::sort(hosts_, [](const s4u::Host* one, const s4u::Host* other) {
    return strverscmp(one->get_cname(), other->get_cname()) < 0;
  });
}

std::vector<SimulatedRank> Cluster::place(int ranks, std::optional<int> per_node) const {
  const auto nodes = static_cast<int>(hosts_.size());
  const int needed = (ranks - 1) / nodes + 1;
  if (per_node && *per_node < needed) {
    throw InputError(fmt::format("{} do not fit on the platform's {} at --ranks-per-node {}",
                                 counted(ranks, "rank"), counted(nodes, "host"), *per_node));
  }
  std::int64_t cores = 0;
  for (const s4u::Host* host : hosts_) cores += host->get_core_count();
  if (!per_node && cores < ranks) {
    per_node = needed;
    print_error(fmt::format("the platform has {}, so each host is given {}, as fast as its own",
                            counted(cores, "core"), counted(needed, "core")));
  }
  std::vector<SimulatedRank> placed;
  for (s4u::Host* host : hosts_) {
    const int room = per_node.value_or(host->get_core_count());
    for (int core = 0; core < room && std::ssize(placed) < ranks; ++core) {
      placed.push_back({host, core,
                        property_of(*host, "bytes_per_operation", usual_bytes_per_operation),
                        property_of(*host, "launch_seconds", 0)});
    }
  }
  return placed;
}

int Cluster::run(const std::vector<SimulatedRank>& ranks, const std::function<int()>& main) {
  SMPI_app_instance_register(instance, nullptr, static_cast<int>(ranks.size()));
  int status = exit_fine;
  std::size_t ended = 0;
  std::vector<SimulatedRank> own = ranks;
  for (std::size_t rank = 0; rank < own.size(); ++rank) {
    const s4u::ActorPtr actor = s4u::Actor::init(std::to_string(rank), own[rank].host);
    actor->set_property("instance_id", instance);
    actor->set_property("rank", std::to_string(rank));
    actor->set_data(&own[rank]);
    actor->start([&] {
      const int own_status = main();
      status = std::max(status, own_status);
      ++ended;
    });
  }
  s4u::Engine::get_instance()->run();
  SMPI_finalize();
  return ended == own.size() ? status : exit_failed;
}

const SimulatedRank& this_rank() { return *s4u::Actor::self()->get_data<SimulatedRank>(); }

}  // namespace distbench
