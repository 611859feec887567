//! Errors with their HTTP statuses.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use loyd::ErrorCode;
use loyd_api::{ApiError, JSON};

pub(crate) struct HttpError {
    status: StatusCode,
    pub body: ApiError,
}

impl HttpError {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        Self { status, body: ApiError::new(code, message) }
    }
}

impl From<ApiError> for HttpError {
    fn from(body: ApiError) -> Self {
        let status = match body.code() {
            Some(ErrorCode::Limit | ErrorCode::Unsolvable) => StatusCode::UNPROCESSABLE_ENTITY,
            Some(ErrorCode::Internal) => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        Self { status, body }
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let mut response = (self.status, [(header::CONTENT_TYPE, JSON)], self.body.to_json()).into_response();
        if matches!(self.status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(1));
        }
        response
    }
}
