#!/usr/bin/env python3
"""Build random programs with the plugin and without it, and compare what they print.

A program that fails is left in its folder, with a script that builds and runs it each way.
`./tested STEP SCENARIO` repeats one line of its output in a single process.
"""
import argparse
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import groupby, zip_longest
from pathlib import Path

from generate import MixedProgram
from model import Build
from program import ValueProgram, sources

HERE = Path(__file__).resolve().parent
SUPPORT = HERE / "support"
SUPPORT_SOURCES = sorted(SUPPORT.glob("*.m"))
SUPPORT_TEXT = "".join(path.read_text() for path in [SUPPORT / "support.h", *SUPPORT_SOURCES])
BUILD = HERE.parents[2] / "build"
# The programs keep any byte in a BOOL.
FLAGS = ["-w", f"-I{SUPPORT}", "-fno-sanitize=bool"]
FILE_FLAGS = {Build.USUAL: ["-c"], Build.WITHOUT_PLUGIN: ["-c", "--no-plugin"],
              Build.WITHOUT_LTO: ["-c", "-fno-lto"],
              Build.WITHOUT_EITHER: ["-c", "--no-plugin", "-fno-lto"],
              Build.SHARED: ["-shared", "-fPIC"], Build.LOADED_LATE: ["-shared", "-fPIC"]}
REFERENCE = ["-O0", "--no-plugin"]
PROFILE_FLAGS = {"ir": "-fprofile", "frontend": "-fprofile-instr"}
SUCCESS = "status 0"


def exports_for(library):
    """With -rdynamic, LTO would not know that the other symbols have no user outside."""
    roots = re.findall(r"@implementation (Value\d+)", "\n".join(library.lines))
    classes = [f"*_CLASS_{root}{subclass}" for root in roots for subclass in ["", "[a-z]"]]
    return [f"-Wl,--export-dynamic-symbol={name}"
            for name in ["side_effects", "slots", "*_CLASS_Padded", *classes]]


class Batch:
    """Programs that are built and run as one, which saves starting the compiler for each."""

    def __init__(self, args, seeds, edition=0):
        self.args = args
        programs = [args.kind(seed, edition) for seed in seeds]
        self.files, header = sources(programs)
        self.texts = {"program.h": header} | {
            file.name: "\n".join(['#include "program.h"', *file.lines, ""]) for file in self.files}
        self.arc_flags = ["-fobjc-arc"] + ["-fobjc-arc-exceptions"] * programs[0].arc_exceptions
        self.level = f"-O{args.levels[programs[0].group % len(args.levels)]}"
        words = [args.kind.NAME, *map(str, sorted({seeds[0], seeds[-1]})), *["edited"] * edition]
        self.folder = args.folder / "-".join(words)
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        for name, text in self.texts.items():
            (self.folder / name).write_text(text)

    def commands(self, name, flags):
        compiler = [*self.args.cc, *FLAGS, *flags]
        inputs = [f"../{source.stem}.o" for source in SUPPORT_SOURCES]
        for file in self.files:
            options = FILE_FLAGS[file.build]
            output = f"./{file.name[:-2]}.{'o' if '-c' in options else 'so'}"
            yield [*compiler, *options, *(self.arc_flags if file.arc else ["-fobjc-weak"]),
                   file.name, "-o", output]
            inputs += exports_for(file) if file.build == Build.LOADED_LATE else [output]
        yield [*compiler, *inputs, "-o", name]

    def outcome(self, name, flags, arguments=(), afterwards=()):
        """The lines that the programs print, and then how they ended."""
        commands = [*self.commands(name, flags), [*self.args.emulator, f"./{name}", *arguments],
                    *afterwards]
        script = self.folder / f"{name}.sh"
        script.write_text("set -e\n" + "".join(shlex.join(command) + "\n" for command in commands))
        result = subprocess.run(["sh", script.name], cwd=self.folder, capture_output=True,
                                text=True, errors="replace")
        ending = f"status {result.returncode} {result.stderr[:2000]}".replace(f"{SUPPORT}/", "")
        return [*result.stdout.splitlines(), " ".join(ending.split())]

    def reference_outcome(self):
        if not self.args.cache:
            return self.outcome("reference", REFERENCE)
        inputs = [SUPPORT_TEXT, self.texts, self.arc_flags, [file.arc for file in self.files]]
        saved = self.args.cache / hashlib.sha256(repr(inputs).encode()).hexdigest()
        if saved.exists():
            return saved.read_text().splitlines()
        lines = self.outcome("reference", REFERENCE)
        if lines[-1] == SUCCESS:
            # Runs that share the cache, or are interrupted, must not leave half a file.
            draft = saved.with_suffix(f".{os.getpid()}")
            draft.write_text("\n".join(lines))
            draft.replace(saved)
        return lines

    def training_outcome(self, flags, profile):
        """Leaves the merged profile at that path."""
        clang_folder = subprocess.check_output([*self.args.cc, "-print-resource-dir"], text=True)
        tool = Path(clang_folder.strip()).parents[2] / "bin/llvm-profdata"
        raw = "raw" if self.args.profile == "ir" else "raw/%m.profraw"
        flags = [*flags, f"{PROFILE_FLAGS[self.args.profile]}-generate={raw}"]
        return self.outcome("training", flags, ["train"],
                            [[str(tool), "merge", "raw", "-o", str(profile)]])


def check(args, seeds):
    """Nothing if the programs agree. Otherwise the seeds that may be at fault, and a message."""
    batch = Batch(args, seeds)
    expected = batch.reference_outcome()
    if expected[-1] != SUCCESS:
        return suspects(seeds, [line for line in expected if ": sum " not in line]), (
            f"{batch.folder} fails without the plugin: {expected[-1]}")
    flags, folders = [batch.level], {batch.folder}
    if args.lto:
        flags += [f"-flto={args.lto}", "-flto-jobs=1"]
    flags += args.flags
    if args.profile:
        trainee = Batch(args, seeds, edition=1) if args.stale else batch
        folders.add(trainee.folder)
        profile = batch.folder.resolve() / "merged.profdata"
        wrong = [line for line in trainee.training_outcome(flags, profile)
                 if line not in expected and not (args.stale and ": sum " in line)]
        if wrong:
            return suspects(seeds, wrong), "\n  ".join(
                [f"{trainee.folder} differs in training at {batch.level}", *dict.fromkeys(
                    [wrong[0], wrong[-1]])])
        flags.append(f"{PROFILE_FLAGS[args.profile]}-use={profile}")
    actual = batch.outcome("tested", flags)
    if actual == expected:
        for folder in folders if not args.keep else []:
            shutil.rmtree(folder)
        return None
    want, got = next(pair for pair in zip_longest(expected, actual) if pair[0] != pair[1])
    message = f"{batch.folder} differs at {batch.level}"
    if len(seeds) == 1 and batch.outcome("stock", [batch.level, "--no-plugin"]) != expected:
        message += ", and so does stock Clang's"
    message += f"\n  expected: {want}\n  got:      {got}"
    if actual[-1] not in (got, SUCCESS):
        message += f"\n  {actual[-1]}"
    return suspects(seeds, set(actual) - set(expected)), message


def suspects(seeds, wrong_lines):
    named = {int(match[1]) for line in wrong_lines if (match := re.match(r"step (\d+)", line))}
    return sorted(named) or seeds


def failures(args, seeds):
    """How many programs failed, and a message about the smallest build that shows it."""
    failure = check(args, seeds)
    if not failure:
        return 0, None
    failed, message = failure
    if len(seeds) > 1:
        alone = next(filter(None, (check(args, [seed]) for seed in failed)), None)
        message = alone[1] if alone else message
    return len(failed), message


def levels(text):
    if not set(text.split(",")) <= set("0123sz"):
        raise argparse.ArgumentTypeError("must be a list such as 1,2,3,s")
    return text.split(",")


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cc", type=shlex.split, default=[str(BUILD / "bin/objcfast-cc")],
                        help="the driver, with any flags for both builds")
    parser.add_argument("--levels", type=levels, default=["2"], metavar="1,2,3",
                        help="of the build under test; the builds take them in turn (default: 2)")
    parser.add_argument("--flags", type=shlex.split, default=[],
                        help="more for the build under test, as in --flags=-g")
    parser.add_argument("--values", dest="kind", action="store_const", const=ValueProgram,
                        default=MixedProgram, help="small programs, mostly of short-lived objects")
    parser.add_argument("--lto", choices=["thin", "full"])
    parser.add_argument("--profile", choices=PROFILE_FLAGS,
                        help="from -fprofile-generate or -fprofile-instr-generate")
    parser.add_argument("--stale", action="store_true",
                        help="take the profile from an edited copy of each program")
    parser.add_argument("--keep", action="store_true", help="also the programs that agree")
    parser.add_argument("--emulator", type=shlex.split, default=[])
    parser.add_argument("--seed", type=int, default=1, help="of the first program")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--cache", type=Path, metavar="FOLDER",
                        help="keeps what each program prints without the plugin, for later runs")
    parser.add_argument("--folder", type=Path, default=BUILD / "differential",
                        help="where programs are built; one for each run that is under way")
    args = parser.parse_args()
    if args.stale and not args.profile:
        parser.error("--stale needs --profile")
    # The commands run in other folders.
    args.cc[0] = os.path.abspath(shutil.which(args.cc[0]) or parser.error(f"no {args.cc[0]}"))
    return args


def main():
    args = parse_arguments()
    for folder in filter(None, [args.folder, args.cache]):
        folder.mkdir(parents=True, exist_ok=True)
    subprocess.run([*args.cc, *FLAGS, "--no-plugin", "-O1", "-fobjc-weak", "-c", *SUPPORT_SOURCES],
                   cwd=args.folder, check=True)
    groups = groupby(range(args.seed, args.seed + args.count),
                     lambda seed: seed // args.kind.GROUP_SIZE)
    failed = 0
    with ThreadPoolExecutor(args.jobs) as pool:
        for count, message in pool.map(partial(failures, args), [list(each) for _, each in groups]):
            failed += count
            if message:
                print(message, flush=True)
    print(f"{args.count - failed} of {args.count} programs agree")
    sys.exit(failed != 0)


if __name__ == "__main__":
    main()
