distbench_library(application UNINSTALLED
  SOURCES declarations.cpp driver_clock.cpp gathering.cpp gpu_driver.cpp rank_timer.cpp session.cpp
          step_gathering.cpp
  PUBLIC distbench::machine distbench::timing_core
  PRIVATE distbench::hdf5 ${CMAKE_DL_LIBS})
target_compile_definitions(distbench_application PRIVATE DISTBENCH_VERSION="${PROJECT_VERSION}")

# The public library. It is shared, so that C and Fortran need know nothing of C++, and it compiles
# its parts again with fmt inside, so that it needs only MPI and HDF5.
add_library(distbench_timing SHARED c_interface.cpp)
add_library(distbench::timing ALIAS distbench_timing)
foreach(part application hdf5 host machine parallel results text timing_core)
  get_target_property(sources distbench_${part} SOURCES)
  get_target_property(folder distbench_${part} SOURCE_DIR)
  list(TRANSFORM sources PREPEND ${folder}/)
  target_sources(distbench_timing PRIVATE ${sources})
endforeach()
target_include_directories(distbench_timing PUBLIC "$<BUILD_INTERFACE:${DISTBENCH_INCLUDE_ROOTS}>")
target_compile_definitions(distbench_timing PRIVATE DISTBENCH_VERSION="${PROJECT_VERSION}")
target_compile_options(distbench_timing PRIVATE -ffunction-sections -fno-semantic-interposition)
target_link_libraries(distbench_timing PRIVATE
  fmt::fmt-header-only HDF5::HDF5 Iconv::Iconv MPI::MPI_CXX Threads::Threads
  ${CMAKE_DL_LIBS})
target_link_options(distbench_timing PRIVATE
  LINKER:--as-needed LINKER:--gc-sections
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(distbench_timing PROPERTIES
  EXPORT_NAME timing SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
distbench_annotate(distbench_timing)
