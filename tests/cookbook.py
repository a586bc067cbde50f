"""The questions in docs/cookbook.md, which the tests and a benchmark both ask."""

import re
from pathlib import Path

TEXT = (Path(__file__).parent.parent / "docs" / "cookbook.md").read_text()
QUESTIONS = dict(re.findall(r"^([^\n]+\?)\n\n```sql\n(.*?)```", TEXT, re.M | re.S))
