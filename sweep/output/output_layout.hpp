#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cases/case_output.hpp"
#include "decomposition/field.hpp"

namespace distbench {

struct OutputDimension {
  std::string name;
  int axis = 0;
  /// Its coordinates. There are none for the one layer of a field that does not span the axis.
  std::vector<double> values;
  std::string units;
  std::string long_name;
  bool is_downward = false;
};

struct OutputVariable {
  std::string name;
  std::string units;
  std::string long_name;
  int value_bytes = 0;
  /// Along x, y and z: a place in OutputLayout::dimensions, or nothing if it has none there.
  std::array<std::optional<std::size_t>, 3> dimensions;
  bool is_coordinate = false;
};

/// What a file of fields holds besides their values. No two of its names are the same.
struct OutputLayout {
  std::vector<OutputDimension> dimensions;
  std::vector<OutputVariable> variables;
  std::string time_name;
  std::string time_units;
  std::string step_name;
};

enum class OutputForm {
  /// One of a run's files, in which a field has only the dimensions that it spans.
  series,
  /// Every field has three dimensions, as it always had in a snapshot.
  snapshot,
  /// The same, of one rank's part.
  rank_snapshot
};

/// For a grid of so many `cells`. Throws InputError for a fault in the case's description.
OutputLayout lay_out_output(const CaseOutput& description, const Triple& cells,
                            const std::vector<AnyField>& fields, OutputForm form);

}  // namespace distbench
