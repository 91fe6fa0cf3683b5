import dataclasses
import doctest
import inspect
import re
from pathlib import Path

import pytest

import taquin

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", [page for page in PAGES if "```pycon" in (ROOT / page).read_text("utf-8")])
def test_the_examples_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted and not outcome.failed


def test_the_package_docstring_runs():
    outcome = doctest.testmod(taquin)
    assert outcome.attempted and not outcome.failed


def promises():
    for name in taquin.__all__:
        item = getattr(taquin, name)
        assert item.__doc__, name
        if inspect.isfunction(item):
            parameters = inspect.signature(item).parameters.values()
            bare = inspect.Signature([one.replace(annotation=one.empty) for one in parameters])
            yield f"{name}{bare}"
        else:
            fields = [one.name for one in dataclasses.fields(item)] if dataclasses.is_dataclass(item) else []
            ours = [
                one for kind in item.__mro__ if kind.__module__.startswith("taquin") for one in vars(kind)
            ]
            yield f"{name}: {' '.join(one for one in dict.fromkeys(fields + ours) if one[0] != '_')}".rstrip()


def test_the_api_is_as_promised():
    assert list(promises()) == (ROOT / "tests/snapshots/python.txt").read_text().splitlines()
