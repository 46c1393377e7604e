#include "sweep/run/saver.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "console/progress.hpp"
#include "console/terminal.hpp"
#include "text/messages.hpp"
#include "text/names.hpp"

namespace distbench {
Saver::Saver(Store store, std::string launch_id, Launch launch, Results earlier)
    : store_(std::move(store)), launch_id_(std::move(launch_id)), results_(std::move(earlier)) {
  if (launch.plan.empty()) return;
  results_.launches[launch_id_] = std::move(launch);
  save_launch();
}

void Saver::save_launch() {
  try {
    store_.save(launch_id_, results_.launches.at(launch_id_));
    launch_is_saved_ = true;
  } catch (const std::exception& error) {
    print_error(fmt::format("the launch's record cannot be saved to {} ({})",
                            store_.file().string(), cause_of(error)));
  }
}

const Launch* Saver::unsaved_launch() const {
  return launch_is_saved_ ? nullptr : &results_.launches.at(launch_id_);
}

void Saver::add_fact(const std::string& name, const std::string& value) {
  results_.launches.at(launch_id_).provenance[name] = value;
  save_launch();
}

bool Saver::save(const Point& point) {
  results_.points.push_back(point);
  try {
    store_.save(point, unsaved_launch());
  } catch (const std::exception& error) {
    rescue(point, cause_of(error));
    return false;
  }
  ++saved_;
  return true;
}

void Saver::save_provisional(const Point& point) const try {
  store_.save(point, unsaved_launch());
} catch (const std::exception&) {
  return;
}

void Saver::rescue(const Point& point, const std::string& reason) const {
  const std::string outcome =
      store_.rescue(point, results_.launches.at(launch_id_), "it is only in the table");
  print_error(fmt::format("the sweep stops, because a point cannot be saved to {} ({}); {}",
                          store_.file().string(), reason, outcome));
}

void Saver::finish() const {
  // A launch that had nothing left to do still folds the parts of one that was killed.
  std::error_code unreadable;
  if (saved_ == 0 && !std::filesystem::exists(store_.parts_folder(), unreadable)) return;
  print_now(fold_and_describe(store_, saved_));
}

}  // namespace distbench
