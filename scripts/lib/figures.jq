# The table of scripts/performance, from an export. Each figure is worked out within one launch.
# $reference has the bare kernel's Mcell/s after each launch, on a CPU.

include "medians" {search: "./"};

def row($name; values):
  [values] | select(length > 0)
  | "| \($name) | \(median | round_to_figures) | \(min | round_to_figures) to \(max | round_to_figures) |";

.points as $points
| def single($case; $precision):
    $points[] | select(.case == $case and .precision == $precision and .flags == {});
  def launches: group_by(.launch)[];
  def advect($kernel): .[] | select(.options.kernel == $kernel) | .kernels.advect;

  (("f64", "f32") as $precision
    | row("diffusion \($precision), whole step, % of copy"; single("diffusion"; $precision) | 100 * .copy_share),
      row("diffusion \($precision), kernel alone, % of copy";
        single("diffusion"; $precision) | 100 * .kernels.diffuse.copy_share),
      row("diffusion \($precision), Gcell/s"; single("diffusion"; $precision) | .cells_per_second / 1e9)),
  row("diffusion f64, over the bare reference kernel";
    [([single("diffusion"; "f64")] | sort_by(.id) | map(.cells_per_second / 1e6)), $reference]
    | transpose[] | select(.[1]) | .[0] / .[1]),
  row("copy ceiling, GB/s"; single("diffusion"; "f64") | .copy_bytes_per_second / 1e9),

  (("f64", "f32") as $precision
    | [single("advection"; $precision)] as $runs
    | row("weno5 \($precision), one stage, Mcell/s"; $runs | launches | advect("tuned").cells_per_second / 1e6),
      row("weno5 \($precision), % of FMA"; $runs | launches | 100 * advect("tuned").fma_share),
      row("weno5 \($precision), times kernel=plain";
        $runs | launches | advect("tuned").cells_per_second / advect("plain").cells_per_second)),

  ([$points[] | select(.flags.self_messages)] | group_by(.transport)[]
    | row("overlapped step over the longer of compute and exchange, \(.[0].transport)";
        launches
        | (.[] | select(.overlap | not)) as $apart
        | (.[] | select(.overlap)).step_seconds.median
          / ([$apart.regions["step/compute"].mean, $apart.exchange_alone_seconds] | max)),
      row("hidden time, % of the exchange alone, \(.[0].transport)";
        .[] | select(.overlap) | 100 * .hidden_seconds / .exchange_alone_seconds)),

  ([$points[] | select(.flags.steps)] | group_by(.size)[]
    | (group_by(.flags.profiler) | map(sort_by(.id) | map(.step_seconds.median)) | transpose) as $pairs
    | row("a step at \(.[0].size[0])^3, µs"; $pairs[] | 1e6 * .[0]),
      row("the same under nsys, as a multiple"; $pairs[] | .[1] / .[0]))
