set(CMAKE_HIP_ARCHITECTURES gfx90a CACHE STRING "AMD architectures to compile for")
distbench_find_hip_runtime()
find_program(HIPCC_PROGRAM hipcc HINTS ${rocm_hints} PATH_SUFFIXES bin REQUIRED)

list(TRANSFORM CMAKE_HIP_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE offload_flags)
set(DISTBENCH_KERNEL_FLAGS -std=c++20 -O3 -fPIC -ffp-contract=off ${offload_flags})

# hipcc is called directly, because CMake 3.25's HIP language misses Debian's ROCm.
function(distbench_compile_kernels target)
  set(includes $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  set(definitions DISTBENCH_GPU_HIP $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
  foreach(source IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER ${source} stem)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${target}_${stem}.o)
    cmake_path(ABSOLUTE_PATH source)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${HIPCC_PROGRAM} ${DISTBENCH_KERNEL_FLAGS} ${DISTBENCH_WARNING_FLAGS}
              ${distbench_wrapped_mpi_flags}
              "-I$<JOIN:$<FILTER:${includes},EXCLUDE,^/usr/include$>,;-I>"
              "-D$<JOIN:${definitions},;-D>"
              -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source}
      DEPFILE ${object}.d
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE ${object})
  endforeach()
endfunction()
