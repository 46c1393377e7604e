#include "driver/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "analysis/history/helper_program.hpp"
#include "driver/process.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench::driver {
namespace {

bool is_elf(const std::filesystem::path& file) {
  std::array<char, 4> magic{};
  std::ifstream(file, std::ios::binary).read(magic.data(), magic.size());
  return magic == std::array{'\x7f', 'E', 'L', 'F'};
}

/// From ldd's lines, such as "libmpi.so.40 => /usr/lib/libmpi.so.40 (0x7f…)".
std::filesystem::path mpi_library_in(const std::string& libraries) {
  // MPI's C library, and not those of its other bindings.
  const std::regex line(
      R"((?:^|\s)lib(?:mpi|mpich|mpi_abi|mpi_ibm|mpi_(?:cray|gnu|intel|nvidia|amd|aocc)\w*))"
      R"(\.so[.\d]* => (.*) \(0x)");
  std::smatch match;
  return std::regex_search(libraries, match, line) ? match.str(1) : "";
}

std::string libraries_of(const std::filesystem::path& file) {
  return run_helper({"env", "LC_ALL=C", "ldd", std::filesystem::absolute(file)}).both();
}

}  // namespace

bool mentions(const std::filesystem::path& file, std::string_view text) {
  std::ifstream bytes(file, std::ios::binary);
  for (std::string piece; std::getline(bytes, piece, '\0');) {
    if (piece.find(text) != std::string::npos) return true;
  }
  return false;
}

std::filesystem::path require_executable(const std::string& name, std::string_view role) {
  if (const auto file = find_executable(name)) return *file;
  std::error_code missing;
  const bool is_path = name.find('/') != std::string::npos;
  std::string fault = is_path ? "does not exist" : "is not on the PATH";
  if (is_path && std::filesystem::exists(name, missing)) fault = "is not an executable file";
  if (!is_path && find_executable("./" + name)) fault += fmt::format("; did you mean ./{}?", name);
  if (name.find(' ') != std::string::npos && !std::filesystem::exists(name, missing)) {
    fault += "; no shell splits it, so give each word apart";
  }
  throw InputError(fmt::format("{} {} {}", role, name, fault));
}

Program inspect_program(const std::filesystem::path& file) {
  Program program{file};
  if (!is_elf(file)) return program;
  const std::string libraries = libraries_of(file);
  program.mpi_library = mpi_library_in(libraries);
  if (libraries.find("not a dynamic executable") != std::string::npos ||
      libraries.find("statically linked") != std::string::npos) {
    program.obstacle = "it is a static binary";
  } else if (program.mpi_library.empty() && mentions(file, "PMPI_Init")) {
    program.obstacle = "its MPI is linked statically";
  }
  return program;
}

std::filesystem::path mpi_library_of(const std::filesystem::path& file) {
  return mpi_library_in(libraries_of(file));
}

CommandParts parts_of(const Words& command) {
  const std::regex interpreter(R"((python|pypy|julia|bash|sh|perl|Rscript)[.\d]*)");
  const std::regex wrapper(
      "env|numactl|taskset|nice|stdbuf|time|timeout|chrt|setarch|hwloc-bind|nsys|ncu|rocprofv?3?");
  const auto is = [&](std::size_t place, const std::regex& kind) {
    return std::regex_match(std::filesystem::path(command[place]).filename().string(), kind);
  };
  std::size_t executable = 0;
  for (std::size_t next = 1; next < command.size(); ++next) {
    const std::optional<std::filesystem::path> own = find_executable(command[executable]);
    const bool is_wrapper = is(executable, wrapper);
    if (!is_wrapper && (!own || is_elf(*own))) break;
    // A script's other arguments may be words that happen to name commands.
    const std::optional<std::filesystem::path> file = find_executable(command[next]);
    if (file &&
        (is_wrapper || (next == executable + 1 &&
                        (is(next, interpreter) || !inspect_program(*file).mpi_library.empty())))) {
      executable = next;
    }
  }
  for (std::size_t next = executable + 1; is(executable, interpreter) && next < command.size();
       ++next) {
    std::error_code missing;
    if (command[next] == "-c") break;
    if (command[next - 1] == "-m") return {executable, executable, next};
    if (std::filesystem::is_regular_file(command[next], missing)) return {executable, next, next};
  }
  return {executable, executable, executable};
}

}  // namespace distbench::driver
