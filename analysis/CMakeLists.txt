# distbench_analysis(FOLDER [USED_FOLDER...]) makes distbench::FOLDER of that folder's sources.
function(distbench_analysis folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|history_options)\\.cpp$")
  list(TRANSFORM ARGN PREPEND distbench:: OUTPUT_VARIABLE used)
  distbench_library(${folder} UNINSTALLED SOURCES ${sources}
                    PUBLIC ${used} distbench::storage nlohmann_json::nlohmann_json)
  distbench_untimed(distbench_${folder})
endfunction()

distbench_analysis(input)
distbench_analysis(scaling input)
distbench_analysis(causes scaling)
distbench_analysis(profiles scaling)
distbench_analysis(plot)
distbench_analysis(document plot)
distbench_analysis(report causes document profiles)
distbench_analysis(export report)
distbench_analysis(history)
distbench_analysis(importers history profiles)
distbench_analysis(gate document history)
distbench_analysis(dashboard gate)
distbench_analysis(cli dashboard export importers)

distbench_embed(distbench_plot plot/figure.css)
distbench_embed(distbench_document plot/figure.css document/page.css document/page.html)
include(${PROJECT_SOURCE_DIR}/cmake/chart_js.cmake)
set(dashboard_files dashboard.html dashboard.css app.js board.js changes.js elements.js feed.js
                    finder.js navigation.js plots.js pull_requests.js scaling.js source.js
                    trend_frame.js trend_plot.js trends.js verdicts.js)
list(TRANSFORM dashboard_files PREPEND dashboard/assets/)
distbench_embed(distbench_dashboard ${dashboard_files} document/page.css ${chart_js_copy})

add_executable(distbench-report cli/main.cpp cli/history_options.cpp)
target_link_libraries(distbench-report PRIVATE distbench::cli CLI11::CLI11)
distbench_untimed(distbench-report)
target_compile_definitions(distbench-report PRIVATE DISTBENCH_VERSION="${PROJECT_VERSION}")
