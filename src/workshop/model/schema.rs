//! The type of each value of a mission. It is read from the JSON Schema that `MissionDef` derives, so a
//! new field appears in the workshop by itself, with its doc comment as its help.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use tidewell_content::{MissionDef, PathStep};

use super::ValuePath;

static MISSION: LazyLock<ValueType> = LazyLock::new(|| {
    let settings = SchemaSettings::default().with(|it| it.inline_subschemas = true);
    ValueType::of(settings.into_generator().into_root_schema_for::<MissionDef>().as_value())
});

/// What a value can be, and so which widget edits it.
#[derive(Debug)]
pub enum ValueType {
    Flag,
    WholeNumber,
    Number,
    Text,
    Colour,
    /// Text that must name something in the mission or in the data files.
    Name,
    /// A place on a map.
    Point,
    Optional(Box<Self>),
    List(Box<Self>),
    Tuple(Vec<Field>),
    Record(Vec<Field>),
    /// An enum. A variant that holds nothing has an empty tuple as its type.
    Choice(Vec<Field>),
}

/// A field of a record, a member of a tuple or a variant of an enum.
#[derive(Debug)]
pub struct Field {
    /// It is empty for a member of a tuple that has no title.
    pub name: String,
    /// Its doc comment.
    pub help: String,
    pub value_type: ValueType,
    /// What a file gets if it leaves the field out, unless that is the type's blank.
    default: Option<Value>,
}

impl Field {
    fn of(name: &str, schema: &Value) -> Self {
        Self {
            name: name.to_owned(),
            help: schema["description"]
                .as_str()
                .unwrap_or_default()
                .replace('\n', " ")
                .replace('`', ""),
            value_type: ValueType::of(schema),
            default: schema.get("default").cloned(),
        }
    }

    /// The variants that one alternative of an enum's schema stands for.
    fn variants(schema: &Value) -> Vec<Self> {
        let unit = |name: &str| Self {
            value_type: ValueType::Tuple(Vec::new()),
            ..Self::of(name, &json!({"description": schema["description"]}))
        };
        let names = members(&schema["enum"]).chain(schema.get("const")).filter_map(Value::as_str);
        let holding = schema["properties"].as_object().into_iter().flatten();
        let holding =
            holding.map(|(name, held)| Self { value_type: ValueType::of(held), ..unit(name) });
        names.map(unit).chain(holding).collect()
    }

    /// The value of this variant that holds `payload`.
    pub fn variant_holding(&self, payload: Value) -> Value {
        match &self.value_type {
            ValueType::Tuple(members) if members.is_empty() => json!(self.name),
            _ => json!({ &self.name: payload }),
        }
    }

    fn blank(&self) -> Value {
        self.default.clone().unwrap_or_else(|| self.value_type.blank())
    }
}

fn members(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

impl ValueType {
    fn of(schema: &Value) -> Self {
        if let Some(present) = members(&schema["anyOf"]).next() {
            return Self::Optional(Box::new(Self::of(present)));
        } else if schema.get("oneOf").is_some() {
            return Self::Choice(members(&schema["oneOf"]).flat_map(Field::variants).collect());
        }
        // The type of an optional value is a list, such as `["string", "null"]`.
        let present = match (
            schema["type"].get(0).unwrap_or(&schema["type"]).as_str(),
            schema["format"].as_str(),
        ) {
            (_, Some("point")) => Self::Point,
            (_, Some("colour")) => Self::Colour,
            (_, Some("name")) => Self::Name,
            (Some("boolean"), _) => Self::Flag,
            (Some("integer"), _) => Self::WholeNumber,
            (Some("number"), _) => Self::Number,
            (Some("array"), _) if schema.get("prefixItems").is_some() => {
                let member = |it: &Value| Field::of(it["title"].as_str().unwrap_or_default(), it);
                Self::Tuple(members(&schema["prefixItems"]).map(member).collect())
            }
            (Some("array"), _) => Self::List(Box::new(Self::of(&schema["items"]))),
            (Some("object"), _) => {
                let fields = schema["properties"].as_object().into_iter().flatten();
                Self::Record(fields.map(|(name, it)| Field::of(name, it)).collect())
            }
            _ => Self::Text,
        };
        if schema["type"].is_array() { Self::Optional(Box::new(present)) } else { present }
    }

    /// The type of the value at `path`, if a mission can have one there.
    pub fn at(path: &ValuePath) -> Option<&'static Self> {
        path.iter().try_fold(&*MISSION, |outer, step| match (outer.when_present(), *step) {
            (Self::Record(fields) | Self::Choice(fields), PathStep::Field(name)) => {
                Some(&fields.iter().find(|it| it.name == name)?.value_type)
            }
            (Self::Tuple(members), PathStep::Item(index)) => Some(&members.get(index)?.value_type),
            (Self::List(member), PathStep::Item(_)) => Some(&**member),
            (Self::Point, PathStep::Item(_)) => Some(&Self::Number),
            _ => None,
        })
    }

    /// The type itself, or for an optional value the type that it has when it is there.
    pub fn when_present(&self) -> &Self {
        if let Self::Optional(present) = self { present } else { self }
    }

    /// The fields of a record, or the variants of an enum.
    pub fn fields(&self) -> &[Field] {
        match self.when_present() {
            Self::Record(fields) | Self::Choice(fields) => fields,
            _ => &[],
        }
    }

    /// The variant that `value` is, if this is an enum.
    pub fn variant_of(&self, value: &Value) -> Option<&Field> {
        let is_it = |it: &&Field| *value == it.name || value.get(&it.name).is_some();
        if let Self::Choice(variants) = self.when_present() {
            variants.iter().find(is_it)
        } else {
            None
        }
    }

    /// Whether a value of this type can hold a place on a map.
    pub fn can_hold_point(&self) -> bool {
        match self {
            Self::Point => true,
            Self::Optional(inner) | Self::List(inner) => inner.can_hold_point(),
            Self::Tuple(fields) | Self::Record(fields) | Self::Choice(fields) => {
                fields.iter().any(|it| it.value_type.can_hold_point())
            }
            _ => false,
        }
    }

    /// The emptiest value of this type.
    pub fn blank(&self) -> Value {
        match self {
            Self::Flag => json!(false),
            Self::WholeNumber | Self::Number => json!(0),
            Self::Text | Self::Name => json!(""),
            Self::Colour => json!("#ffffff"),
            Self::Point => json!([0, 0]),
            Self::Optional(_) => Value::Null,
            Self::List(_) => json!([]),
            Self::Tuple(members) => members.iter().map(Field::blank).collect(),
            Self::Record(fields) => fields.iter().map(|it| (it.name.clone(), it.blank())).collect(),
            Self::Choice(variants) => variants[0].variant_holding(variants[0].blank()),
        }
    }

    /// Adds each field that was left out of `value` as it was written.
    pub fn fill_in(&self, value: &mut Value) {
        match (self, &mut *value) {
            (_, Value::Null) => {}
            (Self::Optional(present), _) => present.fill_in(value),
            (Self::List(member), Value::Array(all)) => {
                all.iter_mut().for_each(|it| member.fill_in(it))
            }
            (Self::Record(fields), Value::Object(present)) => {
                for field in fields {
                    field
                        .value_type
                        .fill_in(present.entry(&field.name).or_insert_with(|| field.blank()));
                }
            }
            // A hazard of the ocean's own kind is written as its place alone.
            (Self::Record(_), Value::Array(_)) => {
                *value = json!({ "at": value.take() });
                self.fill_in(value);
            }
            (Self::Choice(variants), Value::Object(held)) => {
                for variant in variants {
                    held.get_mut(&variant.name)
                        .into_iter()
                        .for_each(|it| variant.value_type.fill_in(it));
                }
            }
            _ => {}
        }
    }
}
