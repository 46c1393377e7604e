# For every commit and pull request. docs/pipeline.md describes the queues.

steps:
  - key: started
    label: Mark the run as started
    command: scripts/pipeline/record started
    agents:
      queue: trusted
    timeout_in_minutes: 20

  - key: test
    label: Build and test
    command: scripts/test cpu --output-junit tests.xml
    agents:
      queue: default
    artifact_paths: build/cpu/tests.xml
    timeout_in_minutes: 45

  - key: benchmark-nvidia
    label: Benchmark on NVIDIA
    command: scripts/pipeline/benchmark nvidia cuda
    depends_on: test
    agents:
      queue: nvidia
    concurrency: 1
    concurrency_group: distbench/nvidia
    # Or a build that is still being tested would hold up those behind it.
    concurrency_method: eager
    artifact_paths: artifacts/nvidia/**/*
    timeout_in_minutes: 90

  - key: benchmark-amd
    label: Benchmark on AMD
    command: scripts/pipeline/benchmark amd hip
    depends_on: test
    agents:
      queue: amd
    concurrency: 1
    concurrency_group: distbench/amd
    concurrency_method: eager
    artifact_paths: artifacts/amd/**/*
    timeout_in_minutes: 90

  - key: record
    label: Record the results
    command: scripts/pipeline/record results
    depends_on: [started, test, benchmark-nvidia, benchmark-amd]
    allow_dependency_failure: true
    agents:
      queue: trusted
    timeout_in_minutes: 20

  - key: gate
    label: Gate
    command: scripts/pipeline/gate
    depends_on: record
    agents:
      queue: trusted
    timeout_in_minutes: 20
