"""The lit suite. Run it with BUILD/lit, or with lit --param build=BUILD test."""

import os
import shutil
import sys
from importlib import import_module
from pathlib import Path
from shlex import quote
from typing import Any

import lit.formats
from lit.TestingConfig import SubstituteCaptures

# lit defines both before it runs this file.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

source = Path(__file__).resolve().parent
build = Path(lit_config.params.get("build", source / "build")).resolve()
if not (build / "lit.site.cfg.py").exists():
    lit_config.fatal(f"{build} is not a build of objcfast: run scripts/test")
lit_config.load_config(config, str(build / "lit.site.cfg.py"))

config.name = "objcfast"
sys.path.append(str(source / "cmake"))
test_format = lit.formats.ShTest
if config.cross_target or config.sanitizers:
    test_format = import_module("lit_formats").ProgramTests
config.test_format = test_format(execute_external=True)
config.suffixes = [".m", ".mm", ".c", ".cpp", ".ll", ".test"]
config.excludes = ["Inputs", "include", "build"]
config.test_source_root = str(source)
config.test_exec_root = str(build / "test-output")
config.recursiveExpansionLimit = 6

if config.sanitizers:
    # Stale pointers on the stack would hide a leak in one run and not in the next.
    config.environment["LSAN_OPTIONS"] = "use_stacks=0:use_registers=0"
config.environment["OBJCFAST_VERIFY"] = "1"
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), config.llvm_bin_dir, os.environ["PATH"]]
)

features = config.available_features
features.update([config.processor, f"clang-{config.clang_major}"])
if not config.cross_target:
    features.add("native")
if config.sanitizers:
    features.add("sanitized-runtime")
    features.update(f"sanitize-{name}" for name in config.sanitizers.split(","))
if config.build_type == "Debug":
    features.add("debug-runtime")
if "long" in lit_config.params:
    features.add("long-tests")
for tool in ["autoconf", "ccache", "gdb", "lldb-19", "valgrind"]:
    if shutil.which(tool):
        features.add(tool)

emulator = ""
if config.cross_target:
    emulator = f"qemu-{config.processor}"
    config.environment["QEMU_LD_PREFIX"] = f"/usr/{config.cross_target}"


def path(*parts: object) -> str:
    return quote(os.path.join(*map(str, parts)))


def build_and_run(mode: str, suffix: str) -> str:
    return rf"$CHECK_CC {mode} %s \1 -o %t.{suffix} && %run %t.{suffix}"


check_program = " && ".join(
    [
        "case %s in *.mm | *.cpp) CHECK_CC=objcfast-c++ ;; *) CHECK_CC=objcfast-cc ;; esac",
        build_and_run("-O0 %test_include", "O0"),
        build_and_run("-O2 %test_include", "O2"),
        build_and_run("-O2 --no-plugin %test_include", "stock"),
    ]
)
clang_flags = f"{config.abi_flags} -isystem {path(build, 'include/objcfast')}"

config.substitutions += [
    (r"%check_program\b(.*)", SubstituteCaptures(check_program)),
    (r"%objc_plugin\b", "%clang -fobjc-runtime=gnustep-2.0 -fblocks -fplugin=%plugin"),
    (r"%objc_stock\b", "%clang -fobjc-runtime=gnustep-2.2 -fblocks"),
    (r"%clangxx\b", f"{path(config.llvm_bin_dir, 'clang++')} {clang_flags}"),
    (r"%clang\b", f"{path(config.llvm_bin_dir, 'clang')} {clang_flags}"),
    (r"%plugin\b", path(build, "lib/objcfast/objcfast.so")),
    (r"%cc\b", f"{path(build, 'bin/objcfast-cc')} %test_include"),
    (r"%cxx\b", f"{path(build, 'bin/objcfast-c++')} %test_include"),
    (r"%test_include\b", "-I" + path(source, "test/include")),
    (r"%enter_scratch\b", "rm -rf %t && mkdir %t && cd %t"),
    (r"%lib\b", path(build, "lib/objcfast")),
    (r"%build\b", path(build)),
    (r"%root\b", path(source)),
    (r"%run\b", emulator),
    (r"%python\b", path(sys.executable)),
]
