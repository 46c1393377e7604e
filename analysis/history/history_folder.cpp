#include "analysis/history/history_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "analysis/history/force_push.hpp"
#include "analysis/history/run_file.hpp"
#include "storage/atomic_file.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

namespace fs = std::filesystem;

constexpr const char* runs_folder = "runs";
constexpr const char* accepted_folder = "accepted";
constexpr const char* damage_cure =
    "Restore what is damaged from the history's git branch, or move it out of the history to do "
    "without it";

std::string stored_bytes(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw InputError(fmt::format("cannot be read: {}", error.message()));
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InputError(fmt::format("cannot be read: {}", std::strerror(errno)));
  }
  return bytes;
}

/// An ID comes from a file, and so may hold anything.
std::string file_stem_for(const std::string& launch) {
  const bool plain = launch.size() <= 64 && std::ranges::all_of(launch, [](unsigned char letter) {
                       return std::isalnum(letter) != 0 || letter == '-';
                     });
  return plain ? launch : fingerprint(launch);
}

void refuse_if_a_file(const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw InputError(fmt::format("{} is a file, but a history is a folder; name the history first",
                                 folder.string()));
  }
}

bool create_in_history(const fs::path& history, const fs::path& file, const std::string& text) try {
  refuse_if_a_file(history);
  fs::create_directories(file.parent_path());
  return create_file(file, text);
} catch (const std::system_error& error) {
  throw InputError(fmt::format("the history {} cannot be written: {}", history.string(),
                               error.code().message()));
}

/// Without hidden ones, which are drafts or a desktop's own.
std::vector<fs::path> history_files(const fs::path& folder) {
  std::vector<fs::path> files;
  if (!fs::exists(folder)) return files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_directory() || entry.path().filename().string().starts_with('.')) continue;
    files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::optional<RunFacts> add_to_history(const fs::path& folder, const Run& run) {
  const fs::path stem = folder / runs_folder / file_stem_for(run.launch);
  fs::path file = stem.string() + ".txt";
  const auto missing = std::ranges::count(run.measurements, Status::missing, &Measurement::status);
  // The launch may go on, so this must not take the name of its whole record.
  if ((missing > 0 || run.status == RunStatus::running) && !fs::exists(file)) {
    file = fmt::format("{}-after-{}.txt", stem.string(), std::ssize(run.measurements) - missing);
  }
  if (!fs::exists(file) && create_in_history(folder, file, to_file_text(run))) return std::nullopt;
  try {
    return parse_run(stored_bytes(file));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} {}. It holds this launch; remove it, and ingest again",
                                 file.string(), error.what()));
  }
}

bool history_has_launch(const fs::path& folder, const std::string& launch) {
  std::error_code unreadable;
  return fs::exists(folder / runs_folder / (file_stem_for(launch) + ".txt"), unreadable);
}

void remove_drafts_from_history(const fs::path& folder) {
  for (const char* inner : {runs_folder, accepted_folder}) {
    remove_abandoned_drafts(folder / inner,
                            [](const std::string& name) { return name.starts_with(".draft-"); });
  }
}

void add_to_history(const fs::path& folder, const Acceptance& acceptance) {
  const std::string name = fmt::format("{}-{}.txt", acceptance.series_id, unique_suffix());
  create_in_history(folder, folder / accepted_folder / name, to_file_text(acceptance));
}

History read_history(const fs::path& folder, const std::string& main_branch) try {
  refuse_if_a_file(folder);
  const std::vector<fs::path> runs = history_files(folder / runs_folder);
  if (runs.empty()) {
    throw InputError(
        fmt::format("{} {}; add one with distbench-report ingest", folder.string(),
                    fs::exists(folder) ? "holds no run" : "does not exist, so it has no run"));
  }
  HistoryBuilder builder;
  std::vector<std::string> complaints;
  const auto add_each = [&](const std::vector<fs::path>& files, auto parse) {
    for (const fs::path& file : files) {
      try {
        builder.add(parse(stored_bytes(file)));
      } catch (const InputError& error) {
        complaints.push_back(fmt::format("{} {}", file.string(), error.what()));
      }
    }
  };
  add_each(runs, parse_run);
  add_each(history_files(folder / accepted_folder), parse_acceptance);
  if (!complaints.empty()) {
    throw InputError(fmt::format("{}. {}", join(complaints, "; "), damage_cure));
  }
  return std::move(builder).finish(
      main_branch, [&](std::span<Revision> main) { mark_force_pushed(main, main_branch); });
} catch (const fs::filesystem_error& error) {
  throw InputError(fmt::format("{} cannot be read: {}",
                               error.path1().empty() ? folder.string() : error.path1().string(),
                               error.code().message()));
}

}  // namespace distbench
