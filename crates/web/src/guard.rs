//! Keeping other web sites out.
//!
//! Any site that the user visits can send requests to a local port. The `Origin` check refuses those. A site can also
//! point its own name at 127.0.0.1 and so pass as the same origin. The `Host` check refuses that.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::{StatusCode, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::error::HttpError;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const ON_EVERY_ANSWER: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// The names by which the server may be called.
pub(crate) struct Hosts {
    chosen: String,
    loopback_only: bool,
}

impl Hosts {
    pub fn new(chosen: &str, bound: IpAddr) -> Self {
        Self { chosen: chosen.into(), loopback_only: bound.is_loopback() }
    }

    /// Any port will do, so that a tunnel or a container can map it.
    fn allow(&self, authority: &str) -> bool {
        let Ok(authority) = authority.parse::<Authority>() else { return false };
        let host = authority.host();
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            _ if authority.as_str().contains('@') => false,
            Ok(address) => address.is_loopback() || !self.loopback_only,
            Err(_) => host.eq_ignore_ascii_case("localhost") || host.eq_ignore_ascii_case(&self.chosen),
        }
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let host = host.filter(|host| self.allow(host)).ok_or("the Host header does not name this server")?;
        let is_own = |origin: &HeaderValue| {
            let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
            authority.is_some_and(|(_, authority)| authority.eq_ignore_ascii_case(host))
        };
        if headers.get_all(header::ORIGIN).iter().all(is_own) { Ok(()) } else { Err("the Origin is another site") }
    }
}

pub(crate) async fn guard(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match hosts.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(why) => HttpError::new(StatusCode::FORBIDDEN, "forbidden", why).into_response(),
    };
    for (name, value) in ON_EVERY_ANSWER {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_loopback_only_loopback_names_pass() {
        let hosts = Hosts::new("127.0.0.1", [127, 0, 0, 1].into());
        for own in ["127.0.0.1:1898", "localhost", "LOCALHOST:80", "[::1]:1898"] {
            assert!(hosts.allow(own), "{own}");
        }
        for foreign in ["other.invalid", "localhost.other.invalid", "192.0.2.7:1898", "other.invalid@localhost", ""] {
            assert!(!hosts.allow(foreign), "{foreign}");
        }
    }

    #[test]
    fn beyond_loopback_addresses_and_the_chosen_name_pass() {
        let hosts = Hosts::new("puzzles.test", [192, 0, 2, 7].into());
        assert!(hosts.allow("192.0.2.7:1898") && hosts.allow("puzzles.test:1898"));
        assert!(!hosts.allow("other.invalid:1898"));
    }
}
