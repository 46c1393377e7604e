// Holds the main kernels to the registers that their speed on an H100 depends on. ptxas needs no
// GPU.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <regex>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

struct Budget {
  const char* name;
  const char* instance;
  /// A multiprocessor holds 64 warps up to 32 registers, 48 up to 40, 32 up to 64, and 16 up to
  /// 128.
  int registers;
};

const std::array budgets{
    Budget{"diffusion_f64", "per_cell(Periodic<Diffuse<double>>, Box)", 40},
    Budget{"diffusion_f32", "per_cell(Periodic<Diffuse<float>>, Box)", 32},
    Budget{"halo_pack", "per_team(PackHalos)", 32},
    Budget{"weno5_f64_apron", "per_face_with_apron(Weno5Stage<double>, ApronTiling)", 40},
    Budget{"weno5_f32_apron", "per_face_with_apron(Weno5Stage<float>, ApronTiling)", 32},
    Budget{"weno5_f64_edges", "per_face(Weno5Stage<double>, FluxTiling)", 96},
    Budget{"weno5_f32_edges", "per_face(Weno5Stage<float>, FluxTiling)", 96},
    Budget{"ocean_advect_apron",
           "per_face_with_apron(ocean::CarryTracer<double, Weno5>, ApronTiling)", 64},
    Budget{"ocean_momentum", "per_cell(SharingCorners<ocean::StepMomentum<double, false>>, Box)",
           64},
    Budget{"ocean_mix", "per_team(Columns<ocean::MixColumns<double, 2>>)", 64},
    Budget{"ocean_substep", "per_cell(Periodic<ocean::Substep<double>>, Box)", 64},
    Budget{"turbulence_advect_apron",
           "per_face_with_apron(nonhydrostatic::CarryFlow<double, Weno5, BlendedEuler<double>>, "
           "ApronTiling)",
           64},
    Budget{"atmosphere_advect_apron",
           "per_face_with_apron(atmosphere::CarryAir<float, Weno5>, ApronTiling)", 40},
    Budget{"atmosphere_vertical_sound", "per_team(Columns<atmosphere::SolveSound<float>>)", 80}};

std::ostream& operator<<(std::ostream& stream, const Budget& budget) {
  return stream << budget.name;
}

class RegisterBudget : public ShellTest, public testing::WithParamInterface<Budget> {};

TEST_P(RegisterBudget, IsKeptWithNoSpill) {
  write_file(folder / "kernel.cu", fmt::format(R"(
      #include "cases/atmosphere/kernels/acoustic_kernels.hpp"
      #include "cases/atmosphere/kernels/transport_kernels.hpp"
      #include "cases/diffusion/diffusion_kernels.hpp"
      #include "cases/nonhydrostatic/flow_kernels.hpp"
      #include "cases/ocean/mixing_kernels.hpp"
      #include "cases/ocean/momentum_kernels.hpp"
      #include "cases/ocean/surface_kernels.hpp"
      #include "cases/ocean/tracer_kernels.hpp"
      #include "decomposition/copy_kernels.hpp"
      #include "device/patterns/column_kernels.hpp"
      #include "device/patterns/gpu_patterns.hpp"
      namespace distbench::device::gpu {{
      template <class Real>
      using Weno5Stage = Advect<Real, Weno5, Form::tuned, BlendedEuler<Real>>;
      template __global__ void {};
      }})",
                                               GetParam().instance));
  const std::string report =
      succeed("'" NVCC
              "' -std=c++20 -O3 --fmad=false -arch=sm_90 -cubin -Xptxas=-v "
              R"(-I "$SOURCE" -I "$SOURCE/src" -I "$SOURCE/include" kernel.cu 2>&1)");
  std::smatch used;
  ASSERT_TRUE(std::regex_search(report, used, std::regex("Used (\\d+) registers"))) << report;
  EXPECT_LE(std::stoi(used[1]), GetParam().registers);
  EXPECT_THAT(report, testing::HasSubstr(" 0 bytes stack frame, 0 bytes spill stores"));
}

INSTANTIATE_TEST_SUITE_P(Ptxas, RegisterBudget, testing::ValuesIn(budgets));

}  // namespace
}  // namespace distbench::test
