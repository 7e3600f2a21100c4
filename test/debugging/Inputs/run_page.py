"""Follows a page of the manual in the current folder, and compares each output with the page's.

A block that starts with `// NAME` or `# NAME` is saved under that name. In a console block, `$ `
starts a command. Addresses may differ, but those that are equal on the page must be equal in the
output.
"""
import difflib
import re
import subprocess
import sys
from pathlib import Path


def normalised(text):
    seen = {}
    text = re.sub(r"0x[0-9a-f]{9,}", lambda m: f"ADDRESS{seen.setdefault(m[0], len(seen))}", text)
    return [line.rstrip() for line in text.splitlines()]


page = Path(sys.argv[1]).read_text()
commands = failures = 0
for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S):
    if named := re.match(r"(?://|#) (\S+)\n", block):
        Path(named[1]).write_text(block)
    if language != "console":
        continue
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        result = subprocess.run(["bash", "-o", "pipefail", "-c", command], text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        commands += 1
        if result.returncode != 0 or normalised(shown) != normalised(result.stdout):
            failures += 1
            print(f"$ {command}\nexit status {result.returncode}",
                  *difflib.ndiff(normalised(shown), normalised(result.stdout)), sep="\n")
sys.exit(failures != 0 or commands == 0)
