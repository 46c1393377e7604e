#include "host/gpu_description.hpp"

#include <fmt/format.h>

namespace distbench {

std::string uuid_text(std::span<const char, 16> uuid) {
  std::string text = "GPU";
  for (int byte = 0; byte < 16; ++byte) {
    const bool starts_group = byte <= 10 && byte % 2 == 0 && byte != 2;
    text +=
        fmt::format("{}{:02x}", starts_group ? "-" : "", static_cast<unsigned char>(uuid[byte]));
  }
  return text;
}

}  // namespace distbench
