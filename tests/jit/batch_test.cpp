#include "jit/batch.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <latch>
#include <random>
#include <thread>

#include "jit/module_cache.hpp"
#include "text/names.hpp"

#include "tests/support/scratch_folder.hpp"

namespace distbench::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// Its code is all that it was given.
struct EchoingCompiler : jit::Compiler {
  [[nodiscard]] std::string identity() const override { return version; }
  [[nodiscard]] jit::Binary compile(const std::string& source, const std::string& expression,
                                    const jit::Headers& /*headers*/,
                                    const std::vector<std::string>& options) const override {
    ++calls;
    if (together != nullptr) together->arrive_and_wait();
    if (expression.find("Broken") != std::string::npos) throw jit::CompileError("the log");
    return {expression, source + join(options, " ") + std::string(1, '\0') + version};
  }

  std::string version = "1";
  std::latch* together = nullptr;
  mutable std::atomic<int> calls = 0;
};

class JitBatch : public testing::Test {
 protected:
  jit::Batch build() { return jit::build_modules(requests, headers, options, compiler); }
  bool hits() { return build().modules.at(0).cached; }
  fs::path only_entry() { return fs::directory_iterator(*options.cache_folder)->path(); }

  ScratchFolder folder;
  jit::Headers headers{
      {"pattern.hpp", "template <class K> __global__ void __launch_bounds__(n) per_cell(K k) {}"},
      {"heat.hpp", "#include \"view.hpp\"\nstruct Heat {};"},
      {"view.hpp", "struct View {};"},
      {"wave.hpp", "// Heat plays no part.\nstruct Wave {}; enum class Form { a };"}};
  std::vector<jit::ModuleRequest> requests{{"heat", "per_cell<Heat>", "sm_90"}};
  jit::BatchOptions options{.cache_folder = folder / "a cache"};
  EchoingCompiler compiler;
};

TEST_F(JitBatch, AModuleIncludesOnlyTheHeadersThatDefineItsNames) {
  EXPECT_THAT(jit::headers_for("per_cell<Heat>", headers), ElementsAre("heat.hpp", "pattern.hpp"));
  EXPECT_THAT(jit::headers_for("f<(a::Form)1>", headers), ElementsAre("wave.hpp"));
  EXPECT_THAT(jit::with_includes({"heat.hpp"}, headers), ElementsAre("heat.hpp", "view.hpp"));
}

TEST_F(JitBatch, TheSecondBuildIsAHitWithTheSameBinary) {
  const jit::Module first = build().modules.at(0);
  const jit::Module second = build().modules.at(0);
  EXPECT_FALSE(first.cached);
  EXPECT_TRUE(second.cached);
  EXPECT_EQ(second.binary, first.binary);
  EXPECT_EQ(compiler.calls, 1);
}

TEST_F(JitBatch, ACompilationNeverComesFromTheDriversCache) {
  EXPECT_THAT(build().modules.at(0).binary.code, HasSubstr("--no-cache"));
}

TEST_F(JitBatch, AnyChangeOfKeyIsAMiss) {
  build();
  const std::vector<std::function<void()>> changes{
      [&] { headers["heat.hpp"] = "#include \"view.hpp\"\nstruct Heat { int a; };"; },
      [&] { headers["view.hpp"] = "struct View { int a; };"; },
      [&] { options.fast = "max"; },
      [&] { compiler.version = "2"; },
      [&] { requests[0].architecture = "sm_80"; },
      [&] { requests[0].expression = "per_cell<Heat<float>>"; }};
  for (const auto& change : changes) {
    change();
    EXPECT_FALSE(hits());
    EXPECT_TRUE(hits());
  }
}

TEST_F(JitBatch, WhatCannotChangeTheCodeIsStillAHit) {
  build();
  headers["wave.hpp"] = "struct Wave { int a; };";
  options.threads = 4;
  options.precompiled_headers = true;
  EXPECT_TRUE(hits());
}

TEST_F(JitBatch, ADamagedEntryIsCompiledAgainAndMended) {
  const jit::Binary right = build().modules.at(0).binary;
  const std::string whole = read_file(only_entry());
  std::mt19937 random(8);
  for (int trial = 0; trial < 60; ++trial) {
    std::string damaged = whole;
    const std::size_t place = trial == 0 ? 0 : random() % whole.size();
    if (trial % 3 == 0) damaged.resize(place);
    if (trial % 3 == 1) damaged[place] = static_cast<char>(damaged[place] ^ 1 << random() % 8);
    if (trial % 3 == 2) damaged.insert(place, "99999999999999999999999");
    write_file(only_entry(), damaged);
    const jit::Module module = build().modules.at(0);
    EXPECT_FALSE(module.cached) << trial;
    EXPECT_EQ(module.binary, right);
    EXPECT_EQ(read_file(only_entry()), whole);
  }
}

TEST_F(JitBatch, ACacheThatCannotBeWrittenCostsOnlyTime) {
  write_file(*options.cache_folder, "a file in its place");
  const jit::Batch batch = build();
  EXPECT_NE(batch.cache_trouble, "");
  EXPECT_EQ(batch.modules.at(0).binary.symbol, "per_cell<Heat>");
}

TEST_F(JitBatch, ThreadsCompileAtOnceAndKeepTheOrder) {
  requests.push_back({"wave", "per_cell<Wave>", "sm_90"});
  requests.push_back({"view", "per_cell<View>", "sm_90"});
  std::latch all_three(3);
  compiler.together = &all_three;
  options.threads = 3;
  const jit::Batch batch = build();
  for (std::size_t index = 0; index < requests.size(); ++index) {
    EXPECT_EQ(batch.modules.at(index).binary.symbol, requests[index].expression);
  }
  EXPECT_EQ(jit::unpack_modules(jit::pack_modules(batch.modules)), batch.modules);
}

TEST_F(JitBatch, AnErrorNamesItsKernelAndIsNotCached) {
  requests.push_back({"breaker", "per_cell<Broken>", "sm_90"});
  options.threads = 2;
  for (const int calls : {2, 3}) {
    EXPECT_THAT([&] { build(); }, testing::ThrowsMessage<jit::CompileError>(
                                      AllOf(HasSubstr("breaker"), HasSubstr("the log"))));
    EXPECT_EQ(compiler.calls, calls);
  }
}

TEST_F(JitBatch, ReadersAmongManyWritersSeeOnlyWholeEntries) {
  const jit::ModuleCache cache(*options.cache_folder);
  const auto binary_of = [](char writer) { return jit::Binary{"f", std::string(50000, writer)}; };
  {
    std::vector<std::jthread> writers;
    for (char writer = 'a'; writer < 'i'; ++writer) {
      writers.emplace_back([&, writer] {
        for (int round = 0; round < 10; ++round) {
          cache.store("key", binary_of(writer));
          const std::optional<jit::Binary> found = cache.find("key");
          ASSERT_TRUE(found);
          EXPECT_EQ(*found, binary_of(found->code.at(0)));
        }
      });
    }
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(*options.cache_folder), {}), 1);
}

}  // namespace
}  // namespace distbench::test
