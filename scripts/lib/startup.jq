# The table of docs/startup.md and its columns for a GPU, from a list of {name, points}.

include "medians" {search: "./"};

def on_gpu(figure): if $has_gpu then figure else "not measured" end;
def phase($name): [.points[].regions["startup/" + $name].max // 0];
def step: [.points[].step_seconds.median] | median;

(.[0] | step) as $built_in
| "| Setting | Compile, ms | Range | Longest module, ms | Load, ms | Step, over built in |",
  "|---|---:|---:|---:|---:|---:|",
  (.[]
   | [.name,
      (phase("compile") | (median | milliseconds), "\(min | milliseconds) to \(max | milliseconds)"),
      ([.points[] | [0, .modules[].seconds] | max] | median | milliseconds),
      on_gpu(phase("module_load") | median | milliseconds),
      # Two ranks may share the GPU.
      if .points[0].ranks > 1 then "" else on_gpu(step / $built_in * 1000 | round / 1000) end]
   | "| \(map(tostring) | join(" | ")) |")
