# Tests of pure code, and the programs that make up results and histories.

distbench_test_program(made-up-results support/made_up_main.cpp LINK test_support)
distbench_test_program(made-up-history support/made_up_history_main.cpp LINK test_support)
distbench_test_program(gate-rates support/gate_rates_main.cpp LINK test_support)

distbench_test_program(unit_tests
  analysis/comparison_test.cpp analysis/curve_test.cpp
  analysis/export_test.cpp analysis/foreign_table_test.cpp analysis/report_test.cpp
  analysis/profile_test.cpp analysis/startup_curve_test.cpp analysis/verdict_test.cpp
  gate/change_points_test.cpp gate/check_test.cpp gate/rates_test.cpp gate/target_test.cpp
  gate/tracker_test.cpp
  history/history_folder_test.cpp history/importers_test.cpp history/public_data_test.cpp
  results/fixtures_test.cpp results/median_interval_test.cpp results/results_file_test.cpp
  results/series_test.cpp results/statistics_test.cpp results/store_test.cpp
  text/escape_test.cpp text/text_test.cpp
  LINK test_support distbench::hdf5 GTest::gtest_main)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST)

if(DISTBENCH_BACKEND STREQUAL "none")
  return()
endif()

target_sources(unit_tests PRIVATE
  application/ledger_test.cpp application/rank_timer_test.cpp
  cases/geography_test.cpp cases/pencils_test.cpp cases/schemes_test.cpp
  decomposition/halo_plan_test.cpp decomposition/partition_test.cpp decomposition/transport_test.cpp
  device/gpu_flux_tile_test.cpp
  jit/batch_test.cpp parallel/launcher_test.cpp
  sweep/attempts_test.cpp sweep/ceilings_test.cpp sweep/doctor_test.cpp
  sweep/flux_tile_trial_test.cpp sweep/roll_call_test.cpp
  sweep/own_command_test.cpp sweep/suite_test.cpp
  sweep/command_line_test.cpp host/host_probe_test.cpp sweep/machine_checks_test.cpp
  sweep/plan_test.cpp sweep/snapshot_stage_test.cpp sweep/startup_test.cpp
  timing/recorder_test.cpp timing/sampling_test.cpp)
target_link_libraries(unit_tests PRIVATE test_catalogue distbench::application)
