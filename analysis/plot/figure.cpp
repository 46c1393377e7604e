#include "analysis/plot/figure.hpp"

#include <fmt/format.h>

#include "text/escape.hpp"

#include "assets.hpp"

namespace distbench {
namespace {

std::string svg_element(const Figure& figure, std::string_view attributes, std::string_view head) {
  return fmt::format(
      "<svg {0}class=\"chart\" role=\"img\" aria-label=\"{1}\" viewBox=\"0 0 {2} {3:.0f}\" "
      "width=\"{2}\" height=\"{3:.0f}\">\n{4}<rect class=\"paper\" width=\"{2}\" "
      "height=\"{3:.0f}\"/>\n{5}</svg>\n",
      attributes, xml_text(figure.title), figure_width, figure.height, head, figure.elements);
}

}  // namespace

std::string inline_svg(const Figure& figure) { return svg_element(figure, "", ""); }

std::string svg_file(const Figure& figure) {
  return svg_element(figure,
                     R"(xmlns="http://www.w3.org/2000/svg" data-generator="distbench-report" )",
                     fmt::format("<desc>{}</desc>\n<style>\n{}</style>\n", xml_text(figure.caption),
                                 assets::figure_css));
}

}  // namespace distbench
