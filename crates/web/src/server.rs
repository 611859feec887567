//! Listening, and the router with its middleware.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::http::{Method, StatusCode, Uri};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use loyd::Cancel;

use crate::error::HttpError;
use crate::guard::{Hosts, guard};
use crate::queue::Queues;
use crate::settings::Settings;
use crate::{assets, routes};

/// The web app, bound to its port.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    settings: Settings,
}

impl Server {
    /// Takes the port. Connections wait until [`run_until`](Self::run_until).
    pub fn bind(settings: Settings) -> io::Result<Self> {
        let listener = TcpListener::bind((settings.host.trim_matches(['[', ']']), settings.port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener, settings })
    }

    /// The address and port that were taken.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a browser on this machine finds the page.
    pub fn url(&self) -> String {
        let host = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            host => host,
        };
        format!("http://{}/", SocketAddr::new(host, self.address.port()))
    }

    /// Serves until `stop` is used, then cancels the work in hand.
    pub fn run_until(self, stop: &Cancel) -> io::Result<()> {
        let hosts = Arc::new(Hosts::new(&self.settings.host, self.address.ip()));
        let app = Router::new()
            .merge(assets::router())
            .merge(routes::router().with_state(Arc::new(Queues::new(self.settings))))
            .fallback(not_found)
            .method_not_allowed_fallback(wrong_method)
            .layer(middleware::from_fn_with_state(hosts, guard));
        // One thread is enough for the sockets, because all puzzle work runs elsewhere.
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Nagle's algorithm would hold a short line of progress back for up to 40 ms.
            let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
            tokio::select! {
                failure = axum::serve(listener, app).into_future() => failure,
                () = cancelled(stop) => Ok(()),
            }
        })
    }
}

async fn cancelled(stop: &Cancel) {
    while !stop.is_cancelled() {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}

async fn not_found(uri: Uri) -> HttpError {
    HttpError::new(StatusCode::NOT_FOUND, "not-found", format!("there is nothing at {}", uri.path()))
}

async fn wrong_method(method: Method, uri: Uri) -> HttpError {
    HttpError::new(StatusCode::METHOD_NOT_ALLOWED, "wrong-method", format!("{} does not take {method}", uri.path()))
}
