distbench_library(analysis UNINSTALLED
  SOURCES commands.cpp export.cpp gate_commands.cpp ingest_command.cpp point_json.cpp
          dashboard/scaling_data.cpp dashboard/site.cpp dashboard/trend_data.cpp
          dashboard/verdict_data.cpp
          figures/axis.cpp figures/drawing.cpp figures/figure.cpp figures/heat_map.cpp
          figures/kernel_figures.cpp figures/plot.cpp figures/rank_plot.cpp
          figures/scaling_figures.cpp figures/startup_figure.cpp figures/step_figures.cpp
          gate/change_points.cpp gate/check.cpp gate/explanation.cpp gate/gate_json.cpp
          gate/judge.cpp gate/problems.cpp gate/rerun_suite.cpp gate/rule.cpp scaling/student_t.cpp
          gate/target.cpp gate/tracker.cpp
          history/git.cpp history/history.cpp history/history_folder.cpp history/origin.cpp
          history/point_text.cpp history/run.cpp history/run_file.cpp
          importers/benchmark_json.cpp importers/importers.cpp importers/json_input.cpp
          importers/metric_units.cpp importers/own_results.cpp
          input/column_names.cpp input/columns.cpp input/foreign_table.cpp input/grid.cpp
          input/inputs.cpp input/numbers.cpp input/records.cpp
          profiles/profile_columns.cpp profiles/profile_csv.cpp profiles/profiles.cpp
          profiles/short_names.cpp
          report/gate_report.cpp report/kernel_report.cpp
          report/comparison_report.cpp report/curve_tables.cpp report/folder.cpp report/html.cpp
          report/markdown.cpp report/plain_text.cpp report/provenance.cpp report/scaling_report.cpp
          report/startup_section.cpp
          scaling/cautions.cpp scaling/comparison.cpp scaling/cost.cpp scaling/curve.cpp
          scaling/diagnosis.cpp scaling/estimate.cpp scaling/fit.cpp scaling/labels.cpp
          scaling/loss.cpp scaling/startup_curve.cpp scaling/verdict.cpp
  PUBLIC distbench::results nlohmann_json::nlohmann_json)
distbench_untimed(distbench_analysis)

include(${PROJECT_SOURCE_DIR}/cmake/chart_js.cmake)
set(dashboard_files dashboard.html dashboard.css app.js board.js elements.js plots.js scaling.js
                    source.js trend_plot.js trends.js verdicts.js)
list(TRANSFORM dashboard_files PREPEND dashboard/assets/)
distbench_embed(distbench_analysis assets/figure.css assets/page.css assets/page.html
                ${dashboard_files} ${chart_js_copy})

add_executable(distbench-report main.cpp history_options.cpp)
target_link_libraries(distbench-report PRIVATE distbench::analysis CLI11::CLI11)
distbench_untimed(distbench-report)
target_compile_definitions(distbench-report PRIVATE DISTBENCH_VERSION="${PROJECT_VERSION}")
