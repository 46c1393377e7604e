distbench_library(results
  SOURCES claim.cpp durable_file.cpp median_interval.cpp metrics.cpp point.cpp results.cpp
          results_file.cpp results_layout.cpp series.cpp startup.cpp statistics.cpp store.cpp
          point_names.cpp summary.cpp
  PUBLIC distbench::text
  PRIVATE distbench::hdf5)
distbench_untimed(distbench_results)
