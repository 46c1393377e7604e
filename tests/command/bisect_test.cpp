#include <gmock/gmock.h>

#include "tests/support/git_prelude.hpp"
#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Bisect : public ShellTest {
 protected:
  /// A commit for each time, tagged c0, c1 and so on, of a program in a subfolder that prints it.
  /// A word that is no number does not compile.
  void make_commits(const std::string& times) const {
    succeed(git_prelude + ("times='" + times) + R"sh('
      git init -q -b main repository; mkdir repository/model; cd repository/model; n=0
      for time in $times; do
        printf '#include <stdio.h>\nint main() { printf("took %%d\\n", %s); }\n' $time >model.c
        git add model.c; commit "Number $n"; git tag c$((n++))
      done
      echo '// An edit' >>model.c; echo notes >notes.txt)sh");
  }

  [[nodiscard]] Outcome bisect(const std::string& range,
                               const std::string& program = "./model") const {
    return run(
        git_prelude + ("cd repository/model; distbench-run --bisect " + range) +
        " --build 'rm -f model && cc model.c -o model' --metric 'took (.*)' --format json -- " +
        program);
  }

  [[nodiscard]] std::string hash_of(const std::string& tag) const {
    return succeed("git -C repository rev-parse " + tag).substr(0, 40);
  }

  [[nodiscard]] std::string checkout() const {
    return succeed(
        "cd repository; git status --short --branch --ignored; git diff; git worktree list; "
        "git for-each-ref; git reflog; ls .git | grep -i bisect_ || true");
  }
};

TEST_F(Bisect, FindsTheFirstSlowOfSixteenPastOneThatDoesNotBuildAndLeavesTheCheckout) {
  make_commits("10 10 10 10 10 10 10 10 broken 10 10 12 12 12 12 12 12");
  const std::string before = checkout();
  const Outcome outcome = bisect("c0..main");
  EXPECT_EQ(outcome.status, 0) << outcome;
  const json answer = json::parse(outcome.out);
  EXPECT_EQ(answer["first_bad_commit"], hash_of("c11"));
  EXPECT_EQ(answer["parent"], hash_of("c10"));
  EXPECT_NEAR(answer["percent"], 20, 1e-9);
  EXPECT_EQ(answer["skipped"], json::array({hash_of("c8")}));
  EXPECT_EQ(checkout(), before);
}

TEST_F(Bisect, NamesNoOneCommitIfTheOneBeforeItDoesNotBuild) {
  make_commits("10 broken 12");
  const Outcome outcome = bisect("c0..c2", "\"$PWD/model\"");
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_EQ(json::parse(outcome.out)["first_bad_commit"], nullptr);
  EXPECT_EQ(json::parse(outcome.out)["candidates"], json::array({hash_of("c2"), hash_of("c1")}));
}

TEST_F(Bisect, BlamesNoCommitThatIsAsFastAsItsParent) {
  make_commits("100 102 104 106");
  const Outcome outcome = bisect("c0..c3");
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_EQ(json::parse(outcome.out)["first_bad_commit"], nullptr);
  EXPECT_THAT(outcome.error, HasSubstr("small steps"));
}

TEST_F(Bisect, SaysWhyARangeCannotBeSearched) {
  make_commits("10 10 broken");
  for (const auto& [range, status, message] : {std::tuple("c0..c1", 0, "no slowdown to search for"),
                                               {"c0..c2", 1, "does not build"},
                                               {"c1..c0", 2, "must be an ancestor"},
                                               {"c0..c9", 2, "knows no commit c9"},
                                               {"c0", 2, "is not GOOD..BAD"}}) {
    const Outcome outcome = bisect(range);
    EXPECT_EQ(outcome.status, status) << outcome;
    EXPECT_THAT(outcome.error, HasSubstr(message));
  }
}

TEST_F(Bisect, LeavesNoWorktreeAfterASignalOrOnceAKilledOneIsFollowed) {
  make_commits("10 10");
  const std::string before = checkout();
  const auto signalled_by = [&](const std::string& signal) {
    return run(git_prelude +
               ("cd repository; distbench-run --bisect c0..c1 --build 'kill -" + signal) +
               " $PPID; exec sleep 60' -- true")
        .status;
  };
  EXPECT_EQ(signalled_by("TERM"), 3);
  EXPECT_EQ(checkout(), before);
  signalled_by("KILL");
  EXPECT_NE(checkout(), before);
  EXPECT_EQ(bisect("c0..c1").status, 0);
  EXPECT_EQ(checkout(), before);
}

TEST_F(Bisect, IsNotDrawnIntoABranchThatLacksAnEarlierSpeedUp) {
  make_commits("20 10 15 15");
  succeed(git_prelude +
          std::string(R"sh(cd repository; git checkout -q .; git checkout -q -b side c0
      for n in 1 2 3 4 5 6; do commit "Side $n"; done; git checkout -q main
      git -c user.name=test -c user.email=test@localhost merge -q --no-edit side)sh"));
  EXPECT_EQ(json::parse(bisect("c1..main").out)["first_bad_commit"], hash_of("c2"));
}

TEST_F(Bisect, TakesAnOptionsPathIntoTheCheckoutFromTheWorktree) {
  make_commits("10 12");
  write_file(folder / "start", "exec \"${1#--program=}\"");
  const Outcome outcome = bisect("c0..c1", R"(sh "$PWD/../../start" --program="$PWD/model")");
  EXPECT_EQ(json::parse(outcome.out)["first_bad_commit"], hash_of("c1")) << outcome;
}

}  // namespace
}  // namespace distbench::test
