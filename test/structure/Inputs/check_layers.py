"""usage: check_layers.py ROOT    Prints each include that goes against the order of the layers."""

import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*(?:include|import)\s*(?:"(.+?)"|<(clang/.+?)>)', re.M)
RUNTIME_LAYERS = "include base abi fast heap model dispatch object language load root".split()
# What each of the plugin's folders may include besides itself and LLVM: folders, or single files.
PLUGIN_USES = {
    "Model": {"abi"},
    "Link": {"Model"},
    "Speculate": {"abi", "Model", "Pipeline/Passes.h"},
    "Ownership": {"abi", "Model", "Pipeline/Passes.h"},
    "Lower": {"abi", "Model", "Pipeline/Passes.h"},
    "Pipeline": {"abi", "Model", "Link"},
    "Rewrite": {"Model", "Pipeline/Passes.h", "clang"},
}


def includes(root, folder):
    for file in sorted((root / folder).rglob("*.*")):
        for quoted, of_clang in INCLUDE.findall(file.read_text()):
            yield file.relative_to(root), quoted or of_clang


def violations(root):
    for file, target in includes(root, "runtime"):
        allowed = RUNTIME_LAYERS[: RUNTIME_LAYERS.index(file.parts[1]) + 1]
        if "/" in target and target.split("/")[0] not in allowed:
            yield file, target
    for file, target in includes(root, "plugin"):
        folder = file.parts[1]
        allowed = {folder, "llvm", *PLUGIN_USES.get(folder, ())}
        if not allowed & {target, target.split("/")[0]}:
            yield file, target


found = [f"{file} must not include {target}" for file, target in violations(Path(sys.argv[1]))]
sys.exit("\n".join(found) or None)
