# shellcheck shell=bash disable=SC2154 # scripts/gpu-check sets the variables that are not set here.
# The checks of scripts/gpu-check. The targets are an H100's. Source it after check_table.sh.

# shellcheck source=scripts/lib/jit_options.sh
source "$root/scripts/lib/jit_options.sh"

# choose_sizes VERSION_TEXT
choose_sizes() {
  cube=512 sweep_size=128 ocean_size=360x180x50 turbulence_size=256 vortex_size=256
  atmosphere_size=512x512x256
  brief=(--snapshots 0 --max-time 1)
  tests_on_one='*' tests_on_two='HaloExchange.*:Transpose*:Snapshot*:EveryCase.Checksums*'
  [[ $1 == *'emulated GPUs'* ]] || return 0
  cube=32 sweep_size=12 ocean_size=36x18x5 turbulence_size=12 vortex_size=10
  atmosphere_size=8x8x4
  brief=(--snapshots 0 --max-time 0.02)
  tests_on_one='LaunchPattern.Reduces*' tests_on_two='HaloExchange.EveryTransport*'
  # shellcheck disable=SC2034 # check_table.sh reads it.
  figures_mean_nothing='emulated, so not judged'
}

# It fails unless every point verifies.
measure() { timely "${alone[@]}" distbench "${brief[@]}" "$@"; }

# value POINT PATH, in the check's results.h5 or else in $file.
value() { distbench-values "${file:-results.h5}" "/points/$1/$2"; }

# Prints nothing if the reference kernels did not run.
reference() { awk -v name="$1" '$1 == name { print $2 }' ../reference/speeds 2>/dev/null || true; }

has_backend() { grep -qE "^ +backend +$1" <<<"$build"; }

check_sweep() {
  passes 'mpirun -n 8 distbench --sweep weak' \
    timely "${launcher[@]}" -n 8 distbench --sweep weak --size "$sweep_size" --max-time 0.1
  row GPU "$(value 0 gpu_model)" '' '' ''
}

check_reference() {
  timely "${alone[@]}" distbench-gpu-reference "$cube" >speeds
  figure 'A plain launch, µs' "$(reference launch_microseconds)"
}

check_diffusion() {
  local precisions=(f64 f32) targets=(88 78) bytes=(16 8) point name theirs copy
  measure --size "$cube" --precision f64,f32
  copy=$(reference copy_gigabytes_per_second)
  figure 'Copy, GB/s' "$(value 0 copy_bytes_per_second) / 1e9" '' "$copy"
  for point in 0 1; do
    name="Diffusion ${precisions[point]}, whole step"
    theirs=$(reference "diffusion_${precisions[point]}_gigacells_per_second")
    figure "$name, % of copy" "100 * $(value $point copy_share)" ">= ${targets[point]}" \
      "${theirs:+100 * $theirs * ${bytes[point]} / $copy}"
    figure "$name, Gcell/s" "$(value $point cells_per_second) / 1e9" '' "$theirs"
  done
}

check_weno5() {
  local precisions=(f64 f32) targets=(40 65) over_plain=('>= 2' '') point name ours tile
  measure --size "$cube" --case advection --precision f64,f32
  measure --size "$cube" --case advection --precision f64,f32 --set kernel=plain
  for point in 0 1; do
    name="WENO5 ${precisions[point]}"
    ours=$(value $point kernels/advect/cells_per_second)
    figure "$name, one stage with the $(value $point flux_tile) tile, Gcell/s" "$ours / 1e9" \
      ">= ${targets[point]}" "$(reference "weno5_${precisions[point]}_gigacells_per_second")"
    figure "$name, times \`kernel=plain\`" \
      "$ours / $(value $((point + 2)) kernels/advect/cells_per_second)" "${over_plain[point]}"
    for tile in edges apron; do
      figure "$name, a trial step with the $tile tile, ms" "1e3 * $(value $point "${tile}_tile_seconds")"
    done
  done
}

check_models() {
  local point name step kernel kernels seconds copy fma
  measure --case ocean --size "$ocean_size"
  measure --case nonhydrostatic --size "$turbulence_size"
  for point in 0 1; do
    name=$(value $point case) step=$(value $point regions/step/mean) kernels=$(value $point kernels)
    figure "\`$name\`, a step, ms" "1e3 * $(value $point step_seconds/median)"
    for kernel in $kernels; do
      seconds=$(value $point "kernels/$kernel/mean")
      awk "BEGIN { exit !($seconds > 0.05 * $step) }" || continue
      copy=$(value $point "kernels/$kernel/copy_share") fma=$(value $point "kernels/$kernel/fma_share")
      figure "\`$name\`, \`$kernel\`, % of its roofline" "100 * ($copy > $fma ? $copy : $fma)" '>= 50'
    done
  done
  kernel=kernels/barotropic_substep
  figure "The ocean's substep, µs, beside a plain launch" \
    "1e6 * $(value 0 $kernel/mean) / $(value 0 $kernel/calls)" '' "$(reference launch_microseconds)"
}

# Breeze publishes 130, 57 and 26 Mcell/s on an L4, whose memory is rated at 300 GB/s. The targets
# are twice those for each rated GB/s. An H100's rating is 1.1 times its copy ceiling.
check_atmosphere() {
  local dynamics=(anelastic anelastic compressible) physics=(none 1m-nonequilibrium none)
  local theirs=(130 57 26) targets=(0.867 0.38 0.174) point name rate file cases
  cases=$(distbench list)
  for point in 0 1 2; do
    name="\`atmosphere\`, ${dynamics[point]}, ${physics[point]}"
    if [[ ${dynamics[point]} == anelastic ]] && grep -q 'no anelastic' <<<"$cases"; then
      skip "$name" 'this build has no FFT library'
      continue
    fi
    file=$point.h5
    measure --case atmosphere --size "$atmosphere_size" --precision f32 --output "$file" \
      --set dynamics="${dynamics[point]}" --set microphysics="${physics[point]}"
    rate=$(value 0 cells_per_second)
    figure "$name, Mcell/s" "$rate / 1e6"
    figure "$name, Mcell/s for each GB/s" "1e3 * $rate / (1.1 * $(value 0 copy_bytes_per_second))" \
      ">= ${targets[point]}" "${theirs[point]} / 300"
  done
}

check_overlap() {
  local transport name file status compute exchange
  for transport in mpi-host mpi-device nccl; do
    name="Overlapped step over the longer of compute and exchange, \`$transport\`"
    file=$transport.h5 status=0
    measure --size "$cube" --self-messages --overlap on,off --transport $transport --output "$file" \
      2>errors || status=$?
    cat errors
    if ((status == 2)) && grep -qE "transport $transport (needs|was not built)" errors; then
      skip "$name" 'this build or this MPI lacks it'
    elif ((status != 0)); then
      row "$name" '' '' '' "$(failure_of "$status")"
    else
      compute=$(value 1 regions/step~1compute/mean) exchange=$(value 1 exchange_alone_seconds)
      figure "$name" "$(value 0 step_seconds/median) / ($compute > $exchange ? $compute : $exchange)" '<= 1.15'
    fi
  done
}

check_kokkos() {
  local name='Diffusion under Kokkos, % of the native back end'
  [[ -n $kokkos ]] || { skip "$name" 'no build was named with --kokkos' && return; }
  measure --size "$cube"
  timely "${alone[@]}" "$kokkos/distbench" "${brief[@]}" --size "$cube" --output kokkos.h5
  figure "$name" "100 * $(file=kokkos.h5 value 0 cells_per_second) / $(value 0 cells_per_second)" '>= 90'
}

check_stream() {
  local name="A region of an application on a GPU's stream, ns"
  timely "${alone[@]}" distbench-stream-cost >cost
  has_backend emulated && skip "$name" 'the timing library needs a real driver' && return
  # Otherwise the host's clock took over from the events.
  [[ $(file=timing-stream.h5 value 0 status) == ok ]]
  file=timing-stream.h5 value 0 gpu_model
  figure "$name" "$(awk '$1 == "nanoseconds" { print $2 }' cost)"
}

check_tests() {
  passes 'The GPU tests on 1 rank' timely "${launcher[@]}" -n 1 mpi_tests --gtest_filter="$tests_on_one"
  passes 'Exchanges and checksums on 2 ranks' timely "${launcher[@]}" -n 2 mpi_tests --gtest_filter="$tests_on_two"
}

# sanitize NAME TOOL DISTBENCH_FLAG...
sanitize() {
  # MPI tries calls that may fail, to learn what a pointer is.
  passes "compute-sanitizer's $2, $1" timely "${alone[@]}" compute-sanitizer --tool "$2" \
    --error-exitcode 1 --report-api-errors no \
    distbench --size 20x18x13 --steps 1 --samples 1 --max-time 0.01 "${@:3}"
}

check_sanitizer() {
  if ! command -v compute-sanitizer; then
    skip compute-sanitizer 'it is not on the path'
    return
  fi
  has_backend HIP && skip compute-sanitizer "it is NVIDIA's" && return
  sanitize 'with messages' memcheck --case all --self-messages
  sanitize 'with wrapping and graphs' memcheck --case diffusion,ocean --precision f32
  sanitize 'across the fold' memcheck --case ocean --set grid=tripolar --precision f32
  sanitize 'on sound and rain' memcheck --case atmosphere --set dynamics=compressible \
    --set substeps=3 --set microphysics=1m-nonequilibrium --precision f32
  # Only the flux tiles share memory, and racecheck is slow.
  sanitize 'on the flux tiles' synccheck --case advection
  sanitize 'on the flux tiles' racecheck --case advection
}

check_startup() {
  local option name ranks flags file number=0 compile=() first cores
  local ocean=(distbench --case ocean --size "$ocean_size" "${brief[@]}" --cache-dir caches)
  grep -qE '^ +jit ' <<<"$build" || { skip 'Start-up with --jit' 'this build has no NVRTC' && return; }
  timely "${alone[@]}" "${ocean[@]}" --jit --startup warm --output priming.h5
  for option in "${jit_options[@]}"; do
    IFS='|' read -r name ranks flags <<<"$option"
    read -ra flags <<<"$flags"
    file=$((number++)).h5
    timely "${launcher[@]}" -n "$ranks" "${ocean[@]}" "${flags[@]}" --output "$file"
    ((number > 1)) || continue
    compile+=("$(value 0 regions/startup~1compile/max)")
    figure "$name: compile, ms" "1e3 * ${compile[-1]}"
    figure "$name: load, ms" "1e3 * $(value 0 regions/startup~1module_load/max)"
    # Two ranks may share the GPU.
    ((ranks > 1)) || figure "$name: step, over built in" \
      "$(value 0 step_seconds/median) / $(file=0.h5 value 0 step_seconds/median)" \
      "$([[ $name == *jit-fast* ]] || echo '<= 1.03')"
  done
  figure 'A warm start: reading and loading its modules, s' \
    "${compile[-1]} + $(value 0 regions/startup~1module_load/max)" '<= 0.5'
  cores=$(env -u OMP_NUM_THREADS nproc)
  figure "Compiling on $cores cores, over one by one" "${compile[1]} / ${compile[0]}" \
    "$([[ $cores -lt 16 ]] || echo '<= 0.333')"
  first=$(file=0.h5 value 0 checksum)
  passes "\`--jit\` gives the built-in kernels' checksum" test "$(file=2.h5 value 0 checksum)" = "$first"
  # A cache that a cold launch had filled would make the next one several times faster.
  file=again.h5
  timely "${alone[@]}" "${ocean[@]}" --jit --startup cold --jit-threads 1 --output "$file"
  figure 'A later cold launch: compile, over the first' \
    "$(value 0 regions/startup~1compile/max) / ${compile[0]}" '>= 0.5'
}

check_nsys() {
  local size steps point file
  command -v nsys || { skip 'What nsys costs' 'it is not on the path' && return; }
  for point in "$cube 10" '16 200'; do
    read -r size steps <<<"$point"
    file=$size.h5
    point=(distbench "${brief[@]}" --size "$size" --steps "$steps" --samples 20 --output "$file")
    timely "${alone[@]}" "${point[@]}"
    timely "${alone[@]}" nsys profile --trace=nvtx,mpi,cuda --cuda-graph-trace=node --sample=none \
      --cpuctxsw=none --output=capture "${point[@]}"
    rm -f capture.*
    figure "A step at $size³ under \`nsys\`, as a multiple" \
      "$(value 1 step_seconds/median) / $(value 0 step_seconds/median)"
  done
}

check_turbulence() {
  local high late name="Taylor–Green at $vortex_size³" status=0
  DISTBENCH_PROGRAMS=$programs DISTBENCH_LAUNCHER=${launcher[*]} \
    timely "$root/scripts/taylor-green" cuda "$vortex_size" >peak || status=$?
  # It exits with 1 when it is over 5% out, and has still given its row.
  IFS='|' read -r _ _ _ high _ late _ < <(grep -F ³ peak) || return "$((status > 0 ? status : 1))"
  figure "$name, error in the peak of dissipation, %" "sqrt((${high%\%*}) ^ 2)" '<= 5'
  figure "$name, error in its time, %" "sqrt((${late%\%*}) ^ 2)" '<= 5'
}
