# shellcheck shell=bash disable=SC2154 # It shares its variables with runner.sh and the step.
# Runs this commit against the baseline's. Source it after runner.sh. Its callers test its
# functions, so `set -e` does not hold in them, and each step says what its failure does.

# Inside the checkout, which every node can read.
baseline=$PWD/build/baseline

remove_baseline() {
  rm -rf "$baseline"
  git worktree prune
}

# build_baseline COMMIT PRESET
build_baseline() {
  if [[ -n ${DISTBENCH_PROGRAMS:-} && -z ${DISTBENCH_BUILD_BASELINE:-} ]]; then
    say "With DISTBENCH_PROGRAMS, it takes DISTBENCH_BUILD_BASELINE to build $1"
    return 1
  fi
  [[ $1 =~ ^[0-9a-f]{40,64}$ ]] || return 1
  git cat-file -e "$1^{commit}" 2>/dev/null || git fetch --quiet origin "$1" || return 1
  remove_baseline && git worktree add --quiet --detach "$baseline" "$1" || return 1
  if [[ -n ${DISTBENCH_BUILD_BASELINE:-} ]]; then
    (cd "$baseline" && sh -c "$DISTBENCH_BUILD_BASELINE")
  else
    use_programs "$2" distbench-run &&
      (root=$baseline configure "$2" "${cmake_arguments[@]}") && root=$baseline build "$2" distbench
  fi
}

# alternate STEM COMMIT PRESET
alternate() {
  local launcher=(mpirun -n "$ranks")
  local flags=("${io_flags[@]}" --max-time "${DISTBENCH_PAIRED_MAX_TIME:-0.5}")
  if [[ -n $site ]]; then
    launcher=(env "DISTBENCH_SITE=$site" "$jobscripts/launch-ranks" --all-gpus "$ranks" "$(nodes_in_use)")
  fi
  # A slowdown that was injected stands for this commit's own.
  sed '/^inject-slowdown = /d' "$1.toml" >"$1.old.toml" || return 1
  # Its status is 1 for slower too, so its answer says whether it failed.
  distbench-run --ranks "$ranks" --launcher "$(printf '%q ' "${launcher[@]}")" --repeat 20 \
    --budget "${DISTBENCH_PAIRED_BUDGET:-900}" --output "$1.h5" --format json \
    --versus "$(printf '%q ' "$baseline/build/$3/bin/distbench" "${flags[@]}" --suite "$1.old.toml")" \
    -- "$program" "${flags[@]}" --suite "$1.toml" >"$1.json" </dev/null
  grep -q '^  "failure": null' "$1.json" &&
    distbench-report ingest "$folder" "$1.h5" --paired "$1.old.h5" --paired-commit "$2" \
      --main-branch "$main_branch" --runner "$runner"
}

# run_paired STEM PRESET: runs the suite STEM.toml on both commits in turn, and leaves the run.
run_paired() {
  local against status=0
  read -r _ _ against <"$1.toml"
  build_baseline "$against" "$2" && alternate "$1" "$against" "$2" || status=$?
  remove_baseline
  return "$status"
}
