//! Errors as `loyd.Error`, with options spelled as keyword arguments.

use loyd::{Error, Key};
use loyd_api::{Route, Spelling};
use pyo3::prelude::*;
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::Value;

/// The routes whose fields are keywords of some function.
const WRAPPED_ROUTES: [&str; 7] = ["solve", "verify", "hint", "review", "analyze", "generate", "picture"];

/// Writes `` `kind: jump` `` as `` `kind="jump"` ``.
pub struct Keywords;

impl Spelling for Keywords {
    fn spell(&self, name: &str, value: Option<&str>) -> Option<String> {
        let keyword = match name {
            "as" => "form",
            "batch" => "solve_many",
            _ if Key::all().any(|key| key.name == name) || is_field(name) => name,
            _ => return None,
        };
        Some(match value {
            None => format!("`{keyword}`"),
            Some(number) if number.parse::<serde_json::Number>().is_ok() => format!("`{keyword}={number}`"),
            Some(text) => format!("`{keyword}={}`", Value::from(text)),
        })
    }
}

fn is_field(name: &str) -> bool {
    let mut generator = SchemaGenerator::new(SchemaSettings::default().with(|all| all.inline_subschemas = true));
    let mut requests = WRAPPED_ROUTES.into_iter().filter_map(|route| Route::named(route)?.request);
    requests.any(|describe| describe(&mut generator).as_value()["properties"].get(name).is_some())
}

/// An [`Error`] on its way to Python.
pub struct Failure(Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(error): Failure) -> Self {
        Python::attach(|py| {
            let made = py.import("loyd._errors").and_then(|errors| errors.call_method1("from_json", (to_json(error),)));
            made.map_or_else(|failure| failure, PyErr::from_value)
        })
    }
}

pub fn to_json(error: Error) -> String {
    serde_json::to_string(&Keywords.error(error)).expect("strings and numbers can be written")
}
