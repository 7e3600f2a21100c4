"""Prints the functions that an IR file defines with an attribute.

usage: functions_with.py ATTRIBUTE FILE.ll
"""

import re
import sys
from pathlib import Path

attribute, path = sys.argv[1:]
ir = Path(path).read_text(encoding="utf-8")
groups = dict(re.findall(r"^attributes (#\d+) = (.*)", ir, re.M))
for name, group in re.findall(r"^define .*?@(.+?)\(.* (#\d+)", ir, re.M):
    if attribute in groups[group]:
        print(name)
