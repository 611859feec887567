"""The examples in the docs, the docstrings and the stub."""

import ast
import doctest
import inspect
import re
from pathlib import Path
from typing import Any

import pytest
from common import ROOT

import loyd
from loyd import _native

# A `python` block prints the `text` block that follows it, or nothing. A `pycon` block is a doctest.
EXAMPLE = re.compile(r"^```(python|pycon)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_examples(
    page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    examples = EXAMPLE.findall((ROOT / page).read_text(encoding="utf-8"))
    assert examples
    names: dict[str, Any] = {}
    for language, code, printed in examples:
        if language == "python":
            # Each must work if it is pasted alone.
            exec(code, {})
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            doctest.DocTestRunner(verbose=False).run(test, clear_globs=False)
            names = test.globs
        assert capsys.readouterr().out == printed


def test_all_that_is_public_has_a_docstring() -> None:
    public = [getattr(loyd, name) for name in loyd.__all__]
    public += [member for name, member in vars(loyd.Puzzle).items() if not name.startswith("_")]
    assert [each for each in public if not each.__doc__] == []
    assert doctest.testmod(loyd, verbose=False).failed == 0


def test_the_stub_has_the_native_modules_functions() -> None:
    def compare(nodes: list[ast.stmt], owner: object) -> None:
        stubs = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        actual = {name for name in dir(owner) if not name.startswith("_") and callable(getattr(owner, name))}
        assert set(stubs) - {"__new__"} == actual
        for name in actual:
            stub, member = stubs[name], getattr(owner, name)
            if isinstance(stub, ast.ClassDef):
                compare(stub.body, member)
            else:
                assert [each.arg for each in stub.args.args] == list(inspect.signature(member).parameters)

    compare(ast.parse(Path(loyd.__file__).with_name("_native.pyi").read_text(encoding="utf-8")).body, _native)
