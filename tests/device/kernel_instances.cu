// Every kernel in its GPU launch pattern, for NVRTC to compile.

#include "cases/atmosphere/kernels/acoustic_kernels.hpp"
#include "cases/atmosphere/kernels/air_kernels.hpp"
#include "cases/atmosphere/kernels/anelastic_kernels.hpp"
#include "cases/atmosphere/kernels/compressible_kernels.hpp"
#include "cases/atmosphere/kernels/measure_kernels.hpp"
#include "cases/atmosphere/kernels/microphysics_kernels.hpp"
#include "cases/atmosphere/kernels/profile_kernels.hpp"
#include "cases/atmosphere/kernels/start_kernels.hpp"
#include "cases/atmosphere/kernels/thermodynamics_kernels.hpp"
#include "cases/atmosphere/kernels/transport_kernels.hpp"
#include "cases/diffusion/diffusion_kernels.hpp"
#include "cases/nonhydrostatic/flow_kernels.hpp"
#include "cases/nonhydrostatic/pressure_kernels.hpp"
#include "cases/numerics/advection_kernels.hpp"
#include "cases/numerics/eddy_kernels.hpp"
#include "cases/numerics/scheme_kernels.hpp"
#include "cases/numerics/total_kernels.hpp"
#include "cases/numerics/wall_kernels.hpp"
#include "cases/numerics/weno_kernels.hpp"
#include "cases/ocean/column_sum_kernels.hpp"
#include "cases/ocean/grid_kernels.hpp"
#include "cases/ocean/mixing_kernels.hpp"
#include "cases/ocean/momentum_kernels.hpp"
#include "cases/ocean/surface_kernels.hpp"
#include "cases/ocean/tracer_kernels.hpp"
#include "cases/pressure/cg_kernels.hpp"
#include "cases/pressure/fft_kernels.hpp"
#include "cases/pressure/level_kernels.hpp"
#include "cases/wave_kernels.hpp"
#include "decomposition/check_kernels.hpp"
#include "decomposition/copy_kernels.hpp"
#include "device/math_kernels.hpp"
#include "device/patterns/column_kernels.hpp"
#include "device/patterns/corner_kernels.hpp"
#include "device/patterns/flux_kernels.hpp"
#include "device/patterns/gpu_patterns.hpp"
#include "device/patterns/iteration_kernels.hpp"
#include "device/patterns/periodic_kernels.hpp"
#include "device/patterns/reduce_kernels.hpp"
#include "device/patterns/sum_kernels.hpp"
#include "sweep/measure/ceiling_kernels.hpp"

namespace distbench::device::gpu {

template __global__ void per_cell(Periodic<Diffuse<double>>, Box);
template __global__ void per_cell(Periodic<Diffuse<float>>, Box);
template __global__ void per_cell(WriteWaves<float>, Box);
template __global__ void per_cell(Fill<Bits32>, Box);
template __global__ void per_cell(WriteCodes<Bits64>, Box);
template __global__ void per_cell(CopyValues, Box);
template __global__ void per_cell(WriteRamp, Box);
template __global__ void per_cell(MultiplyAdds<double>, Box);
template __global__ void per_cell(
    SixFaces<Advect<double, Weno5, Form::plain, BlendedEuler<double>>>, Box);
template __global__ void per_face(Advect<double, Centered2, Form::tuned, TwoLevelStep<double>>,
                                  FluxTiling);
template __global__ void per_face(Advect<float, Upwind3, Form::tuned, TwoLevelStep<float>>,
                                  FluxTiling);
template __global__ void per_face(Advect<float, Weno5, Form::tuned, BlendedEuler<float>>,
                                  FluxTiling);
template __global__ void per_face(Advect<double, Weno<5>, Form::tuned, BlendedEuler<double>>,
                                  FluxTiling);
template __global__ void per_face_with_apron(Advect<float, Weno5, Form::tuned, BlendedEuler<float>>,
                                             ApronTiling);
template __global__ void per_team(ReduceRows<SumExactly<float>>);
template __global__ void per_cell(SharingCorners<ocean::StepMomentum<double, false>>, Box);
template __global__ void per_team(Columns<ocean::MixingRates<float>>);
template __global__ void per_cell(ocean::CorrectVelocity<float>, Box);
template __global__ void per_cell(Periodic<ocean::Substep<double>>, Box);
template __global__ void per_cell(ocean::EndSubsteps<float>, Box);
template __global__ void per_cell(ocean::Extrapolate<float>, Box);
template __global__ void per_face(ocean::CarryTracer<double, Weno5>, FluxTiling);
template __global__ void per_team(Columns<ocean::HydrostaticPressure<float>>);
template __global__ void per_team(Columns<ocean::SumOverDepth<double>>);
template __global__ void per_team(Columns<ocean::Continuity<double>>);
template __global__ void per_team(Columns<ocean::MixColumns<float, 2>>);
template __global__ void per_team(ReduceRows<ocean::SumContent<float>>);
template __global__ void per_face(nonhydrostatic::CarryFlow<double, Upwind3, BlendedEuler<double>>,
                                  FluxTiling);
template __global__ void per_face(EddyStress<float, TwoLevelStep<float>>, FluxTiling);
template __global__ void per_cell(Mirror<float, false>, Box);
template __global__ void per_cell(nonhydrostatic::EddyViscosity<double>, Box);
template __global__ void per_cell(nonhydrostatic::Divergence<float>, Box);
template __global__ void per_cell(nonhydrostatic::SubtractGradient<double>, Box);
template __global__ void per_cell(poisson::DivideModes<float>, Box);
template __global__ void per_cell(poisson::CopyPressure<float>, Box);
template __global__ void per_cell(poisson::TurnDirection<float, true>, Box);
template __global__ void per_cell(poisson::Descend<double, false>, Box);
template __global__ void per_team(Columns<poisson::SolveColumns<double>>);
template __global__ void per_team(FoldRows<poisson::ApplyLaplacian<float>, Sum>);
template __global__ void per_team(FoldRows<poisson::ApplyLaplacian<double>, Maximum>);
template __global__ void per_team(ReduceRows<nonhydrostatic::MeasureFlow<float>>);
template __global__ void per_face(atmosphere::CarryAir<float, Upwind3>, FluxTiling);
template __global__ void per_cell(
    Iterating<atmosphere::Thermodynamics<atmosphere::AnelasticCells<double>, 3>>, Box);
template __global__ void per_cell(Iterating<atmosphere::ConvertWater<float, true, 5>>, Box);
template __global__ void per_cell(atmosphere::WriteStart<float>, Box);
template __global__ void per_team(Columns<atmosphere::SolveSound<float>>);
template __global__ void per_team(FoldPartials<Sum>);
template __global__ void per_team(FoldPartials<Maximum>);
template __global__ void per_team(PackHalos);
template __global__ void per_team(ReduceRows<CompareWithWaves<float>>);
template __global__ void per_team(ReduceRows<CountWrongCodes<Bits64>>);
template __global__ void per_team(ReduceRows<SumHashes<Bits32>>);
template __global__ void per_team(ReduceRows<CountNotFinite<Bits64>>);

}  // namespace distbench::device::gpu
