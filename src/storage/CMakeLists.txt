distbench_library(storage
  SOURCES atomic_file.cpp child_trial.cpp descriptor.cpp directory_lock.cpp evidence_layout.cpp
          heartbeat.cpp owner.cpp results_file.cpp results_layout.cpp seal.cpp store.cpp
          stored_file.cpp tuning_layout.cpp
  PUBLIC distbench::results
  PRIVATE distbench::hdf5 Threads::Threads)
distbench_untimed(distbench_storage)
