#include "sweep/preflight/machine_checks.hpp"

#include <gmock/gmock.h>

namespace distbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

RankSite site(int node, const std::string& cores, const std::string& gpu = "", int threads = 1) {
  return {.node = node,
          .threads = threads,
          .host = {.name = "node" + std::to_string(node),
                   .cpu_model = "Chip",
                   .cores = from_cpu_list(cores),
                   .caches = {0},
                   .bytes_per_cache = 1000,
                   .free_bytes = 1'000'000},
          .gpu = {.uuid = gpu, .free_bytes = 50'000, .cache_bytes = 100}};
}

std::vector<std::string> codes(const std::vector<RankSite>& sites, double field_bytes = 1e4) {
  std::vector<std::string> found;
  for (const Warning& warning : placement_warnings({field_bytes}, sites)) {
    found.push_back(warning.code);
  }
  return found;
}

TEST(MachineChecks, GoodPlacementsGetNoWarning) {
  EXPECT_THAT(codes({site(0, "0", "A"), site(0, "1", "B"), site(2, "0", "C")}), IsEmpty());
  EXPECT_THAT(codes({site(0, "0-3"), site(0, "0-3"), site(0, "0-3", "", 2)}), IsEmpty());
}

TEST(MachineChecks, SharingIsSeenByUuidAndByCore) {
  EXPECT_THAT(codes({site(0, "0", "A"), site(0, "1", "A")}), ElementsAre("shared-gpu"));
  EXPECT_THAT(codes({site(0, "0"), site(0, "0"), site(0, "1-7")}), ElementsAre("shared-core"));
  EXPECT_THAT(codes({site(0, "0-1"), site(0, "0-1"), site(0, "0-1")}), ElementsAre("shared-core"));
  EXPECT_THAT(codes({site(0, "0-3", "", 4), site(0, "0-3", "", 4)}), ElementsAre("shared-core"));
  EXPECT_THAT(codes({site(0, "0-1", "", 4)}), ElementsAre("too-many-threads"));
}

TEST(MachineChecks, RanksThatShareACacheFillItTogether) {
  EXPECT_THAT(codes({site(0, "0")}, 1500), ElementsAre("fits-in-cache"));
  EXPECT_THAT(codes({site(0, "0"), site(0, "1")}, 1500), IsEmpty());
  EXPECT_THAT(codes({site(0, "0", "A")}, 1500), IsEmpty());
  EXPECT_THAT(codes({site(0, "0", "A")}, 150), ElementsAre("fits-in-cache"));
}

TEST(MachineChecks, MemoryIsCountedPerNodeAndPerGpu) {
  const auto refusal = [](double bytes, const std::vector<RankSite>& sites) {
    return memory_refusal({}, {bytes}, sites).text;
  };
  EXPECT_EQ(refusal(6e5, {site(0, "0"), site(1, "0")}), "");
  EXPECT_THAT(refusal(6e5, {site(0, "0"), site(0, "1")}),
              HasSubstr("1.20 MB of memory on node0, which has 1.00 MB free"));
  EXPECT_EQ(refusal(3e4, {site(0, "0", "A"), site(0, "1", "B")}), "");
  EXPECT_THAT(refusal(3e4, {site(0, "0", "A"), site(0, "1", "A")}), HasSubstr("a GPU of node0"));
}

TEST(MachineChecks, TheKeyHasModelsAndNeverHosts) {
  std::vector sites{site(0, "0"), site(0, "1"), site(2, "0")};
  sites[2].host.cpu_model = "Another";
  const Allocation hardware = allocation_of(sites);
  EXPECT_EQ(hardware.nodes, 2);
  EXPECT_EQ(hardware.ranks_per_node, 2);
  EXPECT_EQ(hardware.cpu_model, "Another + Chip");
}

}  // namespace
}  // namespace distbench
