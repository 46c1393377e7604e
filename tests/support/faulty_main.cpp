#include "sweep/command.hpp"

#include "tests/support/test_catalogue.hpp"

int main(int argc, char** argv) {
  return distbench::run_command(argc, argv, distbench::test::test_catalogue());
}
