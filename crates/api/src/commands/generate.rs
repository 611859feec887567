//! New puzzles.

use loyd::generate::{Batch, Generated, Recipe, fresh_seed};
use loyd::{BatchEntry, Error, ErrorCode, Grade, ReadOptions};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::values::{BoardSize, Count};
use crate::{ApiError, Context, Geometry, GeometryOption, JSON, JSON_LINES, Limits, Reply, Rules, input};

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
    /// Aim for the grade that analyze gives. A list, such as easy,hard, shares the count in order
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true, value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(value_parser = crate::keywords(Grade::ALL)))]
    #[serde(default, deserialize_with = "words")]
    #[schemars(with = "Option<Words>")]
    difficulty: Vec<String>,
    /// The fewest moves that the shortest solution may have
    #[cfg_attr(feature = "clap", arg(long, value_name = "MOVES"))]
    min_length: Option<u64>,
    /// The most moves that the shortest solution may have. With both bounds and a count, the lengths rise evenly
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
    /// A batch of puzzles that the new ones must also be unlike
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub exclude: Option<String>,
    /// Let puzzles be mirror images of each other, or share much of a solution
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    allow_similar: bool,
    /// Whether to add coordinates
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub geometry: GeometryOption,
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
    /// A blocks puzzle whose tray, pieces, goal and rules to keep
    #[cfg_attr(feature = "clap", arg(long, value_name = "PUZZLE", help_heading = "For some styles"))]
    pub like: Option<String>,
    /// Keys of puzzle text, where the style takes them
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(default)]
    rules: Rules<true>,
    /// The limits, which are for all the puzzles together
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub limits: Limits,
}

/// A new puzzle, with its coordinates if they were asked for.
#[derive(Debug, Serialize, JsonSchema)]
pub struct NewPuzzle {
    #[serde(flatten)]
    generated: Generated,
    #[serde(flatten)]
    geometry: Option<Geometry>,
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
    pub fn puzzles(&self, context: &Context) -> Result<Batch, Error> {
        let budget = context.within(&self.limits).budget;
        self.recipe()?.tables(context.tables.clone()).batch(self.count(), &budget)
    }

    /// One of the [`puzzles`](Self::puzzles), as JSON gives it.
    pub fn answer(&self, generated: Generated, context: &Context) -> Result<NewPuzzle, Error> {
        let geometry =
            self.geometry.of(&generated.puzzle, generated.moves.as_ref(), &context.within(&self.limits).budget)?;
        Ok(NewPuzzle { generated, geometry })
    }

    /// A line for each puzzle. If a limit comes after some were made, the error is the last line.
    pub(crate) fn reply(self, context: &Context) -> Result<Reply, Error> {
        let mut reply = Reply { media_type: if self.count() == 1 { JSON } else { JSON_LINES }, body: Vec::new() };
        let written = self.puzzles(context)?.try_for_each(|made| match made {
            Ok(made) => reply.push_line(&self.answer(made, context)?, &context.budget),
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

    fn recipe(&self) -> Result<Recipe, Error> {
        let mut recipe = Recipe::new(self.style.parse()?).seed(self.seed.unwrap_or_else(fresh_seed));
        recipe = self.size.iter().fold(recipe, |recipe, size| recipe.size(size.0));
        recipe = self.min_length.into_iter().fold(recipe, Recipe::min_length);
        recipe = self.max_length.into_iter().fold(recipe, Recipe::max_length);
        recipe = self.mask.iter().fold(recipe, Recipe::mask);
        recipe = self.walls.into_iter().fold(recipe, Recipe::walls);
        recipe = self.pieces.iter().fold(recipe, Recipe::pieces);
        recipe = self.rules.iter().fold(recipe, |recipe, (key, value)| recipe.rule(key, value));
        if let Some(text) = &self.like {
            recipe = recipe.like(input::read(text, &ReadOptions::new())?);
        }
        for entry in BatchEntry::split(self.exclude.as_deref().unwrap_or_default())? {
            recipe = recipe.exclude([entry.read(&ReadOptions::new())?]);
        }
        let grades = self.difficulty.iter().map(|word| word.parse()).collect::<Result<Vec<Grade>, _>>()?;
        Ok(recipe
            .difficulties(grades)
            .allow_similar(self.allow_similar)
            .longest(self.longest)
            .unique(self.unique)
            .single_route(self.single_route))
    }
}
