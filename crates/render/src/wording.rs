//! Other words for a book's fixed wording.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use loyd::instructions::{Phrase, Sentence};
use loyd::{Error, ErrorCode};

use crate::drawing::font;
use crate::phrases::{AUTHOR, PHRASES, TITLE};

/// The title, the author and all the fixed wording of a book. The default is English.
///
/// It parses from lines of `key: text`, where `{}` stands for a number or a name and `#` begins a comment. It prints in that
/// form, with every key.
///
/// ```
/// let wording: loyd_render::Wording = "author: Sam Loyd\ntarget: Ziel: {} Züge".parse()?;
/// assert!(wording.to_string().contains("target: Ziel: {} Züge\n"));
/// # Ok::<(), loyd::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wording(BTreeMap<&'static str, String>);

pub(crate) static ENGLISH: Wording = Wording(BTreeMap::new());

fn phrases() -> impl Iterator<Item = Phrase> {
    PHRASES.iter().copied().chain(Phrase::all())
}

impl Wording {
    pub(crate) fn text(&self, phrase: Phrase) -> &str {
        self.0.get(phrase.key).map_or(phrase.english, String::as_str)
    }

    pub(crate) fn say(&self, sentence: &Sentence) -> String {
        let terms: Vec<_> = sentence.terms.iter().map(|&term| self.text(term)).collect();
        self.text(sentence.phrase).replace("{}", &(sentence.value.clone() + &terms.join(", ")))
    }

    fn read_line(&mut self, line: &str) -> Result<(), Error> {
        let Some((key, text)) = line.split_once(':').map(|(key, text)| (key.trim(), text.trim())) else {
            return Err(Error::new(ErrorCode::Syntax, "this is not of the form key: text")
                .with_help("keep each text on one line"));
        };
        let Some(phrase) = phrases().find(|phrase| phrase.key.eq_ignore_ascii_case(key)) else {
            let error = Error::new(
                ErrorCode::UnknownKey,
                format!("there is no key {:?}", key.chars().take(40).collect::<String>()),
            );
            return Err(error.with_help("loyd book --print-wording lists the keys"));
        };
        // A word processor may leave soft hyphens, and lines are broken only at spaces.
        let (key, text) = (phrase.key, &*text.replace('\u{ad}', ""));
        // A title that the font lacks is shortened with a warning, since the book can still be read.
        let lacking = text.chars().find(|&letter| {
            !letter.is_whitespace() && font::glyph(letter).is_none() && ![TITLE, AUTHOR].contains(&phrase)
        });
        let complaint = match (phrase.english.contains("{}"), text.contains("{}"), lacking) {
            (true, false, _) => format!("{key} needs {{}}, as in {:?}", phrase.english),
            (false, true, _) => format!("{key} has nothing to put in place of {{}}"),
            (.., Some(letter)) => format!("the font lacks {letter:?}; it has the letters of most European languages"),
            _ if self.0.insert(key, text.into()).is_some_and(|earlier| earlier != text) => {
                format!("{key} is given twice")
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorCode::BadValue, complaint))
    }
}

impl FromStr for Wording {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut wording = Self::default();
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).map(str::trim);
        for (line, number) in lines.zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#')) {
            wording.read_line(line).map_err(|error| {
                let placed = Error::new(error.code(), format!("line {number} of the wording: {error}"));
                error.help().into_iter().fold(placed, Error::with_help)
            })?;
        }
        Ok(wording)
    }
}

impl fmt::Display for Wording {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        phrases().try_for_each(|phrase| {
            writeln!(formatter, "{}", format!("{}: {}", phrase.key, self.text(phrase)).trim_end())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::phrases::TARGET;

    #[test]
    fn what_is_printed_reads_back() {
        let read: Wording = ENGLISH.to_string().parse().unwrap();
        assert_eq!((read.0.len(), read.to_string()), (phrases().count(), ENGLISH.to_string()));
    }

    #[test]
    fn files_are_read_as_people_save_them() {
        let wording: Wording = "\u{feff}# German\r\n\r\n  Target :  Ziel: {} Züge \rauthor: 曹操".parse().unwrap();
        assert_eq!(wording.say(&TARGET.with(7)), "Ziel: 7 Züge");
    }

    #[test]
    fn a_fault_names_its_line_and_cause() {
        for (text, words) in [
            ("title: A\ntagret: {}", "line 2 of the wording: there is no key"),
            ("target: Ziel", "needs {}"),
            ("answers: {}", "nothing to put"),
            ("answers: 答え", "the font lacks"),
            ("easy: a\neasy: b", "twice"),
            ("Lösungen", "key: text"),
        ] {
            assert!(text.parse::<Wording>().unwrap_err().to_string().contains(words), "{text}");
        }
    }
}
