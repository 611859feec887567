//! The JSON routes, and the schema that is made from their types.

mod assess;
mod catalogue;
mod generate;
mod hint;
mod input;
mod map;
mod picture;
mod play;
mod playback;
mod route;
mod solve;
mod trace;

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use self::route::{MAX_BODY_BYTES, Route};
use crate::progress::Running;
use crate::queue::Queues;
use crate::refusal::Refusal;

/// Routes and fields are only ever added, which keeps the version.
const VERSION: u32 = 1;

pub(crate) fn router() -> Router<Arc<Queues>> {
    Api::new()
        .catalogue()
        .post::<solve::Solve>()
        .post::<play::Open>()
        .post::<play::LegalMoves>()
        .post::<playback::Playback>()
        .post::<hint::AskHint>()
        .post::<assess::Assess>()
        .post::<generate::Generate>()
        .post::<trace::AskTrace>()
        .post::<map::Map>()
        .post::<map::Locate>()
        .post::<map::Reach>()
        .picture()
        .with_schema()
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
}

/// Adds each route to the router and to the schema at once, so that the two cannot differ.
struct Api {
    router: Router<Arc<Queues>>,
    types: SchemaGenerator,
    routes: Map<String, Value>,
}

impl Api {
    fn new() -> Self {
        Self { router: Router::new(), types: SchemaSettings::draft2020_12().into_generator(), routes: Map::new() }
    }

    fn post<R: Route>(mut self) -> Self {
        let (request, answer) = (self.types.subschema_for::<R>(), self.types.subschema_for::<R::Answer>());
        self.routes.insert(R::PATH.into(), json!({"method": "POST", "request": request, "answer": answer}));
        Self { router: self.router.route(R::PATH, post(route::handle::<R>)), ..self }
    }

    fn catalogue(mut self) -> Self {
        const PATH: &str = "/api/catalogue";
        let answer = self.types.subschema_for::<catalogue::Catalogue>();
        self.routes.insert(PATH.into(), json!({"method": "GET", "answer": answer}));
        Self { router: with_constant(self.router, PATH, &json!(catalogue::catalogue())), ..self }
    }

    fn picture(mut self) -> Self {
        const PATH: &str = "/api/picture";
        let request = self.types.subschema_for::<picture::Draw>();
        self.routes.insert(PATH.into(), json!({"method": "POST", "request": request}));
        Self { router: self.router.route(PATH, post(picture::handle)), ..self }
    }

    fn with_schema(mut self) -> Router<Arc<Queues>> {
        let (refusal, progress) = (self.types.subschema_for::<Refusal>(), self.types.subschema_for::<Running>());
        let schema = json!({
            "$schema": self.types.settings().meta_schema,
            "title": "The loyd HTTP API",
            "version": VERSION,
            "routes": self.routes,
            "refusal": refusal,
            "progress": progress,
            "$defs": self.types.take_definitions(true),
        });
        with_constant(self.router, "/api/schema", &schema)
    }
}

fn with_constant(router: Router<Arc<Queues>>, path: &str, answer: &Value) -> Router<Arc<Queues>> {
    let body = Bytes::from(answer.to_string());
    router.route(path, get(move || std::future::ready(route::json(body.clone()))))
}
