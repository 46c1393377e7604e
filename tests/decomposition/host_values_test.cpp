#include "decomposition/host_values.hpp"

#include <gtest/gtest.h>

#include "decomposition/field_checks.hpp"

#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

TEST(HostValues, AFieldHoldsItsFormulaAndOneBadCellShowsOnEveryRank) {
  const Communicator world = Communicator::world();
  const Formula numbered = [](Index x, Index y, Index z) { return x + 100 * y + 10'000 * z; };
  for (const Triple& shape : all_shapes(world.size())) {
    Rig rig(world, Partition::even({17, 9, 11}, shape, all_axes));
    const Field<float> field = rig.domain.add_field<float>("u", {{2, 1, 1}});
    set_field(rig.domain, field, numbered);
    EXPECT_EQ(largest_error(rig.domain, field, numbered), 0);
    EXPECT_EQ(largest_error(rig.domain, field, [](Index, Index, Index) { return 0; }), 100'816);
    if (world.is_root()) fill_with_nan(rig.domain.stream(), field, {{}, {1, 1, 1}});
    EXPECT_EQ(largest_error(rig.domain, field, numbered), 1e300);
  }
}

}  // namespace
}  // namespace distbench::test
