distbench_library(host SOURCES gpu_description.cpp host_probe.cpp PRIVATE distbench::text)
distbench_untimed(distbench_host)
