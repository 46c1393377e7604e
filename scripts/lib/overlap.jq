# The table of scripts/overlap-figures: medians over the launches, and their ranges.

def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
def tenths: . * 10 | round / 10 + 0;
def figure: if fabs < 2 then . * 100 | round / 100 + 0 else tenths end;
def spread: "\(median | figure)" + if length > 1 then " (\(min | figure) to \(max | figure))" else "" end;

"| Case | Size | Partition | Compute, ms | Exchange alone, ms | Hidden, % | Step without overlap, ms | Change with overlap, % | Disturbed points |",
"|---|---|---|---:|---:|---:|---:|---:|---:|",
(.points
  | group_by([.case, .global_size, .partition])[]
  | map(select(.overlap)) as $on
  | map(select(.overlap | not)) as $off
  | [.[0].case, (.[0].global_size, .[0].partition | map(tostring) | join("x")),
     ($off | map(1e3 * .regions["step/compute"].mean) | median | figure),
     ($on | map(1e3 * .exchange_alone_seconds) | median | figure),
     ($on | map(100 * (.hidden_seconds // 0) / .exchange_alone_seconds) | spread),
     ($off | map(1e3 * .step_seconds.median) | spread),
     ([$on, $off] | transpose | map(100 * (.[0].step_seconds.median / .[1].step_seconds.median - 1)) | spread),
     (map(select(.warning_codes | index("disturbed"))) | length)]
  | "| \(map(tostring) | join(" | ")) |")
