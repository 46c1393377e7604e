distbench_library(cases
  SOURCES advection/swirl.cpp atmosphere/atmosphere.cpp atmosphere/description.cpp
          atmosphere/flows.cpp atmosphere/profiles.cpp atmosphere/setup.cpp atmosphere/sounding.cpp
          catalogue.cpp halo/halo.cpp
          nonhydrostatic/nonhydrostatic.cpp pressure/pencils.cpp nonhydrostatic/setup.cpp
          numerics/advection_stage.cpp
          ocean/basin.cpp ocean/description.cpp ocean/fields.cpp ocean/geography.cpp ocean/mesh.cpp
          ocean/metrics.cpp ocean/ocean.cpp ocean/setup.cpp ocean/wet_boxes.cpp
  KERNELS advection/advection.cpp diffusion/diffusion.cpp
          atmosphere/acoustics.cpp atmosphere/anelastic.cpp atmosphere/compressible.cpp
          atmosphere/microphysics.cpp atmosphere/model.cpp atmosphere/thermodynamics.cpp
          atmosphere/transport.cpp
          nonhydrostatic/carry_flow.cpp pressure/cg_solver.cpp
          pressure/fft_solver.cpp nonhydrostatic/model.cpp
          numerics/advection_f32.cpp numerics/advection_f64.cpp numerics/walls.cpp waves.cpp
          ocean/free_surface.cpp ocean/model.cpp ocean/ocean_tracers.cpp
  PUBLIC distbench::decomposition distbench::jit)

file(GLOB_RECURSE kernel_headers RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
     *_kernels.hpp ../decomposition/*_kernels.hpp ../src/device/*_kernels.hpp)
list(TRANSFORM kernel_headers REPLACE "^src/" "")
distbench_embed_kernels(distbench_cases ${kernel_headers} device/patterns/gpu_patterns.hpp
                        distbench/kernel.hpp distbench/math.hpp distbench/schemes.hpp)
