#include "analysis/history/history_folder.hpp"

#include <gmock/gmock.h>

#include "analysis/history/origin.hpp"
#include "analysis/history/run_file.hpp"

#include "tests/support/scratch_folder.hpp"
#include "tests/support/synthetic.hpp"
#include "tests/support/synthetic_history.hpp"

namespace distbench::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Run awkward_run() {
  const std::string text = "tab\there\\t\r\nend\t0 \xff µ\\";
  Run run{{"launch-1",
           text,
           text,
           RunStatus::failed,
           true,
           time_text(1'700'000'000'000'001),
           {text, text, 12, text, text, text, 34, text, text, text, text, text}}};
  run.measurements.push_back({{text, text, text, true, false, text},
                              Status::ok,
                              0.1 + 0.2,
                              text,
                              text,
                              {run.part(text, 0.25), run.part("second", 1024)}});
  run.measurements.push_back({.metric = {.name = "end"}, .status = Status::missing});
  run.measurements.push_back(
      {.metric = {.name = "z"}, .value = 1e-300, .parts = {run.part("second", 2)}});
  return run;
}

TEST(RunFile, KeepsEveryFieldWhateverItsText) {
  EXPECT_EQ(parse_run(to_file_text(awkward_run())), awkward_run());
  EXPECT_EQ(awkward_run().time, "2023-11-14T22:13:20.000001Z");
  const Acceptance acceptance{"1234abcd", "a\tb", "launch-1", "c1", "two\nlines", "now", 7, 27};
  EXPECT_EQ(parse_acceptance(to_file_text(acceptance)), acceptance);
}

TEST(RunFile, SurvivesWindowsLineEnds) {
  std::string text;
  for (const char letter : to_file_text(awkward_run()))
    text.append(letter == '\n' ? "\r" : "").push_back(letter);
  EXPECT_EQ(parse_run(text), awkward_run());
}

TEST(RunFile, IsRefusedIfCutAnywhereOrChangedInAnyByte) {
  const std::string whole = to_file_text(awkward_run());
  for (std::size_t at = 0; at + 1 < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 1;
    EXPECT_THAT(input_error_of([&] { parse_run(changed); }), HasSubstr("is damaged")) << at;
    EXPECT_THAT(input_error_of([&] { parse_run(whole.substr(0, at)); }), HasSubstr("is damaged"))
        << at;
  }
  EXPECT_THAT(input_error_of([] { parse_run("distbench-run\t2\n"); }),
              HasSubstr("needs a newer distbench"));
}

class HistoryFolder : public testing::Test {
 protected:
  ScratchFolder folder;
  SyntheticHistory synthetic;
};

TEST_F(HistoryFolder, KeepsALaunchOnceAndSaysWhereItIs) {
  distbench::Run run = synthetic.commit({{"a", 1}});
  EXPECT_FALSE(add_to_history(folder.path(), run));
  run.origin.commit = "another";
  EXPECT_EQ(add_to_history(folder.path(), run).value().origin.commit, "c1");
  EXPECT_EQ(read_history(folder.path()).series().at(0).samples.size(), 1);
}

TEST_F(HistoryFolder, CompletesALaunchThatWasAddedBeforeItEnded) {
  const distbench::Run whole = synthetic.commit({{"a", 1}, {"b", 2}});
  distbench::Run early = whole;
  early.measurements[1].status = Status::missing;
  EXPECT_FALSE(add_to_history(folder.path(), early));
  EXPECT_TRUE(add_to_history(folder.path(), early));
  EXPECT_FALSE(add_to_history(folder.path(), whole));
  const History history = read_history(folder.path());
  ASSERT_EQ(history.main()[0].runs.size(), 1);
  EXPECT_EQ(history.main()[0].runs[0]->samples[1].value, 2);
}

TEST_F(HistoryFolder, KeepsALaunchsIdFromNamingAPath) {
  synthetic.commit({{"a", 1}}).launch = "../../escaped";
  add_to_history(folder / "deep/history", synthetic.runs[0]);
  EXPECT_EQ(read_history(folder / "deep/history").main()[0].runs[0]->launch, "../../escaped");
  EXPECT_FALSE(std::filesystem::exists(folder / "deep/escaped.txt"));
}

TEST_F(HistoryFolder, NamesEveryDamagedFileAndIgnoresDrafts) {
  synthetic.steady(3);
  for (const distbench::Run& run : synthetic.runs) add_to_history(folder.path(), run);
  write_file(folder / "runs/.draft-1", "half");
  EXPECT_EQ(read_history(folder.path()).main().size(), 3);
  write_file(folder / "runs/launch-0.txt", "");
  write_file(folder / "runs/launch-2.txt", "<<<<<<< HEAD\n");
  write_file(folder / "accepted/x.txt", "?");
  EXPECT_THAT(input_error_of([&] { read_history(folder.path()); }),
              AllOf(HasSubstr("launch-0.txt is damaged"), HasSubstr("launch-2.txt is damaged"),
                    HasSubstr("x.txt is damaged"), HasSubstr("Restore")));
  EXPECT_THAT(input_error_of([&] { add_to_history(folder.path(), synthetic.runs[0]); }),
              HasSubstr("launch-0.txt is damaged"));
}

TEST(Remote, BecomesAWebAddressWithNoSecretInIt) {
  for (const char* remote :
       {"git@example.org:a/b.git", "https://user:secret@example.org/a/b.git",
        "ssh://git@example.org:22/a/b", "git://example.org/a/b.git", "https://example.org/a/b/"}) {
    EXPECT_EQ(web_address_of(remote), "https://example.org/a/b") << remote;
  }
  for (const char* remote :
       {"/srv/git/a.git", "javascript:alert(1)", "https://example.org/a?token=secret", ""}) {
    EXPECT_EQ(web_address_of(remote), "") << remote;
  }
}

}  // namespace
}  // namespace distbench::test
