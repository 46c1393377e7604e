#include <gtest/gtest.h>

#include "text/choices.hpp"
#include "text/table.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

TEST(Names, SuggestTheNearestOnlyWhenItIsClose) {
  const std::vector<std::string> names{"diffusion", "advection", "halo"};
  EXPECT_EQ(nearest_name("difusion", names), "diffusion");
  EXPECT_EQ(nearest_name("HALO", names), "halo");
  EXPECT_EQ(nearest_name("adv", names), "advection");
  EXPECT_EQ(nearest_name("turbulence", names), "");
  EXPECT_EQ(suggest("x", {"on", "off"}), "the choices are on, off");
}

TEST(Units, KeepTheirFiguresAcrossAPrefix) {
  EXPECT_EQ(format_seconds(0.011024), "11.02 ms");
  EXPECT_EQ(format_seconds(0.99999), "1.000 s");
  EXPECT_EQ(format_seconds(2.5e-6), "2.500 µs");
  EXPECT_EQ(format_seconds(12345), "3.429 h");
  EXPECT_EQ(format_quantity(2.6e9, "B/s"), "2.60 GB/s");
  EXPECT_EQ(format_bytes(999.96e6), "1.00 GB");
  EXPECT_EQ(format_bytes(512), "512 B");
  EXPECT_EQ(format_wait(0.2), "1 s");
  EXPECT_EQ(format_wait(600), "10 min");
}

TEST(Units, AreLeftOutOfAPureNumber) {
  EXPECT_EQ(with_units("2.5", "m s-1"), "2.5 m s-1");
  EXPECT_EQ(with_units("2.5", "1"), "2.5");
  EXPECT_EQ(with_units("2.5", ""), "2.5");
}

TEST(Table, AlignsByCharactersAndDropsControlCodes) {
  EXPECT_EQ(to_plain_text({{"time", "n"}, {{"2 µs", "\x1b[m"}}}), "  time    n\n  2 µs   [m\n");
}

}  // namespace
}  // namespace distbench
