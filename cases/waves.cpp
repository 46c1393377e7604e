#include "cases/waves.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "device/launch.hpp"

namespace distbench {
namespace {

/// The number of periods in `cells` that gives about that wavelength, and shares no factor with it.
Index coprime_wavenumber(Index cells, double wavelength) {
  Index wavenumber = std::max<Index>(1, std::llround(static_cast<double>(cells) / wavelength));
  while (std::gcd(wavenumber, cells) != 1) ++wavenumber;
  return wavenumber;
}

/// (left * right) % divisor, where the product may not fit in 64 bits.
Index multiply_modulo(Index left, Index right, Index divisor) {
  return static_cast<Index>(static_cast<__int128_t>(left) * right % divisor);
}

/// Each wave's factor along each axis, on the device.
class WaveTables {
 public:
  WaveTables(const Domain& domain, const WaveSet& set) : set_(set) {
    for (int axis = 0; axis < 3; ++axis) {
      const Index cells = domain.partition().global_size()[axis];
      const Index first = domain.origin()[axis];
      const double radians_per_cell = 2 * std::numbers::pi / static_cast<double>(cells);
      lengths_[axis] = domain.cells().extent(axis) + 1;
      std::vector<double> table;
      for (const Wave& wave : set.waves) {
        for (Index cell = first; cell < first + lengths_[axis]; ++cell) {
          const auto turns =
              static_cast<double>(multiply_modulo(wave.wavenumber[axis], cell, cells));
          table.push_back(std::cos(radians_per_cell * turns + wave.phase[axis]));
        }
      }
      tables_[axis] = device::upload(domain.stream(), "wave tables", table);
    }
  }

  [[nodiscard]] WaveSum sum() const {
    const auto table = [&](int axis) {
      return View<const double>{tables_[axis].data<double>(), lengths_[axis]};
    };
    WaveSum sum{table(0), table(1), table(2), set_.mean, {}};
    for (int wave = 0; wave < wave_count; ++wave) sum.amplitudes[wave] = set_.waves[wave].amplitude;
    return sum;
  }

 private:
  WaveSet set_;
  Triple lengths_{};
  std::array<device::Buffer, 3> tables_;
};

}  // namespace

double WaveSet::bound() const {
  double maximum = std::abs(mean);
  for (const Wave& wave : waves) maximum += std::abs(wave.amplitude);
  return maximum;
}

WaveSet test_waves(const Triple& global_size, int variant) {
  // In cells. The last wave is as long as the grid.
  constexpr std::array<double, wave_count> wavelengths{4, 7, 1e18};
  constexpr std::array<double, wave_count> amplitudes{0.5, 0.2, 0.2};
  WaveSet set{.mean = 1};
  for (int wave = 0; wave < wave_count; ++wave) {
    set.waves[wave].amplitude = amplitudes[wave];
    for (int axis = 0; axis < 3; ++axis) {
      set.waves[wave].wavenumber[axis] = coprime_wavenumber(global_size[axis], wavelengths[wave]);
      // No two axes alike, and no mirror symmetry, which would hide swapped faces.
      set.waves[wave].phase[axis] = 0.1 + 0.2 * axis + 0.15 * wave + variant;
    }
  }
  return set;
}

template <class Real>
void write_waves(const Domain& domain, const WaveSet& waves, const Field<Real>& field,
                 const Box& box) {
  const WaveTables tables(domain, waves);
  device::for_each_cell(domain.stream(), box, WriteWaves<Real>{field.write(), tables.sum()});
  domain.stream().synchronize();
}

template <class Real>
double distance_from_waves(const Domain& domain, const WaveSet& waves, const Field<Real>& field) {
  const WaveTables tables(domain, waves);
  return domain.ranks().max(device::reduce_cells(
      domain.stream(), domain.cells(), CompareWithWaves<Real>{field.read(), tables.sum()}));
}

template void write_waves(const Domain&, const WaveSet&, const Field<double>&, const Box&);
template void write_waves(const Domain&, const WaveSet&, const Field<float>&, const Box&);
template double distance_from_waves(const Domain&, const WaveSet&, const Field<double>&);
template double distance_from_waves(const Domain&, const WaveSet&, const Field<float>&);

}  // namespace distbench
