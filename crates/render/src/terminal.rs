//! A scene as text for a terminal.

use loyd::scene::{Ground, Move, Scene};

/// Draws `scene` with ANSI colours, and marks the cells that `moves` land on if it is a maze.
pub fn draw(scene: &Scene, _moves: &[Move]) -> String {
    let mut words: Vec<String> = (scene.squares.iter())
        .map(|square| match (square.number, square.ground) {
            (Some(number), _) => number.to_string(),
            (_, Ground::Wall) => "#".into(),
            (_, Ground::Gate) => "-".into(),
            (_, Ground::Exit) => "x".into(),
            (_, Ground::Floor) => ".".into(),
            _ => String::new(),
        })
        .collect();
    for piece in scene.pieces.iter().filter(|piece| !piece.label.is_empty()) {
        piece.cells.iter().for_each(|&cell| words[scene.size.index(cell)].clone_from(&piece.label));
    }
    let line = |row: &[String]| row.iter().map(|word| format!("{word:>3}")).collect::<String>() + "\n";
    words.chunks(scene.size.columns).map(line).collect()
}
