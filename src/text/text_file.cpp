#include "text/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>
#include <optional>

#include "text/input_error.hpp"
#include "text/unicode.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

using Path = std::filesystem::path;

[[noreturn]] void refuse_text(const Path& path, std::string_view complaint) {
  throw InputError(fmt::format("{} {}", path.string(), complaint));
}

/// In pieces, since a pipe has no size to ask for.
std::string read_bytes(const Path& path, std::uintmax_t max_bytes) {
  std::ifstream stream(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> piece{};
  while (stream && bytes.size() <= max_bytes) {
    stream.read(piece.data(), piece.size());
    bytes.append(piece.data(), stream.gcount());
  }
  if (bytes.size() > max_bytes) {
    refuse_text(path, fmt::format("is over the limit of {} for text", format_bytes(max_bytes)));
  }
  if (!stream.eof()) refuse_text(path, fmt::format("cannot be read: {}", std::strerror(errno)));
  return bytes;
}

std::optional<std::string> converted(std::string bytes, const char* encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  if (iconv(opened, &from, &unread, &to, &room) == static_cast<std::size_t>(-1)) return {};
  text.resize(text.size() - room);
  return text;
}

std::optional<std::string> decoded(std::string bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return converted(std::move(bytes), "UTF-16");
  }
  // A stray NUL or escape code does not make a file binary.
  const auto is_control = [](unsigned char byte) {
    return byte < '\t' || (byte > '\r' && byte < 27);
  };
  if (std::ranges::count_if(bytes, is_control) > 1 + std::ssize(bytes) / 50) return std::nullopt;
  if (is_utf8(bytes)) return bytes;
  // Another code page spoils some names, but not the numbers.
  return converted(bytes, "WINDOWS-1252").value_or(bytes);
}

char32_t plain_form(char32_t character) {
  constexpr std::u32string_view spaces = U"\u00a0\u2007\u2009\u202f\u3000";
  constexpr std::u32string_view dashes = U"\u2010\u2011\u2013\u2212";
  constexpr char32_t full_width_offset = 0xfee0;
  if (character < 0x80) return character;
  if (spaces.find(character) != std::u32string_view::npos) return ' ';
  if (dashes.find(character) != std::u32string_view::npos) return '-';
  if (character == U'\u03bc') return U'\u00b5';
  return character > 0xff00 && character < 0xff5f ? character - full_width_offset : character;
}

std::string normalised(std::string_view text) {
  constexpr char32_t byte_order_mark = 0xfeff;
  std::string plain;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '\x1b' && text.starts_with('[')) {
      // A terminal's colour code.
      text.remove_prefix(std::min(text.find_first_not_of("[0123456789;"), text.size() - 1) + 1);
    } else if (character == '\r') {
      if (!text.starts_with('\n')) plain += '\n';
    } else if (character != 0 && character != byte_order_mark) {
      append_character(plain, plain_form(character));
    }
  }
  return plain;
}

}  // namespace

std::string read_unicode_file(const Path& path, std::string_view expected,
                              std::uintmax_t max_bytes) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::optional<std::string> text = decoded(read_bytes(path, max_bytes));
  if (!text) refuse_text(path, fmt::format("is not text; {}", expected));
  while (text->starts_with(byte_order_mark)) text->erase(0, byte_order_mark.size());
  if (text->find_first_not_of(" \t\r\n") == std::string::npos) refuse_text(path, "is empty");
  return std::move(*text);
}

std::string read_text_file(const Path& path, std::string_view expected) {
  std::string plain = normalised(read_unicode_file(path, expected, max_text_bytes));
  if (plain.find_first_not_of(" \t\n") == std::string::npos) refuse_text(path, "is empty");
  return plain;
}

}  // namespace distbench
