#include "driver/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <set>
#include <sstream>

#include "console/stop_signals.hpp"
#include "host/launcher.hpp"
#include "host/stopwatch.hpp"
#include "text/flag_values.hpp"

namespace distbench::driver {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
using Processes = std::set<pid_t>;

pid_t start(const Words& command, const File& output) {
  if (!output) throw std::system_error(errno, std::generic_category(), "the log");
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child > 0) return child;
  // A group of its own, so that Ctrl-C comes to us alone. If we are killed, it is told to end.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  std::signal(SIGXFSZ, SIG_DFL);
  // Anew, so that it is read from its start.
  dup2(open("/proc/self/fd/0", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(fileno(output.get()), STDOUT_FILENO);
  dup2(fileno(output.get()), STDERR_FILENO);
  execvp(words.front(), words.data());
  std::fprintf(stderr, "%s: %s\n", words.front(), std::strerror(errno));
  _exit(127);
}

/// Those that are alive. Ranks take groups of their own, so only their parents lead to them.
Processes descendants(const Processes& except) {
  std::multimap<pid_t, pid_t> children;
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", gone)) {
    const std::optional<std::int64_t> process = digits_value(entry.path().filename());
    std::string line;
    if (!process || !std::getline(std::ifstream(entry.path() / "stat"), line, '\0')) continue;
    char state = 0;
    pid_t parent = 0;
    std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
    if (state != 'Z') children.emplace(parent, static_cast<pid_t>(*process));
  }
  Processes found;
  for (std::vector<pid_t> parents{getpid()}; !parents.empty();) {
    const auto [first, last] = children.equal_range(parents.back());
    parents.pop_back();
    for (auto child = first; child != last; ++child) {
      if (!except.contains(child->second) && found.insert(child->second).second) {
        parents.push_back(child->second);
      }
    }
  }
  return found;
}

/// The launcher is asked first, since only it can reach the other nodes.
void end_launch(pid_t launcher, const Processes& strangers) {
  constexpr double patience_seconds = 3;
  constexpr double poll_seconds = 0.02;
  kill(-launcher, SIGTERM);
  for (const Stopwatch waited; waited.seconds() < 3 * patience_seconds;) {
    const Processes left = descendants(strangers);
    if (left.empty()) break;
    const bool is_patient = waited.seconds() < patience_seconds && kill(-launcher, 0) == 0;
    for (const pid_t process : is_patient ? Processes{} : left) kill(process, SIGKILL);
    platform().sleep(poll_seconds);
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  }
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
  }
}

/// SIGCHLD waits for nap(), so that an end is seen at once without polling.
class ChildWatch {
 public:
  ChildWatch() {
    sigemptyset(&child_);
    sigaddset(&child_, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_, nullptr);
  }
  ChildWatch(const ChildWatch&) = delete;
  ChildWatch& operator=(const ChildWatch&) = delete;
  ~ChildWatch() { sigprocmask(SIG_UNBLOCK, &child_, nullptr); }

  void nap() const {
    const timespec longest{.tv_nsec = 200'000'000};
    sigtimedwait(&child_, nullptr, &longest);
  }

 private:
  sigset_t child_{};
};

}  // namespace

Ending run_process(const Words& command, const std::filesystem::path& log,
                   std::optional<double> timeout_seconds, const std::function<void()>& meanwhile) {
  // Ranks that outlive their launcher then become our children, and can still be found.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const Processes strangers = descendants({});
  const Stopwatch stopwatch;
  const pid_t launcher = start(command, File(std::fopen(log.c_str(), "ae"), std::fclose));
  const ChildWatch watch;
  Ending ending;
  for (int status = 0;; watch.nap()) {
    const bool has_ended = waitpid(launcher, &status, WNOHANG) == launcher;
    ending.seconds = stopwatch.seconds();
    if (has_ended) {
      ending.how = WIFEXITED(status) ? Ending::How::exited : Ending::How::signalled;
      ending.number = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
      if (ending.is_fine()) return ending;
    }
    // A scheduler's signal reaches the ranks too, and their death is then no failure.
    if (is_asked_to_stop()) {
      ending.how = Ending::How::stopped;
    } else if (!has_ended && timeout_seconds && ending.seconds > *timeout_seconds) {
      ending.how = Ending::How::timed_out;
    } else if (!has_ended) {
      meanwhile();
      continue;
    }
    end_launch(launcher, strangers);
    return ending;
  }
}

WorkingFolder::WorkingFolder(const std::filesystem::path& folder) {
  if (folder.empty()) return;
  before_ = std::filesystem::current_path();
  std::filesystem::current_path(folder);
  // Shells and launchers trust it.
  setenv("PWD", folder.c_str(), 1);
}

WorkingFolder::~WorkingFolder() {
  if (before_.empty()) return;
  std::error_code gone;
  std::filesystem::current_path(before_, gone);
  setenv("PWD", before_.c_str(), 1);
}

std::optional<std::filesystem::path> find_executable(const std::string& name) {
  const auto runs = [](const std::filesystem::path& file) {
    std::error_code missing;
    return std::filesystem::is_regular_file(file, missing) && access(file.c_str(), X_OK) == 0;
  };
  if (name.find('/') != std::string::npos) return runs(name) ? std::optional(name) : std::nullopt;
  std::istringstream folders(environment_variable("PATH").value_or("/bin:/usr/bin"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path file = std::filesystem::path(folder.empty() ? "." : folder) / name;
    if (runs(file)) return file;
  }
  return std::nullopt;
}

}  // namespace distbench::driver
