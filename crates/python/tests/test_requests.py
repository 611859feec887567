"""Solving, verifying, hints, analysis and generating: the same requests and answers as the other faces have."""

import inspect
import json
import pickle
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy
import pytest
from common import EASY, ENDLESS, FIFTEEN, ROOT, command_json

import loyd
from loyd import Puzzle

SCHEMA = json.loads(max((ROOT / "crates/web/tests/fixtures").glob("schema-v*.json")).read_text(encoding="utf-8"))


def properties(definition: dict[str, Any]) -> set[str]:
    if "$ref" in definition:
        return properties(SCHEMA["$defs"][definition["$ref"].rpartition("/")[2]])
    return set(definition.get("properties", ())).union(*map(properties, definition.get("anyOf", ())))


@pytest.mark.parametrize(
    ("route", "function", "answer"),
    [
        ("solve", Puzzle.solve, loyd.Result),
        ("solve", loyd.solve_many, loyd.Result),
        ("verify", Puzzle.verify, loyd.Verdict),
        ("hint", Puzzle.hint, loyd.Hint),
        ("analyze", Puzzle.analyze, loyd.Analysis),
        ("picture", Puzzle.render, None),
        ("generate", loyd.generate, None),
    ],
)
def test_every_field_of_a_route_is_a_keyword_or_an_attribute(
    route: str, function: Callable[..., object], answer: type | None
) -> None:
    described = SCHEMA["routes"][f"/api/{route}"]
    said_otherwise = {"puzzle", "rules", "format", "after", "geometry"}
    assert properties(described["request"]) - said_otherwise <= set(inspect.signature(function).parameters)
    if answer:
        assert properties(described["answer"]) - {"layout", "pieces", "steps"} <= set(answer.__annotations__)


def test_an_error_takes_every_field() -> None:
    assert properties(SCHEMA["$defs"]["Error"]) == set(inspect.signature(loyd.Error).parameters)


@pytest.mark.parametrize("name", ["huarong-dao", "schoenbrunn", "1 2/0 3", "2 1/0 3"])
def test_answers_are_the_commands(name: str) -> None:
    puzzle = Puzzle(name)
    result = puzzle.solve()
    assert result.to_dict() | {"stats": None} == command_json("solve", name) | {"stats": None}
    assert puzzle.hint().to_dict() == command_json("hint", name)
    assert puzzle.analyze().to_dict() == command_json("analyze", name)
    moves = result.moves or "R"
    assert puzzle.verify(moves, optimal=True).to_dict() == command_json("verify", name, moves, "--optimal")


def test_a_result_is_a_value() -> None:
    result = Puzzle(EASY).solve()
    assert repr(result) == "Result(status='solved', length=4, optimal=True, moves='RDRD')"
    assert str(result) == "4 moves, proved shortest"
    assert (result.reason, result.puzzle, result["length"]) == (None, Puzzle(EASY), 4)
    restored = pickle.loads(pickle.dumps(result))
    assert (restored, restored.stats, restored.puzzle) == (result, result.stats, result.puzzle)
    result.to_dict()["length"] = 5
    with pytest.raises(AttributeError):
        result.length = 5
    assert result.length == 4
    assert not hasattr(result, "lenght")


def test_only_a_solution_is_true() -> None:
    assert Puzzle("1 2/3 0").solve()
    assert not Puzzle("2 1/3 0").solve()
    assert Puzzle(EASY).verify(["R", "D", "R", "D"])
    assert not Puzzle(EASY).verify("RD")


@pytest.mark.parametrize("limit", [0.01, "10ms", timedelta(milliseconds=10), numpy.float32(0.01)])
def test_a_limit_is_a_status(limit: Any) -> None:
    result = Puzzle(FIFTEEN).solve(time_limit=limit, **ENDLESS)
    assert (result.status, result.moves, bool(result)) == ("limit", None, False)


def test_lists_and_notations() -> None:
    assert sorted(Puzzle("0 3/2 1").solve(all=True).solutions or []) == ["DRULDR", "RDLURD"]
    assert Puzzle("0 3/2 1").solve(all=True, max=1).complete is False
    assert Puzzle(EASY).solve(notation="tile").moves == "LULU"


def test_millions_of_moves_are_written_when_they_are_asked_for() -> None:
    (puzzle,) = loyd.generate("tiles", size=130, seed=1)
    result = puzzle.solve(algorithm="constructive")
    assert "moves=" not in repr(result)
    assert len(result.moves or "") == result.length
    with pytest.raises(loyd.Error, match="memory_limit"):
        puzzle.solve(algorithm="constructive", memory_limit="8M").to_dict()


def test_a_hint_reviews_the_moves_played() -> None:
    hint = Puzzle(EASY).hint("RDD")
    assert (hint.remaining, hint.move, hint.best_moves) == (3, "U", ["U"])
    assert hint.first_mistake is not None
    assert (hint.first_mistake.number, hint.first_mistake.better) == (3, "R")


def test_a_review_lists_each_loss() -> None:
    review = pickle.loads(pickle.dumps(Puzzle(EASY).review(list("RDDURLRD"))))
    assert [(loss.number, loss.cost, loss.better) for loss in review.losses] == [(3, 2, "R"), (6, 2, "D")]
    assert review.to_dict() == command_json("review", str(Puzzle(EASY)), "RDDURLRD")


def test_an_arrow_maze_is_a_grid_of_words() -> None:
    rows = [["R-e", "B-s"], ["_", "G"]]
    maze = Puzzle(rows)
    assert (maze.kind, maze.to_list(), maze.solve().moves) == ("arrows", rows, "e1 s1")
    assert Puzzle(maze.to_numpy()) == maze == pickle.loads(pickle.dumps(maze))


def test_an_analysis_has_numbers_and_puzzles() -> None:
    analysis = pickle.loads(pickle.dumps(Puzzle("0 3/2 1").analyze()))
    assert (analysis.states, analysis.shortest_solutions, analysis.routes) == (12, 2, None)
    assert analysis.hardest.puzzle.solve().length == analysis.hardest.length == 6
    assert analysis.difficulty.grade == "easy"


def test_generated_puzzles_are_the_commands() -> None:
    (puzzle,) = loyd.generate("rook", size=(4, 5), seed=7, min_length=6, turns="no-u-turn")
    flags = ["--size", "4x5", "--seed", "7", "--min-length", "6", "--turns", "no-u-turn"]
    assert str(puzzle) == command_json("generate", "rook", *flags)["puzzle"]
    assert len(set(loyd.generate("tiles", size=3, count=4, difficulty=["easy", "medium"], seed=1))) == 4


def test_a_mask_is_text_or_a_path(tmp_path: Path) -> None:
    mask = "#####\n#####\n##S##\n#####\n#####\n"
    (tmp_path / "mask").write_text(mask)
    assert loyd.generate("klondike", mask=mask, seed=1) == loyd.generate("klondike", mask=tmp_path / "mask", seed=1)


def test_a_shortfall_keeps_what_was_made() -> None:
    with pytest.raises(loyd.ShortfallError) as raised:
        loyd.generate("tiles", size=2, count=50, seed=1)
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.code == "limit"
    assert 0 < len(set(error.puzzles)) <= 12


def test_generate_keeps_a_puzzles_pieces_and_avoids_others() -> None:
    tray = loyd.Puzzle("kind: blocks\ngoal: A r3c2\nAAB/C.D/E..")
    (hardest,) = loyd.generate("blocks", like=tray, longest=True)
    (other,) = loyd.generate("blocks", like=tray, longest=True, exclude=[hardest], allow_similar=True)
    assert hardest != other
    assert hardest.pieces().keys() == tray.pieces().keys()
    assert hardest.solve()["length"] >= tray.analyze()["hardest"].length
