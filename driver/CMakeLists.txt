file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources main.cpp)
distbench_library(driver UNINSTALLED
  SOURCES ${sources}
  PUBLIC distbench::console distbench::export distbench::history distbench::machine
  PRIVATE distbench::hdf5 distbench::record CLI11::CLI11)
file(RELATIVE_PATH programs_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(distbench_driver PRIVATE DISTBENCH_VERSION="${PROJECT_VERSION}"
                           DISTBENCH_PROGRAMS_TO_LIBRARIES="${programs_to_libraries}")
distbench_untimed(distbench_driver)

add_executable(distbench-run main.cpp)
target_link_libraries(distbench-run PRIVATE distbench::driver)
distbench_untimed(distbench-run)
add_dependencies(distbench-run distbench_preload distbench_intercept distbench-rank)
install(TARGETS distbench-run)
