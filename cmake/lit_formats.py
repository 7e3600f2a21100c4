"""A module of its own, because lit sends the test format to its worker processes by name."""

import re
from pathlib import Path
from typing import Any, Iterator

import lit.formats


class ProgramTests(lit.formats.ShTest):
    """Only the tests that run a program: the others do not depend on how the runtime is built."""

    def getTestsInDirectory(self, *arguments: Any) -> Iterator[Any]:
        for test in super().getTestsInDirectory(*arguments):
            text = Path(test.getSourcePath()).read_bytes()
            if re.search(rb"%(run|check_program|each_linker)\b", text):
                yield test
