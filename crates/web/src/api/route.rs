//! What every route has in common: reading the body, queueing, and writing the answer.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{FromRequest, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::progress::{self, JSON_LINES, Latest};
use crate::queue::{Lane, Queues};
use crate::refusal::Refusal;
use crate::work::Work;

pub(super) const MAX_BODY_BYTES: usize = 1 << 20;

/// The body of a POST, which knows how to answer itself in JSON.
pub(super) trait Route: DeserializeOwned + JsonSchema + 'static {
    const PATH: &'static str;
    const LANE: Lane;
    type Answer: Serialize + JsonSchema;

    /// Runs on a thread of its own, so it may take time.
    fn answer(self, work: Work) -> Result<Self::Answer, Refusal>;
}

pub(super) async fn handle<R: Route>(State(queues): State<Arc<Queues>>, request: Request) -> Result<Response, Refusal> {
    let wants_progress = accepts_lines(request.headers());
    let body = read_body(request).await?;
    let latest = Latest::new();
    let answer = queues.join(R::LANE)?.run(latest.clone(), move |work| {
        serde_json::to_vec(&parse::<R>(&body)?.answer(work)?).map_err(|_| Refusal::internal())
    });
    Ok(if wants_progress {
        ([(header::CONTENT_TYPE, JSON_LINES)], progress::lines(latest, answer)).into_response()
    } else {
        json(answer.await?)
    })
}

pub(super) fn json(body: impl Into<Bytes>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body.into()).into_response()
}

pub(super) async fn read_body(request: Request) -> Result<Bytes, Refusal> {
    Bytes::from_request(request, &()).await.map_err(|rejection: BytesRejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => Refusal::new(status, "too-large", "a request may hold at most 1 MiB"),
        _ => Refusal::bad_request("the request body could not be read"),
    })
}

pub(super) fn parse<R: DeserializeOwned>(body: &[u8]) -> Result<R, Refusal> {
    serde_json::from_slice(body)
        .map_err(|error| Refusal::bad_request(format!("the body is not the JSON that this route takes: {error}")))
}

fn accepts_lines(headers: &HeaderMap) -> bool {
    headers.get(header::ACCEPT).and_then(|accept| accept.to_str().ok()).is_some_and(|list| list.contains(JSON_LINES))
}
