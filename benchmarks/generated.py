"""Generated circuits and hex maps: how many pass `map check`, and whether the AI finishes those.

python -m benchmarks.generated [--careless] [CIRCUITS HEX_MAPS]

With `--careless` the maps are not the generator's, but lumpy loops and ragged canyons.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import on_all_cores
from tests.maps.trials import try_careless, try_generated


def trial(case):
    with TemporaryDirectory() as folder:
        attempt, kind, seed = case
        return attempt(kind, seed, Path(folder))


def main(circuits=130, hex_maps=70, *, careless=False):
    good, attempt = True, try_careless if careless else try_generated
    for kind, count in (("circuit", circuits), ("hex", hex_maps)):
        trials = list(on_all_cores(trial, [(attempt, kind, seed) for seed in range(count)]))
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
        good &= len(raced) >= (0.9 if careless else 1) * count and finished == len(raced)
    return good


if __name__ == "__main__":
    counts = [int(word) for word in sys.argv[1:] if word != "--careless"]
    sys.exit(not main(*counts, careless="--careless" in sys.argv))
