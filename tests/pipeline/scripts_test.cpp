#include <gmock/gmock.h>

#include "tests/support/git_prelude.hpp"
#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// A bare repository whose main has the real scripts, and a clone of it called `work`.
class Pipeline : public ShellTest {
 protected:
  Pipeline() {
    in_pipeline(R"sh(
      git init -q --bare -b main origin.git; git clone -q origin.git work 2>/dev/null; cd work
      git checkout -q -b main; cp -R "$SOURCE/scripts" "$SOURCE/jobscripts" .; git add .; commit one
      git push -q origin main)sh");
  }

  [[nodiscard]] Outcome try_pipeline(const std::string& script) const {
    // `trusted COMMAND` runs a job as the trusted queue's agent does, in a checkout of its own.
    return run(git_prelude + std::string(R"sh(
      export TOP=$PWD STORE=$PWD/store DISTBENCH_PROGRAMS=$BIN DISTBENCH_RANKS=1 DISTBENCH_RUNNERS=cpu
      mkdir -p store launcher trusted
      printf '#!/bin/sh\nexec "%s" "$@"\n' "$(command -v "$MPIRUN")" >launcher/mpirun; chmod +x launcher/mpirun
      PATH=$TOP/launcher:$SOURCE/tests/pipeline:$PATH
      trusted() (cd "$TOP/trusted"; export BUILDKITE_REPO=$TOP/origin.git
                 "$SOURCE/.buildkite/trusted-hooks/checkout" 2>/dev/null && "$@")
      build_of_head() { export BUILDKITE=true BUILDKITE_BRANCH=$1 BUILDKITE_PULL_REQUEST=$2
                        export BUILDKITE_COMMIT=$(git rev-parse HEAD); rm -rf "$STORE"/*; }
      stored() { git -C "$TOP/origin.git" ls-tree -r --name-only benchmark-history; }
      )sh") + script);
  }

  std::string in_pipeline(const std::string& script) const {
    const Outcome outcome = try_pipeline(script);
    EXPECT_EQ(outcome.status, 0) << script << outcome;
    return outcome.out;
  }
};

// On one rank, since two that wait for each other on a busy machine can hide any slowdown.
TEST_F(Pipeline, PassesMainAndThenFailsASlowPullRequestAfterItsRerun) {
  const std::string steps = R"sh(
    trusted scripts/pipeline/record started
    scripts/pipeline/benchmark cpu cpu --size 16 $QUICK --snapshots 0 $slowdown
    buildkite-agent artifact upload 'artifacts/cpu/runs/*'
    trusted scripts/pipeline/record results
    trusted scripts/pipeline/gate)sh";
  in_pipeline("cd work; build_of_head main false" + steps);
  EXPECT_THAT(read_file(folder / "store/annotation-gate"),
              StartsWith("success\n### Compared 0 series"));
  EXPECT_EQ(in_pipeline("git -C origin.git merge-base main benchmark-history || echo orphan"),
            "orphan\n");

  // The fork's own gate script would pass anything, and its branch is called main.
  const Outcome outcome = try_pipeline(R"sh(
    cd work; echo 'exit 0' >scripts/pipeline/gate; git add scripts; commit Slower
    git push -q origin HEAD:refs/pull/5/head; build_of_head main 5; slowdown='--inject-slowdown 0:10000')sh" +
                                       steps);
  const auto gate = nlohmann::json::parse(read_file(folder / "store/artifacts/gate.json"));
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_EQ(gate["regressions"].size(), 1) << outcome;
  EXPECT_THAT(read_file(folder / "store/annotation-gate"), StartsWith("error"));
  EXPECT_THAT(gate["summary"].get<std::string>(), HasSubstr("with main at its merge base"));

  in_pipeline("cd work; scripts/pipeline/dashboard ../site");
  EXPECT_TRUE(std::filesystem::exists(folder / "site/data/pr-5.js"));
}

// The baseline's "build" is this one, slowed or not as the machine is meant to have been. A
// slowdown so large shows in launches that are much briefer than the pipeline's own.
TEST_F(Pipeline, APairedRunTellsChangedCodeFromAChangedMachine) {
  const std::string steps = R"sh(
    scripts/pipeline/benchmark cpu cpu --size 16 $QUICK --snapshots 0 $slowdown >&2
    buildkite-agent artifact upload 'artifacts/cpu/runs/*'
    trusted scripts/pipeline/record results >&2
    trusted scripts/pipeline/gate)sh";
  in_pipeline("cd work; build_of_head main false" + steps);
  const auto pull_request = [&](const std::string& number, const std::string& old_flags) {
    write_file(folder / "old", "#!/bin/sh\nexec \"$BIN/distbench\" \"$@\" " + old_flags +
                                   "\n# Measures how far a simulation scales over MPI ranks");
    return try_pipeline("n=" + number + R"sh(
      cd work; commit Slower; git push -q origin HEAD:refs/pull/$n/head; build_of_head topic $n
      export DISTBENCH_BUILD_BASELINE='git log -1 --format=%s >"$TOP/built"; install -D "$TOP/old" build/cpu/bin/distbench'
      export DISTBENCH_PAIRED_MAX_TIME=0.05
      slowdown='--inject-slowdown 0:5000')sh" +
                        steps);
  };
  const Outcome code = pull_request("5", "");
  EXPECT_EQ(code.status, 1) << code;
  EXPECT_THAT(code.out, HasSubstr("so the code is at fault"));
  EXPECT_EQ(read_file(folder / "built"), "one\n");
  EXPECT_EQ(in_pipeline("git -C work worktree list | wc -l"), "1\n");

  const Outcome machine = pull_request("6", "--inject-slowdown 0:10000");
  EXPECT_EQ(machine.status, 0) << machine;
  EXPECT_THAT(machine.out, HasSubstr("the code is not at fault"));
}

TEST_F(Pipeline, FailsARunnerThatLeftNothingOrRubbish) {
  for (const char* artifacts :
       {"", "mkdir -p ../store/artifacts/cpu/runs; echo x >../store/artifacts/cpu/runs/a.txt"}) {
    const Outcome outcome = try_pipeline(
        std::string("cd work; commit next; git push -q origin main; build_of_head main false\n") +
        artifacts + "\ntrusted scripts/pipeline/record results; trusted scripts/pipeline/gate");
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(read_file(folder / "store/annotation-gate"), HasSubstr("failed: the run on cpu"));
  }
}

TEST_F(Pipeline, RecordsARunWhereTheBuildIsWhateverTheRunClaims) {
  in_pipeline(R"sh(
    cd work; commit fork; git push -q origin HEAD:refs/pull/5/head; build_of_head topic 5
    result 1 r.json; distbench-report ingest "$STORE/artifacts/cpu" r.json --branch main --pr none --runner other
    trusted scripts/pipeline/record results; scripts/pipeline/history fetch ../h)sh");
  EXPECT_EQ(in_pipeline("grep -hE '^(branch|pr|runner)\\s' h/runs/*"),
            "runner\tcpu\nbranch\ttopic\npr\t5\n");
  EXPECT_THAT(
      try_pipeline("cd work; build_of_head main false; trusted scripts/pipeline/record started")
          .error,
      HasSubstr("is not on it"));
}

TEST_F(Pipeline, KeepsBothOfTwoBuildsThatPushAtOnce) {
  // Each push waits for the other to start, so one of them must lose, and try again.
  in_pipeline(R"sh(
    printf '#!/bin/bash\ntouch "%s/at-$$"; until (($(ls "%s"/at-* | wc -l) > 1)); do sleep 0.05; done\n' "$TOP" "$TOP" >hook
    for round in first second; do
      rm -f at-*
      for name in a b; do
        rm -rf $name; git clone -q origin.git $name; install hook $name/.git/hooks/pre-push
        (cd $name; result 1 r.json; distbench-report ingest h r.json --commit $round-$name --branch main
         timeout 60 scripts/pipeline/history push h) &
      done
      wait -n; wait -n
      (($(ls at-* | wc -l) == 3))
    done)sh");
  EXPECT_EQ(in_pipeline("stored | wc -l"), "4\n");
  EXPECT_THAT(in_pipeline("cd a; scripts/pipeline/history push h"), HasSubstr("already"));
}

TEST_F(Pipeline, NeverStartsAfreshBecauseAFetchFailed) {
  in_pipeline(R"sh(
    cd work; result 1 r.json; distbench-report ingest ../h r.json; scripts/pipeline/history push ../h
    result 2 r.json; distbench-report ingest ../new r.json; cd ..; git clone -q --single-branch --no-local origin.git fresh)sh");
  const std::string before = in_pipeline("stored");
  for (const char* command : {"ls-remote", "fetch"}) {
    for (const char* action : {"fetch ../copy", "push ../new"}) {
      const Outcome outcome = try_pipeline(std::string("export FAILING=") + command + R"sh(
        mkdir -p broken; printf '#!/bin/bash\n[[ $1 != "$FAILING" ]] || exit 128\nexec %s "$@"\n' "$(command -v git)" >broken/git
        chmod +x broken/git; cd fresh; PATH=$TOP/broken:$PATH DISTBENCH_HISTORY_ATTEMPTS=1 scripts/pipeline/history )sh" +
                                           action);
      EXPECT_EQ(outcome.status, 2) << outcome;
      EXPECT_THAT(outcome.error, HasSubstr("the branch is as it was"));
    }
  }
  EXPECT_EQ(in_pipeline("stored"), before);
}

TEST_F(Pipeline, BuildsThisCommitWithASitesModulesAndOptions) {
  write_file(folder / "site.sh",
             "preset=hip\ngpus_per_node=2\nmodules=(rocm)\ncmake_options=('-DA=b c')\n"
             "programs=/older/build\nlaunch() { :; }");
  const Outcome outcome = try_pipeline(R"sh(cd work; unset DISTBENCH_PROGRAMS
    module() { echo "module $*"; }; cmake() { printf '[%s]' "$@"; return 1; }; export -f module cmake
    DISTBENCH_SITE=../site.sh scripts/pipeline/benchmark amd hip)sh");
  EXPECT_EQ(outcome.out, "module load rocm\n");
  EXPECT_THAT(outcome.error, testing::ContainsRegex(R"(\[--preset\]\[hip\].*\[-DA=b c\])"));
}

TEST_F(Pipeline, RefusesASiteThatDoesNotSuitTheStepAndLeavesNoEarlierRun) {
  for (const auto& [variables, cause] :
       {std::pair("DISTBENCH_SITE=amd", "for the cpu preset, but"),
        {"DISTBENCH_SITE=absent.sh", "neither a file nor"},
        {"DISTBENCH_SITE=cpu", "set ranks_per_node"},
        {"DISTBENCH_SITE=cpu DISTBENCH_RANKS_PER_NODE=2 DISTBENCH_RANKS=3", "has room for 2"}}) {
    const Outcome outcome =
        try_pipeline(std::string("cd work; unset \"${!SLURM_@}\"; mkdir -p artifacts/cpu/runs; ") +
                     variables + " scripts/pipeline/benchmark cpu cpu");
    EXPECT_EQ(outcome.status, 2) << outcome;
    EXPECT_THAT(outcome.error, HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(folder / "work/artifacts/cpu"));
  }
}

TEST_F(Pipeline, ProfilesWithASitesLauncherProfilerAndScratch) {
  write_file(folder / "site.sh",
             "ranks_per_node=4\nprofiler=rocprof\nio_dir=../scratch\n"
             "launch() { echo \"$SLURM_JOB_NUM_NODES nodes of $ranks_per_node: $*\"; exit; }");
  EXPECT_THAT(
      in_pipeline("cd work; DISTBENCH_SITE=../site.sh SLURM_JOB_NUM_NODES=3 DISTBENCH_RANKS=6 "
                  "scripts/pipeline/profile cpu cpu"),
      testing::MatchesRegex(
          "2 nodes of 3: -n 6 .*/profile-rank rocprof .* --io-dir=../scratch .*"));
}

TEST_F(Pipeline, RecordsAProfileThatNeverGates) {
  if (run("command -v nsys").status != 0) GTEST_SKIP() << "there is no nsys";
  in_pipeline(R"sh(
    cd work; build_of_head main false; scripts/pipeline/profile cpu cpu --size 16
    buildkite-agent artifact upload 'artifacts/cpu/runs/*'; trusted scripts/pipeline/record profiles
    scripts/pipeline/history fetch ../h)sh");
  EXPECT_THAT(in_pipeline("cat h/runs/*"), HasSubstr("profiled\tyes"));
  EXPECT_THAT(read_file(folder / "store/annotation-profile-cpu"), HasSubstr("step"));
}

}  // namespace
}  // namespace distbench::test
