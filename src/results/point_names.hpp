#pragma once

#include "results/point.hpp"

// Stored plans and histories match on these texts, so they must never change. They leave out
// what --tune chose, so that a tuned point is the same one whichever setting wins.

namespace distbench {

/// A user's text as part of a key. A history keeps those as a list of NAME=VALUE, with commas.
std::string word_from(std::string_view text);

/// "diffusion f64, weak, 256x256x256 per rank".
std::string describe_problem(const PointKey& key);

/// The problem, its ranks and their partition.
std::string describe_point(const PointKey& key);

/// The same, and its method.
std::string describe_settings(const PointKey& key);

/// "overlap on", or "" if it is unknown.
std::string describe_overlap(const Method& method);

/// The back end, transport, overlap and flags, as far as they are known.
std::vector<std::string> method_words(const Method& method);

std::string describe_hardware(const Hardware& hardware);

/// The whole key.
std::string describe_key(const PointKey& key);

/// The whole key, and any injected slowdown. --resume matches stored plans by this text.
std::string describe_attempt(const PointKey& key, const std::string& injected_slowdown);

/// The title of the point's series.
std::string title_of(const Point& point);

}  // namespace distbench
