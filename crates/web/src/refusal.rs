//! Why a request got no answer.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use loyd::Limit;
use schemars::JsonSchema;
use serde::Serialize;

/// The body of every answer that is not a success.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Refusal {
    #[serde(skip)]
    http_status: StatusCode,
    /// Always `error`.
    status: &'static str,
    error: Cause,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Cause {
    /// The puzzle, the moves or an option is at fault.
    Input(Box<loyd::Error>),
    /// The request as a whole is at fault, or the server could not do the work.
    Request { code: &'static str, message: String },
}

impl Refusal {
    pub fn new(http_status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        Self { http_status, status: "error", error: Cause::Request { code, message: message.into() } }
    }

    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad-request", message)
    }

    /// For a sound request whose work ended with nothing to show.
    pub fn unfinished(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "limit", message)
    }

    pub fn unsolvable(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "unsolvable", message)
    }

    pub fn internal() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "the work failed; this is a bug in loyd")
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("strings and numbers can be written")
    }
}

impl From<loyd::Error> for Refusal {
    fn from(error: loyd::Error) -> Self {
        match error.limit() {
            Some(limit) => limit.into(),
            None => {
                Self { http_status: StatusCode::BAD_REQUEST, status: "error", error: Cause::Input(Box::new(error)) }
            }
        }
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        // A client that is still there to read this did not cancel: the server's clock did.
        Self::unfinished(if limit == Limit::Cancelled { Limit::Time } else { limit }.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response =
            (self.http_status, [(header::CONTENT_TYPE, "application/json")], self.to_json()).into_response();
        if matches!(self.http_status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(1));
        }
        response
    }
}
