# distbench_analysis(FOLDER [USES folder...] SOURCES file...) makes distbench::FOLDER.
function(distbench_analysis folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;SOURCES")
  list(TRANSFORM arg_USES PREPEND distbench::)
  list(TRANSFORM arg_SOURCES PREPEND ${folder}/)
  distbench_library(${folder} UNINSTALLED SOURCES ${arg_SOURCES}
                    PUBLIC ${arg_USES} distbench::results nlohmann_json::nlohmann_json)
  distbench_untimed(distbench_${folder})
endfunction()

distbench_analysis(input
  SOURCES column_names.cpp columns.cpp foreign_table.cpp grid.cpp inputs.cpp numbers.cpp
          records.cpp)
distbench_analysis(scaling USES input
  SOURCES cautions.cpp comparison.cpp cost.cpp diagnosis.cpp fit.cpp input_series.cpp labels.cpp
          loss.cpp startup_series.cpp verdict.cpp)
distbench_analysis(profiles USES scaling
  SOURCES profile_columns.cpp profile_csv.cpp profiles.cpp short_names.cpp)
distbench_analysis(plot
  SOURCES axis.cpp drawing.cpp figure.cpp plot.cpp)
distbench_analysis(document USES plot
  SOURCES folder.cpp html.cpp markdown.cpp plain_text.cpp)
distbench_analysis(report USES document profiles
  SOURCES comparison_report.cpp heat_map.cpp kernel_figures.cpp kernel_report.cpp provenance.cpp
          rank_plot.cpp scaling_figures.cpp scaling_report.cpp series_tables.cpp startup_figure.cpp
          startup_section.cpp step_figures.cpp)
distbench_analysis(export USES report
  SOURCES export.cpp point_json.cpp)
distbench_analysis(history
  SOURCES git.cpp history.cpp history_folder.cpp origin.cpp run.cpp run_file.cpp stored_key.cpp)
distbench_analysis(importers USES history profiles
  SOURCES benchmark_json.cpp importers.cpp json_input.cpp metric_units.cpp own_results.cpp)
distbench_analysis(gate USES document history
  SOURCES change_points.cpp check.cpp explanation.cpp failures.cpp gate_json.cpp gate_report.cpp
          judge.cpp rerun_suite.cpp rule.cpp target.cpp tracker.cpp)
distbench_analysis(dashboard USES gate
  SOURCES scaling_data.cpp site.cpp trend_data.cpp verdict_data.cpp)
distbench_analysis(cli USES dashboard export importers
  SOURCES commands.cpp gate_commands.cpp ingest_command.cpp)

distbench_embed(distbench_plot plot/figure.css)
distbench_embed(distbench_document plot/figure.css document/page.css document/page.html)
include(${PROJECT_SOURCE_DIR}/cmake/chart_js.cmake)
set(dashboard_files dashboard.html dashboard.css app.js board.js elements.js plots.js scaling.js
                    source.js trend_plot.js trends.js verdicts.js)
list(TRANSFORM dashboard_files PREPEND dashboard/assets/)
distbench_embed(distbench_dashboard ${dashboard_files} document/page.css ${chart_js_copy})

add_executable(distbench-report cli/main.cpp cli/history_options.cpp)
target_link_libraries(distbench-report PRIVATE distbench::cli CLI11::CLI11)
distbench_untimed(distbench-report)
target_compile_definitions(distbench-report PRIVATE DISTBENCH_VERSION="${PROJECT_VERSION}")
