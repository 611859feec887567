//! JSON schemas of the types that are written as strings.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::scene::Compass;
use crate::{Cell, Grade, Kind, Moves};

macro_rules! string_schema {
    ($name:ident, $($fields:tt)+) => {
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({"type": "string", $($fields)+})
            }
        }
    };
}

string_schema!(Cell, "description": "A row and a column, counted from 1.", "pattern": "^r[0-9]+c[0-9]+$");
string_schema!(Compass, "description": "A direction. North is up.", "enum": Compass::ALL);
string_schema!(Grade, "description": "How hard a puzzle is.", "enum": Grade::ALL);
string_schema!(Kind, "description": "A family of puzzles.", "enum": Kind::ALL);
string_schema!(Moves, "description": "A list of moves, as `loyd verify` reads it.");
