"""Files, and what a notebook shows."""

import base64
import io
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest
from common import EASY
from IPython.core.formatters import DisplayFormatter
from PIL import GifImagePlugin

import loyd
from loyd import Puzzle

SVG = "{http://www.w3.org/2000/svg}"


def shown(value: object) -> dict[str, str]:
    formatter: Any = DisplayFormatter()
    bundle: dict[str, str] = formatter.format(value)[0]
    return bundle


def image_in(html: str) -> bytes:
    tag = ElementTree.fromstring(html + "</img>")
    return base64.b64decode(tag.attrib["src"].partition(",")[2])


@pytest.mark.parametrize(("ending", "start"), [("svg", b"<"), ("png", b"\x89PNG"), ("gif", b"GIF"), ("pdf", b"%PDF")])
def test_the_ending_picks_the_format(tmp_path: Path, ending: str, start: bytes) -> None:
    path = tmp_path / f"answer.{ending}"
    Puzzle(EASY).render(path, solution=True, range=(1, 2), cell_size=20)
    assert path.read_bytes().startswith(start)


def test_no_solution_leaves_no_file(tmp_path: Path) -> None:
    with pytest.raises(loyd.Error) as raised:
        Puzzle("fourteen-fifteen").render(tmp_path / "answer.gif", solution=True)
    assert (raised.value.code, list(tmp_path.iterdir())) == ("unsolvable", [])


def test_a_missing_glyph_is_a_warning_at_the_callers_line(tmp_path: Path) -> None:
    with pytest.warns(RuntimeWarning) as caught:
        Puzzle(EASY, name="\N{ELEPHANT}").render(tmp_path / "board.png")
    assert caught[0].filename == __file__


@pytest.mark.parametrize("name", ["huarong-dao", "1 2/0 3"])
def test_a_puzzle_is_a_picture_and_its_solution_an_animation(name: str) -> None:
    puzzle = Puzzle(name)
    assert "<animate" not in shown(puzzle)["image/svg+xml"]
    bundle = shown(puzzle.solve())
    assert "<animate" in bundle["image/svg+xml"]
    assert image_in(bundle["text/html"]).decode() == bundle["image/svg+xml"]


def test_a_mazes_jumps_are_shown_one_by_one() -> None:
    result = Puzzle("schoenbrunn").solve()
    gif = GifImagePlugin.GifImageFile(io.BytesIO(image_in(shown(result)["text/html"])))
    assert gif.n_frames > (result.length or 0) > 0


def test_a_name_stays_text() -> None:
    name = '<script>alert("&")</script>'
    puzzle = Puzzle(EASY, name=name)
    for value in (puzzle, puzzle.solve()):
        root = ElementTree.fromstring(shown(value)["image/svg+xml"])
        assert name in "".join(root.itertext())
        assert root.find(f".//{SVG}script") is None


def test_what_is_large_is_shown_in_part() -> None:
    (wide,), (long,) = loyd.generate("tiles", size=(3, 200), seed=1), loyd.generate("tiles", size=8, seed=1)
    assert "top left corner" in shown(wide)["image/svg+xml"]
    assert "top left corner" in shown(wide.solve(algorithm="constructive"))["image/svg+xml"]
    assert "The first 500" in shown(long.solve(algorithm="constructive"))["image/svg+xml"]


def test_results_with_no_solution_are_shown_too() -> None:
    assert "cannot be solved" in shown(Puzzle("2 1/3 0").solve())["image/svg+xml"]
    assert list(shown(next(loyd.solve_many(["???"])))) == ["text/plain"]
