#include "text/messages.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <system_error>

#include "text/names.hpp"

namespace distbench {

void print_error(std::string_view message) {
  std::fputs(fmt::format("distbench: {}\n", printable(message)).c_str(), stderr);
}

std::string cause_of(const std::exception& error) {
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  return system != nullptr ? system->code().message() : error.what();
}

}  // namespace distbench
