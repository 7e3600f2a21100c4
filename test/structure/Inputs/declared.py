"""Reads Clang's JSON syntax tree, and prints the functions and variables declared as exported."""

import json
import sys

for declaration in json.load(sys.stdin)["inner"]:
    if any(child["kind"] == "VisibilityAttr" for child in declaration.get("inner", [])):
        print(declaration["name"])
