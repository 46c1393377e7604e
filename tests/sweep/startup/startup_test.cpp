#include <gmock/gmock.h>

#include "sweep/plan/startup_flags.hpp"
#include "sweep/request/command_line.hpp"
#include "sweep/startup/phases.hpp"

#include "tests/support/synthetic.hpp"

namespace distbench::test {
namespace {

Request startup_request(std::vector<std::string> words) {
  words.insert(words.begin(), "distbench");
  return parse_command_line(words);
}

TEST(Startup, OnlyOptionsThatWereChangedAreInTheKey) {
  EXPECT_THAT(startup_key_flags(startup_request({})), testing::IsEmpty());
  EXPECT_EQ(to_text(startup_key_flags(startup_request(
                {"--jit", "--jit-threads=auto", "--jit-fast=off", "--startup=warm"}))),
            "jit=on startup=warm");
  EXPECT_EQ(to_text(startup_key_flags(
                startup_request({"--jit", "--jit-threads=3", "--jit-pch=on", "--jit-fast=mid",
                                 "--jit-ranks=all", "--jit-cache=off"}))),
            "jit=on jit_cache=off jit_fast=mid jit_pch=on jit_ranks=all jit_threads=3");
}

TEST(Startup, AMistakenValueOrALoneOptionIsRefused) {
  for (const auto& [word, fix] : {std::pair("--startup=hot", "cold, warm"),
                                  {"--jit-fast=0", "min, mid, max"},
                                  {"--jit-threads=0", "--jit-threads"},
                                  {"--jit-pch=on", "without --jit"}}) {
    const std::string flag = word;
    EXPECT_THAT(input_error_of([&] { check_startup_flags(startup_request({flag})); }),
                testing::HasSubstr(fix));
  }
}

TEST(Startup, AColdStartUsesNoCacheOfModules) {
  EXPECT_EQ(module_cache_folder(startup_request({"--jit", "--cache-dir=x"})), "x/modules");
  EXPECT_FALSE(module_cache_folder(startup_request({"--jit", "--cache-dir=x", "--startup=cold"})));
  EXPECT_FALSE(module_cache_folder(startup_request({"--jit", "--cache-dir=x", "--jit-cache=off"})));
}

TEST(Startup, CachesGoWhereTheUserKeepsThem) {
  const auto root_with = [](Settings variables) {
    return cache_root({}, [&](const char* name) { return std::optional(variables[name]); });
  };
  EXPECT_EQ(root_with({{"HOME", "/h"}, {"XDG_CACHE_HOME", "/c"}}), "/c/distbench");
  EXPECT_EQ(root_with({{"HOME", "/h"}, {"XDG_CACHE_HOME", "relative"}}), "/h/.cache/distbench");
  EXPECT_FALSE(root_with({}));
}

TEST(Startup, AProcesssStartIsReadWhateverItsName) {
  const std::string fields = " R 1 2 3 4 -1 5 6 0 0 0 0 0 0 0 20 0 1 0 ";
  EXPECT_EQ(start_ticks_in("7 (a) b (c)" + fields + "80516 3133440"), 80516);
  EXPECT_FALSE(start_ticks_in("7 (a)" + fields + "0 3133440"));
  EXPECT_FALSE(start_ticks_in("7 (a) R 1"));
}

}  // namespace
}  // namespace distbench::test
