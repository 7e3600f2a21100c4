#!/usr/bin/env python3
"""Build random programs with the plugin and without it, and compare what they print.

A program that fails is left in its folder, with a script that builds and runs it each way.
`./tested STEP SCENARIO` repeats one line of its output in a single process.
"""
import argparse
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import zip_longest
from pathlib import Path

from generate import Program

HERE = Path(__file__).resolve().parent
SUPPORT = HERE / "support"
SUPPORT_SOURCES = sorted(SUPPORT.glob("*.m"))
SUPPORT_TEXT = "".join(path.read_text() for path in [SUPPORT / "support.h", *SUPPORT_SOURCES])
BUILD = HERE.parents[2] / "build"
# The programs keep any byte in a BOOL.
FLAGS = ["-w", f"-I{SUPPORT}", "-fno-sanitize=bool"]
REFERENCE = ["-O0", "--no-plugin"]
SUCCESS = "status 0"


def outcome(args, program, folder, name, flags):
    """The lines that the program prints, and then how it ended."""
    compiler = [*args.cc, *FLAGS, *flags]
    commands = [[*compiler, *program.flags(file), "-c", file.name] for file in program.files]
    commands.append([*compiler, *(file.name[:-1] + "o" for file in program.files),
                     *(f"../{source.stem}.o" for source in SUPPORT_SOURCES), "-o", name])
    commands.append([*args.emulator, f"./{name}"])
    script = folder / f"{name}.sh"
    script.write_text("set -e\n" + "".join(shlex.join(command) + "\n" for command in commands))
    result = subprocess.run(["sh", script.name], cwd=folder, capture_output=True, text=True,
                            errors="replace")
    ending = f"status {result.returncode} {result.stderr[:2000]}".replace(f"{SUPPORT}/", "")
    return [*result.stdout.splitlines(), " ".join(ending.split())]


def reference_outcome(args, program, folder):
    if not args.cache:
        return outcome(args, program, folder, "reference", REFERENCE)
    inputs = [SUPPORT_TEXT, program.sources(), list(map(program.flags, program.files))]
    saved = args.cache / hashlib.sha256(repr(inputs).encode()).hexdigest()
    if saved.exists():
        return saved.read_text().splitlines()
    lines = outcome(args, program, folder, "reference", REFERENCE)
    if lines[-1] == SUCCESS:
        # Runs that share the cache, or are interrupted, must not leave half a file.
        draft = saved.with_suffix(f".{os.getpid()}")
        draft.write_text("\n".join(lines))
        draft.replace(saved)
    return lines


def failure(args, seed):
    folder = args.folder / str(seed)
    folder.mkdir(exist_ok=True)
    program = Program(seed)
    for name, text in program.sources().items():
        (folder / name).write_text(text)
    expected = reference_outcome(args, program, folder)
    if expected[-1] != SUCCESS:
        return f"{folder} fails without the plugin: {expected[-1]}"
    level = f"-O{args.levels[seed % len(args.levels)]}"
    actual = outcome(args, program, folder, "tested", [level, *args.flags])
    if actual == expected:
        shutil.rmtree(folder)
        return None
    want, got = next(pair for pair in zip_longest(expected, actual) if pair[0] != pair[1])
    stock = outcome(args, program, folder, "stock", [level, "--no-plugin"])
    blame = "" if stock == expected else ", and so does stock Clang's"
    return f"{folder} differs at {level}{blame}\n  expected: {want}\n  got:      {got}"


def levels(text):
    if not set(text.split(",")) <= set("0123sz"):
        raise argparse.ArgumentTypeError("must be a list such as 1,2,3,s")
    return text.split(",")


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cc", type=shlex.split, default=[str(BUILD / "bin/objcfast-cc")],
                        help="the driver, with any flags for both builds")
    parser.add_argument("--levels", type=levels, default=["2"], metavar="1,2,3",
                        help="of the build under test; the programs take them in turn (default: 2)")
    parser.add_argument("--flags", type=shlex.split, default=[],
                        help="more for the build under test, as in --flags=-g")
    parser.add_argument("--emulator", type=shlex.split, default=[])
    parser.add_argument("--seed", type=int, default=1, help="of the first program")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--cache", type=Path, metavar="FOLDER",
                        help="keeps what each program prints without the plugin, for later runs")
    parser.add_argument("--folder", type=Path, default=BUILD / "differential",
                        help="where programs are built; one for each run that is under way")
    args = parser.parse_args()
    # The commands run in other folders.
    args.cc[0] = os.path.abspath(shutil.which(args.cc[0]) or parser.error(f"no {args.cc[0]}"))
    return args


def main():
    args = parse_arguments()
    for folder in filter(None, [args.folder, args.cache]):
        folder.mkdir(parents=True, exist_ok=True)
    subprocess.run([*args.cc, *FLAGS, "--no-plugin", "-O1", "-fobjc-weak", "-c", *SUPPORT_SOURCES],
                   cwd=args.folder, check=True)
    failures = 0
    with ThreadPoolExecutor(args.jobs) as pool:
        for message in pool.map(partial(failure, args), range(args.seed, args.seed + args.count)):
            if message:
                failures += 1
                print(message, flush=True)
    print(f"{args.count - failures} of {args.count} programs agree")
    sys.exit(failures != 0)


if __name__ == "__main__":
    main()
