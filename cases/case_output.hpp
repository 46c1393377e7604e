#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "decomposition/partition.hpp"

namespace distbench {

/// What a case's files say of its grid and its fields. Units are written as the CF conventions
/// write them, as in "m s-1". A case that says nothing gets axes in cells.
struct CaseOutput {
  struct Axis {
    std::string name;
    std::string units = "1";
    /// The first cell's lower face, and each cell's width.
    double start = 0;
    double spacing = 1;
    /// In place of those, for uneven cells: every face, which is one more than the cells.
    std::vector<double> faces;
    /// For a depth, which grows downwards.
    bool is_downward = false;
  };

  struct Variable {
    std::string units = "1";
    std::string long_name;
    /// The axes along which its values lie on the cells' lower faces, and not at their centres.
    Axes on_faces{};
    /// It says where other variables' values lie, as longitude does on a curvilinear grid.
    bool is_coordinate = false;
  };

  std::array<Axis, 3> axes{{{"x"}, {"y"}, {"z"}}};
  std::string time_units = "1";
  /// By the field's name.
  std::map<std::string, Variable> variables;
};

}  // namespace distbench
