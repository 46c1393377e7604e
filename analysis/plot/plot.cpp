#include "analysis/plot/plot.hpp"

#include <algorithm>

namespace distbench {
namespace {

constexpr double top = 36;
constexpr double edge = 6;
constexpr double tick_length = 5;
constexpr double widest_y_label = 220;

}  // namespace

Plot::Plot(std::string title, Axis x_axis, Axis y_axis, PlotShape shape)
    : title_(std::move(title)),
      x_axis_(std::move(x_axis)),
      y_axis_(std::move(y_axis)),
      shape_(shape),
      bottom_(top + shape.height) {
  double widest = 0;
  for (Tick& tick : y_axis_.ticks) {
    tick.label = fitted(tick.label, widest_y_label);
    widest = std::max(widest, text_width(tick.label));
  }
  left_ = edge + (y_axis_.title.empty() ? 0 : line_height + 4) + widest + 2 * tick_length;
  const double last_label = x_axis_.ticks.empty() ? 0 : text_width(x_axis_.ticks.back().label);
  right_ = figure_width - std::max(3 * edge, last_label / 2 + 2);

  // Bold letters are a tenth wider.
  drawing_.text({edge, 14}, fitted(title_, (figure_width - 2 * edge) / 1.1), Anchor::start,
                "heading");
  draw_y_axis();
  draw_x_axis();
}

Spot Plot::at(double x, double y) const {
  return {left_ + x_axis_.share(x) * (right_ - left_), bottom_ - y_axis_.share(y) * shape_.height};
}

void Plot::draw_x_axis() {
  // From the right, since the largest count is the one that a reader looks for.
  double free_until = figure_width;
  for (const auto& tick : std::vector(x_axis_.ticks.rbegin(), x_axis_.ticks.rend())) {
    const double x = at(tick.value, y_axis_.low).x;
    const double half = text_width(tick.label) / 2;
    const bool labelled = !tick.label.empty() && x + half <= free_until && x >= half;
    drawing_.line({x, bottom_}, {x, bottom_ + (labelled ? tick_length : 3)}, "thin faint");
    if (!labelled) continue;
    if (shape_.x_grid) drawing_.line({x, top}, {x, bottom_}, "thin rule");
    drawing_.text({x, bottom_ + tick_length + line_height / 2 + 1}, tick.label, Anchor::middle);
    free_until = x - half - 2;
  }
  drawing_.path(std::array<Spot, 3>{{{left_, top}, {left_, bottom_}, {right_, bottom_}}},
                "thin faint");
  drawing_.text({(left_ + right_) / 2, bottom_ + 2 * line_height},
                fitted(x_axis_.title, right_ - left_), Anchor::middle);
}

void Plot::draw_y_axis() {
  double free_until = bottom_ + line_height;
  for (const Tick& tick : y_axis_.ticks) {
    const double y = at(x_axis_.low, tick.value).y;
    const bool labelled = !tick.label.empty() && y <= free_until;
    drawing_.line({left_ - (labelled ? tick_length : 3), y}, {left_, y}, "thin faint");
    if (!labelled) continue;
    if (shape_.y_grid) drawing_.line({left_, y}, {right_, y}, "thin rule");
    drawing_.text({left_ - 2 * tick_length, y}, tick.label, Anchor::end);
    free_until = y - line_height;
  }
  if (y_axis_.title.empty()) return;
  drawing_.upright_text({edge + line_height / 2, top + shape_.height / 2},
                        fitted(y_axis_.title, shape_.height + line_height));
}

void Plot::whisker(double x, double low, double high, const std::string& style) {
  constexpr double cap = 4;
  const Spot from = at(x, low);
  const Spot to = at(x, high);
  if (from.y - to.y < 1) return;
  drawing_.path(std::array<Spot, 6>{{{from.x - cap, from.y},
                                     {from.x + cap, from.y},
                                     from,
                                     to,
                                     {to.x - cap, to.y},
                                     {to.x + cap, to.y}}},
                "thin " + style);
}

void Plot::add_key(const Key& key) {
  if (std::ranges::count(keys_, key.label, &Key::label) == 0) keys_.push_back(key);
}

double Plot::draw_legend(double legend_top) {
  Spot pen{edge, legend_top + line_height / 2};
  for (const Key& key : keys_) {
    const double symbol = key.line_style.empty() ? 12 : 26;
    const double indent = symbol + 5;
    const std::string label = fitted(key.label, figure_width - 2 * edge - indent);
    const double width = indent + text_width(label);
    if (pen.x > edge && pen.x + width > figure_width - edge) pen = {edge, pen.y + line_height + 1};

    if (!key.line_style.empty()) drawing_.line(pen, {pen.x + symbol, pen.y}, key.line_style);
    if (key.shape) {
      drawing_.marker({pen.x + symbol / 2, pen.y}, *key.shape, key.fill_style);
    } else if (!key.fill_style.empty()) {
      drawing_.box({pen.x, pen.y - 6}, {pen.x + symbol, pen.y + 6}, key.fill_style);
    }
    drawing_.text({pen.x + indent, pen.y}, label, Anchor::start);
    pen.x += width + 8;
  }
  return keys_.empty() ? legend_top : pen.y + line_height / 2;
}

Figure Plot::finish(std::string name, std::string caption) {
  const double height = draw_legend(bottom_ + 2.5 * line_height + edge) + edge;
  return {std::move(name), title_, std::move(caption), height, drawing_.elements()};
}

}  // namespace distbench
