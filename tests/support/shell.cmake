add_library(test_shell STATIC support/shell.cpp)
target_link_libraries(test_shell PUBLIC test_support GTest::gtest_main)
target_compile_options(test_shell PRIVATE -O0)
list(JOIN mpi_environment " " mpi_environment_words)
target_compile_definitions(test_shell PRIVATE
  PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  MPI_LAUNCHER="${MPIEXEC_EXECUTABLE}"
  MPI_ENVIRONMENT="${mpi_environment_words}")
