distbench_library(parallel
  SOURCES agreement.cpp communicator.cpp launcher.cpp
  PUBLIC MPI::MPI_CXX
  PRIVATE distbench::host distbench::text)
