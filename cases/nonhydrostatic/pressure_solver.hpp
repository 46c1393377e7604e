#pragma once

#include "cases/declaration.hpp"
#include "cases/nonhydrostatic/pressure_kernels.hpp"

namespace distbench::nonhydrostatic {

inline constexpr FieldShape pressure_shape{{1, 1, 1}};

inline bool has_lower_wall(const Domain& domain) {
  return !domain.partition().periodic()[2] && domain.origin()[2] == 0;
}

inline bool has_upper_wall(const Domain& domain) {
  return !domain.partition().periodic()[2] &&
         domain.origin()[2] + domain.cells().end.z == domain.partition().global_size()[2];
}

inline OpenLevels open_levels(const Domain& domain) {
  return {has_lower_wall(domain) ? 0 : -1, domain.cells().end.z - (has_upper_wall(domain) ? 1 : 0)};
}

/// Solves ∇²p = source, with no gradient at a wall.
template <class Real>
class PressureSolver {
 public:
  virtual ~PressureSolver() = default;

  /// Where the rank's cells of the source go. A solve overwrites them.
  [[nodiscard]] virtual View<Real> source() const = 0;
  /// Collective. Sets the rank's cells of the pressure that the solver was made with.
  virtual void solve() = 0;

  /// With fixed work, a solve takes as long whatever its source, and may not converge.
  virtual void fix_work(bool /*fixed*/) {}
  /// The root mean square of the residual that a solve may leave, besides round-off.
  [[nodiscard]] virtual double tolerance() const { return 0; }
};

struct FftBuffers {
  FftBuffers(const RankStorage& storage, int value_bytes);

  /// The values pass to and fro between the two.
  std::array<device::Buffer, 2> arrays;
  /// Outgoing and incoming, for every transpose.
  std::array<device::Buffer, 2> messages;
  /// The stages take turns with it.
  device::Buffer work_area;
};

template <class Real>
std::unique_ptr<PressureSolver<Real>> make_fft_solver(Domain& domain, const Field<Real>& pressure,
                                                      FftBuffers& buffers);

template <class Real>
struct CgFields {
  explicit CgFields(const RankStorage& storage);

  Field<Real> residual;
  Field<Real> direction;
  Field<Real> applied;
  HaloExchange* residual_halos;
  HaloExchange* direction_halos;
};

template <class Real>
std::unique_ptr<PressureSolver<Real>> make_cg_solver(Domain& domain, const Field<Real>& pressure,
                                                     const CgFields<Real>& fields,
                                                     int fixed_iterations);

}  // namespace distbench::nonhydrostatic
