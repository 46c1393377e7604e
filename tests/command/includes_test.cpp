#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

class IncludeCheck : public ShellTest {
 protected:
  /// What the check says of a small tree, after `change`.
  Outcome check_after(const std::string& change) {
    return run(R"(rm -rf tree; mkdir -p tree/{docs,src/low,middle,top/inner}; cd tree
        printf '%s\n' '| `top/` | . | `middle` |' '| `middle/` | . | `src/low` |' '| `src/low/` | . | |' \
          >docs/architecture.md
        touch src/low/a.hpp middle/b.hpp
        echo '#include "low/a.hpp"' >top/inner/c.hpp
        )" + change +
               R"(
        "$SOURCE/scripts/check-includes" .)");
  }
};

TEST_F(IncludeCheck, PassesWhatTheTableAllowsAndNamesEachKindOfFault) {
  EXPECT_EQ(check_after("").status, 0);
  const std::vector<std::pair<std::string, std::string>> faults{
      {R"(echo '#include "top/inner/c.hpp"' >middle/b.hpp)", "middle may not use"},
      {R"(echo '#include "b.hpp"' >middle/b.cpp)", "is not a path in the tree"},
      {"sed -i 's/| |$/| `top` |/' docs/architecture.md", "has a cycle"},
      {"mkdir src/new; touch src/new/d.cpp", "has no row"},
      {"touch middle/{1..30}.cpp", "has 31 modules"}};
  for (const auto& [change, message] : faults) {
    const Outcome outcome = check_after(change);
    EXPECT_EQ(outcome.status, 1) << change;
    EXPECT_THAT(outcome.error, testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace distbench::test
