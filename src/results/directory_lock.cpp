#include "results/directory_lock.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <thread>
#include <utility>

#include "results/atomic_file.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

namespace fs = std::filesystem;

// Folding takes seconds. This is for owners on other hosts, which cannot be asked.
constexpr std::chrono::minutes abandoned_after{10};

std::string this_host() {
  utsname system{};
  return uname(&system) == 0 ? system.nodename : "unknown";
}

/// An owner is named "PID@HOST@SUFFIX".
bool died_on_this_host(const std::string& owner) {
  const std::vector<std::string> parts = split(owner, '@');
  if (parts.size() != 3 || parts[1] != this_host()) return false;
  pid_t process = 0;
  std::from_chars(parts[0].data(), parts[0].data() + parts[0].size(), process);
  return process > 0 && kill(process, 0) != 0 && errno == ESRCH;
}

std::vector<std::string> owners_of(const fs::path& folder) {
  std::vector<std::string> owners;
  std::error_code gone;
  for (fs::directory_iterator entry(folder, gone), end; !gone && entry != end;
       entry.increment(gone)) {
    owners.push_back(entry->path().filename().string());
  }
  return owners;
}

bool is_abandoned(const fs::path& folder) {
  const std::vector<std::string> owners = owners_of(folder);
  if (!owners.empty() && std::ranges::all_of(owners, died_on_this_host)) return true;
  std::error_code gone;
  const auto made = fs::last_write_time(folder, gone);
  return !gone && fs::file_time_type::clock::now() - made > abandoned_after;
}

}  // namespace

DirectoryLock::DirectoryLock(fs::path folder, std::chrono::milliseconds patience)
    : folder_(std::move(folder)),
      own_folder_(folder_ / fmt::format("{}@{}@{}", getpid(), this_host(), unique_suffix())) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!try_to_take()) {
    if (std::chrono::steady_clock::now() >= deadline) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  held_ = true;
}

bool DirectoryLock::try_to_take() {
  std::error_code error;
  if (is_abandoned(folder_)) {
    const fs::path discarded = folder_.string() + "-abandoned-" + unique_suffix();
    fs::rename(folder_, discarded, error);
    fs::remove_all(discarded, error);
  }
  // This removes only a lock with no owner, as a kill can leave while one is taken or given up.
  fs::remove(folder_, error);
  fs::create_directory(folder_.parent_path(), error);
  const bool made =
      fs::create_directory(folder_, error) && fs::create_directory(own_folder_, error);
  const bool lost_a_race =
      error == std::errc::no_such_file_or_directory || error == std::errc::file_exists;
  if (made && owners_of(folder_).size() == 1) return true;
  std::error_code ignored;
  fs::remove(own_folder_, ignored);
  if (error && !lost_a_race) {
    fs::remove(folder_, ignored);
    throw std::system_error(error);
  }
  return false;
}

DirectoryLock::~DirectoryLock() {
  if (!held_) return;
  std::error_code ignored;
  // If our own folder is gone, the lock is someone else's by now.
  if (fs::remove_all(own_folder_, ignored) > 0) fs::remove(folder_, ignored);
}

}  // namespace distbench
