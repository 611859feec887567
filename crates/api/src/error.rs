//! Why a request got no answer.

use loyd::{Error, ErrorCode};
use schemars::JsonSchema;
use serde::Serialize;

/// What is sent in place of an answer.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ApiError {
    /// Always `error`.
    status: &'static str,
    error: Cause,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Cause {
    /// The puzzle, the moves or an option is at fault, or a limit ended the work.
    Input(Box<Error>),
    /// The request as a whole is at fault, or it could not be run.
    Request { code: &'static str, message: String },
}

impl ApiError {
    /// An error about the request as a whole, such as a transport raises.
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { status: "error", error: Cause::Request { code, message: message.into() } }
    }

    /// The library's code, unless the error is about the request as a whole.
    pub fn code(&self) -> Option<ErrorCode> {
        match &self.error {
            Cause::Input(error) => Some(error.code()),
            Cause::Request { .. } => None,
        }
    }

    /// Its JSON, on one line.
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("strings and numbers can be written")
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        Self { status: "error", error: Cause::Input(Box::new(error)) }
    }
}
