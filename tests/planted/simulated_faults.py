"""Faults in a simulated cluster of 16 nodes with 4 ranks each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
import random

from trial import Trial, run

NODES = 16


@dataclass(frozen=True)
class Star:
    """Nodes round one switch. Memory is fast, so that a clean step loses next to nothing."""

    gigabytes_per_second: float = 25
    microseconds: float = 0.1
    # A reduction to one rank, and then that broadcast, in place of recursive doubling.
    broadcast: str = ""
    odd_node: int = -1
    odd_speed: float = 1
    odd_bandwidth: float = 1

    def to_xml(self) -> str:
        parts = {"host": "", "link": "", "route": ""}
        for node in range(NODES):
            speed, width = (self.odd_speed, self.odd_bandwidth) if node == self.odd_node else (1, 1)
            parts["host"] += (
                f'<host id="n{node}" core="4" speed="{speed}Gf">'
                '<prop id="bytes_per_operation" value="200"/></host>\n'
            )
            parts["link"] += (
                f'<link id="l{node}" bandwidth="{width * self.gigabytes_per_second}GBps" '
                f'latency="{self.microseconds}us" sharing_policy="SPLITDUPLEX"/>\n'
            )
            parts["route"] += (
                f'<route src="n{node}" dst="switch">'
                f'<link_ctn id="l{node}" direction="UP"/></route>\n'
            )
        return f"""<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
<config>
<prop id="network/model" value="CM02"/>
<prop id="network/loopback-bw" value="1e11"/>
<prop id="smpi/allreduce" value="{"redbcast" if self.broadcast else "rdb"}"/>
<prop id="smpi/bcast" value="{self.broadcast or "mpich"}"/>
</config>
<zone id="star" routing="Floyd">
{parts["host"]}<router id="switch"/>
{parts["link"]}{parts["route"]}</zone>
</platform>
"""


DIFFUSION = ("--case", "diffusion", "--sweep", "weak", "--size", "32x32x32")
ADVECTION = ("--case", "advection", "--sweep", "weak", "--size", "16x16x16")
# Its reductions come between its exchanges, so each can be mistaken for the other.
SOLVER = (
    "--case",
    "nonhydrostatic",
    "--sweep",
    "strong",
    "--size",
    "16x16x16",
    "--set",
    "solver=cg",
    "--set",
    "iterations=10",
    "--set",
    "stepper=ab2",
)
TRANSFORMS = (
    "--case",
    "nonhydrostatic",
    "--sweep",
    "strong",
    "--size",
    "64x64x64",
    "--set",
    "scheme=centered2",
)


def ocean(width: int, floor: str) -> tuple[str, ...]:
    return (
        "--case",
        "ocean",
        "--sweep",
        "strong",
        "--size",
        f"{width}x{width // 2}x16",
        "--set",
        "substeps=4",
        "--set",
        f"bathymetry={floor}",
    )


def simulate(star: Star, flags: tuple[str, ...], folder: Path) -> None:
    (folder / "star.xml").write_text(star.to_xml())
    run(
        folder,
        "distbench-simulate",
        "--ranks",
        4 * NODES,
        "--platform",
        "star.xml",
        "--",
        "--ranks",
        f"1,{4 * NODES}",
        *flags,
    )


def simulated_trials(seeded: random.Random, each: int) -> Iterator[Trial]:
    def trial(family: str, star: Star, flags: tuple[str, ...], **answer: object) -> Trial:
        changes = {name: value for name, value in vars(star).items() if value != vars(Star())[name]}
        return Trial(
            family, f"{changes}, {' '.join(flags[1::2])}", partial(simulate, star, flags), answer
        )

    def between(low: float, high: float) -> float:
        return float(f"{low * (high / low) ** seeded.random():.3g}")

    for turn in range(each):
        stencil = (DIFFUSION, ADVECTION)[turn % 2]
        # The first node has the baseline.
        node = seeded.randrange(1, NODES)
        odd = Star(odd_node=node)
        yield trial(
            "A slow node",
            replace(odd, odd_speed=between(0.3, 0.88)),
            stencil,
            kind="imbalance",
            host=f"n{node}",
        )
        yield trial(
            "A thin link",
            replace(odd, odd_bandwidth=between(0.001, 0.008)),
            (DIFFUSION, ADVECTION, SOLVER)[turn % 3],
            kind="halo",
            host=f"n{node}",
        )
        yield trial(
            "High latency",
            Star(microseconds=between(300, 3000)),
            stencil,
            kind="halo",
            bound="latency",
        )
        if turn % 3 == 2:
            yield trial(
                "Low bandwidth",
                Star(gigabytes_per_second=between(0.02, 0.2)),
                TRANSFORMS,
                kind="transpose",
                bound="bandwidth",
            )
        else:
            yield trial(
                "Low bandwidth",
                Star(gigabytes_per_second=between(0.02, 0.2)),
                stencil,
                kind="halo",
                bound="bandwidth",
            )
        algorithm = ("NTSL", "binomial_tree", "")[turn % 3]
        yield trial(
            "Slow reductions",
            Star(microseconds=between(0.3, 10), broadcast=algorithm),
            SOLVER,
            kind="reduce",
        )
        yield trial(
            "Land", Star(), ocean(seeded.choice((128, 160, 192)), "continents"), kind="imbalance"
        )
        yield trial(
            "Clean",
            Star(gigabytes_per_second=between(12, 50), microseconds=between(0.1, 1)),
            stencil,
            kind="none",
        )
