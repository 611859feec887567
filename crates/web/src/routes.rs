//! The routes of `loyd_api` over HTTP, and their schema.

use std::future::ready;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use loyd::{Budget, Tables};
use loyd_api::{ApiError, Context, JSON, JSON_LINES, ROUTES, Route};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::error::HttpError;
use crate::progress::{self, LatestProgress, Running};
use crate::queue::Queues;

/// Routes and fields are only ever added, which keeps the version.
const VERSION: u32 = 1;
const MAX_BODY_BYTES: usize = 1 << 20;

pub(crate) fn router() -> Router<Arc<Queues>> {
    let mut router = Router::new().route("/api/schema", constant(schema().to_string().into()));
    for route in ROUTES {
        let handler = if route.request.is_some() {
            post(move |State(queues), request| handle(route, queues, request))
        } else {
            let reply = route.call(&[], &Context::new(Budget::new(), Tables::default()));
            constant(reply.expect("it has no input and no limit").body.into())
        };
        router = router.route(&path(route), handler);
    }
    router.layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
}

fn path(route: &Route) -> String {
    format!("/api/{}", route.name)
}

fn constant(json: Bytes) -> MethodRouter<Arc<Queues>> {
    get(move || ready(([(header::CONTENT_TYPE, JSON)], json.clone())))
}

async fn handle(route: &'static Route, queues: Arc<Queues>, request: Request) -> Result<Response, HttpError> {
    let accepted = request.headers().get(header::ACCEPT).and_then(|list| list.to_str().ok());
    let wants_progress = accepted.is_some_and(|list| list.contains(JSON_LINES));
    let body = Bytes::from_request(request, &()).await.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => {
            HttpError::new(rejection.status(), "too-large", "a request may hold at most 1 MiB")
        }
        _ => HttpError::new(StatusCode::BAD_REQUEST, "bad-request", "the request body could not be read"),
    })?;
    let latest = LatestProgress::new();
    let reply = queues.join(route)?.run(latest.clone(), body);
    Ok(if route.answer.is_none() {
        let file = reply.await?;
        ([(header::CONTENT_TYPE, file.media_type), (header::CONTENT_DISPOSITION, "attachment")], file.body)
            .into_response()
    } else if wants_progress {
        ([(header::CONTENT_TYPE, JSON_LINES)], progress::lines(latest, reply)).into_response()
    } else {
        let reply = reply.await?;
        ([(header::CONTENT_TYPE, reply.media_type)], reply.body).into_response()
    })
}

fn schema() -> Value {
    let mut types = SchemaSettings::draft2020_12().into_generator();
    let mut routes = Map::new();
    for route in ROUTES {
        let mut entry = json!({"method": if route.request.is_some() { "POST" } else { "GET" }});
        for (part, describe) in [("request", route.request), ("answer", route.answer)] {
            describe.into_iter().for_each(|describe| entry[part] = describe(&mut types).into());
        }
        routes.insert(path(route), entry);
    }
    json!({
        "$schema": types.settings().meta_schema,
        "title": "The loyd HTTP API",
        "version": VERSION,
        "routes": routes,
        "refusal": types.subschema_for::<ApiError>(),
        "progress": types.subschema_for::<Running>(),
        "$defs": types.take_definitions(true),
    })
}
