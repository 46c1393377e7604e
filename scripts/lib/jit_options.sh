# shellcheck shell=bash disable=SC2034 # The scripts that source this read its variables.
# The rows of the table in docs/startup.md. Source it.

cold='--jit --startup cold'
# Each row's name, ranks and flags. The first is what steps are compared with, and the last needs a
# launch before it.
jit_options=(
  "Built in|1|--startup cold"
  "One by one|1|$cold --jit-threads 1"
  "In parallel (the default)|1|$cold"
  "One by one, \`--jit-pch on\`|1|$cold --jit-threads 1 --jit-pch on"
  "\`--jit-pch on\`|1|$cold --jit-pch on"
  "\`--jit-fast min\`|1|$cold --jit-fast min"
  "\`--jit-fast mid\`|1|$cold --jit-fast mid"
  "\`--jit-fast max\`|1|$cold --jit-fast max"
  "Two ranks, one compiling (the default)|2|$cold"
  "Two ranks, \`--jit-ranks all\`|2|$cold --jit-ranks all"
  "From the disk cache (the default)|1|--jit --startup warm"
)
