#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "parallel/communicator.hpp"

namespace distbench {

/// An error that every rank of a communicator throws at once, so that all can carry on.
class AgreedError : public std::runtime_error {
 public:
  AgreedError(int rank, const std::string& message) : std::runtime_error(message), rank_(rank) {}

  /// The first rank that had the error.
  [[nodiscard]] int rank() const { return rank_; }

 private:
  int rank_;
};

/// Runs `work`, which must not wait for another rank. If it throws on any rank, all throw
/// AgreedError.
void all_or_none(const Communicator& ranks, const std::function<void()>& work);

/// The same for a library's collective call, which may leave the others waiting inside it for a
/// rank that has failed. If they do not come out, that rank cleans up, says why, and aborts.
void all_or_abort(const Communicator& ranks, const std::function<void()>& work,
                  const std::function<void()>& clean_up);

}  // namespace distbench
