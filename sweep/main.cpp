#include "sweep/command.hpp"

int main(int argc, char** argv) {
  return distbench::run_command(argc, argv, distbench::built_in_catalogue());
}
