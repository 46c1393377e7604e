#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::HasSubstr;

class Profiling : public ShellTest {
 protected:
  std::map<std::string, double> calls_in(const std::string& file, const char* table) {
    std::map<std::string, double> calls;
    const json summary = json::parse(succeed("distbench-report kernels --format json " + file));
    for (const json& row : summary[table]) calls[row["name"]] = row["calls"];
    return calls;
  }
};

TEST_F(Profiling, ResultsAreMarkedKeptApartAndShowTheirKernels) {
  succeed("distbench --size 8 $QUICK && distbench --size 8 --max-time 0.05 --profile --resume");
  const json points = exported_points();
  ASSERT_EQ(points.size(), 2);
  EXPECT_EQ(points[1]["repeats"], 1);
  EXPECT_EQ(points[1]["steps_per_sample"], 10);
  EXPECT_THAT(points[1]["warning_codes"], Contains("profiled"));
  EXPECT_EQ(calls_in("results.h5", "kernels")["diffuse"], 1);
  EXPECT_THAT(succeed("distbench-report kernels results.h5"), HasSubstr("step/halo"));
}

TEST_F(Profiling, RealNsysSeesStepHaloAndIoOnEachChosenRank) {
  if (run("command -v nsys && distbench --version | grep NVTX3").status != 0) {
    GTEST_SKIP() << "this needs nsys on the path, and a build with NVTX";
  }
  succeed(
      "DISTBENCH_PROFILE_RANKS=0,2 $MPIRUN -n 3 \"$SOURCE/jobscripts/profile-rank\" nsys 'a b' "
      "distbench --profile --size 16 --steps 7 --max-time 0.05");
  EXPECT_EQ(succeed("ls 'a b'"), "rank-0.csv\nrank-2.csv\n");
  for (const char* file : {"'a b/rank-0.csv'", "'a b/rank-2.csv'"}) {
    std::map<std::string, double> calls = calls_in(file, "ranges");
    EXPECT_EQ(calls["step"], 7);
    EXPECT_EQ(calls["halo"], 14);
    EXPECT_EQ(calls["io"], 1);
  }
  EXPECT_EQ(exported_points()[0]["flags"]["profiler"], "nsys");
}

TEST_F(Profiling, TheWrapperAsksNsysForTheKernelsInsideGraphs) {
  write_file(folder / "nsys", "#!/bin/bash\necho \"$*\" >>calls\n");
  write_file(folder / "program", "#!/bin/bash\necho '  backend         CUDA 13.0'\n");
  EXPECT_THAT(succeed("chmod +x nsys program; PATH=$PWD:$PATH \"$SOURCE/jobscripts/profile-rank\" "
                      "nsys out ./program; grep ^profile calls"),
              testing::ContainsRegex("--trace=nvtx,mpi,cuda .*--cuda-graph-trace=node .*program"));
}

// A fake writes the files that rocprofv3's manual describes.
TEST_F(Profiling, TheWrapperJoinsRocprofsTablesAndKeepsCapturesOnRequest) {
  write_file(folder / "rocprofv3", R"(#!/bin/bash
      while [[ $1 != -- ]]; do [[ $1 != --output-directory ]] || out=$2; shift; done; shift
      [[ -n $EMPTY ]] || printf 'Name,Calls,TotalDurationNs\nk,4,9\n' >"$out/run_kernel_stats.csv"
      [[ -n $EMPTY ]] || printf 'Name,Calls,TotalDurationNs\nstep,2,9\n' >"$out/run_marker_api_stats.csv"
      exec "$@")");
  const std::string wrapper =
      "chmod +x rocprofv3; PATH=$PWD:$PATH \"$SOURCE/jobscripts/profile-rank\" rocprof ";
  EXPECT_EQ(run(wrapper + "a bash -c 'exit 3'").status, 3);
  EXPECT_EQ(succeed("ls a"), "rank-0.csv\n");
  EXPECT_EQ(calls_in("a/rank-0.csv", "kernels"), (std::map<std::string, double>{{"k", 4}}));
  EXPECT_EQ(calls_in("a/rank-0.csv", "ranges"), (std::map<std::string, double>{{"step", 2}}));
  EXPECT_THAT(succeed("export DISTBENCH_KEEP_CAPTURES=1; " + wrapper + "b true; ls b"),
              HasSubstr(".rocprof"));
  EXPECT_EQ(run("export EMPTY=1; " + wrapper + "c true").status, 1);
}

}  // namespace
}  // namespace distbench::test
