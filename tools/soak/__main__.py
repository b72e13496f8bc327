"""Plays the rounds in a second process, so that a crash or a hang too is traced to its round."""

import argparse
import multiprocessing
import os
import sys

from .rounds import play_rounds


def main() -> None:
    parser = argparse.ArgumentParser(description=sys.modules[__package__].__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="start no round after this")
    parser.add_argument("--seed", type=int, default=int.from_bytes(os.urandom(3)))
    parser.add_argument("--round", type=int, help="play only this round")
    given = parser.parse_args()

    # glibc reads this as a process starts, and then fills new and freed memory with junk.
    os.environ["MALLOC_PERTURB_"] = str(1 + given.seed * 97 % 255)
    context = multiprocessing.get_context("spawn")
    current = context.Value("q", 0, lock=False)
    arguments = given.seed, given.seconds, given.round, current
    player = context.Process(target=play_rounds, args=arguments, daemon=True)
    player.start()
    player.join()
    if player.exitcode:
        sys.exit(
            f"Round {current.value} of seed {given.seed} failed, with status {player.exitcode}.\n"
            f"Repeat it with: make soak SEED={given.seed} ROUND={current.value}\n"
            "If it passes alone, it needs a timing or earlier rounds' memory: leave ROUND out."
        )


if __name__ == "__main__":
    main()
