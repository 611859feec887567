"""Making puzzles, and treating them as values."""

import copy
import pickle
from pathlib import Path

import numpy
import pytest
from common import EASY, run_python

import loyd
from loyd import Puzzle


def test_every_source_gives_the_same_puzzle(tmp_path: Path) -> None:
    path = tmp_path / "board.txt"
    path.write_text("0 1 3\n4 2 5\n7 8 6\n", encoding="utf-16")
    arrays = [numpy.array(EASY, dtype) for dtype in ("u1", ">i8", "f4", "O", "U1")]
    puzzles = [
        Puzzle("0 1 3/4 2 5/7 8 6"),
        Puzzle(path),
        Puzzle(path.read_bytes()),
        Puzzle([0, 1, 3, 4, 2, 5, 7, 8, 6]),
        Puzzle(((None, 1, 3), (4, 2, 5), (7, 8, 6))),
        Puzzle(list(arrays[0])),
        Puzzle([list(row) for row in arrays[0]]),
        Puzzle(numpy.asfortranarray(EASY)),
        Puzzle(Puzzle(EASY)),
        *map(Puzzle, arrays),
    ]
    assert set(puzzles) == {Puzzle(EASY)}


@pytest.mark.parametrize("name", loyd.catalogue())
def test_a_game_survives_text_and_pickling(name: str) -> None:
    game = Puzzle(name)
    for _ in range(4):
        for other in (Puzzle(str(game)), pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
            assert (other, hash(other), other.to_list()) == (game, hash(game), game.to_list())
            assert sorted(other.legal_moves()) == sorted(game.legal_moves())
        game = game.play(game.legal_moves()[-1:])


def test_a_sum_maze_keeps_its_debt_and_its_trail() -> None:
    start = Puzzle("schoenbrunn-sum")
    moves = start.split_moves(start.solve().moves or "")
    for played in range(len(moves) + 1):
        game = pickle.loads(pickle.dumps(start.play(moves[:played])))
        assert game == start.play(moves[:played])
        assert game.solve().length == len(moves) - played
        assert game.verify(moves[played:])


def test_a_pickled_sum_maze_still_bars_the_cells_visited() -> None:
    game = Puzzle("schoenbrunn-sum").play("n n")
    assert pickle.loads(pickle.dumps(game)).legal_moves() == game.legal_moves() == []


def test_long_labels_outlast_pickling_and_new_rules() -> None:
    game = Puzzle([["red", "blue", "."], [".", ".", "."]], kind="blocks", goal="red").play("red:D")
    restored = pickle.loads(pickle.dumps(game))
    assert restored == game != Puzzle(str(game))
    assert restored.play("red:R") == game.play("red:R")
    assert Puzzle(game, metric="steps").solve().moves == "red:R red:R red:U"


def test_rules_and_position_count_for_equality_but_the_way_there_does_not() -> None:
    puzzle = Puzzle(EASY)
    assert puzzle.play("RL") == puzzle != puzzle.play("R")
    assert Puzzle(EASY, goal="snail") != puzzle != str(puzzle)


def test_a_puzzle_cannot_be_changed() -> None:
    puzzle = Puzzle(EASY)
    puzzle.to_list()[0][0] = 9
    puzzle.to_numpy()[0, 0] = 9
    with pytest.raises(AttributeError):
        puzzle.name = "mine"  # type: ignore[misc]
    with pytest.raises(AttributeError):
        del puzzle._position
    assert puzzle.to_list() == EASY


def test_rules_take_python_values() -> None:
    for goal in (EASY, numpy.array(EASY), [0, 1, 3, 4, 2, 5, 7, 8, 6]):
        assert Puzzle(EASY, goal=goal).is_solved()
    assert Puzzle([1, 2, 3, 4, 0, 5], size=(2, 3)).shape == (2, 3)
    assert Puzzle(["AA.", "..."], goal=["...", ".AA"], rails=False).solve().length == 1
    assert Puzzle(["AA.", "..."], goal=["...", ".AA"], rails=True).solve().status == "unsolvable"
    maze = Puzzle([[1, 1], [1, 1]], kind="jump", directions=["e", "s"], goal=["r1c2", "r2c1"], sum=None)
    assert maze.goals() == {"player": [(0, 1), (1, 0)]}


@pytest.mark.parametrize("name", ["fifteen", "huarong-dao", "klondike"])
def test_boards_go_to_lists_and_arrays_and_back(name: str) -> None:
    puzzle = Puzzle(name)
    assert numpy.asarray(puzzle).shape == puzzle.shape
    assert Puzzle(puzzle.to_list(), name=puzzle.name) == Puzzle(puzzle.to_numpy(), name=puzzle.name) == puzzle


def test_pieces_and_goals() -> None:
    klotski = Puzzle("huarong-dao")
    assert klotski.pieces()["E"] == [(2, 1), (2, 2)]
    assert klotski.goals() == {"A": [(3, 1), (3, 2), (4, 1), (4, 2)]}
    assert (Puzzle(EASY).pieces()[6], Puzzle(EASY).goals()[6]) == ([(2, 2)], [(1, 2)])


def test_reprs_are_short() -> None:
    assert repr(Puzzle(EASY)) == "<Puzzle tiles 0 1 3/4 2 5/7 8 6>"
    assert repr(Puzzle("huarong-dao")) == "<Puzzle 'Huarong Dao' blocks BAAC/BAAC/DEEF/DGHF/I..J>"
    assert repr(Puzzle(numpy.arange(100).reshape(10, 10))) == "<Puzzle tiles 10x10>"


def test_numpy_is_optional() -> None:
    code = """
import sys
sys.modules["numpy"] = None
import loyd
board = [[1, 2], [0, 3]]
print(loyd.Puzzle(board).solve().moves, loyd.Puzzle(board).to_list(), loyd.distances([board]))
"""
    assert run_python(code) == "R [[1, 2], [0, 3]] [1]\n"


def test_slides_loose_goals_and_notations() -> None:
    board = loyd.Puzzle("1 2 3/4 5 6/0 7 8", metric="slides")
    assert (board.solve().moves, board.legal_moves()) == ("R2", ["U", "U2", "R", "R2"])
    assert (board.verify("RR").steps, board.verify("RR").slides) == (2, 1)
    assert board.play("8", notation="numbers").is_solved()
    assert board.hint("D", notation="tile").move == "U"
    twins = loyd.Puzzle([[0, 1, 1], [2, 2, 0]], kind="tiles", goal="1 1 ?/? ? ?")
    assert twins.solve().moves == "r1c1:R r1c2:R"
    assert twins.pieces() == {1: [(0, 1), (0, 2)], 2: [(1, 0), (1, 1)]}
    assert loyd.Puzzle("rate-your-mind-pal").to_list()[3] == ["P", "L", "A", "."]
