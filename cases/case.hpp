#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cases/case_output.hpp"
#include "decomposition/domain.hpp"
#include "results/case_diagnostic.hpp"
#include "results/settings.hpp"

namespace distbench {

/// How far the state is from what it should be, and how far round-off alone could take it.
struct Accuracy {
  /// What `error` measures, as in "the error against the exact solution".
  std::string what;
  double error = 0;
  double tolerance = 0;
};

/// One case, running on one rank's Domain. Its constructor allocates, and waits for no other rank.
class Simulation {
 public:
  static constexpr double from_kernel_costs = -1;

  virtual ~Simulation() = default;

  /// Sets the initial state, whatever came before. Fields that are in an exchange may hold NaN.
  virtual void start() = 0;
  /// Queues one step. It must not allocate, print, or wait for more than the algorithm needs.
  /// --jit also calls it before start(), with no kernel running, to learn which it launches.
  virtual void step() = 0;
  /// Collective. The runner calls it once, `verification_steps` steps after start().
  virtual Accuracy accuracy() = 0;
  /// Until the next start(), each step must do the same work as every other.
  virtual void fix_work() {}
  /// For a case whose steps cannot be made alike. It is then started again before it is timed.
  [[nodiscard]] virtual bool work_follows_the_flow() const { return false; }

  /// The fields that checksums and snapshots cover.
  [[nodiscard]] virtual std::vector<AnyField> state() const = 0;
  [[nodiscard]] virtual double time() const = 0;
  /// For a case whose clock keeps real time, so that reports can cost a simulated year.
  [[nodiscard]] virtual std::optional<double> simulated_seconds_per_step() const { return {}; }
  /// The least that one step must read and write. By default it is the sum of its kernels' costs.
  [[nodiscard]] virtual double bytes_per_cell() const { return from_kernel_costs; }
  /// The part of that sum which a step could do without, by reading once what its kernels share.
  [[nodiscard]] virtual double reread_bytes_per_cell() const { return 0; }
  /// How many of the rank's cells a step computes.
  [[nodiscard]] virtual Index active_cells(const Box& cells) const { return cells.cells(); }

  [[nodiscard]] virtual CaseOutput output_description() const { return {}; }
  /// Collective. What `distbench simulate` writes. It may compute fields that hold until the next
  /// step, but must not change the flow.
  virtual std::vector<AnyField> output_fields() { return state(); }
  /// Collective, and the same on every rank. It must not change the flow. A point stores those
  /// that follow its timed steps.
  virtual std::vector<CaseDiagnostic> case_diagnostics() { return {}; }
};

inline constexpr int verification_steps = 8;

/// A choice that `--set NAME=VALUE` makes: one of `choices`, or if there are none a number.
struct CaseOption {
  std::string name;
  std::string summary;
  std::string default_value;
  std::vector<std::string> choices;
  std::int64_t least = 0;
  std::int64_t most = 0;
  /// The least and the most, in place of those two, for a number that need not be whole.
  std::optional<std::array<double, 2>> real_range;
  /// For an option that is newer than the case's stored results. Its default is left out of a
  /// point's name, so that their series go on.
  bool hides_default = false;
};

struct ExchangeNeeds {
  int fields = 1;
  Reach reach = Reach::faces;
  /// If it is not that of CaseNeeds::fields.
  std::optional<FieldShape> shape;
};

enum class Precision { f64, f32 };

class RankStorage;

/// What a simulation will ask of its Domain, so that a plan can be checked before anything runs.
struct CaseNeeds {
  /// The widest, which no rank may be thinner than.
  Triple halo{};
  /// What needs that halo, for messages: "the 7-point stencil".
  std::string halo_user;
  /// Options that would narrow it, for the same messages. It may be empty.
  std::string halo_fix;
  Axes periodic = all_axes;
  Axes splittable = all_axes;
  /// Counts of its fields, which have that halo; of those in its state; and of its exchanges.
  int fields = 0;
  int state_fields = 0;
  std::vector<ExchangeNeeds> exchanges;
  /// In place of those counts: declares the fields and exchanges, and returns the state's fields.
  std::function<std::vector<AnyField>(const RankStorage&, Precision)> declare;

  /// For a case that does not give every rank a like share of the cells.
  std::function<Partition::Cuts(const Triple& size, const Triple& shape)> cuts;
  /// Splittable axes that `--partition auto` leaves whole, since splitting them costs more.
  Axes best_whole{};
  /// Why these options cannot run, and the fix. Empty if they can.
  std::string refusal;

  /// For a case in which a rank's memory or work does not follow from its cells alone. The first
  /// gives ranks among which the most memory is needed, and the second says how uneven the work is,
  /// with the fix, or "".
  std::function<std::vector<int>(const Partition&)> unlike_ranks;
  std::function<std::string(const Partition&, bool is_weak)> uneven_work;
  /// The upper edge in y is a fold, as GridTopology describes, and not a wall.
  bool folds = false;

  [[nodiscard]] Partition partition(const Triple& size, const Triple& shape) const {
    return cuts ? Partition(cuts(size, shape), periodic, folds)
                : Partition::even(size, shape, periodic, folds);
  }
};

inline std::string to_text(Precision precision) {
  return precision == Precision::f32 ? "f32" : "f64";
}

struct DefaultSizes {
  Triple per_rank;
  Triple global;
};

struct Case {
  std::string name;
  std::string summary;
  std::vector<CaseOption> options;
  DefaultSizes cpu_sizes;
  DefaultSizes gpu_sizes;
  /// These two are given a value for every option.
  std::function<CaseNeeds(const Settings& options)> needs;
  std::function<std::unique_ptr<Simulation>(Domain&, Precision, const Settings& options)> create;
  /// With 2, its grid is one cell deep in z, and is never split or grown there.
  int dimensions = 3;
};

/// The `create` of a case whose class is a template of its floating-point type.
template <template <class> class CaseSimulation>
std::unique_ptr<Simulation> create_in_precision(Domain& domain, Precision precision,
                                                const Settings& options) {
  if (precision == Precision::f32) return std::make_unique<CaseSimulation<float>>(domain, options);
  return std::make_unique<CaseSimulation<double>>(domain, options);
}

}  // namespace distbench
