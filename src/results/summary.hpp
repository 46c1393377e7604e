#pragma once

#include <string>
#include <vector>

#include "results/series.hpp"
#include "text/table.hpp"

namespace distbench {

/// A series as people read it, whether in a terminal or in Markdown.
struct Summary {
  std::string title;
  Table table;
  /// The rooflines at the smallest rank count that is ok. It may have no rows.
  Table kernels;
  /// The baseline, why points are not ok, and their warnings.
  std::vector<std::string> notes;
};

Summary summarise(const Series& series);

/// Each distinct warning or reason once, after the rank counts that it applies to. The points are
/// in order of rank count.
std::vector<std::string> remarks_on(const std::vector<const Point*>& points);

}  // namespace distbench
