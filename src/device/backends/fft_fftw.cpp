#include <fftw3.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <numbers>
#include <ranges>
#include <stdexcept>

#include "device/denormals.hpp"
#include "device/fft.hpp"
#include "device/runtime.hpp"
#include "device/thread_share.hpp"

namespace distbench::device {
namespace {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and prefixes.
#define DISTBENCH_FFTW(Name, RealType, prefix)                                \
  struct Name {                                                               \
    using Real = RealType;                                                    \
    using Pair = RealType __attribute__((vector_size(2 * sizeof(RealType)))); \
    using Complex = prefix##_complex;                                         \
    static constexpr auto of_complex = prefix##_plan_guru64_dft;              \
    static constexpr auto from_real = prefix##_plan_guru64_dft_r2c;           \
    static constexpr auto to_real = prefix##_plan_guru64_dft_c2r;             \
    static constexpr auto execute = prefix##_execute;                         \
    static constexpr auto destroy = prefix##_destroy_plan;                    \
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

using Transform = std::function<void()>;

template <class Library, class Plan>
Transform owned(Plan* plan) {
  if (plan == nullptr) throw std::runtime_error("FFTW cannot plan this size; use another --size");
  const std::shared_ptr<void> owner(plan, Library::destroy);
  return [plan, owner] { Library::execute(plan); };
}

/// Each of Kokkos's threads takes some of the parts. FFTW's own threads would compete with them,
/// and inherit the one core that the main thread may be bound to.
Transform on_threads(std::vector<Transform> parts) {
  return [all = std::move(parts)] {
    on_host_threads([&](const ThreadShare& share) {
      const FlushDenormals flush;
      const Index end = share.end_of(std::ssize(all));
      for (Index part = share.begin_of(std::ssize(all)); part < end; ++part) all[part]();
    });
  };
}

/// Gives each thread whole groups of `count` transforms, which plan(first, how_many) plans.
Transform shared_out(Index count, Index group, const std::function<Transform(Index, Index)>& plan) {
  const Index groups = (count + group - 1) / group;
  std::vector<Transform> parts;
  for (ThreadShare share{0, host_threads()}; share.thread < share.threads; ++share.thread) {
    const Index first = group * share.begin_of(groups);
    const Index end = std::min(group * share.end_of(groups), count);
    if (first < end) parts.push_back(plan(first, end - first));
  }
  return on_threads(std::move(parts));
}

/// Interleaved transforms are shared out by whole cache lines.
Index complex_values_in_a_line(const FftBatch& batch) { return 32 / batch.value_bytes; }

template <class Library>
Transform whole_batch(const FftBatch& batch, bool forward) {
  const bool is_real = batch.real != nullptr;
  const auto plan_part = [&](Index first, Index count) {
    std::vector<fftw_iodim64> axes = axes_of(batch, forward);
    axes.front().n = count;
    auto* spectrum = static_cast<typename Library::Complex*>(batch.spectrum) +
                     first * (is_real ? batch.spectrum_values() : 1);
    const auto plan_by = [&](auto make, auto... ends) {
      return owned<Library>(
          make(static_cast<int>(batch.lengths.size()), &axes[1], 1, axes.data(), ends..., planner));
    };
    if (!is_real) {
      return plan_by(Library::of_complex, spectrum, spectrum,
                     forward ? FFTW_FORWARD : FFTW_BACKWARD);
    }
    auto* real = static_cast<typename Library::Real*>(batch.real) + first * batch.values();
    return forward ? plan_by(Library::from_real, real, spectrum)
                   : plan_by(Library::to_real, spectrum, real);
  };
  return shared_out(batch.count, is_real ? 1 : complex_values_in_a_line(batch), plan_part);
}

/// Runs them in order, or backwards.
Transform in_turn(std::vector<Transform> steps, bool forward) {
  if (!forward) std::ranges::reverse(steps);
  return [all = std::move(steps)] {
    for (const Transform& step : all) step();
  };
}

/// A row of 2m real values is transformed as m complex ones. This turns that spectrum into the
/// row's own m + 1 modes, or back, in place.
template <class Library>
class Untangler {
 public:
  using Real = typename Library::Real;
  /// A complex number in one register. Compilers leave std::complex's arithmetic scalar.
  using Pair = typename Library::Pair;

  Untangler(Index half, bool forward) : half_(half), forward_(forward) {
    for (Index k = 0; 2 * k <= half; ++k) {
      const double angle = std::numbers::pi * static_cast<double>(k) / static_cast<double>(half);
      const auto real = Real(-std::sin(angle) * (forward ? 0.5 : 1));
      const auto imaginary = Real(std::cos(angle) * (forward ? -0.5 : 1));
      twiddles_.push_back({Pair{real, real}, Pair{-imaginary, imaginary}});
    }
  }

  /// Meanwhile it prefetches the two rows that a later transform will read and write.
  void operator()(Real* row, const Real* later_row, const Real* later_values) const {
    Real* const last = row + 2 * half_;
    const Real mean = row[0];
    const Real other = forward_ ? row[1] : last[0];
    row[0] = mean + other;
    row[1] = forward_ ? 0 : mean - other;
    last[0] = mean - other;
    last[1] = 0;
    const Real scale = forward_ ? 0.5 : 1;
    constexpr Pair conjugate{1, -1};
    const Twiddle* const twiddles = twiddles_.data();
    const Index quarter = half_ / 2;
    for (Index k = 1; k <= quarter; ++k) {
      prefetch_line(later_row + 4 * k);
      prefetch_line(later_values + 4 * k);
      Pair low;
      Pair high;
      std::memcpy(&low, row + 2 * k, sizeof(Pair));
      std::memcpy(&high, last - 2 * k, sizeof(Pair));
      high *= conjugate;
      const Pair even = scale * (low + high);
      const Pair gap = low - high;
      const Pair odd = twiddles[k].straight * gap + twiddles[k].crossed * Pair{gap[1], gap[0]};
      low = even + odd;
      high = (even - odd) * conjugate;
      std::memcpy(row + 2 * k, &low, sizeof(Pair));
      std::memcpy(last - 2 * k, &high, sizeof(Pair));
    }
  }

 private:
  /// What multiplies a number's parts, and its parts exchanged.
  struct Twiddle {
    Pair straight;
    Pair crossed;
  };

  Index half_;
  bool forward_;
  std::vector<Twiddle> twiddles_;
};

/// For real rows of even length. FFTW's own estimate takes scalar code for them, but vector code
/// for complex rows. It also transforms every row before any column, where this finishes a few
/// planes while they are in the cache.
template <class Library>
Transform by_half_rows(const FftBatch& batch, bool forward) {
  using Complex = typename Library::Complex;
  constexpr Index block_bytes = 64 << 10;
  const std::size_t rank = batch.lengths.size();
  const Index half = batch.lengths.back() / 2;
  const Index modes = half + 1;
  const Index height = rank > 1 ? batch.lengths[rank - 2] : 1;
  const Index plane = height * modes;
  const Index planes = batch.count * batch.spectrum_values() / plane;
  const Index block = std::max<Index>(1, block_bytes / (2 * plane * batch.value_bytes));
  const auto along = [&](fftw_iodim64 axis, std::vector<fftw_iodim64> repeats, Complex* from,
                         Complex* to) {
    return owned<Library>(Library::of_complex(1, &axis, static_cast<int>(repeats.size()),
                                              repeats.data(), from, to,
                                              forward ? FFTW_FORWARD : FFTW_BACKWARD, planner));
  };
  const auto untangler = std::make_shared<Untangler<Library>>(half, forward);

  std::vector<Transform> blocks;
  for (Index first = 0; first < planes; first += block) {
    const Index count = std::min(block, planes - first);
    const Index rows = count * height;
    const Index rows_left = (planes - first) * height;
    Complex* const pairs = static_cast<Complex*>(batch.real) + first * height * half;
    Complex* const spectrum = static_cast<Complex*>(batch.spectrum) + first * plane;
    std::vector<Transform> steps{
        forward ? along({half, 1, 1}, {{rows, half, modes}}, pairs, spectrum)
                : along({half, 1, 1}, {{rows, modes, half}}, spectrum, pairs),
        [=] {
          for (Index row = 0; row < rows; ++row) {
            const Index later = std::min(row + rows, rows_left - 1);
            (*untangler)(&spectrum[row * modes][0], &spectrum[later * modes][0],
                         &pairs[later * half][0]);
          }
        }};
    if (height > 1) {
      steps.push_back(along({height, modes, modes}, {{count, plane, plane}, {modes, 1, 1}},
                            spectrum, spectrum));
    }
    blocks.push_back(in_turn(std::move(steps), forward));
  }
  std::vector<Transform> steps{on_threads(std::move(blocks))};
  if (rank == 3) {
    const Index each = batch.spectrum_values();
    steps.push_back(
        shared_out(plane, complex_values_in_a_line(batch), [&](Index first, Index count) {
          auto* const spectrum = static_cast<Complex*>(batch.spectrum) + first;
          return along({batch.lengths[0], plane, plane}, {{batch.count, each, each}, {count, 1, 1}},
                       spectrum, spectrum);
        }));
  }
  return in_turn(std::move(steps), forward);
}

template <class Library>
Transform fftw_transform(const FftBatch& batch, bool forward) {
  const bool has_even_rows =
      batch.real != nullptr && batch.lengths.back() % 2 == 0 && batch.lengths.size() <= 3;
  return has_even_rows ? by_half_rows<Library>(batch, forward)
                       : whole_batch<Library>(batch, forward);
}

}  // namespace

std::string fft_description() { return static_cast<const char*>(fftw_version); }

Fft::Plans Fft::make_plans(const Stream& /*stream*/, const FftBatch& batch, Buffer& /*work_area*/) {
  const auto make =
      batch.value_bytes == 8 ? fftw_transform<FftwDouble> : fftw_transform<FftwSingle>;
  return {make(batch, true), make(batch, false)};
}

}  // namespace distbench::device
