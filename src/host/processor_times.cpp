#include "host/processor_times.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <fstream>
#include <sstream>

#include "host/platform.hpp"

namespace distbench {
namespace {

void add_ticks(ProcessorTimes& times, const std::filesystem::path& root) {
  const std::set<int> cpus = allowed_cpus(root);
  std::ifstream stat(root / "proc/stat");
  for (std::string line; std::getline(stat, line) && line.starts_with("cpu");) {
    if (line.starts_with("cpu ")) continue;
    std::istringstream fields(line.substr(3));
    int cpu = 0;
    std::array<double, 8> ticks{};
    fields >> cpu;
    for (double& count : ticks) fields >> count;
    if (!cpus.contains(cpu)) continue;
    const auto [user, nice, system, idle, io_wait, interrupts, soft_interrupts, steal] = ticks;
    times.stolen_ticks += steal;
    times.wanted_ticks += user + nice + system + interrupts + soft_interrupts + steal;
  }
}

double throttled_seconds(const std::filesystem::path& root) {
  double most = 0;
  for (const std::filesystem::path& group : control_groups("cpu", root)) {
    std::ifstream stat(group / "cpu.stat");
    double value = 0;
    for (std::string name; stat >> name >> value;) {
      // The names of versions 2 and 1.
      if (name == "throttled_usec") most = std::max(most, 1e-6 * value);
      if (name == "throttled_time") most = std::max(most, 1e-9 * value);
    }
  }
  return most;
}

}  // namespace

RunQueueDelay::RunQueueDelay(const std::filesystem::path& root)
    : file_(open((root / "proc/thread-self/schedstat").c_str(), O_RDONLY | O_CLOEXEC)) {}

RunQueueDelay::~RunQueueDelay() {
  if (file_ >= 0) close(file_);
}

std::optional<double> RunQueueDelay::seconds() const {
  // Nanoseconds running, nanoseconds queued, and time slices. A kernel that keeps none gives zeros.
  std::array<char, 80> buffer{};
  const ssize_t length = pread(file_, buffer.data(), buffer.size(), 0);
  const std::string_view text(buffer.data(), std::max<ssize_t>(length, 0));
  const std::size_t gap = text.find(' ');
  if (gap == std::string_view::npos || text.starts_with("0 0 0")) return std::nullopt;
  std::uint64_t nanoseconds = 0;
  std::from_chars(text.data() + gap + 1, text.data() + text.size(), nanoseconds);
  return 1e-9 * static_cast<double>(nanoseconds);
}

ProcessorTimes read_processor_times(const std::filesystem::path& root) {
  ProcessorTimes times{.throttled_seconds = throttled_seconds(root)};
  add_ticks(times, root);
  times.queued_seconds = RunQueueDelay(root).seconds();
  if (timespec running{}; clock_gettime(CLOCK_THREAD_CPUTIME_ID, &running) == 0) {
    times.running_seconds =
        static_cast<double>(running.tv_sec) + 1e-9 * static_cast<double>(running.tv_nsec);
  }
  times.wall_seconds = platform().seconds();
  return times;
}

ProcessorShares shares_between(const ProcessorTimes& before, const ProcessorTimes& after) {
  const double wall = after.wall_seconds - before.wall_seconds;
  const auto share = [&](double seconds) {
    return wall > 0 ? std::clamp(seconds / wall, 0.0, 1.0) : 0;
  };
  ProcessorShares shares{.running = share(after.running_seconds - before.running_seconds)};
  if (before.queued_seconds && after.queued_seconds) {
    shares.queued = share(*after.queued_seconds - *before.queued_seconds);
  }
  // One tick may be only rounding. The thread's own clock stops while its CPU is stolen.
  const double stolen = after.stolen_ticks - before.stolen_ticks - 1;
  const double served = after.wanted_ticks - before.wanted_ticks - stolen;
  if (stolen > 0 && served > 0) {
    shares.stolen = std::min(shares.running * stolen / served, 1 - shares.running);
  }
  // A group's throttled time is summed over its CPUs, so it can exceed what this thread lost.
  shares.throttled = std::min(share(after.throttled_seconds - before.throttled_seconds),
                              1 - shares.running - shares.stolen);
  return shares;
}

}  // namespace distbench
