//! What the JSON Schema of a mission says of the types that cannot derive it. The workshop builds its
//! panels from that schema, and tells these types apart by their `format`.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::Named;

/// Stands for a `Vec2` that is a place, and so can be dragged on a map.
#[derive(JsonSchema)]
#[schemars(inline, description = "", extend("format" = "point"))]
pub struct Point(#[expect(dead_code, reason = "only its schema is used")] [f32; 2]);

/// Stands for a colour, which a file gives as `"#rrggbb"`.
#[derive(JsonSchema)]
#[schemars(inline, description = "", extend("format" = "colour"))]
pub struct Colour(#[expect(dead_code, reason = "only its schema is used")] String);

/// A stream of moving water.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "it stands for `Current`, whose crate knows nothing of schemas")]
pub struct CurrentSchema {
    /// Its upstream end, in sea units.
    from: Point,
    /// Its downstream end, in sea units.
    to: Point,
    /// The full width of the moving water, in sea units.
    width: f32,
    /// The water's speed along its middle, in sea units a second.
    speed: f32,
}

impl<Id> JsonSchema for Named<Id> {
    fn schema_name() -> Cow<'static, str> {
        "Name".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "name" })
    }
}

/// Whether a field can be left out of a file that is being written.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
