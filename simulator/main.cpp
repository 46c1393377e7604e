// The distbench command, with every rank in this process, on a cluster that SimGrid simulates.

#include <CLI/CLI.hpp>

#include <algorithm>

#include "simulator/cluster.hpp"
#include "simulator/simulated_platform.hpp"
#include "sweep/command.hpp"
#include "text/input_error.hpp"
#include "text/messages.hpp"

namespace distbench {
namespace {

constexpr int max_simulated_ranks = 65536;

int simulate(int argc, char** argv) {
  CLI::App app("Runs distbench on a simulated cluster. Its own flags come after --.", "simulate");
  int count = 0;
  std::optional<int> per_node;
  std::string platform_file;
  const CLI::Range possible(1, max_simulated_ranks, "");
  app.add_option("--ranks", count, "The ranks to start")->required()->check(possible);
  app.add_option("--platform", platform_file, "SimGrid's description of the cluster")->required();
  app.add_option("--ranks-per-node", per_node, "By default, a host's cores")->check(possible);
  char** const end = argv + argc;
  char** const dashes = std::find(argv, end, std::string_view("--"));
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) +
                     "; give --ranks N --platform FILE.xml -- and then distbench's flags");
  }
  std::string program = "distbench";
  std::vector<char*> words{program.data()};
  if (dashes != end) words.insert(words.end(), dashes + 1, end);

  Cluster cluster(platform_file);
  const std::vector<SimulatedRank> ranks = cluster.place(count, per_node);
  const SimulatedPlatform simulated(cluster.name(),
                                    std::ranges::count(ranks, 0, &SimulatedRank::core));
  use_platform(simulated);
  return cluster.run(ranks, [&] {
    return run_command(static_cast<int>(words.size()), words.data(), built_in_catalogue());
  });
}

}  // namespace
}  // namespace distbench

int main(int argc, char** argv) try {
  return distbench::simulate(argc, argv);
} catch (const std::exception& error) {
  distbench::print_error(error.what());
  return distbench::exit_bad_input;
}
