#pragma once

#include "cases/catalogue.hpp"
#include "sweep/request/request.hpp"

// Finds what a request names in the catalogue. Each function throws InputError, with the nearest
// name.

namespace distbench {

std::vector<const Case*> select_cases(const Matrix& matrix, const Catalogue& catalogue);

std::vector<const TransportKind*> select_transports(const Matrix& matrix,
                                                    const Catalogue& catalogue);

/// Why `auto` chose that transport over the one that it prefers. Empty if it did not.
std::string why_automatic(const Matrix& matrix, const Catalogue& catalogue,
                          const TransportKind& chosen);

/// Those that suit this build's device.
DefaultSizes default_sizes(const Case& chosen);

/// The value in its one stored spelling, or nothing if it does not suit the option.
std::optional<std::string> suitable_value(const CaseOption& option, const std::string& value);

/// As it is stored.
std::string default_value(const CaseOption& option);

/// Every key of --set must belong to one of `cases`, and every value must suit one of them.
void check_options(const Matrix& matrix, const std::vector<const Case*>& cases);

/// Each combination of the values that suit the case, with defaults for its other options.
std::vector<Settings> option_combinations(const Matrix& matrix, const Case& chosen_case);

/// Those of the options that are part of a point's key.
Settings named_options(const Case& chosen_case, Settings options);

/// "a|b|c", "1 to 64", or "any number from 0 to 0.5".
std::string allowed_values(const CaseOption& option);

}  // namespace distbench
