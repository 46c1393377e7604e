#include "analysis/dashboard/site.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "analysis/dashboard/site_data.hpp"
#include "analysis/document/folder.hpp"
#include "storage/atomic_file.hpp"
#include "text/input_error.hpp"

#include "assets.hpp"

namespace distbench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view page_signature = "\"distbench-dashboard\"";
constexpr std::string_view data_opening = "distbenchData(";

/// The page is first, so that a folder is known as a dashboard's even if writing it is cut short.
constexpr std::array<std::pair<const char*, std::string_view>, 19> site_files{
    {{"index.html", assets::dashboard_html},
     {"page.css", assets::page_css},
     {"dashboard.css", assets::dashboard_css},
     {"chart.js", assets::chart_js},
     {"changes.js", assets::changes_js},
     {"elements.js", assets::elements_js},
     {"source.js", assets::source_js},
     {"feed.js", assets::feed_js},
     {"plots.js", assets::plots_js},
     {"verdicts.js", assets::verdicts_js},
     {"pull_requests.js", assets::pull_requests_js},
     {"finder.js", assets::finder_js},
     {"trend_frame.js", assets::trend_frame_js},
     {"trend_plot.js", assets::trend_plot_js},
     {"trends.js", assets::trends_js},
     {"board.js", assets::board_js},
     {"scaling.js", assets::scaling_js},
     {"navigation.js", assets::navigation_js},
     {"app.js", assets::app_js}}};

[[noreturn]] void refuse_to_replace(const fs::path& file) {
  throw InputError(fmt::format("{} is not part of a dashboard; move it, or give -o another folder",
                               file.string()));
}

bool is_data_file(const fs::path& file) {
  return file.extension() == ".js" && opening_of(file, data_opening.size()) == data_opening;
}

void check_data_url(const std::string& url) {
  const std::size_t colon = url.find_first_of(":/");
  const bool has_scheme = colon != std::string::npos && url[colon] == ':';
  if (has_scheme && !url.starts_with("https://") && !url.starts_with("http://")) {
    throw InputError(fmt::format(
        "--data-url {} is not a web address; give that of a dashboard's data folder", url));
  }
}

}  // namespace

void write_dashboard(const History& history, const fs::path& folder,
                     const std::string& data_url) try {
  if (assets::chart_js.empty()) {
    throw InputError(
        "this build has no Chart.js, which the dashboard needs; install libjs-chart.js, or set "
        "DISTBENCH_CHART_JS to its bundle, and configure and build again");
  }
  check_data_url(data_url);
  if (opening_of(folder / "index.html", 400).find(page_signature) == std::string::npos) {
    for (const auto& [name, content] : site_files) {
      if (fs::exists(folder / name)) refuse_to_replace(folder / name);
    }
  }
  fs::create_directories(folder / "data");
  for (const fs::path& written : {folder, folder / "data"}) remove_abandoned_drafts(written);
  for (const auto& [name, content] : site_files) replace_file(folder / name, content, Flush::no);

  // A page on disk can load a script, but cannot fetch JSON. So each file is JSON in a call.
  std::set<fs::path> written;
  const std::string stamp = time_text(microseconds_now());
  const DataWriter write = [&](const std::string& name, Json data) {
    const fs::path file = folder / "data" / (name + ".js");
    if (fs::exists(file) && !is_data_file(file)) refuse_to_replace(file);
    const Json whole{
        {"format", dashboard_format}, {"name", name}, {"stamp", stamp}, {"data", std::move(data)}};
    replace_file(file,
                 fmt::format("{}{});\n", data_opening,
                             whole.dump(-1, ' ', true, Json::error_handler_t::replace)),
                 Flush::no);
    written.insert(file);
  };
  std::optional<GateCheck> main;
  if (std::ranges::any_of(history.main(), has_outcome))
    main = run_check(history, choose_target(history, {}));
  write_trend_data(history, main, write);
  write_scaling_data(history, write);
  write("board", board_data(history));
  Json summary{{"dataUrl", data_url}, {"main", main ? check_data(history, *main) : Json()}};
  summary.update(write_pull_request_data(history, write));
  // It is last, so that a page which sees a new summary finds the other files too.
  write("summary", std::move(summary));

  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "data")) {
    if (!written.contains(entry.path()) && entry.is_regular_file() && is_data_file(entry.path())) {
      fs::remove(entry.path());
    }
  }
} catch (const std::system_error& error) {
  throw InputError(fmt::format("the dashboard cannot be written in {}: {}; give -o another folder",
                               folder.string(), error.code().message()));
}

}  // namespace distbench
