#include <fftw3.h>

#include <memory>
#include <ranges>
#include <stdexcept>

#include "device/fft.hpp"
#include "device/runtime.hpp"

namespace distbench::device {
namespace {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and prefixes.
#define DISTBENCH_FFTW(Name, RealType, prefix)                       \
  struct Name {                                                      \
    using Real = RealType;                                           \
    using Complex = prefix##_complex;                                \
    static constexpr auto init_threads = prefix##_init_threads;      \
    static constexpr auto use_threads = prefix##_plan_with_nthreads; \
    static constexpr auto in_place = prefix##_plan_guru64_dft;       \
    static constexpr auto from_real = prefix##_plan_guru64_dft_r2c;  \
    static constexpr auto to_real = prefix##_plan_guru64_dft_c2r;    \
    static constexpr auto execute = prefix##_execute;                \
    static constexpr auto destroy = prefix##_destroy_plan;           \
  }
// NOLINTEND(bugprone-macro-parentheses)
DISTBENCH_FFTW(FftwDouble, double, fftw);
DISTBENCH_FFTW(FftwSingle, float, fftwf);

/// Plans that FFTW chooses by timing differ from launch to launch, and so would the step's time.
constexpr unsigned planner = FFTW_ESTIMATE;

/// The batch's own axis, and then each of a transform's, with the strides of one direction.
std::vector<fftw_iodim64> axes_of(const FftBatch& batch, bool forward) {
  const bool is_real = batch.real != nullptr;
  std::vector<fftw_iodim64> axes;
  Index values = is_real ? 1 : batch.count;
  Index spectrum = values;
  const auto add = [&](Index length) {
    axes.insert(axes.begin(), {length, forward ? values : spectrum, forward ? spectrum : values});
  };
  for (const Index length : std::views::reverse(batch.lengths)) {
    add(length);
    values *= length;
    spectrum *= is_real && axes.size() == 1 ? length / 2 + 1 : length;
  }
  if (!is_real) values = spectrum = 1;
  add(batch.count);
  return axes;
}

template <class Library>
std::function<void()> fftw_transform(const FftBatch& batch, bool forward) {
  static const bool has_threads = Library::init_threads() != 0;
  if (has_threads) Library::use_threads(host_threads());
  const std::vector<fftw_iodim64> axes = axes_of(batch, forward);
  auto* real = static_cast<typename Library::Real*>(batch.real);
  auto* spectrum = static_cast<typename Library::Complex*>(batch.spectrum);
  const auto plan_by = [&](auto make, auto... ends) {
    return make(static_cast<int>(batch.lengths.size()), &axes[1], 1, axes.data(), ends..., planner);
  };
  auto* plan = [&] {
    if (real == nullptr) {
      return plan_by(Library::in_place, spectrum, spectrum, forward ? FFTW_FORWARD : FFTW_BACKWARD);
    }
    return forward ? plan_by(Library::from_real, real, spectrum)
                   : plan_by(Library::to_real, spectrum, real);
  }();
  if (plan == nullptr) throw std::runtime_error("FFTW cannot plan this size; use another --size");
  const std::shared_ptr<void> owner(plan, Library::destroy);
  return [plan, owner] { Library::execute(plan); };
}

}  // namespace

std::string fft_description() { return static_cast<const char*>(fftw_version); }

Fft::Plans Fft::make_plans(const Stream& /*stream*/, const FftBatch& batch, Buffer& /*work_area*/) {
  const auto make =
      batch.value_bytes == 8 ? fftw_transform<FftwDouble> : fftw_transform<FftwSingle>;
  return {make(batch, true), make(batch, false)};
}

}  // namespace distbench::device
