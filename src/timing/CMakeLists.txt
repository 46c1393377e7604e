# The name distbench::timing belongs to the public library, in src/application.
distbench_library(timing_core
  SOURCES annotation.cpp batches.cpp rank_timings.cpp recorder.cpp region_tree.cpp sampling.cpp
          step_timeline.cpp tick_clock.cpp
  PUBLIC distbench::parallel distbench::results)
distbench_annotate(distbench_timing_core)
