"""usage: check_layers.py ROOT OBJECTS

Prints each include, and each use of a symbol, that goes against the order of the layers. OBJECTS
holds the runtime's object files, under the paths of their sources.
"""

import re
import subprocess
import sys
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*(?:include|import)\s*(?:"(.+?)"|<(clang/.+?)>)', re.M)
RUNTIME_LAYERS = """
    include base abi fast heap model dispatch object reflection language exceptions load root
""".split()
# All that a layer may use from a later one.
UPWARD_ENTRY_POINTS = {
    "objcfast_drop_side_state",  # A class that is disposed of is an object too.
    "object_dispose",  # Stands in for a missing -dealloc.
}
# What each of the plugin's folders may include besides itself and LLVM: folders, or single files.
PLUGIN_USES = {
    "Model": {"abi"},
    "Link": {"Model", "Pipeline/Passes.h"},
    "Speculate": {"abi", "Model", "Pipeline/Passes.h"},
    "Ownership": {"abi", "Model", "Pipeline/Passes.h"},
    "Escape": {"abi", "Model", "Speculate", "Pipeline/Passes.h"},
    "Profile": {"Model", "Pipeline/Passes.h"},
    "Lower": {"abi", "Model", "Pipeline/Passes.h"},
    "Pipeline": {"abi", "Model", "Link"},
    "Rewrite": {"Model", "Pipeline/Passes.h", "clang"},
}


def includes(root, folder):
    for file in sorted((root / folder).rglob("*.*")):
        for quoted, of_clang in INCLUDE.findall(file.read_text()):
            yield file.relative_to(root), quoted or of_clang


def wrong_includes(root):
    for file, target in includes(root, "runtime"):
        allowed = RUNTIME_LAYERS[: RUNTIME_LAYERS.index(file.parts[1]) + 1]
        if "/" in target and target.split("/")[0] not in allowed:
            yield file, target
    for file, target in includes(root, "plugin"):
        folder = file.parts[1]
        allowed = {folder, "llvm", *PLUGIN_USES.get(folder, ())}
        if not allowed & {target, target.split("/")[0]}:
            yield file, target


def symbols(root, objects):
    """Yields the source, the name and whether it is defined there, for each external symbol."""
    # Going by the sources leaves out the objects of files that have since moved.
    sources = {
        f"{objects / file}.o": file
        for file in (path.relative_to(root) for path in sorted(root.glob("runtime/*/*")))
        if Path(f"{objects / file}.o").exists()
    }
    listing = subprocess.check_output(["llvm-nm", "-APg", *sources], text=True)
    for path, name, kind in re.findall(r"^(.+?\.o): (\S+) (\w)", listing, re.M):
        yield sources[path], name, kind not in "Uwv"


def wrong_uses(root, objects):
    def rank(file):
        return RUNTIME_LAYERS.index(file.parts[1])

    found = list(symbols(root, objects))
    homes = {name: file for file, name, is_defined in found if is_defined}
    for file, name, is_defined in found:
        is_upward = not is_defined and rank(homes.get(name, file)) > rank(file)
        if is_upward and name not in UPWARD_ENTRY_POINTS:
            yield f"{file} must not use {name} of {homes[name]}"


root, objects = map(Path, sys.argv[1:])
faults = [f"{file} must not include {target}" for file, target in wrong_includes(root)]
sys.exit("\n".join([*faults, *wrong_uses(root, objects)]) or None)
