"""Faults in real runs: planted.c's, a stolen core, and a slow link."""

from collections.abc import Iterator
from functools import partial
import os
from pathlib import Path
import random
import socket
import subprocess
import sys

from trial import Cause, Trial, run

DYNAMICS = "step/compute/dynamics"
DIFFUSION = ("distbench", "--sweep", "weak", "--snapshots", 0, "--max-time", 2)
MPIRUN = ("mpirun", "--oversubscribe")
# Spins for the given share of every 20 ms, on the given CPU.
STRANGER = """
import os, sys, time
os.sched_setaffinity(0, {int(sys.argv[1])})
while True:
    end = time.process_time() + 0.02 * float(sys.argv[2])
    while time.process_time() < end:
        pass
    time.sleep(0.02 * (1 - float(sys.argv[2])))
"""


def launch_planted(ranks: int, arguments: tuple[object, ...], folder: Path) -> None:
    for count in (1, ranks):
        run(folder, *MPIRUN, "-n", count, "planted", *arguments)


def with_stolen_core(rank: int, share: float, built_in: bool, folder: Path) -> None:
    cpus = sorted(os.sched_getaffinity(0))[:2]
    program = (*DIFFUSION, "--size", "32x32x32", "--ranks") if built_in else ("planted", "busy")

    def launch(ranks: int) -> None:
        words: list[object] = []
        for cpu in cpus[:ranks]:
            words += [":", "-n", 1, "taskset", "--cpu-list", cpu, *program]
            words += [ranks] if built_in else []
        run(folder, *MPIRUN, "--bind-to", "none", *words[1:])

    launch(1)
    with subprocess.Popen(
        [sys.executable, "-c", STRANGER, str(cpus[rank]), str(share)]
    ) as stranger:
        try:
            launch(2)
        finally:
            stranger.kill()


def with_slow_link(megabits: int, edge: int, folder: Path) -> None:
    """Slows the loopback device of a network namespace of its own."""
    script = (
        "ip link set lo up && tc qdisc add dev lo root tbf rate $0 burst 128kb latency 500ms && "
        'exec "$@"'
    )
    by_tcp = "--mca btl tcp,self --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo".split()
    run(
        folder,
        "unshare",
        "--net",
        "--map-root-user",
        "sh",
        "-c",
        script,
        f"{megabits}mbit",
        *MPIRUN,
        "--allow-run-as-root",
        *by_tcp,
        "-n",
        2,
        *DIFFUSION,
        "--size",
        f"{edge}x{edge}x{edge}",
    )


def planted_answers(rank: int, period: int) -> dict[str, Cause]:
    there = {"rank": rank, "host": socket.gethostname()}
    moving = {"kind": "imbalance", "region": DYNAMICS}
    return {
        "slow": {**moving, **there},
        "moving": moving,
        "roving": moving,
        "halves": moving,
        "phases": {"kind": "imbalance", "region": None},
        "latency": {"kind": "halo"},
        "serial": {"kind": "compute", "region": "step/compute/table_lookup"},
        "tenth": {"kind": "compute", "region": "step/compute/radiation", "period": period},
        "output": {"kind": "io", "period": period, **there},
        "clean": {"kind": "none"},
    }


def real_trials(seeded: random.Random, each: int) -> Iterator[Trial]:
    for fault in planted_answers(0, 0):
        for turn in range(each):
            ranks = 2 + turn % 3
            size = round(seeded.uniform(0.12, 1), 2)
            rank, period = seeded.randrange(ranks), seeded.choice((4, 5, 8, 10))
            yield Trial(
                f"`planted {fault}`",
                f"size {size}, rank {rank} of {ranks}, period {period}",
                partial(launch_planted, ranks, (fault, size, rank, period)),
                planted_answers(rank, period)[fault],
            )
    for turn in range(each):
        rank, share, built_in = seeded.randrange(2), round(seeded.uniform(0.4, 1), 2), turn % 2 == 0
        victim = "a case" if built_in else "a program"
        yield Trial(
            "A stolen core",
            f"{share} of rank {rank}'s, in {victim}",
            partial(with_stolen_core, rank, share, built_in),
            {"kind": "disturbed", "rank": rank, "host": socket.gethostname()},
        )
    for _ in range(each):
        megabits, edge = seeded.randrange(100, 800, 50), seeded.choice((96, 128, 192))
        yield Trial(
            "A slow link, by `tc`",
            f"{megabits} Mbit/s at {edge}^3",
            partial(with_slow_link, megabits, edge),
            {"kind": "halo", "bound": "bandwidth"},
        )
