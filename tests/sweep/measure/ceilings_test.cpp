#include "sweep/measure/ceilings.hpp"

#include <gtest/gtest.h>

namespace distbench {
namespace {

TEST(Ceilings, WarnWhenTheCopyMovesEitherWay) {
  EXPECT_FALSE(ceiling_warning(100, 109));
  EXPECT_TRUE(ceiling_warning(100, 112));
  EXPECT_TRUE(ceiling_warning(112, 100));
}

}  // namespace
}  // namespace distbench
