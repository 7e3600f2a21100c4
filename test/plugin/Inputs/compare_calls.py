"""Checks that two IR files make the same calls, in the same order, in each function.

usage: compare_calls.py EXPECTED.ll ACTUAL.ll
"""

import difflib
import re
import sys

DEFINE = re.compile(r'^define .*?@("[^"]+"|[\w.$]+)\(')
CALL = re.compile(r'\b(call|invoke) [^@]*?(@"[^"]+"|@[\w.$]+|%)[\w.]*\(')
OPERAND = re.compile(r'@"?(\.objc_selector_|\._OBJC_(?:WEAK_)?REF_CLASS_)([\w:]+)')


def calls(path):
    """One line for each call, and for each use of a selector or class."""
    found = []
    function = None
    with open(path, encoding="utf-8") as ir:
        for line in ir:
            if define := DEFINE.match(line):
                function = define[1]
            elif line.startswith("}"):
                function = None
            elif function:
                # The plugin finds the superclass in another way.
                while "@objc_msg_lookup_super(" in line and found and "_CLASS_" in found[-1][1]:
                    found.pop()
                found += [(function, " ".join(each)) for each in CALL.findall(line)[:1]]
                found += [(function, "".join(each)) for each in OPERAND.findall(line)]
    return [f"{name}: {what}\n" for name, what in sorted(found, key=lambda pair: pair[0])]


expected, actual = map(calls, sys.argv[1:])
if not any("@objc_alloc" in line for line in expected):
    sys.exit("the expected file has no rewritten send")
sys.exit("".join(difflib.unified_diff(expected, actual, *sys.argv[1:])) or None)
