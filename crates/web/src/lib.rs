//! The web app of loyd: JSON routes over HTTP, and a page that is embedded in the program.
//!
//! ```no_run
//! let server = loyd_web::Server::bind(loyd_web::Settings::new().port(0))?;
//! println!("{}", server.url());
//! server.run_until(&loyd::Cancel::default())?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod assets;
mod error;
mod guard;
mod progress;
mod queue;
mod routes;
mod server;
mod settings;

pub use server::Server;
pub use settings::Settings;
