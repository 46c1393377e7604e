# Tests of the command on a simulated cluster. Its times are computed, so they can be asserted.

include(support/shell.cmake)
distbench_test_program(simulator_tests simulator/simulator_test.cpp LINK test_shell)
add_dependencies(simulator_tests distbench-simulate distbench-report)
gtest_discover_tests(simulator_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME planted_faults
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/planted/score.py simulated --each 1)
set_tests_properties(planted_faults PROPERTIES TIMEOUT 600
                     ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
