#pragma once

#include <string>

#include "cases/case.hpp"
#include "cases/numerics/advection_kernels.hpp"

namespace distbench {

enum class Scheme { centered2, upwind3, weno5, weno7, weno9 };

/// Calls use(S{}), where S is the scheme's type.
template <class Use>
void with_scheme(Scheme scheme, Use use) {
  switch (scheme) {
    case Scheme::centered2:
      return use(Centered2{});
    case Scheme::upwind3:
      return use(Upwind3{});
    case Scheme::weno5:
      return use(Weno5{});
    case Scheme::weno7:
      return use(Weno<4>{});
    case Scheme::weno9:
      return use(Weno<5>{});
  }
}

/// The scheme and the kernel that the options `scheme` and `kernel`, if a case has that, choose.
struct AdvectionMethod {
  static CaseOption scheme_option();
  static CaseOption kernel_option();
  static AdvectionMethod from(const Settings& options);

  /// Each scheme reaches one cell further than the one before it.
  [[nodiscard]] Index halo() const { return 1 + static_cast<Index>(scheme); }
  [[nodiscard]] Triple halos() const { return {halo(), halo(), halo()}; }
  [[nodiscard]] std::string name() const;

  Scheme scheme = Scheme::weno5;
  Form form = Form::tuned;
};

/// Launches one stage for one field on `box`. Update is BlendedEuler or TwoLevelStep.
template <class Real, class Update>
void advect(const device::Stream& stream, const Box& box, const AdvectionMethod& method,
            const View<const Real>& q, const Velocity<Real>& velocity, const Update& update);

}  // namespace distbench
