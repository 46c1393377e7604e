# shellcheck shell=bash
# Runs checks against the clock, and keeps their Markdown table. Source it after setup.sh.
#
# A check is a function, check_NAME. It runs in an empty folder, and stops at its first failure.

# Where it is not empty, it stands in for every verdict on a figure.
figures_mean_nothing=''

# begin_table FOLDER. An earlier run's table and logs are kept, in FOLDER/earlier-N.
begin_table() {
  mkdir -p -- "$1" || die "cannot make $1; choose another --output"
  table_folder=$(realpath -- "$1") table=$table_folder/table.md
  if [[ -e $table ]]; then
    local number=1
    while [[ -e $table_folder/earlier-$number ]]; do ((++number)); done
    mkdir "$table_folder/earlier-$number"
    mv "$table" "$table_folder"/{build.txt,checks} "$table_folder/earlier-$number" || true
  fi
  mkdir -p "$table_folder/checks"
  printf '| Check | Result | Target | Reference | Verdict |\n|---|---:|---:|---:|---|\n' >"$table"
  exec 3>&2
}

# row NAME RESULT TARGET REFERENCE VERDICT
row() {
  local line
  printf -v line '| %s | %s | %s | %s | %s |' "${@//|/\\|}"
  printf '%s\n' "$line" >>"$table"
  printf '    %s\n' "$line" >&3
}

skip() { row "$1" '' '' '' "skipped: $2"; }

# calculate EXPRESSION prints it to three figures, and fails unless it is a finite number.
calculate() {
  awk "BEGIN { value = $1; if (!(value > -1e300 && value < 1e300)) exit 1
               printf(value >= 100 ? \"%.0f\" : \"%.3g\", value) }"
}

# figure NAME EXPRESSION [TARGET [REFERENCE_EXPRESSION]], where a target is like ">= 88".
figure() {
  local result reference='' verdict=measured target=${3:-}
  result=$(calculate "$2")
  [[ -z ${4:-} ]] || reference=$(calculate "$4")
  if [[ -n $target ]]; then
    # By the whole value, so that rounding cannot meet a target.
    if awk "BEGIN { exit !(($2) $target) }"; then verdict=met; else verdict='**missed**'; fi
  fi
  target=${target/>=/at least}
  row "$1" "$result" "${target/<=/at most}" "$reference" "${figures_mean_nothing:-$verdict}"
}

# timely COMMAND... ends it when the check's time is up.
timely() {
  printf '+ %s\n' "$*" >&2
  ((deadline > SECONDS)) || return 124
  timeout --kill-after=3 $((deadline - SECONDS)) "$@"
}

failure_of() {
  if (($1 == 124 || $1 == 137)); then printf '**failed**: out of time'; else printf '**failed**'; fi
  printf ', see checks/%s/log' "${PWD##*/}"
}

# passes NAME COMMAND... gives a row either way, and the check goes on.
passes() {
  local status=0
  "${@:2}" || status=$?
  if ((status == 0)); then row "$1" '' '' '' passed; else row "$1" '' '' '' "$(failure_of "$status")"; fi
}

# run_check NAME SECONDS
run_check() {
  local deadline=$((SECONDS + $2)) status
  if (($2 <= 0)); then
    row "$1" '' '' '' '**failed**: no time was left to start it'
    return
  fi
  say "$1, for up to $2 s" >&2
  mkdir -p "$table_folder/checks/$1"
  cd "$table_folder/checks/$1" || return
  # Not in a condition, where Bash would go on past a failure inside it.
  set +e
  (
    set -e
    shopt -s inherit_errexit
    "check_$1"
  ) </dev/null >log 2>&1
  status=$?
  set -e
  ((status == 0)) || row "$1" '' '' '' "$(failure_of "$status")"
}

# Prints the table, and fails if anything in it did.
end_table() {
  local failed missed skipped
  failed=$(grep -cF '| **failed**' "$table") || true
  missed=$(grep -cF '| **missed**' "$table") || true
  skipped=$(grep -cF '| skipped: ' "$table") || true
  say "In $SECONDS s: $failed failed, $missed missed, $skipped skipped. The table is in $table" >&2
  cat "$table"
  ((failed + missed == 0))
}
