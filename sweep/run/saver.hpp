#pragma once

#include "storage/store.hpp"

namespace distbench {

/// Saves one launch's points, and tells the user what became of them. Nothing here throws.
class Saver {
 public:
  /// Saves the launch at once, so that a kill leaves a trace. `earlier` only joins results().
  Saver(Store store, std::string launch_id, Launch launch, Results earlier);

  /// Returns false if the output could not take the point, which then goes to the folder for
  /// temporary files instead.
  bool save(const Point& point);

  /// A failure is left for save() to meet.
  void save_provisional(const Point& point) const;

  /// Saves the launch again, with one more fact.
  void add_fact(const std::string& name, const std::string& value);

  /// Folds the saved points into the output.
  void finish() const;

  [[nodiscard]] const Results& results() const { return results_; }
  [[nodiscard]] const std::string& launch_id() const { return launch_id_; }

 private:
  void save_launch();
  /// If the launch could not be saved alone, each point takes it along. Otherwise null.
  [[nodiscard]] const Launch* unsaved_launch() const;
  void rescue(const Point& point, const std::string& reason) const;

  Store store_;
  std::string launch_id_;
  bool launch_is_saved_ = false;
  Results results_;
  int saved_ = 0;
};

}  // namespace distbench
