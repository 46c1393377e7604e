// Writes synthetic histories, for the dashboard's tests and for timing the gate.

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <random>

#include "analysis/history/history_folder.hpp"
#include "analysis/importers/importers.hpp"
#include "text/names.hpp"

#include "tests/support/synthetic_history.hpp"
#include "tests/support/synthetic_sweep.hpp"

namespace distbench::test {
namespace {

constexpr const char* hostile_text = R"x(<img src=x onerror="alert(1)"> & </script> __proto__)x";

std::string synthetic_hash(const std::string& name) {
  return (fingerprint(fingerprint(name)) + fingerprint(name) + fingerprint(name + "!"))
      .substr(0, 40);
}

class Project {
 public:
  /// A weak sweep on 1 to 8 ranks. Its compute and its halos take so many times as long as usual.
  Run sweep(const std::string& runner, double compute, double halo) {
    const bool nvidia = runner == "nvidia";
    std::vector<Point> points;
    for (const std::int64_t ranks : {1, 2, 4, 8}) {
      const double noise = 1 + (nvidia ? 0.005 : 0.012) * normal_(random_);
      Point& point = points.emplace_back(point_with(
          ranks,
          {.compute = (nvidia ? 8e-4 : 1e-3) * compute * noise,
           .halo = 4e-5 * std::log2(2.0 * static_cast<double>(ranks)) * (ranks == 8 ? halo : 1)}));
      point.key.backend = nvidia ? "cuda" : "hip";
      point.key.gpu_model = nvidia ? "Synthetic GPU N" : "Synthetic GPU A";
    }
    Run run = runs_of(inputs_with(points).results).front();
    run.runner = runner;
    return run;
  }

  /// At the last run's commit.
  Run& beside(Run run) { return fill(history.rerun({}), std::move(run)); }

  void push(std::int64_t number, const std::string& message, Run run) {
    fill(history.push(number, "c30", {}), std::move(run)).origin.message = message;
  }

  void write(const std::filesystem::path& folder) {
    for (Run& run : history.runs) {
      Origin& origin = run.origin;
      if (origin.message.empty()) origin.message = "Make change " + origin.commit;
      for (std::string* commit : {&origin.commit, &origin.parent, &origin.merge_base}) {
        if (!commit->empty()) *commit = synthetic_hash(*commit);
      }
      origin.repository = "https://example.org/ocean/model";
      add_to_history(folder, run);
    }
  }

  SyntheticHistory history;

 private:
  static Run& fill(Run& blank, Run run) {
    run.launch = blank.launch;
    run.time = blank.time;
    run.origin = blank.origin;
    return blank = std::move(run);
  }

  std::mt19937 random_{7};
  std::normal_distribution<double> normal_;
};

/// Faster from c15, with a spike at c24. From c36, halos on 8 of NVIDIA's ranks are slower.
void write_project(const std::filesystem::path& folder) {
  Project project;
  for (int commit = 1; commit <= 40; ++commit) {
    const double compute = commit < 15 ? 1.15 : 1;
    project.history.commit_run(project.sweep("nvidia", compute, commit < 36 ? 1 : 1.75));
    if (commit == 36) project.history.runs.back().origin.message = hostile_text;
    project.beside(project.sweep("amd", commit == 24 ? 1.25 : compute, 1));
    project.history.rerun({{hostile_text, commit < 40 ? 2 + 0.001 * (commit % 3) : 2.4}}).runner =
        "cpu";
  }
  project.push(11, "Tidy the docs", project.sweep("nvidia", 1, 1));
  project.beside(project.sweep("amd", 1, 1)).measurements.back().status = Status::wrong;
  project.history.rerun({{hostile_text, 2}}).runner = "cpu";
  project.push(12, "Check every cell twice", project.sweep("nvidia", 1.2, 1));
  project.beside(project.sweep("nvidia", 1.2, 1));
  project.beside(Run{{.runner = "amd", .status = RunStatus::running}});
  project.history.rerun({{hostile_text, 2}}).runner = "cpu";
  project.write(folder);
}

/// Each series has a point's key, regions and kernels. A fifth of them regress near the end.
void write_large(const std::filesystem::path& folder, int series, int runs) {
  std::vector<Point> points;
  for (int place = 0; place < series; ++place) {
    points.push_back(point_with(1 << (place % 4), {.compute = 1e-3, .halo = 1e-4}));
    points.back().key.size[0] = 64 + place / 4;
  }
  const Run pattern = runs_of(inputs_with(points).results).front();
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  SyntheticHistory history;
  for (int commit = 0; commit < runs; ++commit) {
    Run run{history.commit_run(Run{static_cast<const RunFacts&>(pattern)}), pattern.part_names,
            pattern.measurements};
    run.origin.commit = synthetic_hash(run.origin.commit);
    for (int place = 0; place < series; ++place) {
      const double step = place % 5 == 0 && commit >= runs - 10 ? 1.2 : 1;
      const double factor = step * (1 + (0.003 + 0.003 * (place % 10)) * normal(random));
      run.measurements[place].value *= factor;
      for (Part& part : run.measurements[place].parts) part.value *= static_cast<float>(factor);
    }
    add_to_history(folder, run);
  }
}

}  // namespace
}  // namespace distbench::test

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 1) {
    distbench::test::write_project(words[0]);
  } else if (words.size() == 3) {
    distbench::test::write_large(words[0], std::stoi(words[1]), std::stoi(words[2]));
  } else {
    std::fputs("usage: synthetic-history DIR [SERIES RUNS]\n", stderr);
    return 2;
  }
}
