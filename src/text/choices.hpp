#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace distbench {

/// The choice that `typed` is most likely a slip for, or "" if none is close.
std::string nearest_name(std::string_view typed, const std::vector<std::string>& choices);

/// The fix for an unknown name: "did you mean b? The choices are a, b".
std::string suggest(std::string_view typed, const std::vector<std::string>& choices);

/// The message for a word that is none of a program's options or commands.
std::string unknown_word(std::string_view word, const std::vector<std::string>& names,
                         std::string_view program);

/// `text`, if it is one of them. Otherwise it throws InputError.
std::string parse_choice(std::string_view flag, const std::string& text,
                         const std::vector<std::string>& choices);

}  // namespace distbench
