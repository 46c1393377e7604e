#include "sweep/own_command.hpp"

#include <gmock/gmock.h>

#include "cases/catalogue.hpp"
#include "text/input_error.hpp"

namespace distbench::test {
namespace {

TEST(OwnCommand, AUsersCaseComesFirstAndReplacesOneOfItsName) {
  Case own = diffusion_case();
  own.name = "ocean";
  const Catalogue catalogue = catalogue_with({own}, {});
  EXPECT_EQ(catalogue.cases.size(), built_in_catalogue().cases.size());
  EXPECT_EQ(catalogue.cases.front().summary, own.summary);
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
       "a default for its option 'kind'"}};
  for (const auto& [spoil, fix] : faults) {
    Case own = diffusion_case();
    spoil(own);
    EXPECT_THAT([&] { catalogue_with({own}, {}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(fix)));
  }
  EXPECT_THROW(catalogue_with({diffusion_case(), diffusion_case()}, {}), InputError);
}

}  // namespace
}  // namespace distbench::test
