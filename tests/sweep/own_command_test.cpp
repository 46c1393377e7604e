#include "sweep/own_command.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "cases/catalogue.hpp"
#include "text/input_error.hpp"

#include "tests/support/synthetic.hpp"

namespace distbench::test {
namespace {

TEST(OwnCommand, AUsersCaseComesFirstAndReplacesOneOfItsName) {
  Case own = diffusion_case();
  own.name = "ocean";
  const Catalogue catalogue = catalogue_with({own}, {});
  EXPECT_EQ(catalogue.cases.size(), built_in_catalogue().cases.size());
  EXPECT_EQ(catalogue.cases.front().summary, own.summary);
}

CaseOption real_option(const char* default_value, double minimum, double maximum) {
  return {.name = "rate", .default_value = default_value, .real_range = {{minimum, maximum}}};
}

TEST(OwnCommand, AnIncompleteCaseIsRefusedWithTheFix) {
  const std::vector<std::pair<std::function<void(Case&)>, const char*>> faults{
      {[](Case& own) { own.name = "my,case"; }, "needs a name"},
      {[](Case& own) { own.create = nullptr; }, "needs and create"},
      {[](Case& own) { own.gpu_sizes = {}; }, "gpu_sizes"},
      {[](Case& own) {
         own.options = {{"order", "", ""}};
       },
       "option 'order'"},
      {[](Case& own) {
         own.options = {{"rate", "", "0.1"}};
       },
       "a default for its option 'rate'"},
      {[](Case& own) {
         own.options = {{"kind", "", "c", {"a", "b"}}};
       },
       "a default for its option 'kind' that is one of a|b"},
      {[](Case& own) {
         own.options.assign(2, {"kind", "", "a", {"a"}});
       },
       "two options called 'kind'"},
      {[](Case& own) { own.options = {real_option("2", 0, 1)}; }, "number from 0 to 1, which '2'"},
      {[](Case& own) { own.options = {real_option("0,5", 0, 1)}; }, "which '0,5' is not"},
      {[](Case& own) { own.options = {real_option("1", 2, 0)}; }, "the least and then the most"},
      {[](Case& own) { own.options = {real_option("1", 0, NAN)}; }, "the least and then the most"},
      {[](Case& own) { own.options.emplace_back(real_option("1", 0, 1)).choices = {"1"}; },
       "keep one"},
      {[](Case& own) { own.dimensions = 1; }, "2 or 3"},
      {[](Case& own) { own.dimensions = 2; }, "default sizes have depth"}};
  for (const auto& [spoil, fix] : faults) {
    Case own = diffusion_case();
    spoil(own);
    EXPECT_THAT([&] { catalogue_with({own}, {}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(fix)));
  }
  EXPECT_THROW(catalogue_with({diffusion_case(), diffusion_case()}, {}), InputError);
}

TEST(OwnCommand, WhateverItsNeedsThrowNamesTheCaseAndItsOptions) {
  using Map = std::map<std::string, std::string>;
  const std::vector<std::pair<std::function<void(const Settings&)>, const char*>> faults{
      {[](const Settings& options) { options.at("rat"); },
       "there is no option 'rat'; did you mean rate? The choices are kind, rate"},
      {[](const Settings& options) { static_cast<void>(options.integer("rate")); },
       "the option rate=0.5 is not a whole number"},
      {[](const Settings& options) { static_cast<void>(options.real("kind")); },
       "the option kind=a is not a number"},
      {[](const Map& options) { static_cast<void>(options.at("rat")); }, ""},
      {[](const Settings& /*options*/) { throw 3; }, "it threw something"},
      {[](const Settings& /*options*/) {}, "its halo is negative"}};
  for (const auto& fault : faults) {
    Case own = diffusion_case();
    own.needs = [&](const Settings& options) {
      fault.first(options);
      return CaseNeeds{.halo = {1, -1, 1}};
    };
    const Case checked = catalogue_with({own}, {}).cases.front();
    EXPECT_THAT(input_error_of([&] {
                  checked.needs({{"rate", "0.5"}, {"kind", "a"}});
                }),
                testing::StartsWith("the case 'diffusion' failed in needs, with kind=a rate=0.5: " +
                                    std::string(fault.second)));
  }
}

TEST(OwnCommand, RefusesAFoldWhereTheGridIsPeriodic) {
  Case own = diffusion_case();
  own.needs = [](const Settings& /*options*/) { return CaseNeeds{.folds = true}; };
  const Case checked = catalogue_with({own}, {}).cases.front();
  EXPECT_THAT(input_error_of([&] { checked.needs({}); }),
              testing::HasSubstr("it folds, so it must be periodic in x, and not in y"));
}

}  // namespace
}  // namespace distbench::test
