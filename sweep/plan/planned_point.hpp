#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cases/case.hpp"
#include "jit/headers.hpp"
#include "results/point.hpp"
#include "sweep/request/request.hpp"

namespace distbench {

/// Why a point cannot run, and the fix.
struct Refusal {
  /// The flag to blame, if there is one.
  std::string flag;
  /// Empty if it can run.
  std::string text;

  /// `rest` follows the flag's name.
  static Refusal of(const std::string& flag, const std::string& rest) {
    return {flag, flag + " " + rest};
  }
};

/// A point before it is measured. It refers to the Catalogue that it was planned from.
struct PlannedPoint {
  /// How to measure it.
  std::shared_ptr<const Request> request;
  std::vector<std::string> groups;
  const Case* chosen_case = nullptr;
  const TransportKind* transport = nullptr;
  /// The others that --tune may choose.
  std::vector<const TransportKind*> other_transports;
  /// Why `auto` passed over the transport that it prefers. Usually empty.
  std::string why_this_transport;
  const jit::Headers* kernel_headers = nullptr;
  Precision precision = Precision::f64;
  /// A value for each of the case's options. The key leaves out some defaults.
  Settings options;
  CaseNeeds needs;
  bool self_messages = false;
  std::int64_t chunk_bytes = default_chunk_bytes;
  /// What depends on the machine is added after preflight, as are the nodes.
  PointKey key;
  std::int64_t nodes = 0;
  Triple global_size{};
  /// Why its size does not suit its case, whatever the partition.
  Refusal size_refusal;
  Refusal refusal;
  /// How often it is measured, and once the plan has been repeated, which time this is, from 0.
  std::int64_t repeats = 1;
  std::int64_t round = 0;
  /// --resume stores it as failed, without another try.
  bool killed_twice = false;

  [[nodiscard]] bool runnable() const { return refusal.text.empty(); }
  [[nodiscard]] int ranks() const { return static_cast<int>(key.ranks); }
  /// As in Point.
  [[nodiscard]] std::string injected_slowdown() const;
  /// The case's warning that its ranks' work is uneven, or "".
  [[nodiscard]] std::string uneven_work() const {
    return runnable() && needs.uneven_work ? needs.uneven_work(partition(), key.is_weak()) : "";
  }
  [[nodiscard]] Partition partition() const { return needs.partition(global_size, key.partition); }
};

using Plan = std::vector<PlannedPoint>;

}  // namespace distbench
