//! The table of routes, through which a face runs any request by name on a JSON body.

use std::io::{self, Write};

use loyd::{Budget, Error, Limit};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::app::{assess, catalogue, draft, map, play, playback, trace};
use crate::spelling::{Fields, Spelling};
use crate::{Analyze, ApiError, AskHint, AskReview, Context, Draw, Generate, NewPuzzle, Solve, Verify};

/// The media type of one JSON object.
pub const JSON: &str = "application/json";
/// The media type of JSON objects, one a line.
pub const JSON_LINES: &str = "application/x-ndjson";

/// Every route.
pub const ROUTES: &[Route] = &[
    Route::json::<Solve>("solve"),
    Route::json::<Verify>("verify"),
    Route::json::<AskHint>("hint"),
    Route::json::<AskReview>("review"),
    Route::json::<Analyze>("analyze"),
    Route::new::<Generate, NewPuzzle>("generate", |body, context| run(body, context, Generate::reply)),
    Route { answer: None, ..Route::new::<Draw, ()>("picture", |body, context| run(body, context, Draw::reply)) },
    Route { request: None, ..Route::new::<(), catalogue::Catalogue>("catalogue", catalogue::reply) }.quick(),
    Route::json::<play::Open>("open").quick(),
    Route::json::<play::LegalMoves>("moves").quick(),
    Route::json::<draft::ReadDraft>("read-draft").quick(),
    Route::json::<draft::WriteDraft>("write-draft").quick(),
    Route::json::<playback::Playback>("playback"),
    Route::json::<assess::Assess>("assess"),
    Route::json::<trace::AskTrace>("trace"),
    Route::json::<map::Map>("map"),
    Route::json::<map::Locate>("locate"),
    Route::json::<map::Reach>("reach"),
];

/// A request whose answer is one JSON object.
pub trait Request: DeserializeOwned + JsonSchema {
    /// What it gives.
    type Answer: Serialize + JsonSchema;

    /// Does the work, which may take long. The error is not yet [respelled](Spelling).
    fn run(self, context: &Context) -> Result<Self::Answer, Error>;

    /// Respells any text of `answer` that can name an option.
    fn respell(_answer: &mut Self::Answer, _spelling: &dyn Spelling) {}
}

type Handler = fn(&[u8], &Context) -> Result<Reply, ApiError>;
type Describe = fn(&mut SchemaGenerator) -> Schema;

/// A named request, with the schemas of what it takes and gives.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Route {
    /// Its name, such as `solve`.
    pub name: &'static str,
    /// Whether it never searches, and so need not wait behind requests that do.
    pub is_quick: bool,
    /// Makes the schema of its body. `None` if it takes no body.
    pub request: Option<Describe>,
    /// Makes the schema of its answer. `None` if the answer is a file.
    pub answer: Option<Describe>,
    handler: Handler,
}

impl Route {
    /// The route called `name`.
    pub fn named(name: &str) -> Option<&'static Self> {
        ROUTES.iter().find(|route| route.name == name)
    }

    /// Runs the request in `body`. Keys and options in the result are spelled as this route's fields.
    pub fn call(&self, body: &[u8], context: &Context) -> Result<Reply, ApiError> {
        (self.handler)(body, context)
    }

    const fn new<R: JsonSchema, A: JsonSchema>(name: &'static str, handler: Handler) -> Self {
        let request: Describe = SchemaGenerator::subschema_for::<R>;
        Self {
            name,
            is_quick: false,
            request: Some(request),
            answer: Some(SchemaGenerator::subschema_for::<A>),
            handler,
        }
    }

    const fn json<R: Request>(name: &'static str) -> Self {
        Self::new::<R, R::Answer>(name, |body, context| {
            run(body, context, |request: R, context| {
                let mut answer = request.run(context)?;
                R::respell(&mut answer, &fields::<R>());
                Reply::json(&answer, &context.budget)
            })
        })
    }

    const fn quick(self) -> Self {
        Self { is_quick: true, ..self }
    }
}

fn fields<R: JsonSchema>() -> Fields {
    Fields(|| schemars::schema_for!(R))
}

fn run<R: DeserializeOwned + JsonSchema>(
    body: &[u8],
    context: &Context,
    reply: impl FnOnce(R, &Context) -> Result<Reply, Error>,
) -> Result<Reply, ApiError> {
    let refuse = |cause: String| {
        ApiError::new("bad-request", format!("the body is not the JSON that this route takes: {cause}"))
    };
    let mut json = serde_json::Deserializer::from_slice(body);
    let request = serde_path_to_error::deserialize(&mut json).map_err(|error| refuse(error.to_string()))?;
    json.end().map_err(|error| refuse(error.to_string()))?;
    reply(request, context).map_err(|error| match error.limit() {
        Some(Limit::Cancelled) => Error::from(context.report_cancel_as).into(),
        _ => fields::<R>().error(error).into(),
    })
}

/// An answer as bytes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reply {
    /// [`JSON`], [`JSON_LINES`], or the type of a picture.
    pub media_type: &'static str,
    /// The bytes. JSON has no newline at its end.
    pub body: Vec<u8>,
}

impl Reply {
    pub(crate) fn json(answer: &impl Serialize, budget: &Budget) -> Result<Self, Error> {
        let mut reply = Self { media_type: JSON, body: Vec::new() };
        reply.push_line(answer, budget).map(|()| reply)
    }

    /// Adds a line of JSON, or nothing if it passes the memory limit, as a solution that is made as it is written can.
    pub(crate) fn push_line(&mut self, answer: &impl Serialize, budget: &Budget) -> Result<(), Error> {
        let length = self.body.len();
        self.body.extend((length > 0).then_some(b'\n'));
        serde_json::to_writer(Bounded(&mut self.body, budget), answer).map_err(|_| {
            self.body.truncate(length);
            Limit::Memory.into()
        })
    }
}

struct Bounded<'a>(&'a mut Vec<u8>, &'a Budget);

impl Write for Bounded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check_memory(self.0.len() + bytes.len()).map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
