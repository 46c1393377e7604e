distbench_library(decomposition
  SOURCES domain.cpp field.cpp gpu_awareness.cpp halo_exchange.cpp halo_plan.cpp mpi_transport.cpp
          nccl_transport.cpp partition.cpp partition_choice.cpp snapshot.cpp transport.cpp
          host_values.cpp overlap.cpp rank_storage.cpp grid_topology.cpp transpose.cpp transpose_plan.cpp
  KERNELS box_copies.cpp field_checks.cpp
  PUBLIC distbench::device distbench::timing_core
  PRIVATE distbench::hdf5 distbench::storage ${CMAKE_DL_LIBS})
