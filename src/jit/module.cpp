#include "jit/module.hpp"

#include <fmt/format.h>

#include <charconv>

namespace distbench::jit {

std::string pack(const std::vector<std::string>& pieces) {
  std::string bytes;
  for (const std::string& piece : pieces) bytes += std::to_string(piece.size()) + '\n' + piece;
  return bytes;
}

std::optional<std::vector<std::string>> unpack(std::string_view bytes) {
  std::vector<std::string> pieces;
  while (!bytes.empty()) {
    std::size_t length = 0;
    const auto [stop, error] = std::from_chars(bytes.data(), bytes.data() + bytes.size(), length);
    bytes.remove_prefix(stop - bytes.data());
    if (error != std::errc() || !bytes.starts_with('\n') || length >= bytes.size()) {
      return std::nullopt;
    }
    pieces.emplace_back(bytes.substr(1, length));
    bytes.remove_prefix(1 + length);
  }
  return pieces;
}

std::string pack_modules(const std::vector<Module>& modules) {
  std::vector<std::string> packed;
  packed.reserve(modules.size());
  for (const auto& [request, binary, cached, seconds] : modules) {
    packed.push_back(pack({request.name, request.expression, request.architecture, binary.symbol,
                           binary.code, cached ? "cached" : "", fmt::format("{}", seconds)}));
  }
  return pack(packed);
}

std::vector<Module> unpack_modules(std::string_view bytes) {
  const std::vector<std::string> packed = unpack(bytes).value();
  std::vector<Module> modules;
  modules.reserve(packed.size());
  for (const std::string& one : packed) {
    const std::vector<std::string> part = unpack(one).value();
    modules.push_back({{part.at(0), part.at(1), part.at(2)},
                       {part.at(3), part.at(4)},
                       !part.at(5).empty(),
                       std::stod(part.at(6))});
  }
  return modules;
}

}  // namespace distbench::jit
