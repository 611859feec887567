use std::num::NonZeroUsize;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use loyd::generate::{Generated, Recipe, Shortfall, Style, fresh_seed};
use loyd::{Error, ErrorCode, Grade, Size, decode_text};

use crate::exit::{Exit, Failure};
use crate::limits::LimitArgs;
use crate::output::{CAUTION, FAINT, Output, message};
use crate::{input, table_cache};

/// Make new puzzles, each checked by the solver
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loyd generate rook --difficulty hard
  loyd generate rook --count 20 --difficulty easy,medium,hard
  loyd generate klondike --single-route --min-length 12
  loyd generate rush-hour --walls 1 --count 10 --seed 7 | loyd solve --batch -
  loyd generate blocks --size 5x4 --pieces '2x2 ##/#. 2*2x1 1x2 4*1x1'

The time limit is for the whole batch. Without one, a seed gives the same puzzles on any machine.")]
pub struct Generate {
    /// The sort of puzzle
    #[arg(ignore_case = true, value_parser = styles())]
    style: Style,

    /// ROWSxCOLUMNS, or one number for a square. A klondike's size counts its exits: Loyd's is 23
    #[arg(long, value_parser = parse_size)]
    size: Option<Size>,

    /// The source of every random choice [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,

    /// Aim for a band of lengths that suits the style and size. A list, such as easy,hard, shares --count in order
    #[arg(long, ignore_case = true, value_delimiter = ',', value_parser = difficulties())]
    difficulty: Vec<Grade>,

    /// The fewest moves that the shortest solution may have
    #[arg(long, value_name = "MOVES")]
    min_length: Option<u64>,

    /// The most moves that the shortest solution may have
    #[arg(long, value_name = "MOVES")]
    max_length: Option<u64>,

    /// Give the longest puzzle found within the time limit, or else within a fixed effort
    #[arg(long)]
    longest: bool,

    /// Require exactly one shortest solution
    #[arg(long)]
    unique: bool,

    #[command(flatten)]
    own: StyleArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For some styles")]
struct StyleArgs {
    /// Mazes: require exactly one route, of any length
    #[arg(long)]
    single_route: bool,

    /// klondike: a drawing of the outline, with # for a cell, . or space for none, and S for the start
    #[arg(long, value_name = "FILE")]
    mask: Option<String>,

    /// Mazes: rook, bishop, queen, or a list such as 'e s'
    #[arg(long)]
    directions: Option<String>,

    /// rook: any, no-u-turn, alternate or toggle
    #[arg(long)]
    turns: Option<String>,

    /// rook and sum: the cell to start on, such as r1c1
    #[arg(long, value_name = "CELL")]
    start: Option<String>,

    /// rook and sum: the cell to reach. tiles: standard, blank-first or snail
    #[arg(long)]
    goal: Option<String>,

    /// sum: the total that a route must reach [default: 0]
    #[arg(long, value_name = "TOTAL", allow_negative_numbers = true)]
    sum: Option<String>,

    /// klotski, rush-hour and blocks: the number of wall cells [default: 0]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1")]
    walls: Option<usize>,

    /// klotski, rush-hour and blocks: what counts as a move: moves, slides or steps
    #[arg(long)]
    metric: Option<String>,

    /// blocks: the pieces, such as '2x2 4*2x1 ##/#.'. The first must reach the goal
    #[arg(long, value_name = "LIST")]
    pieces: Option<String>,
}

fn styles() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::ALL.iter().map(|style| style.keyword())).try_map(|word| word.parse())
}

fn difficulties() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new(Grade::ALL.iter().map(|level| level.keyword())).try_map(|word| word.parse())
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    let square = text.parse().map(|side| Size::new(side, side));
    square.or_else(|_| text.parse()).map_err(|_| "write ROWSxCOLUMNS, such as 5x4, or one number for a square")
}

/// Applies `choose` if the flag was given.
fn with<T>(recipe: Recipe, flag: Option<T>, choose: impl FnOnce(Recipe, T) -> Recipe) -> Recipe {
    match flag {
        Some(value) => choose(recipe, value),
        None => recipe,
    }
}

impl Generate {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let (count, budget) = (self.count.get(), self.limits.budget());
        let batches: Result<Vec<_>, _> =
            self.shares(self.recipe()?)?.iter().map(|(recipe, count)| recipe.batch(*count, &budget)).collect();
        for (index, made) in batches?.into_iter().flatten().enumerate() {
            match made {
                Ok(made) => write_puzzle(output, &made, index)?,
                Err(shortfall) => {
                    explain(&shortfall, index, count);
                    return Ok(Exit::Limit);
                }
            }
        }
        Ok(Exit::Done)
    }

    /// A recipe and a count for each difficulty. The first ones take what is left over.
    fn shares(&self, recipe: Recipe) -> Result<Vec<(Recipe, usize)>, Error> {
        let (count, grades) = (self.count.get(), &self.difficulty);
        if grades.is_empty() {
            return Ok(vec![(recipe, count)]);
        }
        // Two batches of one difficulty would hold the same puzzles.
        if let Some(index) = (1..grades.len()).find(|&index| grades[..index].contains(&grades[index])) {
            return Err(Error::new(ErrorCode::BadValue, format!("--difficulty lists {} twice", grades[index])));
        }
        if count < grades.len() {
            let message = format!("--difficulty lists {} grades, but --count is {count}", grades.len());
            return Err(Error::new(ErrorCode::BadValue, message).with_help("raise --count"));
        }
        let share =
            |(index, &grade): (usize, _)| (recipe.clone().difficulty(grade), (count - index).div_ceil(grades.len()));
        Ok(grades.iter().enumerate().map(share).collect())
    }

    fn recipe(&self) -> Result<Recipe, Error> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let mut recipe = Recipe::new(self.style).seed(seed).longest(self.longest).unique(self.unique);
        recipe = with(recipe, self.size, Recipe::size);
        recipe = with(recipe, self.min_length, Recipe::min_length);
        recipe = with(recipe, self.max_length, Recipe::max_length);
        self.own.add_to(recipe.tables(table_cache::tables()))
    }
}

impl StyleArgs {
    fn add_to(&self, mut recipe: Recipe) -> Result<Recipe, Error> {
        let rules = [
            ("directions", &self.directions),
            ("turns", &self.turns),
            ("start", &self.start),
            ("goal", &self.goal),
            ("sum", &self.sum),
            ("metric", &self.metric),
        ];
        for (key, value) in rules {
            recipe = with(recipe, value.as_ref(), |recipe, value| recipe.rule(key, value));
        }
        recipe = with(recipe, self.mask.as_deref().map(read_mask).transpose()?, Recipe::mask);
        recipe = with(recipe, self.walls, Recipe::walls);
        recipe = with(recipe, self.pieces.as_ref(), Recipe::pieces);
        Ok(recipe.single_route(self.single_route))
    }
}

fn read_mask(path: &str) -> Result<String, Error> {
    Ok(decode_text(&input::contents(path)?)?.into_owned())
}

/// Standard output gets nothing but puzzles, so that it can be saved or piped.
fn write_puzzle(output: &mut Output, made: &Generated, index: usize) -> Result<(), Failure> {
    if output.is_json() {
        output.json_line(made)?;
        return output.flush();
    }
    write!(output, "{}{}", if index == 0 { "" } else { "\n" }, made.puzzle)?;
    output.flush()?;
    let facts = match made.length {
        Some(1) => "1 move, proved shortest".into(),
        Some(length) => format!("{length} moves, proved shortest"),
        None => "Solvable, length not proved".into(),
    };
    message(format_args!("{FAINT}{facts}. Seed {}.{FAINT:#}", made.seed));
    Ok(())
}

fn explain(shortfall: &Shortfall, made: usize, count: usize) {
    let progress = if count > 1 { format!(" after {made} of {count}") } else { String::new() };
    message(format_args!("{CAUTION}Stopped{progress}:{CAUTION:#} {shortfall}."));
    if let Some(closest) = &shortfall.closest {
        message(format_args!("\n{}", closest.puzzle));
    }
    message(format_args!("Ask for less, change the --size, or search for longer with --time-limit."));
}
