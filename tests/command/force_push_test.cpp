#include <gmock/gmock.h>

#include "tests/support/git_prelude.hpp"
#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using testing::HasSubstr;

/// Six good commits and then two slow ones, all measured and pushed. `clone` is a second checkout.
class ForcePush : public ShellTest {
 protected:
  ForcePush() {
    in_work(R"sh(for n in 1 2 3 4 5 6; do measure 1.00$n; done; git push -q origin main
                 git clone -q --no-local ../origin.git ../stale
                 measure 2.001; measure 2.002; git push -q origin main; git clone -q ../origin.git ../clone)sh");
  }

  void in_work(const std::string& script) const {
    succeed(git_prelude + std::string(R"sh(
      [[ -d work ]] || { git init -q --bare -b main origin.git; git init -q -b main work; }
      cd work; git config remote.origin.url >/dev/null || git remote add origin ../origin.git
      measure() { commit "$1"; result "$1" ../r.json; distbench-report ingest ../h ../r.json; }
      )sh") +
            script);
  }

  [[nodiscard]] Outcome check_in(const std::string& place) const {
    return run(git_prelude + ("mkdir -p nowhere; cd " + place) + "; distbench-report check ../h");
  }
};

TEST_F(ForcePush, CommitsThatWereResetAwayAreNotJudged) {
  EXPECT_EQ(check_in("work").status, 1);
  in_work("git reset -q --hard HEAD~2; git push -q --force origin main; git -C ../clone fetch -q");
  for (const char* place : {"work", "clone"}) {
    const Outcome outcome = check_in(place);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("A force-push took"));
  }
}

TEST_F(ForcePush, RewrittenCommitsAreLeftOutWithGitOrWithout) {
  in_work(R"sh(git reset -q --hard HEAD~2; measure 1.003; measure 1.0035; measure 2.003
               git push -q --force origin main; git clone -q --no-local ../origin.git ../fresh)sh");
  for (const char* place : {"work", "fresh", "nowhere"})
    EXPECT_THAT(check_in(place).out, HasSubstr("over 8 baseline runs")) << place;
}

TEST_F(ForcePush, ACheckoutThatIsMerelyBehindHidesNoRegression) {
  EXPECT_EQ(check_in("stale").status, 1);
  EXPECT_THAT(check_in("stale").out, HasSubstr("If a force-push removed it"));
  in_work("git reset -q --hard HEAD~2");
  EXPECT_EQ(check_in("work").status, 1);
}

TEST_F(ForcePush, AMergeWhoseFirstParentIsASideBranchRemovesNothing) {
  in_work(R"sh(git reset -q --hard HEAD~2; measure 1.003
               git -c user.name=test -c user.email=test@localhost merge -q --no-edit origin/main
               result 2.003 ../r.json; distbench-report ingest ../h ../r.json)sh");
  for (const char* place : {"work", "nowhere"}) {
    EXPECT_THAT(succeed(git_prelude + (std::string("mkdir -p nowhere; cd ") + place) +
                        "; distbench-report changes ../h"),
                HasSubstr("in 10 measured commits"));
  }
}

}  // namespace
}  // namespace distbench::test
