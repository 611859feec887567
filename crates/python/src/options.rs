//! Keyword arguments, which arrive as a JSON object, as the request that they are fields of.

use loyd::{Error, ErrorCode, Key, Puzzle, ReadOptions};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::Failure;

/// The request with the fields in `options`. The `unused` ones are required, but something else stands in for them.
pub fn parse<R: DeserializeOwned>(options: &str, unused: &[&str]) -> Result<R, Error> {
    let refuse = |cause: String| Error::new(ErrorCode::BadValue, cause);
    // An error from text would give a line and column in JSON that the user never wrote.
    let mut fields: Map<String, Value> = serde_json::from_str(options)
        .map_err(|_| refuse("an option is too large, is nested too deeply, or is not valid Unicode".into()))?;
    fields.extend(unused.iter().map(|&name| (name.into(), "".into())));
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| refuse(error.to_string()))
}

/// Fails if one of `names` is a key of no family, as a slip in a keyword would be.
#[pyfunction]
pub fn check_keys(names: Vec<String>) -> Result<(), Failure> {
    for name in names.iter().filter(|&name| Key::all().all(|key| !key.name.eq_ignore_ascii_case(name))) {
        // The reader has the message, with the key that was meant.
        Puzzle::read(b"1 2/0 3", &ReadOptions::new().key(name, ""))?;
    }
    Ok(())
}
