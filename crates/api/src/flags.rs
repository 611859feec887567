//! The flags that are made from what the library declares.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use loyd::Key;

use crate::input::Rules;
use crate::values::Scalar;

/// A parser that takes the keyword of any of `values`, and lists them in help and completions.
pub fn keywords<T: Copy + Into<&'static str>>(values: &[T]) -> PossibleValuesParser {
    PossibleValuesParser::new(values.iter().map(|&value| value.into()))
}

fn flag(key: Key) -> Arg {
    let flag = Arg::new(key.name).long(key.name).value_name(key.value_name).help(key.about());
    // A title or a drawn goal may begin with a hyphen.
    let flag = flag.allow_negative_numbers(true).allow_hyphen_values(["name", "goal"].contains(&key.name));
    key.bare_value.into_iter().fold(flag, |flag, value| flag.num_args(0..=1).default_missing_value(value))
}

impl<const FOR_STYLES: bool> Args for Rules<FOR_STYLES> {
    fn augment_args(command: Command) -> Command {
        let heading =
            if FOR_STYLES { "For some styles" } else { "Rules (each wins over the same key in the puzzle text)" };
        command.args(Self::keys().map(|key| flag(key).help_heading(heading)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const FOR_STYLES: bool> FromArgMatches for Rules<FOR_STYLES> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |key: Key| Some((key.name.into(), Scalar::Text(matches.get_one::<String>(key.name)?.clone())));
        Ok(Self(Self::keys().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}
