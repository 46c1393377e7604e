distbench_library(sweep
  SOURCES attempts.cpp blank_point.cpp breakdown.cpp capture.cpp command.cpp command_line.cpp
          device_clocks.cpp exchange_alone.cpp flux_tile_trial.cpp footprint.cpp listing.cpp machine.cpp
          machine_checks.cpp needs_check.cpp own_command.cpp plan.cpp
          plan_checks.cpp plan_shapes.cpp point_run.cpp preflight.cpp progress.cpp
          provenance.cpp resume.cpp roll_call.cpp runner.cpp saver.cpp selection.cpp
          snapshot_stage.cpp stepper.cpp stop.cpp suite_file.cpp suite_plan.cpp terminal.cpp
          values.cpp watchdog.cpp
          doctor/doctor.cpp doctor/folders.cpp doctor/link_plan.cpp doctor/link_probe.cpp
          doctor/outliers.cpp doctor/placement.cpp doctor/report.cpp
          startup/caches.cpp startup/jit_modules.cpp startup/phases.cpp startup/startup_flags.cpp
  KERNELS ceilings.cpp
  PUBLIC distbench::cases distbench::machine
  PRIVATE distbench::hdf5 $<BUILD_INTERFACE:CLI11::CLI11> Threads::Threads tomlplusplus::tomlplusplus)
distbench_untimed(distbench_sweep EXCEPT device_clocks.cpp doctor/link_probe.cpp exchange_alone.cpp
                                         startup/jit_modules.cpp stepper.cpp)
distbench_embed(distbench_sweep ../suites/smoke.toml ../suites/ci.toml ../suites/nightly.toml)
distbench_build_info(distbench_sweep)

add_executable(distbench main.cpp)
target_link_libraries(distbench PRIVATE distbench::sweep)
