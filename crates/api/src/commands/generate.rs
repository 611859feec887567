//! New puzzles.

use loyd::generate::{Generated, Recipe, Shortfall, fresh_seed};
use loyd::{Error, ErrorCode, Grade};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use crate::values::{BoardSize, Count};
use crate::{ApiError, Context, JSON, JSON_LINES, Limits, Reply, Rules};

/// Makes new puzzles, each checked by the solver.
#[derive(Debug, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Generate {
    /// The sort of puzzle
    #[cfg_attr(feature = "clap", arg(ignore_case = true, value_parser = crate::keywords(loyd::generate::Style::ALL)))]
    style: String,
    /// ROWSxCOLUMNS, or one number for a square. A klondike's size counts its exits: Loyd's is 23
    #[cfg_attr(feature = "clap", arg(long))]
    size: Option<BoardSize>,
    /// The source of every random choice (default: a new one)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    seed: Option<u64>,
    /// How many different puzzles to make (default: 1)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    count: Option<Count>,
    /// Aim for a band of lengths that suits the style and size. A list, such as easy,hard, shares the count in order
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true, value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(value_parser = crate::keywords(Grade::ALL)))]
    #[serde(default, deserialize_with = "words")]
    #[schemars(with = "Option<Words>")]
    difficulty: Vec<String>,
    /// The fewest moves that the shortest solution may have
    #[cfg_attr(feature = "clap", arg(long, value_name = "MOVES"))]
    min_length: Option<u64>,
    /// The most moves that the shortest solution may have
    #[cfg_attr(feature = "clap", arg(long, value_name = "MOVES"))]
    max_length: Option<u64>,
    /// Give the longest puzzle found within the time limit, or else within a fixed effort
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    longest: bool,
    /// Require exactly one shortest solution
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    unique: bool,
    /// Require exactly one route, of any length
    #[cfg_attr(feature = "clap", arg(long, help_heading = "For some styles"))]
    #[serde(default)]
    single_route: bool,
    /// A drawing of the outline, with # for a cell, . or space for none, and S for the start
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = "For some styles"))]
    pub mask: Option<String>,
    /// The number of wall cells (default: 0)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "For some styles"))]
    #[cfg_attr(feature = "clap", arg(num_args = 0..=1, default_missing_value = "1"))]
    walls: Option<usize>,
    /// The pieces, such as '2x2 4*2x1 ##/#.'. The first must reach the goal
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", help_heading = "For some styles"))]
    pieces: Option<String>,
    /// Keys of puzzle text, where the style takes them
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(default)]
    rules: Rules<true>,
    /// The limits, which are for all the puzzles together
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub limits: Limits,
}

/// A list, or one string with commas.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Words {
    Joined(String),
    List(Vec<String>),
}

fn words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(match Option::deserialize(deserializer)? {
        Some(Words::Joined(text)) => text.split(',').map(Into::into).collect(),
        Some(Words::List(list)) => list,
        None => Vec::new(),
    })
}

impl Generate {
    /// How many puzzles it asks for.
    pub fn count(&self) -> usize {
        self.count.map_or(1, |count| count.0)
    }

    /// The puzzles, each made when it is asked for. Stop at the first shortfall.
    pub fn puzzles(&self, context: &Context) -> Result<impl Iterator<Item = Result<Generated, Shortfall>>, Error> {
        let budget = context.within(&self.limits).budget;
        let shares = self.shares(self.recipe()?.tables(context.tables.clone()))?;
        let batches: Result<Vec<_>, _> = shares.iter().map(|(recipe, count)| recipe.batch(*count, &budget)).collect();
        Ok(batches?.into_iter().flatten())
    }

    /// A line for each puzzle. If a limit comes after some were made, the error is the last line.
    pub(crate) fn reply(self, context: &Context) -> Result<Reply, Error> {
        let mut reply = Reply { media_type: if self.count() == 1 { JSON } else { JSON_LINES }, body: Vec::new() };
        let written = self.puzzles(context)?.try_for_each(|made| match made {
            Ok(made) => reply.push_line(&made, &context.budget),
            Err(mut shortfall) => {
                shortfall.limit = context.reported(shortfall.limit);
                Err(Error::new(ErrorCode::Limit, shortfall.to_string()))
            }
        });
        match written {
            Err(error) if reply.body.is_empty() => return Err(error),
            Err(error) => reply.body.extend([b'\n'].into_iter().chain(ApiError::from(error).to_json())),
            Ok(()) => {}
        }
        Ok(reply)
    }

    /// A recipe and a count for each difficulty. The first ones take what is left over.
    fn shares(&self, recipe: Recipe) -> Result<Vec<(Recipe, usize)>, Error> {
        let count = self.count();
        let grades = self.difficulty.iter().map(|word| word.parse()).collect::<Result<Vec<Grade>, _>>()?;
        if grades.is_empty() {
            return Ok(vec![(recipe, count)]);
        }
        // Two batches of one difficulty would hold the same puzzles.
        if let Some(index) = (1..grades.len()).find(|&index| grades[..index].contains(&grades[index])) {
            return Err(Error::new(ErrorCode::BadValue, format!("`difficulty` lists {} twice", grades[index])));
        }
        if count < grades.len() {
            let message = format!("`difficulty` lists {} grades, but `count` is {count}", grades.len());
            return Err(Error::new(ErrorCode::BadValue, message).with_help("raise `count`"));
        }
        let share =
            |(index, &grade): (usize, _)| (recipe.clone().difficulty(grade), (count - index).div_ceil(grades.len()));
        Ok(grades.iter().enumerate().map(share).collect())
    }

    fn recipe(&self) -> Result<Recipe, Error> {
        let mut recipe = Recipe::new(self.style.parse()?).seed(self.seed.unwrap_or_else(fresh_seed));
        recipe = self.size.iter().fold(recipe, |recipe, size| recipe.size(size.0));
        recipe = self.min_length.into_iter().fold(recipe, Recipe::min_length);
        recipe = self.max_length.into_iter().fold(recipe, Recipe::max_length);
        recipe = self.mask.iter().fold(recipe, Recipe::mask);
        recipe = self.walls.into_iter().fold(recipe, Recipe::walls);
        recipe = self.pieces.iter().fold(recipe, Recipe::pieces);
        recipe = self.rules.iter().fold(recipe, |recipe, (key, value)| recipe.rule(key, value));
        Ok(recipe.longest(self.longest).unique(self.unique).single_route(self.single_route))
    }
}
