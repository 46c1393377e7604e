add_executable(distbench-simulate cluster.cpp main.cpp simulated_platform.cpp)
target_link_libraries(distbench-simulate PRIVATE distbench::sweep CLI11::CLI11)
distbench_untimed(distbench-simulate)
