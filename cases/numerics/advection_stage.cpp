#include "cases/numerics/advection_stage.hpp"

#include <algorithm>

namespace distbench {

CaseOption AdvectionMethod::scheme_option() {
  // In the order of the enumeration.
  return {"scheme",
          "how a face's value is found",
          "weno5",
          {"centered2", "upwind3", "weno5", "weno7", "weno9"}};
}

CaseOption AdvectionMethod::kernel_option() {
  return {"kernel",
          "each face once, or the textbook's six faces per cell",
          "tuned",
          {"tuned", "plain"}};
}

AdvectionMethod AdvectionMethod::from(const Settings& options) {
  const std::vector<std::string> names = scheme_option().choices;
  return {
      static_cast<Scheme>(std::ranges::find(names, options.at("scheme")) - names.begin()),
      options.contains("kernel") && options.at("kernel") == "plain" ? Form::plain : Form::tuned};
}

std::string AdvectionMethod::name() const {
  return scheme_option().choices.at(static_cast<int>(scheme));
}

}  // namespace distbench
