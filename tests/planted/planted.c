/* A step of 20 ms with one planted fault. It is made of sleeps, so that a busy machine matters
 * little. Launch it on one rank and on several, into one file.
 *
 *   planted FAULT [SIZE [RANK [PERIOD]]]
 *
 * SIZE is the fault's time as a share of the clean step, and is 1 by default. */

#include <distbench/timing.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { timed_steps = 40, work_microseconds = 20000 };

static const char* fault;

static int is(const char* name) { return strcmp(fault, name) == 0; }

static void spend(const char* region, double microseconds) {
  distbench_begin(region);
  usleep((useconds_t)microseconds);
  distbench_end(region);
}

/* Work that needs its core, so that a stranger there slows it. */
static void compute(const char* region) {
  distbench_begin(region);
  volatile double value = 1;
  for (int turn = 0; turn < 4000000; ++turn) value = value * 0.5 + 1;
  distbench_end(region);
}

static void wait_for_all(const char* region, double delay_microseconds) {
  distbench_begin(region);
  usleep((useconds_t)delay_microseconds);
  MPI_Barrier(MPI_COMM_WORLD);
  distbench_end(region);
}

int main(int argc, char** argv) {
  int rank = 0;
  int ranks = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  fault = argc > 1 ? argv[1] : "clean";
  const double size = argc > 2 ? strtod(argv[2], NULL) : 1;
  const long culprit = argc > 3 ? strtol(argv[3], NULL, 10) : 1;
  const long period = argc > 4 ? strtol(argv[4], NULL, 10) : 10;
  const double work = work_microseconds;
  const double extra = ranks > 1 ? size * work : 0;

  distbench_start(MPI_COMM_WORLD, "planted", NULL);
  distbench_set_size(is("serial") ? DISTBENCH_STRONG : DISTBENCH_WEAK, 100, 100, 100);
  for (int step = 0; step <= timed_steps; ++step) {
    /* The late rank takes work from the others, so the mean stays as it was. */
    const double eased = ranks > 1 ? -extra / (ranks - 1) : 0;
    double own = is("serial") ? work / ranks : work;
    if (is("slow") && rank == culprit) own += extra;
    if (is("moving")) own += step % ranks == rank ? extra : eased;
    if (is("halves")) own += (step - 1) * ranks / timed_steps == rank ? extra : eased;
    if (is("roving") && (step + culprit) % ranks == rank) own += extra;

    distbench_begin("step");
    if (is("phases")) {
      spend("dynamics", (work + (rank == culprit ? extra : eased)) / 2);
      wait_for_all("halo", 0);
      spend("physics", (work + (rank == (culprit + 1) % ranks ? extra : eased)) / 2);
    } else if (is("busy")) {
      compute("dynamics");
    } else {
      spend("dynamics", own);
    }
    if (is("serial")) spend("table_lookup", size * work);
    if (is("tenth") && ranks > 1 && step % period == 0) spend("radiation", (double)period * extra);
    if (is("output") && ranks > 1 && rank == culprit && step % period == 0) {
      spend("io", (double)period * extra);
    }
    wait_for_all("halo", is("latency") ? extra : 0);
    distbench_end("step");
  }
  return MPI_Finalize();
}
