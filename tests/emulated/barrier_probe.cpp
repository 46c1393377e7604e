#include "tests/emulated/barrier_probe.hpp"

#include "device/launch.hpp"

#include "tests/device/synthetic_fluxes.hpp"

namespace distbench::test {
namespace {

namespace gpu = device::gpu;

struct ForgetfulBlock {
  gpu::ThreadBlock real;
  bool has_barrier;

  void barrier() const {
    if (has_barrier) real.barrier();
  }
  [[nodiscard]] double from_next_lane(double value) const { return real.from_next_lane(value); }
};

template <class Scratch, class Tiling>
__global__ void sweep(const SyntheticFluxes kernel, const Tiling tiling,
                      const ForgetfulBlock block) {
  __shared__ Scratch scratch;
  sweep_flux_tile(kernel, tiling, blockIdx.x, int(threadIdx.x), scratch, block);
}

}  // namespace

std::vector<double> outflows_by_tile(device::FluxTile tile, const Cell& size, bool has_barrier) {
  const Box box{{}, size};
  const device::Stream stream;
  const device::Buffer sums = device::upload(stream, "sums", std::vector<double>(box.cells()));
  const auto launch = [&](auto function, auto tiling, int threads) {
    device::backend::launch(stream, function, "sweep", dim3(tiling.tiles()), dim3(threads),
                            SyntheticFluxes{{sums.data<double>(), size.x, size.x * size.y}}, tiling,
                            ForgetfulBlock{{}, has_barrier});
  };
  if (tile == device::FluxTile::apron) {
    launch(sweep<gpu::ApronScratch<double>, gpu::ApronTiling>, gpu::ApronTiling(box),
           gpu::apron_threads);
  } else {
    launch(sweep<gpu::FluxScratch<double>, gpu::FluxTiling>, gpu::FluxTiling(box, gpu::lanes),
           gpu::flux_threads);
  }
  return device::download(stream, sums.data<double>(), box.cells());
}

}  // namespace distbench::test
