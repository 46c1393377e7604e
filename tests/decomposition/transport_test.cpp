#include "decomposition/transport.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "decomposition/gpu_awareness.hpp"

namespace distbench {
namespace {

Environment only_set(const std::string& set) {
  return [set](const char* name) {
    return name == set ? std::optional<std::string>("1") : std::nullopt;
  };
}

TEST(GpuAwareness, UnsureMeansNo) {
  EXPECT_TRUE(is_gpu_aware(true, "Open MPI v5", only_set("")));
  EXPECT_FALSE(is_gpu_aware(false, "Open MPI v5", only_set("")));
  EXPECT_FALSE(is_gpu_aware({}, "Some MPI", only_set("")));
}

TEST(GpuAwareness, CraysVariableCountsForCraysMpiAlone) {
  const std::string cray = "MPI VERSION    : CRAY MPICH version 8.1";
  EXPECT_TRUE(is_gpu_aware({}, cray, only_set("MPICH_GPU_SUPPORT_ENABLED")));
  EXPECT_FALSE(is_gpu_aware(true, cray, only_set("")));
  EXPECT_FALSE(is_gpu_aware({}, "MPICH Version: 3.4", only_set("MPICH_GPU_SUPPORT_ENABLED")));
}

TEST(GpuAwareness, AUserMayOverruleTheLibraryEitherWay) {
  EXPECT_TRUE(is_gpu_aware(false, "Open MPI v4", only_set("DISTBENCH_GPU_AWARE_MPI")));
  EXPECT_FALSE(is_gpu_aware(true, "Open MPI v5", [](const char* /*name*/) { return "0"; }));
}

TEST(Transport, AutoTakesThePreferredOneOnlyOnceItIsKnownToWork) {
  std::vector<TransportKind> kinds{{.name = "safe"}, {.name = "fast", .preferred = true}};
  EXPECT_EQ(automatic_transport(kinds).name, "fast");
  kinds[1].probe = [] { return ""; };
  EXPECT_EQ(automatic_transport(kinds).name, "safe");
  kinds[1] = {.name = "fast", .preferred = true, .refusal = "is missing"};
  EXPECT_EQ(automatic_transport(kinds).name, "safe");
}

TEST(Transport, AMessagePast2GibGoesInPiecesThatMpiCanCount) {
  constexpr std::int64_t bytes = (std::int64_t{5} << 30) + 8;
  const Chunks chunks =
      chunks_of({{.peer = 3, .send_offset = 16, .send_bytes = bytes}}, default_chunk_bytes);
  std::int64_t end = 16;
  for (const Chunk& chunk : chunks.sends) {
    EXPECT_EQ(chunk.offset, end);
    EXPECT_LE(chunk.bytes, std::numeric_limits<int>::max());
    end += chunk.bytes;
  }
  EXPECT_EQ(end, 16 + bytes);
  EXPECT_TRUE(chunks.receives.empty());
}

}  // namespace
}  // namespace distbench
