"""The toolchains that the benchmarks set side by side: ours, and the peers that are installed.

Peers get stock Clang ($CLANG, else clang-19) and the root class in peer/.
"""
import argparse
import os
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CLANG = os.environ.get("CLANG", "clang-19")
FLAGS = ["-fobjc-arc", "-fblocks", "-fexceptions", "-fobjc-exceptions", "-pthread", "-w"]

Command = list[str]


@dataclass
class Peer:
    root_abi: str
    abi: str
    library: str


PEERS = {
    "libobjc2": Peer("gnustep-2.0", "gnustep-2.2", "objc"),
    "objfw": Peer("objfw", "objfw-1.5", "objfwrt"),
}


def argument_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("ours", nargs="?", type=shlex.split,
                        default=[str(HERE.parent / "build/bin/objcfast-cc")],
                        help="our driver, with any flags (default: build/bin/objcfast-cc)")
    for name in PEERS:
        parser.add_argument(f"--{name}", type=lambda path: os.path.abspath(path), metavar="PREFIX",
                            help=f"where {name} is installed")
    parser.add_argument("--programs", type=Path, default=HERE / "programs", metavar="FOLDER",
                        help="one file or folder for each program")
    parser.add_argument("--rounds", type=positive, default=5,
                        help="keep the best of this many times")
    return parser


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def peer_compiler(name: str, prefix: str, scratch: Path) -> Command:
    peer = PEERS[name]
    headers = [f"-I{HERE}/peer", f"-I{prefix}/include"]
    root = str(scratch / f"{name}-root.o")
    run([CLANG, "-O2", "-fPIC", "-w", f"-fobjc-runtime={peer.root_abi}", *headers, "-c",
         str(HERE / "peer/NSObject.m"), "-o", root])
    return [CLANG, f"-fobjc-runtime={peer.abi}", *headers, root, "-fuse-ld=lld",
            f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", f"-l{peer.library}"]


def peer_compilers(args: argparse.Namespace, scratch: Path) -> dict[str, Command]:
    return {name: peer_compiler(name, prefix, scratch)
            for name in PEERS if (prefix := getattr(args, name))}


def programs(folder: Path) -> dict[str, list[str]]:
    """Each whole program's sources."""
    return {path.stem: sorted(map(str, path.glob("*.m"))) if path.is_dir() else [str(path)]
            for path in sorted(folder.iterdir())}


def run(command: Command, preload: str = "") -> str:
    """Return the command's output, or exit with its errors."""
    environment = dict(os.environ, LD_PRELOAD=preload) if preload else None
    try:
        result = subprocess.run(command, env=environment, capture_output=True, text=True)
    except OSError as error:
        raise SystemExit(f"cannot run {command[0]}: {error.strerror}")
    if result.returncode != 0:
        raise SystemExit(f"{result.stderr}{shlex.join(command)} failed with {result.returncode}")
    return result.stdout


def run_for_peak(command: Command, preload: str = "") -> tuple[str, float]:
    """Return the command's output and its peak resident megabytes."""
    # The peak of a child of ours would include this interpreter's, which GNU time's child does not.
    with tempfile.NamedTemporaryFile("r") as report:
        output = run(["time", "--format=%M", f"--output={report.name}", *command], preload)
        return output, int(report.read()) / 1024
