"""usage: recipe.py PAGE HEADING [NUMBER]    Prints a code block from under a heading of a page."""

import re
import sys
from pathlib import Path

page = (Path(__file__).parents[3] / sys.argv.pop(1)).read_text()
section = re.search(rf"^#+ {re.escape(sys.argv[1])}\n(.*?)(?=^#+ |\Z)", page, re.M | re.S)[1]
blocks = re.findall(r"^```\w*\n(.*?)^```", section, re.M | re.S)
sys.stdout.write(blocks[int(sys.argv[2]) - 1 if len(sys.argv) > 2 else 0])
