// Writes synthetic histories, for the dashboard's tests and for timing the gate.

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <map>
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

  /// A runner's values at the last run's commit.
  Run& report(const std::string& runner, const SyntheticHistory::Values& values) {
    Run& run = history.rerun(values);
    run.runner = runner;
    return run;
  }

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
    project.report("cpu", {{hostile_text, commit < 40 ? 2 + 0.001 * (commit % 3) : 2.4}});
  }
  project.push(11, "Tidy the docs", project.sweep("nvidia", 1, 1));
  project.beside(project.sweep("amd", 1, 1)).measurements.back().status = Status::wrong;
  project.report("cpu", {{hostile_text, 2}});
  project.push(12, "Check every cell twice", project.sweep("nvidia", 1.2, 1));
  project.beside(project.sweep("nvidia", 1.2, 1));
  project.beside(Run{{.runner = "amd", .status = RunStatus::running}});
  project.report("cpu", {{hostile_text, 2}});
  project.write(folder);
}

double with_jitter(double value, int commit) { return value * (1 + 0.002 * (commit % 3)); }

/// AMD is 100 times slower than NVIDIA, which slows by 20% at c20 of 130. The CPU's series change
/// by large factors at c121, and two more of them have only a run at c130.
void write_unlike_runners(const std::filesystem::path& folder) {
  Project project;
  for (int commit = 1; commit <= 130; ++commit) {
    project.history.commit_run(project.sweep("nvidia", commit < 20 ? 1 : 1.21, 1));
    project.beside(project.sweep("amd", 100, 1));
    Run& run = project.report("cpu", {});
    const auto add = [&](Metric metric, double factor) {
      run.measurements.push_back({.metric = std::move(metric),
                                  .value = with_jitter(commit <= 120 ? 1 : factor, commit % 2)});
    };
    add({.name = "sort all", .unit = "s"}, 1 / 2.7);
    add({.name = "sort", .unit = "s"}, 2.7);
    add({.name = "copy", .unit = "B/s", .higher_is_better = true}, 1 / 30.0);
    add({.name = "multiply", .unit = "GFLOPS", .higher_is_better = true}, 2.7);
    add({.name = "memory", .unit = "B"}, 12);
    add({.name = "parse", .unit = "s"}, 1.9);
    if (commit < 130) continue;
    run.measurements.push_back({.metric = {.name = "lone", .unit = "s"}, .value = 0.002});
    run.measurements.push_back({.metric = {.name = "leaks", .unit = "blocks"}, .value = 0});
  }
  project.write(folder);
}

/// Builds in every state. Each message says what is special about its commit.
void write_builds(const std::filesystem::path& folder) {
  Project project;
  int commit = 0;
  const auto build = [&](const std::string& message, double small, double large) {
    ++commit;
    Run& run = project.history.commit(
        {{"small", with_jitter(small, commit)}, {"large", with_jitter(large, commit)}});
    run.runner = "nvidia";
    run.origin.message = message;
  };
  const auto report = [&](const std::vector<std::string>& runners, double value = 1) {
    for (const std::string& runner : runners)
      project.report(runner, {{"step", with_jitter(value, commit)}});
  };
  const auto steady = [&](int commits, double small, double nightly) {
    for (int done = 0; done < commits; ++done) {
      build("Steady", small, 1);
      report({"amd", "cpu"});
      if (commit % 2 == 0) report({"nightly"}, nightly);
    }
  };
  steady(30, 1, 1);
  steady(8, 1, 1.3);
  build("Open regression at night", 1, 1);
  report({"amd", "cpu"});
  steady(6, 1, 1);
  steady(5, 1.15, 1);
  build("Regression and spike", 1.15, 1.8);
  report({"amd", "cpu"});
  steady(4, 1, 1);
  build("Passed over", 1, 1);
  report({"amd"});
  steady(5, 1, 1);
  build("In progress", 1, 1);
  project.beside(Run{{.runner = "amd", .status = RunStatus::running}});

  const auto push = [&](std::int64_t number, const std::string& message, double value) -> Run& {
    Run& run = project.history.push(number, "c30", {{"small", value}, {"large", 1}});
    run.runner = "nvidia";
    run.origin.message = message;
    report({"amd", "cpu"});
    return project.history.runs.back();
  };
  push(7, "Slow push", 1.5);
  push(7, "Mended push", 1);
  Run& unfinished = push(8, "Wrong and running", 1);
  unfinished.status = RunStatus::running;
  unfinished.measurements.front().status = Status::wrong;
  unfinished.measurements.push_back(
      {.metric = {.name = "next", .unit = "s"}, .status = Status::missing});
  project.write(folder);
}

/// c1 has 1 to 8 ranks, c2 has 4 and 8, c3 has 1 and 2, and c4 has all. Twice at c4, and at c5,
/// a slowdown is injected, which triples the time on 8 ranks.
void write_sweeps(const std::filesystem::path& folder) {
  Project project;
  const auto sweep = [&](std::ptrdiff_t first, std::ptrdiff_t end) {
    Run run = project.sweep("nvidia", 1, 1);
    run.measurements = {run.measurements.begin() + first, run.measurements.begin() + end};
    return run;
  };
  const auto slowed = [&] {
    Run run = sweep(0, 4);
    for (Measurement& measurement : run.measurements) measurement.injected_slowdown = "7:200";
    run.measurements.back().value *= 3;
    return run;
  };
  for (const auto& [first, end] : {std::pair{0, 4}, {2, 4}, {0, 2}, {0, 4}})
    project.history.commit_run(sweep(first, end));
  project.beside(slowed());
  project.beside(slowed());
  project.history.commit_run(slowed());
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
  const std::map<std::string, void (*)(const std::filesystem::path&)> stories{
      {"unlike-runners", &distbench::test::write_unlike_runners},
      {"builds", &distbench::test::write_builds},
      {"sweeps", &distbench::test::write_sweeps}};
  if (words.size() == 1) {
    distbench::test::write_project(words[0]);
  } else if (words.size() == 2 && stories.contains(words[1])) {
    stories.at(words[1])(words[0]);
  } else if (words.size() == 3) {
    distbench::test::write_large(words[0], std::stoi(words[1]), std::stoi(words[2]));
  } else {
    std::fputs("usage: synthetic-history DIR [unlike-runners | builds | sweeps | SERIES RUNS]\n",
               stderr);
    return 2;
  }
}
