#include <gmock/gmock.h>

#include "analysis/history/history_folder.hpp"
#include "storage/store.hpp"

#include "tests/support/git_prelude.hpp"
#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using testing::HasSubstr;

class Ingest : public ShellTest {
 protected:
  std::string in_git(const std::string& script) const { return succeed(git_prelude + script); }

  /// Of the one run that `command` adds to a new history.
  Origin origin_after(const std::string& command) {
    const std::string name = "history-" + std::to_string(++histories_);
    in_git("result 1 r.json; " + command + " " + name + " r.json");
    return read_history(folder / name).revisions().at(0).origin;
  }

 private:
  int histories_ = 0;
};

TEST_F(Ingest, TakesTheOriginFromFlagsThenFromCiThenFromGit) {
  in_git(
      "git init -q -b main; git remote add origin git@example.org:a/b.git; commit one; git tag v1;"
      "git checkout -q -b 'topic$(x)'; commit 'Two; $(words)'");
  const std::string base = in_git("git rev-parse main").substr(0, 40);
  const Origin by_git = origin_after("distbench-report ingest");
  EXPECT_EQ(by_git.commit, in_git("git rev-parse HEAD").substr(0, 40));
  EXPECT_EQ(
      std::tie(by_git.branch, by_git.message, by_git.parent, by_git.merge_base, by_git.repository),
      std::tuple("topic$(x)", "Two; $(words)", base, base, "https://example.org/a/b"));
  const Origin tagged = origin_after("distbench-report ingest --commit v1");
  EXPECT_EQ(std::tie(tagged.commit, tagged.branch, tagged.tags), std::tuple(base, "main", "v1"));

  const auto place = [&](const std::string& command) {
    const Origin origin = origin_after(command);
    return std::tuple(origin.commit, origin.branch, origin.pull_request);
  };
  const std::string buildkite =
      "BUILDKITE_COMMIT=b1 BUILDKITE_BRANCH=fork:main BUILDKITE_PULL_REQUEST=";
  EXPECT_EQ(place(buildkite + "4 distbench-report ingest"), std::tuple("b1", "fork:main", 4));
  EXPECT_EQ(place(buildkite + "false distbench-report ingest"), std::tuple("b1", "fork:main", 0));
  EXPECT_EQ(place(buildkite + "4 distbench-report ingest --commit f1 --branch b --pr 5"),
            std::tuple("f1", "b", 5));
  EXPECT_EQ(place("GITHUB_SHA=g1 GITHUB_REF=refs/pull/6/merge GITHUB_REF_NAME=6/merge "
                  "GITHUB_HEAD_REF=fix distbench-report ingest"),
            std::tuple("g1", "fix", 6));
  EXPECT_EQ(
      place("GITHUB_SHA=g2 GITHUB_REF=refs/heads/main GITHUB_HEAD_REF= distbench-report ingest"),
      std::tuple("g2", "main", 0));
}

TEST_F(Ingest, IsSafeInParallelAndAddsEachLaunchOnce) {
  const std::string output = in_git(R"sh(
    for n in 1 2 3 4 5 6; do result $n $n.json; done
    for copy in a b c; do for n in 1 2 3 4 5 6; do distbench-report ingest h $n.json --commit c$n & done; done
    wait)sh");
  EXPECT_EQ(occurrences(output, "Added"), 6);
  EXPECT_EQ(occurrences(output, "Already there"), 12);
  EXPECT_EQ(in_git("ls -A h/runs | wc -l"), "6\n");
}

TEST_F(Ingest, KnowsADatedFileAgainAtAnotherCommit) {
  write_file(
      folder / "g.json",
      R"({"context": {"date": "2026-01-01"}, "benchmarks": [{"name": "a", "real_time": 1}]})");
  in_git("distbench-report ingest h g.json --commit c1");
  EXPECT_THAT(in_git("distbench-report ingest h g.json --commit c2"), HasSubstr("as main at c1"));
  in_git("distbench-report ingest h g.json --commit c2 --status failed");
  EXPECT_EQ(run("distbench-report check h").status, 1);
}

TEST_F(Ingest, OrdersCommitsByAncestryWhateverTheirClocks) {
  in_git(R"sh(
    git init -q -b main; result 1 r.json; commit parent; GIT_COMMITTER_DATE=2001-01-01T00:00:00Z commit child
    distbench-report ingest h r.json; distbench-report ingest h r.json --commit HEAD^)sh");
  EXPECT_EQ(read_history(folder / "h").main().back().origin.message, "child");
}

TEST_F(Ingest, RefusesBadInputBeforeItAddsAnything) {
  in_git(
      "result 1 good.json; echo '{\"benchmarks\": [' >cut.json; echo 'ranks,time' >table.csv; : "
      ">empty");
  for (const auto& [arguments, message] :
       {std::pair("ingest h good.json cut.json --commit c", "cut.json is cut short"),
        {"ingest h good.json table.csv --commit c", "ingest reads distbench's results"},
        {"ingest h good.json absent.h5 --commit c", "absent.h5"},
        {"ingest h empty --commit c", "empty is empty"},
        {"ingest h good.json", "give --commit"},
        {"ingest h good.json --commit ''", "it is empty"},
        {"ingest h good.json --commit c --pr twelve", "not a pull request's number"},
        {"ingest h good.json --commit c --status runing", "did you mean running"},
        {"ingest good.json", "then a file of results"},
        {"ingest good.json good.json --commit c", "name the history first"},
        {"check h", "h does not exist"},
        {"changes .", "holds no run"}}) {
    const Outcome outcome = run(git_prelude + std::string("distbench-report ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.error, HasSubstr(message));
    EXPECT_FALSE(std::filesystem::exists(folder / "h")) << arguments;
  }
}

TEST_F(Ingest, FindsAMergeBaseAndATagThatHaveNoRunThroughTheirAncestors) {
  const std::string output = in_git(R"sh(
    git init -q -b main
    measure() { commit "$1"; result "$1" r.json; distbench-report ingest h r.json "${@:2}" >/dev/null; }
    for n in 1 2 3 4 5 6; do measure 1.00$n; done
    commit unmeasured; git tag v1; git branch topic
    for n in 1 2 3 4 5 6; do measure 0.50$n; done
    git checkout -q topic; measure 1.004 --pr 3
    distbench-report check h --pr 3; distbench-report check h --baseline v1)sh");
  EXPECT_EQ(occurrences(output, "0 regressions, 0 to watch"), 2) << output;
  EXPECT_THAT(output, HasSubstr("the last one before that stands in"));
  EXPECT_THAT(output, HasSubstr("-49.6%"));
}

TEST_F(Ingest, FilesResultsUnderTheCommitThatTheyRecord) {
  in_git("git init -q -b main; commit one; commit two");
  const std::string built = in_git("git rev-parse HEAD^").substr(0, 40);
  const std::string head = in_git("git rev-parse HEAD").substr(0, 40);
  const auto ingest = [&](const std::string& recorded, const std::string& command) {
    in_git("rm -rf h r.h5*");
    const Point point{.id = "a-000000", .launch_id = "a", .key = {{"diffusion"}, {1}}};
    const Launch launch{{{commit_fact, recorded}}};
    Store(folder / "r.h5").save(point, &launch);
    return run(git_prelude + command + " h r.h5");
  };
  const auto filed = [&] { return read_history(folder / "h").revisions().at(0).origin.commit; };

  for (const std::string variable : {"", "BUILDKITE_COMMIT=$(git rev-parse HEAD) "}) {
    EXPECT_THAT(ingest(built, variable + "distbench-report ingest").out,
                HasSubstr("so it is filed there"));
    EXPECT_EQ(filed(), built);
    const Outcome dirty = ingest(head + "-dirty", variable + "distbench-report ingest");
    EXPECT_EQ(dirty.status, 2);
    EXPECT_THAT(dirty.error, HasSubstr("uncommitted edits"));
    EXPECT_FALSE(std::filesystem::exists(folder / "h"));
  }
  EXPECT_THAT(ingest(built + "-dirty", "distbench-report ingest --commit HEAD").out,
              HasSubstr("--commit decides"));
  EXPECT_EQ(filed(), head);
  EXPECT_THAT(ingest(std::string(40, 'a'), "distbench-report ingest").out,
              HasSubstr("git does not know"));
  EXPECT_EQ(filed(), head);
}

}  // namespace
}  // namespace distbench::test
