#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Simulate : public ShellTest {
 protected:
  void expect_one_error(const std::string& script, int status, const std::string& cause) {
    const Outcome outcome = run(script);
    EXPECT_EQ(outcome.status, status) << script << "\n" << outcome;
    EXPECT_THAT(outcome.error, HasSubstr(cause));
    EXPECT_EQ(occurrences(outcome.error, "distbench: "), 1) << outcome;
  }
};

TEST_F(Simulate, XarrayOpensRunsAndKeptSnapshots) {
  if (run("/usr/bin/python3 -c 'from importlib.util import find_spec\n"
          "assert all(map(find_spec, \"xarray netCDF4 h5netcdf dask\".split()))'")
          .status != 0) {
    GTEST_SKIP() << "it needs python3-xarray, python3-netcdf4, python3-h5netcdf and python3-dask";
  }
  const std::string out = succeed(R"(set -e; mkdir kept
      $MPIRUN -n 4 faulty_distbench simulate --case probe --partition 2x1x2 --until 0.85 \
        --every 0.25 --io-dir probe
      $MPIRUN -n 2 faulty_distbench --case probe --partition 1x1x2 --keep-snapshots --io-dir kept \
        --steps 1 --samples 1 --max-time 0.01
      distbench simulate --case ocean --size 24x12x6 --precision f32 --until 1 --every 1e6 \
        --io-dir ocean
      $MPIRUN -n 3 distbench simulate --case ocean --size 25x12x6 --set grid=tripolar --until 9000 \
        --every 1e6 --partition 3x1x1 --io-dir arctic
      distbench simulate --case nonhydrostatic --size 8 --set solver=cg --set iterations=1 \
        --until 1 --every 1 --io-dir vortex
      for dynamics in anelastic compressible; do
        $MPIRUN -n 2 distbench simulate --case atmosphere --size 8x8x6 --until 200 --every 100 \
          --set dynamics=$dynamics --set microphysics=1m-equilibrium --io-dir $dynamics
      done
      wave-bench simulate --size 6x5x1 --until 2 --every 1 --io-dir flat
      /usr/bin/python3 "$SOURCE/tests/command/open_with_xarray.py")");
  EXPECT_THAT(out, testing::ContainsRegex("58%. t = 0.5 seconds, step 5, .* per second, about .* "
                                          "left, twice = 1 s: output-000002.nc"));
  EXPECT_THAT(out, HasSubstr("probe/output.xmf lists 5 files"));
}

TEST_F(Simulate, WritesTheSameBytesOnAnyPartitionAndNeverMixesRuns) {
  const std::string flags = " distbench simulate --case ocean --size 24x12x4 --every 3000 ";
  // HDF5's timestamps are in whole seconds.
  succeed(flags + "--until 9000 --io-dir one; sleep 1; $MPIRUN -n 3" + flags +
          "--until 9000 --overlap off --io-dir three; diff -r one three");
  // With that colon, the ranks write in turn.
  succeed("$MPIRUN -n 2" + flags + "--until 9000 --io-dir 'new/a: b'; diff -r one 'new/a: b'");
  succeed("touch one/notes.txt one/output-mine.nc");
  expect_one_error("$MPIRUN -n 2" + flags + "--until 1 --io-dir one", 2, "already holds a run");
  expect_one_error(flags + "--until 1e15 --io-dir one --clear", 2, "a longer --every");
  succeed("cmp one/output-000003.nc 'new/a: b/output-000003.nc'");
  EXPECT_EQ(succeed(flags + "--until 1 --io-dir one --clear >log; LC_ALL=C ls -A one"),
            "notes.txt\noutput-000000.nc\noutput-000001.nc\noutput-mine.nc\noutput.xmf\n");
}

TEST_F(Simulate, RefusesWhatCannotRunAndMakesNoFolder) {
  const std::string launch = "distbench simulate --size 8 --until 1 --every 1 --io-dir ";
  expect_one_error(launch + "run --case halo", 2, "time does not advance");
  expect_one_error(launch + "run --partition 2x1x1", 2, "is for 2 ranks");
  // Root may write anywhere but here.
  expect_one_error(launch + "/proc/run", 2, "cannot be written in /proc/run");
  EXPECT_EQ(succeed("ls -A"), "");
}

TEST_F(Simulate, ABlowUpEndsTheRunAndIsNotWritten) {
  expect_one_error(
      "$MPIRUN -n 2 faulty_distbench simulate --case faulty --set fault=blow-up --size 8 "
      "--until 2 --every 0.5 --io-dir run",
      1, "no longer finite at t = 1, step 16, in u");
  EXPECT_EQ(succeed("LC_ALL=C ls -A run"), "output-000000.nc\noutput-000001.nc\noutput.xmf\n");
}

TEST_F(Simulate, ASignalStopsItWithEveryFileListed) {
  const Outcome outcome = run(R"(
      distbench simulate --size 8 --until 1e9 --every 1e8 --io-dir run & job=$!
      until [ -e run/output-000000.nc ]; do kill -0 $job || exit 9; sleep 0.01; done
      kill -TERM $job; wait $job)");
  EXPECT_EQ(outcome.status, 3) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Stopped by a signal"), HasSubstr("lists 1 file.")));
  EXPECT_EQ(succeed("LC_ALL=C ls -A run"), "output-000000.nc\noutput.xmf\n");
}

}  // namespace
}  // namespace distbench::test
