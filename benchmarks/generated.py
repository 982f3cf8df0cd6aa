"""Generated circuits and hex maps: how many pass `map check`, and whether the AI finishes those.

python -m benchmarks.generated [CIRCUITS HEX_MAPS]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import on_all_cores
from tests.maps.trials import try_generated


def trial(case):
    with TemporaryDirectory() as folder:
        return try_generated(*case, Path(folder))


def main(circuits=200, hex_maps=100):
    good = True
    for kind, count in (("circuit", circuits), ("hex", hex_maps)):
        trials = list(on_all_cores(trial, [(kind, seed) for seed in range(count)]))
        for seed, each in enumerate(trials):
            if each.problems or not each.clean:
                print(f"  {kind} {seed}: {each.problems or each}")
        raced = [each for each in trials if not each.problems]
        finished = sum(each.finished for each in raced)
        print(
            f"{kind}: {len(raced)} of {count} pass the check; every car finishes on {finished};"
            f" longest stall {max((each.stall_s for each in raced), default=0):.1f} s;"
            f" recoveries {sum(each.recoveries for each in raced)};"
            f" short cuts {sum(each.short_cuts for each in raced)}"
        )
        good &= len(raced) >= 0.9 * count and finished == len(raced)
    return good


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
