#include "text/escape.hpp"

#include <gtest/gtest.h>

namespace distbench {
namespace {

TEST(Escape, NoFormulaReachesASpreadsheet) {
  EXPECT_EQ(csv_text("=1+1"), "'=1+1");
  EXPECT_EQ(csv_text("\t@SUM(A1)"), "' @SUM(A1)");
  EXPECT_EQ(csv_text("a,\"b\"\nc"), "\"a,\"\"b\"\" c\"");
  EXPECT_EQ(csv_text("mpi-host"), "mpi-host");
  EXPECT_EQ(csv_text(""), "");
}

TEST(Escape, NoMarkupReachesMarkdown) {
  EXPECT_EQ(markdown_text("<b>|[a](b)\n# *c*"), "\\<b\\>\\|\\[a\\](b) \\# \\*c\\*");
  EXPECT_EQ(markdown_text("http://a www.b"), "http:\\//a www\\.b");
}

}  // namespace
}  // namespace distbench
