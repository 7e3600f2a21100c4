#!/usr/bin/env python3
"""Build random programs with the plugin and without it, and compare what they print.

A program that fails is left in its folder, with a script that builds it each way.
"""
import argparse
import shlex
import shutil
import subprocess
import sys
from itertools import zip_longest
from pathlib import Path

from generate import Program

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[2] / "build"
# The programs keep any byte in a BOOL.
FLAGS = ["-w", f"-I{HERE}", "-fobjc-arc-exceptions", "-fno-sanitize=bool"]
REFERENCE = "-O0 --no-plugin"


def outcome(args, program, folder, name, flags):
    """The lines that the program prints, and then how it ended."""
    compiler = [*args.cc, *FLAGS, *shlex.split(flags)]
    commands = [[*compiler, "-fobjc-arc" if file.arc else "-fobjc-weak", "-c", file.name]
                for file in program.files]
    commands.append([*compiler, *(file.name[:-1] + "o" for file in program.files),
                     "../support.o", "-o", name])
    commands.append([*args.emulator, f"./{name}"])
    script = folder / f"{name}.sh"
    script.write_text("set -e\n" + "".join(shlex.join(command) + "\n" for command in commands))
    result = subprocess.run(["sh", script.name], cwd=folder, capture_output=True, text=True,
                            errors="replace")
    return [*result.stdout.splitlines(), f"status {result.returncode} {result.stderr[:2000]}"]


def failure(args, seed):
    folder = args.folder / str(seed)
    folder.mkdir(exist_ok=True)
    program = Program(seed)
    program.write(folder)
    expected = outcome(args, program, folder, "reference", REFERENCE)
    if expected[-1] != "status 0 ":
        return f"{folder} fails with {REFERENCE}: {expected[-1]}"
    for want, got in zip_longest(expected, outcome(args, program, folder, "tested", args.flags)):
        if want != got:
            return f"{folder} differs\n  {REFERENCE}: {want}\n  {args.flags}: {got}"
    shutil.rmtree(folder)
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cc", type=shlex.split, default=[str(BUILD / "bin/objcfast-cc")])
    parser.add_argument("--flags", default="-O2", help="for the build under test")
    parser.add_argument("--emulator", type=shlex.split, default=[])
    parser.add_argument("--seed", type=int, default=1, help="of the first program")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--folder", type=Path, default=BUILD / "differential")
    args = parser.parse_args()

    args.folder.mkdir(parents=True, exist_ok=True)
    subprocess.run([*args.cc, *FLAGS, "--no-plugin", "-fobjc-weak", "-c", HERE / "support.m",
                    "-o", args.folder / "support.o"], check=True)
    failures = 0
    for seed in range(args.seed, args.seed + args.count):
        if message := failure(args, seed):
            failures += 1
            print(message, flush=True)
    print(f"{args.count - failures} of {args.count} programs agree")
    sys.exit(failures != 0)


if __name__ == "__main__":
    main()
