//! The fixed wording of pictures and books, apart from each family's rules.

loyd::phrases! {
    TITLE = "title": "Puzzles";
    AUTHOR = "author": "";
    ONE_PUZZLE = "one-puzzle": "1 puzzle, with its answer";
    PUZZLES = "puzzles": "{} puzzles, with answers";
    CONTENTS = "contents": "Contents";
    OTHER_PUZZLES = "other-puzzles": "Puzzles";
    ABOUT_TARGETS = "about-targets": "Under each puzzle is a target: the number of moves in its answer. Any solution counts, but can you match it?";
    ABOUT_GRADES = "about-grades": "The grades are estimates, from the length of the answer and the choices on the way.";
    ABOUT_CELLS = "about-cells": "A square is named by its row and column: r2c3 is in row 2, column 3.";
    EXAMPLE = "example": "Example";
    EXAMPLE_ROUTE = "example-route": "This one takes {} moves. The numbered arrows show them in order.";
    EXAMPLE_STEPS = "example-steps": "This one takes {} moves. A move is written as its piece, its direction, and the distance if that is more than one square.";
    PUZZLE = "puzzle": "Puzzle {}";
    EASY = "easy": "easy";
    MEDIUM = "medium": "medium";
    HARD = "hard": "hard";
    TARGET = "target": "Target: {} moves";
    TARGET_OF_ONE = "target-one": "Target: 1 move";
    ANSWERS = "answers": "Answers";
    CONTINUED = "continued": "continued";
    SHORTEST = "answer-shortest": "{} moves, the fewest possible.";
    ONE_MOVE = "answer-one": "1 move.";
    FOUND = "answer-found": "{} moves. A shorter answer may exist.";
    ALREADY_SOLVED = "answer-solved": "It is already solved.";
    UNSOLVABLE = "answer-unsolvable": "It cannot be solved.";
    NOT_FOUND = "answer-not-found": "No answer was found.";
    IN_NOTATION = "answer-in-notation": "As loyd verify reads them: {}";
    TOO_MANY = "answer-too-long": "They are too many to print; loyd solve lists them.";
    GOAL_BOARD = "goal-board": "Goal";
    END = "end": "End";
    START = "key-start": "start";
    HERE = "key-here": "here";
    GOAL = "key-goal": "goal";
    EXIT = "key-exit": "exit";
    GOAL_OF = "key-goal-of": "goal of {}";
    WALL = "key-wall": "wall";
    GATE = "key-gate": "gate";
    IN_PLACE = "key-in-place": "in place";
    JOINED = "key-joined": "joined to the same label";
    RED = "key-red": "red";
    YELLOW = "key-yellow": "yellow";
    BLUE = "key-blue": "blue";
}
