#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::HasSubstr;

class Simulator : public ShellTest {
 protected:
  Simulator() { succeed(R"(cp "$SOURCE"/simulator/platforms/*.xml .)"); }

  static std::string command(int ranks, const std::string& platform, const std::string& flags) {
    return "distbench-simulate --ranks " + std::to_string(ranks) + " --platform " + platform +
           " -- " + flags;
  }
  std::string refusal_of(const std::string& script) {
    const Outcome outcome = run(script);
    EXPECT_EQ(outcome.status, 2) << outcome;
    return outcome.error;
  }
};

TEST_F(Simulator, BothShippedClustersRunASweepOnSixtyFourRanks) {
  for (const std::string name : {"fat-tree", "dragonfly"}) {
    const std::string file = name + ".h5";
    succeed(
        command(64, name + ".xml", "--sweep weak --size 16x16x16 --ranks 1,64 --output " + file));
    const json point = exported_points(file).back();
    EXPECT_EQ(point["status"], "ok");
    EXPECT_EQ(point["nodes"], 16);
    EXPECT_THAT(point["warning_codes"], Contains("simulated"));
    EXPECT_EQ(reported_series(file)["cause"]["kind"], "halo");
    EXPECT_THAT(reported_series(file)["verdict"], testing::StartsWith("These times are simulated"));
  }
  const json both =
      json::parse(succeed("distbench-report scaling fat-tree.h5 dragonfly.h5 --format json"));
  EXPECT_EQ(both["series"].size(), 2);
  succeed("distbench-report scaling fat-tree.h5 -o report; test -s report/series-1-traffic.svg");
}

TEST_F(Simulator, AKernelTakesItsBytesOverTheHostsBandwidth) {
  succeed(command(1, "fat-tree.xml", "--size 50x50x40"));
  // Diffusion reads and writes a double, at 10 GB/s.
  EXPECT_NEAR(exported_points()[0]["regions"]["step/compute"]["mean"], 1e5 * 16 / 1e10, 1e-8);
}

TEST_F(Simulator, TheAnswerIsTheSameOnAnyNumberOfRanks) {
  succeed(command(64, "fat-tree.xml", "--sweep strong --size 32x32x32 --ranks 1,27,64"));
  const json points = exported_points();
  ASSERT_EQ(points.size(), 3);
  for (const json& point : points) EXPECT_EQ(point["checksum"], points[0]["checksum"]);
}

TEST_F(Simulator, WideHalosBeatAnExchangeInEachSubstepOnceLatencyIsHigh) {
  const auto between_series = [&](const std::string& latency) {
    succeed("rm -f results.h5; sed 's/ lat=\"0.3us/ lat=\"" + latency +
            "/' fat-tree.xml >ours.xml");
    succeed(command(16, "ours.xml",
                    "--case ocean --sweep strong --size 128x64x4 --ranks 16 --set substeps=10 "
                    "--set bathymetry=flat --set barotropic=each,wide"));
    return succeed("distbench-report scaling results.h5 --format json | jq -r '.between_series[]'");
  };
  EXPECT_THAT(
      between_series("50us"),
      testing::ContainsRegex("wide.* times as fast as .*each.* exchanges against .*latency"));
  EXPECT_THAT(between_series("1ns"), testing::Not(testing::ContainsRegex("wide.* times as fast")));
}

TEST_F(Simulator, LongerComputeHidesTheExchangeAlongAnyAxis) {
  succeed("sed 's/ bw=\"12.5GBps/ bw=\"400Mbps/' fat-tree.xml >slow.xml");
  for (const std::string cut : {"16x16x1024 --partition 1x1x2", "1024x16x16 --partition 2x1x1"}) {
    succeed(command(2, "slow.xml --ranks-per-node 1",
                    "--clear --sweep strong --ranks 2 --size " + cut));
    const json point = exported_points()[0];
    EXPECT_GT(point["hidden_seconds"], 0.9 * point["exchange_alone_seconds"].get<double>()) << cut;
  }
}

TEST_F(Simulator, ItsResultsNeverReachAHistory) {
  succeed(command(2, "fat-tree.xml", "--size 8x8x8"));
  EXPECT_THAT(
      refusal_of("distbench-report ingest history results.h5 --commit aaaaaaa --branch main"),
      HasSubstr("simulated"));
}

TEST_F(Simulator, BadInputGetsOneMessage) {
  succeed(
      "echo notes >notes.xml; head -c 600 fat-tree.xml >cut.xml; "
      "sed 's/value=\"0.25/value=\"fast/' fat-tree.xml >fast.xml");
  EXPECT_THAT(refusal_of(command(2, "none.xml", "")), HasSubstr("none.xml"));
  for (const std::string file : {"notes.xml", "cut.xml"}) {
    EXPECT_THAT(refusal_of(command(2, file, "")), HasSubstr(file + " is not a SimGrid platform"));
  }
  EXPECT_THAT(refusal_of(command(2, "fast.xml", "")), HasSubstr("give a positive number"));
  EXPECT_THAT(refusal_of(command(0, "fat-tree.xml", "")), HasSubstr("--ranks"));
  EXPECT_THAT(refusal_of(command(2000, "fat-tree.xml --ranks-per-node 1", "")),
              HasSubstr("do not fit"));
  EXPECT_EQ(occurrences(refusal_of(command(4, "fat-tree.xml", "--snapshots 1")), "a real machine"),
            1);
}

TEST_F(Simulator, AProjectionHoldsThePointsThatItHasNotSeen) {
  for (const std::string problem :
       {"--sweep strong --size 48x48x48", "--sweep weak --size 12x12x12"}) {
    const std::string launch =
        "distbench-simulate --ranks 64 --ranks-per-node 1 --platform fat-tree.xml -- --clear " +
        problem;
    succeed(launch + " --ranks 1,2,4 --output seen.h5");
    succeed(launch + " --ranks 16,64");
    const json projection = json::parse(
        succeed("distbench-report scaling seen.h5 --project 16,64 --format json"))["series"][0]
                                                                                  ["projection"];
    const json hidden = reported_series()["points"];
    for (const std::size_t at : {0, 1}) {
      EXPECT_LE(projection.at(at)["seconds"]["low"], hidden.at(at)["seconds"]) << problem;
      EXPECT_GE(projection.at(at)["seconds"]["high"], hidden.at(at)["seconds"]) << problem;
    }
  }
}

TEST_F(Simulator, TheTunerFindsTheBestPartitionWhereThatIsNotTheAutomaticOne) {
  // Slow links favour the partition that keeps most of its faces within a node.
  succeed("sed 's/ bw=\"12.5GBps/ bw=\"0.1GBps/' fat-tree.xml >slow.xml");
  const auto sweep = [&](const std::string& flags) {
    succeed(command(16, "slow.xml", "--case advection --size 64x32x32 --clear " + flags));
    return exported_points();
  };
  const json all = sweep("--partition all --overlap on,off");
  const json best = json::parse(
      succeed("distbench-report best results.h5 --format json"))["problems"][0]["entries"];
  const json automatic = sweep("")[0];
  const json tuned = sweep("--tune")[0];
  EXPECT_EQ(all.size(), 26);
  EXPECT_NE(tuned["partition"], automatic["partition"]);
  const double seconds = tuned["step_seconds"]["median"];
  EXPECT_NEAR(seconds, best[0]["seconds"], 1e-3 * seconds);
  EXPECT_LT(1.05 * seconds, automatic["step_seconds"]["median"]);
}

}  // namespace
}  // namespace distbench::test
