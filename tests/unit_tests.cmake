# Tests of pure code, and the programs that make up results and histories.

distbench_test_program(synthetic-results support/synthetic_main.cpp LINK test_support)
distbench_test_program(synthetic-history support/synthetic_history_main.cpp LINK test_support)
distbench_test_program(gate-rates support/gate_rates_main.cpp LINK test_support)
distbench_test_program(projection-rates support/projection_rates_main.cpp LINK test_support)

distbench_test_program(unit_tests
  analysis/causes/diagnosis_test.cpp analysis/causes/verdict_test.cpp
  analysis/export/export_test.cpp analysis/gate/change_points_test.cpp analysis/gate/check_test.cpp
  analysis/gate/paired_test.cpp analysis/scaling/best_settings_test.cpp
  analysis/scaling/paired_change_test.cpp analysis/scaling/paired_run_test.cpp
  analysis/gate/rates_test.cpp analysis/gate/target_test.cpp analysis/gate/tracker_test.cpp
  analysis/history/history_folder_test.cpp analysis/history/stored_key_test.cpp
  analysis/importers/importers_test.cpp analysis/importers/public_data_test.cpp
  analysis/importers/import_fixtures_test.cpp analysis/input/foreign_table_test.cpp
  analysis/input/table_series_test.cpp analysis/profiles/profile_test.cpp
  analysis/scaling/projection_test.cpp
  analysis/report/report_test.cpp analysis/scaling/comparison_test.cpp
  analysis/scaling/input_series_test.cpp analysis/scaling/loss_test.cpp
  analysis/scaling/startup_series_test.cpp storage/fixtures_test.cpp
  results/median_interval_test.cpp storage/results_file_test.cpp results/series_test.cpp
  results/statistics_test.cpp storage/store_test.cpp storage/damage_test.cpp
  text/escape_test.cpp text/text_test.cpp
  LINK test_support distbench::hdf5 GTest::gtest_main)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST)

if(DISTBENCH_BACKEND STREQUAL "none")
  return()
endif()

distbench_test_program(decision-rates support/decision_rates_main.cpp support/seeded_races.cpp
                       LINK test_support distbench::sweep)

target_sources(unit_tests PRIVATE
  application/rank_timer_test.cpp cases/geography_test.cpp cases/ocean_mesh_test.cpp
  cases/pencils_test.cpp
  cases/schemes_test.cpp decomposition/halo_plan_test.cpp decomposition/partition_test.cpp
  decomposition/transport_test.cpp device/gpu_flux_tile_test.cpp host/host_probe_test.cpp
  host/processor_times_test.cpp jit/batch_test.cpp host/launcher_test.cpp driver/command_words_test.cpp
  device/math_test.cpp host/gpu_choice_test.cpp host/striping_test.cpp
  sweep/doctor/doctor_test.cpp sweep/measure/ceilings_test.cpp
  sweep/measure/flux_tile_trial_test.cpp sweep/measure/snapshot_stage_test.cpp
  sweep/own_command_test.cpp sweep/plan/plan_test.cpp sweep/plan/suite_test.cpp
  sweep/plan/own_case_plan_test.cpp
  sweep/preflight/machine_checks_test.cpp sweep/request/command_line_test.cpp
  sweep/run/attempts_test.cpp sweep/startup/startup_test.cpp sweep/watchdog/stall_report_test.cpp
  sweep/output/output_layout_test.cpp sweep/simulate/output_schedule_test.cpp
  sweep/tune/race_test.cpp support/seeded_races.cpp
  timing/disturbance_test.cpp timing/recorder_test.cpp timing/region_tree_test.cpp
  timing/sampling_test.cpp timing/step_timeline_test.cpp timing/step_trace_test.cpp)
target_link_libraries(unit_tests PRIVATE test_catalogue distbench::application distbench::driver)
include(fuzz/fuzz.cmake)
