"""`make bench` measures each figure beside its baseline. Name benchmarks to run only those."""

import asyncio
import os
import platform
import resource
import sys

from tests.bench import (
    chat,
    features,
    growth,
    isolation,
    library,
    preparing,
    reading,
    serving,
    starting,
)

VERDICTS = {True: "yes", False: "no", None: ""}
BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        library.dice,
        library.joint_odds,
        features.features,
        starting.commands,
        starting.start_up,
        serving.throughput,
        serving.latency,
        serving.fan_out,
        serving.heavy_odds,
        reading.packs,
        reading.upload,
        preparing.search,
        preparing.tactics,
        preparing.forecast,
        chat.relay,
        growth.long_log,
        growth.crowd,
        isolation.isolation,
    )
}


def main(names):
    if unknown := set(names) - BENCHMARKS.keys():
        sys.exit(f"No benchmark {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
    print("| Work | Holotable | Baseline | Result | Target | Met |\n|---|---|---|---|---|---|")

    async def report(benchmark):
        async for *cells, met in benchmark():
            print(f"| {' | '.join(cells)} | {VERDICTS[met]} |", flush=True)

    for name in names or BENCHMARKS:
        asyncio.run(report(BENCHMARKS[name]))


main(sys.argv[1:])
