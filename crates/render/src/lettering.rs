//! Stand-ins for the labels and titles that the embedded font cannot write.

use std::cell::LazyCell;
use std::collections::HashSet;

use loyd::scene::{Move, Scene};

use crate::drawing::font;

/// Each label that the font lacks, with the unused letter or number that takes its place.
#[derive(Clone, Debug)]
pub(crate) struct StandIns(Vec<(String, String)>);

impl StandIns {
    pub fn new(scene: &Scene) -> Self {
        let labels = || scene.pieces.iter().map(|piece| piece.label.as_str());
        let taken = LazyCell::new(|| labels().collect::<HashSet<_>>());
        let letters = ('A'..='Z').chain('a'..='z').map(String::from);
        let unused = letters.chain((1u32..).map(|number| number.to_string())).filter(|name| !taken.contains(&**name));
        Self(labels().filter(|label| !font::can_write(label)).map(String::from).zip(unused).collect())
    }

    /// `scene` with only labels and a title that can be written.
    pub fn scene(&self, scene: &Scene) -> Scene {
        let mut scene = scene.clone();
        scene.title = scene.title.as_deref().and_then(writable_title);
        scene.pieces.iter_mut().for_each(|piece| piece.label = self.sentence(&piece.label));
        scene
    }

    /// `moves` in words that can be written.
    pub fn moves(&self, moves: &[Move]) -> Vec<Move> {
        let mut moves = moves.to_vec();
        moves.iter_mut().for_each(|one| one.words = self.sentence(&one.words));
        moves
    }

    /// `text`, which may name pieces, with their stand-ins.
    pub fn sentence(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, (label, stand_in)| text.replace(label, stand_in))
    }
}

/// What the font can write of `title`, unless that is next to nothing.
pub(crate) fn writable_title(title: &str) -> Option<String> {
    let written = font::writable(title.trim());
    (!written.is_empty() && (font::can_write(title) || written.chars().any(char::is_alphanumeric))).then_some(written)
}

/// One sentence for each way in which pictures of `scene` will differ from its text, for want of a character.
///
/// ```
/// let puzzle: loyd::Puzzle = "BAAC/BAAC/DEEF/DGHF/I..鼠".parse()?;
/// assert_eq!(loyd_render::font_warnings(&puzzle.scene()), ["the font lacks some labels, so 鼠 is drawn as J"]);
/// # Ok::<(), loyd::Error>(())
/// ```
pub fn font_warnings(scene: &Scene) -> Vec<String> {
    let swaps = StandIns::new(scene).0;
    let swaps: Vec<_> = swaps.iter().map(|(label, by)| format!("{} is drawn as {by}", label.escape_debug())).collect();
    let labels = (!swaps.is_empty()).then(|| format!("the font lacks some labels, so {}", swaps.join(", ")));
    labels.into_iter().chain(scene.title.as_deref().and_then(|title| font_warning("title", title))).collect()
}

/// `noun` says what kind of name `title` is.
pub(crate) fn font_warning(noun: &str, title: &str) -> Option<String> {
    let lacking = title.chars().any(|letter| !letter.is_whitespace() && font::glyph(letter).is_none());
    lacking.then(|| match writable_title(title) {
        Some(written) => format!("the font lacks part of the {noun}, so it is drawn as \"{written}\""),
        None => format!("the font cannot write the {noun}, so it is left out"),
    })
}
