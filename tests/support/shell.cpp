#include "tests/support/shell.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>

namespace distbench::test {

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "status " << outcome.status << "\n" << outcome.out << outcome.error;
}

Outcome ShellTest::run(const std::string& script) const {
  write_file(captures_ / "script",
             fmt::format("export {} MPIRUN='{}' BIN='{}' SOURCE='{}'\n"
                         "export PATH=\"$BIN:$PATH\" QUICK='--samples 6 --max-time 0.05'\n"
                         "cd '{}' || exit 99\n{}\n",
                         MPI_ENVIRONMENT, MPI_LAUNCHER, PROGRAM_FOLDER, SOURCE_FOLDER,
                         folder.path().string(), script));
  const int status =
      std::system(fmt::format("bash '{0}/script' </dev/null >'{0}/out' 2>'{0}/error'",
                              captures_.path().string())
                      .c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(captures_ / "out"),
          read_file(captures_ / "error")};
}

std::string ShellTest::succeed(const std::string& script) const {
  const Outcome outcome = run(script);
  EXPECT_EQ(outcome.status, 0) << script << "\n" << outcome;
  return outcome.out;
}

nlohmann::json ShellTest::exported_points(const std::string& file) const {
  return nlohmann::json::parse(succeed("distbench-report export --format json " + file))["points"];
}

nlohmann::json ShellTest::reported_series(const std::string& file) const {
  return nlohmann::json::parse(succeed("distbench-report scaling --format json " + file))["series"]
      .at(0);
}

int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace distbench::test
