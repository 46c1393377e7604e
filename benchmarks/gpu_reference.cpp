#include "benchmarks/gpu_reference.hpp"

#include <array>
#include <cmath>
#include <type_traits>

#include "benchmarks/gpu_reference_shapes.hpp"
#include "device/memory.hpp"
#include "results/statistics.hpp"

namespace distbench {
namespace {

using Speeds = std::map<std::string, double>;

constexpr unsigned flat_threads = 256;

unsigned blocks_for(long count, unsigned threads) {
  return static_cast<unsigned>((count + threads - 1) / threads);
}

template <class... Parameters>
void queue_kernel(const device::Stream& stream, void (*kernel)(Parameters...), dim3 grid,
                  dim3 block, std::type_identity_t<Parameters>... values) {
  void* arguments[] = {static_cast<void*>(&values)...};
  DISTBENCH_GPU_CALL(LaunchKernel, device::gpu::address_of(kernel), grid, block, arguments, 0,
                     device::gpu::native(stream));
}

template <class Work>
double median_seconds(const device::Stream& stream, Work work) {
  device::Event start(device::Event::Use::timing);
  device::Event end(device::Event::Use::timing);
  work();
  work();
  std::vector<double> seconds(21);
  for (double& turn : seconds) {
    start.record(stream);
    work();
    end.record(stream);
    turn = end.seconds_since(start);
  }
  return median(seconds);
}

void time_copy_and_launch(const device::Stream& stream, int edge, Speeds& speeds) {
  using reference::Pair;
  const long pairs = long{edge} * edge * edge;
  const device::Buffer from("the copy", pairs * long{sizeof(Pair)});
  const device::Buffer to("the copy", from.bytes());
  queue_kernel(stream, reference::write_field<double>, blocks_for(2 * pairs, flat_threads),
               flat_threads, 2 * pairs, from.data<double>(), edge, long{edge} * edge, 0);
  const auto copy = [&](long count, unsigned threads) {
    queue_kernel(stream, reference::copy_values<Pair>, blocks_for(count, threads), threads, count,
                 from.data<Pair>(), to.data<Pair>());
  };
  speeds["copy_gigabytes_per_second"] = 2e-9 * static_cast<double>(from.bytes()) /
                                        median_seconds(stream, [&] { copy(pairs, flat_threads); });
  constexpr int launches = 1000;
  speeds["launch_microseconds"] = 1e6 / launches * median_seconds(stream, [&] {
                                    for (int launch = 0; launch < launches; ++launch) copy(32, 32);
                                  });
}

template <class Real>
void time_stencils(const device::Stream& stream, int edge, Speeds& speeds) {
  constexpr long halo = 4;
  constexpr long padding = 128 / sizeof(Real);
  const long row = edge + 2 * padding;
  const long plane = row * (edge + 2 * halo);
  const long count = plane * (edge + 2 * halo);
  std::array<device::Buffer, 5> memory;
  std::array<Real*, 5> fields{};
  for (int field = 0; field < 5; ++field) {
    memory[field] = device::Buffer("a field", count * long{sizeof(Real)});
    queue_kernel(stream, reference::write_field<Real>, blocks_for(count, flat_threads),
                 flat_threads, count, memory[field].data<Real>(), row, plane, field);
    fields[field] = memory[field].data<Real>() + padding + halo * (row + plane);
  }

  const double gigacells = 1e-9 * std::pow(edge, 3);
  const std::string suffix =
      sizeof(Real) == 8 ? "_f64_gigacells_per_second" : "_f32_gigacells_per_second";
  speeds["diffusion" + suffix] =
      gigacells / median_seconds(stream, [&] {
        queue_kernel(stream, reference::diffuse<Real>,
                     dim3(blocks_for(edge, 64), blocks_for(edge, 4), edge / 4), dim3(64, 4), edge,
                     fields[0], fields[1], row, plane);
      });
  constexpr int layers = 16;
  speeds["weno5" + suffix] =
      gigacells / median_seconds(stream, [&] {
        queue_kernel(stream, reference::advect<Real>,
                     dim3(blocks_for(edge, reference::lanes - 1),
                          blocks_for(edge, reference::rows - 1), layers),
                     dim3(reference::lanes, reference::rows), edge, edge / layers,
                     {fields[0], fields[1], fields[2], fields[3], fields[4], row, plane});
      });
}

}  // namespace

Speeds measure_reference_kernels(int edge) {
  const device::Stream stream;
  Speeds speeds;
  time_copy_and_launch(stream, edge, speeds);
  time_stencils<double>(stream, edge, speeds);
  time_stencils<float>(stream, edge, speeds);
  return speeds;
}

}  // namespace distbench
