#include "results/results_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <string_view>

#include "hdf5/file.hpp"
#include "results/limits.hpp"
#include "results/results_layout.hpp"
#include "text/input_error.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

using hdf5::Group;
using Path = std::filesystem::path;

constexpr const char* format_name = "distbench-results";

Group new_results_file() {
  Group file = hdf5::create_in_memory();
  file.set_attribute<std::string>("format", format_name);
  file.set_attribute("format_version", results_format_version);
  static_cast<void>(file.create("launches"));
  static_cast<void>(file.create("points"));
  return file;
}

[[noreturn]] void refuse(const Path& path, std::string_view complaint) {
  throw InputError(fmt::format("{} {}", path.string(), complaint));
}

void check_signature(const Path& path) {
  constexpr std::string_view signature = "\x89HDF\r\n\x1a\n";
  if (std::filesystem::is_directory(path)) {
    refuse(path, "is a folder, not a results file; name the .h5 file within it");
  }
  if (std::filesystem::is_other(path)) refuse(path, "is not a regular file");
  std::ifstream stream(path, std::ios::binary);
  if (!stream) refuse(path, fmt::format("cannot be read: {}", std::strerror(errno)));
  std::string start(signature.size(), '\0');
  stream.read(start.data(), std::ssize(start));
  if (stream.gcount() == 0) refuse(path, "is empty");
  if (start != signature) {
    const bool cut_short = signature.starts_with(start.substr(0, stream.gcount()));
    refuse(path, cut_short ? "is truncated" : "is not a distbench results file");
  }
  if (std::filesystem::file_size(path) > max_results_bytes) {
    refuse(path, fmt::format("is over the limit of {} for one results file",
                             format_bytes(max_results_bytes)));
  }
}

void check_format(const Group& file, const Path& path) {
  const auto is_ours = [&] {
    try {
      return file.attribute<std::string>("format") == format_name;
    } catch (const hdf5::Error&) {
      return false;
    }
  };
  if (!is_ours()) refuse(path, "is an HDF5 file, but not a distbench results file");
  const auto version = file.attribute<std::int64_t>("format_version");
  if (version > results_format_version) {
    refuse(path, fmt::format("has format version {}, which needs a newer distbench (this one "
                             "reads up to {})",
                             version, results_format_version));
  }
}

/// Calls `use` on the opened file, and turns HDF5's complaints into the user's.
template <class Use>
auto with_results_file(const Path& path, Group (*open)(const std::string&), Use use) {
  check_signature(path);
  try {
    const Group file = open(path.string());
    check_format(file, path);
    return use(file);
  } catch (const hdf5::Error& error) {
    refuse(path, fmt::format("is truncated or damaged: {}", error.what()));
  }
}

void add_missing_records(const Group& source, const Group& destination) {
  for (const char* kind : {"launches", "points"}) {
    const Group from = source.open(kind);
    const Group to = destination.open(kind);
    for (const std::string& id : from.children()) {
      if (!to.has(id)) from.copy_child(id, to);
    }
  }
  // A launch that is saved again has gained facts.
  for (const std::string& id : source.open("launches").children()) {
    const Group from = source.open("launches").open(id);
    const Group to = destination.open("launches").open(id);
    for (const std::string& fact : from.attribute_names()) {
      if (!to.has_attribute(fact)) to.set_attribute(fact, from.attribute<std::string>(fact));
    }
  }
}

}  // namespace

std::vector<char> results_image(const Results& results) {
  const Group file = new_results_file();
  for (const auto& [id, launch] : results.launches) {
    write_record(file.open("launches").create(id), launch);
  }
  for (const Point& point : results.points) {
    write_record(file.open("points").create(point.id), point);
  }
  return hdf5::image_of(file);
}

Results read_results_file(const Path& path) {
  return with_results_file(path, hdf5::open_to_read, [&](const Group& file) {
    const Group points = file.open("points");
    const std::vector<std::string> ids = points.children();
    if (std::ssize(ids) > max_points) {
      refuse(path, fmt::format("is over the limit of {} points", format_count(max_points)));
    }
    Results results;
    const Group launches = file.open("launches");
    for (const std::string& id : launches.children()) {
      results.launches[id] = read_launch(launches.open(id));
    }
    for (const std::string& id : ids) results.points.push_back(read_point(points.open(id), id));
    return results;
  });
}

std::vector<char> merged_image(const Path& base, const std::vector<Path>& additions) {
  const auto extend = [&](const Group& file) {
    for (const Path& path : additions) {
      with_results_file(path, hdf5::open_to_read,
                        [&](const Group& addition) { add_missing_records(addition, file); });
    }
    return hdf5::image_of(file);
  };
  return base.empty() ? extend(new_results_file())
                      : with_results_file(base, hdf5::load_into_memory, extend);
}

}  // namespace distbench
