import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "examples"))

# No test touches the user's own tables.
TABLES = tempfile.TemporaryDirectory()
os.environ["TAQUIN_TABLES"] = TABLES.name
