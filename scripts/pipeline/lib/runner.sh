# shellcheck shell=bash disable=SC2034 # The steps read its variables.
# Builds and launches for the pipeline's steps that measure. Source it.

# These come first, so that setup.sh's `die`, which names the step, replaces theirs.
# shellcheck source=jobscripts/lib/site.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../jobscripts/lib/site.sh"
# shellcheck source=jobscripts/lib/launch.sh
source "$jobscripts/lib/launch.sh"
# shellcheck source=jobscripts/lib/io_dir.sh
source "$jobscripts/lib/io_dir.sh"
# shellcheck source=scripts/lib/pipeline.sh
source "$checkout/scripts/lib/pipeline.sh"
# shellcheck source=scripts/lib/hardware.sh
source "$root/scripts/lib/hardware.sh"

site=${DISTBENCH_SITE:-}

# use_this_machine PRESET
use_this_machine() {
  io_dir='' profiler=nsys
  case $1 in
    cuda) find_nvidia_gpus || die "this machine has no NVIDIA GPU to build for" ;;
    hip)
      find_amd_gpus || die "this machine has no AMD GPU to build for, or ROCR_VISIBLE_DEVICES hides them"
      profiler=rocprof
      ;;
    cpu) find_cores ;;
  esac
  ranks=${DISTBENCH_RANKS:-$ranks}
}

# use_site PRESET. The site's `programs` are not used, since they are not of this commit.
use_site() {
  local agents_path=$PATH
  site=$(find_site "$site")
  load_site "$site"
  [[ $preset == "$1" ]] || die "this step is for the $1 preset, but $site has preset=$preset"
  load_modules
  # Loading them may have started the path afresh.
  PATH=$PATH:$agents_path
  DISTBENCH_NO_INSTALL=1 cmake_arguments=("${cmake_options[@]}")
  count_ranks
  ((${DISTBENCH_RANKS:-0} <= ranks)) ||
    die "DISTBENCH_RANKS is $DISTBENCH_RANKS, but this job has room for $ranks; ask for more nodes"
  ranks=${DISTBENCH_RANKS:-$ranks}
  end_with_any_rank
}

# prepare_runner RUNNER PRESET: builds, and sets `program`, `profiler`, `ranks` and an empty `folder`.
prepare_runner() {
  [[ $1 =~ ^[A-Za-z0-9][A-Za-z0-9_-]*$ ]] || die "$1 is not a runner's name; use letters, digits and -"
  [[ $2 =~ ^(cuda|hip|cpu)$ ]] || die "$2 is not a preset; use cuda, hip or cpu"
  is_count "${DISTBENCH_RANKS:-1}" || die "DISTBENCH_RANKS is $DISTBENCH_RANKS, which is not a count"
  folder=artifacts/$1
  # An earlier build's results must not pass for this commit's, even if this step fails.
  rm -rf "$folder"
  if [[ -n $site ]]; then use_site "$2"; else use_this_machine "$2"; fi
  use_programs "$2" distbench distbench-report
  # A launcher may not take our path to other nodes.
  program=$(command -v distbench) || die "there is no distbench in DISTBENCH_PROGRAMS"
  allow_root
  export OMP_NUM_THREADS=${OMP_NUM_THREADS:-1}
  mkdir -p "$folder"
}

nodes_in_use() { echo $(((ranks + ranks_per_node - 1) / ranks_per_node)); }

# start_ranks PROGRAM [ARGUMENT...]
start_ranks() {
  if [[ -n $site ]]; then
    launch_on "$ranks" "$(nodes_in_use)" "$@"
  else
    mpirun -n "$ranks" "$@"
  fi
}
