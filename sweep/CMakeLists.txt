distbench_library(sweep
  SOURCES command.cpp own_command.cpp
          request/command_line.cpp request/read_request.cpp request/suite_file.cpp
          request/values.cpp
          plan/footprint.cpp plan/plan.cpp plan/plan_checks.cpp plan/plan_shapes.cpp
          plan/selection.cpp plan/startup_flags.cpp plan/suite_plan.cpp
          preflight/machine.cpp preflight/machine_checks.cpp preflight/preflight.cpp
          measure/breakdown.cpp measure/capture.cpp measure/device_clocks.cpp
          measure/exchange_alone.cpp measure/flux_tile_trial.cpp measure/measure_point.cpp
          measure/needs_check.cpp measure/set_up.cpp measure/snapshot_stage.cpp measure/stepper.cpp
          measure/timed_steps.cpp measure/verification.cpp
          run/attempts.cpp run/blank_point.cpp run/listing.cpp run/progress.cpp run/provenance.cpp
          run/resume.cpp run/runner.cpp run/saver.cpp run/stop.cpp run/terminal.cpp
          watchdog/stall_report.cpp watchdog/watchdog.cpp
          startup/caches.cpp startup/jit_modules.cpp startup/phases.cpp
          doctor/doctor.cpp doctor/folders.cpp doctor/link_plan.cpp doctor/link_probe.cpp
          doctor/outliers.cpp doctor/placement.cpp doctor/report.cpp
  KERNELS measure/ceilings.cpp
  PUBLIC distbench::cases distbench::machine
  PRIVATE distbench::hdf5 $<BUILD_INTERFACE:CLI11::CLI11> Threads::Threads tomlplusplus::tomlplusplus)
distbench_untimed(distbench_sweep EXCEPT doctor/link_probe.cpp measure/device_clocks.cpp
                  measure/exchange_alone.cpp measure/stepper.cpp startup/jit_modules.cpp)
distbench_embed(distbench_sweep ../suites/smoke.toml ../suites/ci.toml ../suites/nightly.toml)
distbench_build_info(distbench_sweep)

add_executable(distbench main.cpp)
target_link_libraries(distbench PRIVATE distbench::sweep)
