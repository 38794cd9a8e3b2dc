//! Items: the things of a mission that stand on a map, such as a school, a rock or a moon.

use bevy::math::Vec2;
use serde_json::Value;
use tidewell_content::{PathStep, StableId, sentence_case, short_name};

use super::{MissionTree, ValuePath, ValueType};

pub const BODIES: &str = "bodies";
pub const GOALS: &str = "goals";
pub const SCENES: &str = "scenes";
pub const START: &str = "start";

/// One of a mission's maps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum Site {
    #[default]
    Space,
    /// The sea of the body that has this index in the mission's file.
    Sea(usize),
}

impl Site {
    /// The map on which the value at `path` stands.
    pub fn of(path: &ValuePath) -> Self {
        match path[..] {
            [PathStep::Field(BODIES), PathStep::Item(body), PathStep::Field("sea"), ..] => {
                Self::Sea(body)
            }
            _ => Self::Space,
        }
    }

    /// The path of the record that holds its lists.
    pub fn path(self) -> ValuePath {
        match self {
            Self::Space => ValuePath::default(),
            Self::Sea(body) => ValuePath::of(BODIES).item(body).field("sea"),
        }
    }

    /// The paths of its lists of items, and of its items that are single and optional.
    pub fn item_lists(self) -> impl Iterator<Item = ValuePath> {
        let holder = self.path();
        let fields = ValueType::at(&holder).map_or(&[][..], ValueType::fields);
        let is_of_items = move |value_type: &ValueType| {
            let (ValueType::List(item) | ValueType::Optional(item)) = value_type else {
                return false;
            };
            match self {
                Self::Space => {
                    item.fields().iter().any(|it| it.name == "orbit" || it.name == "around")
                }
                // The floor is a list of bare points, and only the brush changes it.
                Self::Sea(_) => item.can_hold_point() && !matches!(**item, ValueType::Point),
            }
        };
        fields
            .iter()
            .filter(move |it| is_of_items(&it.value_type))
            .map(move |it| holder.field(&it.name))
    }

    /// The path of the item that is or holds the value at `path`.
    pub fn item_holding(path: &ValuePath) -> Option<ValuePath> {
        if path.first() == Some(&PathStep::Field(START)) {
            return Some(ValuePath::of(START));
        }
        let list = Self::of(path).item_lists().find(|list| path.starts_with(list))?;
        let is_single = matches!(ValueType::at(&list), Some(ValueType::Optional(_)));
        path.get(..list.len() + usize::from(!is_single)).map(ValuePath::from)
    }
}

impl MissionTree {
    /// Every sea of the mission.
    pub fn seas(&self) -> impl Iterator<Item = Site> {
        let bodies = 0..self.members(&ValuePath::of(BODIES)).len();
        bodies.map(Site::Sea).filter(|sea| self.has(&sea.path()))
    }

    /// What the rest of the file calls the body at `path`.
    pub fn body_reference(&self, body: &ValuePath) -> &str {
        self.get(&body.field("id")).as_str().unwrap_or(self.text(&body.field("name")))
    }

    /// The map on which the ship starts.
    pub fn start_site(&self) -> Site {
        let planet = StableId::new(self.text(&ValuePath::of(START).field("Sea").field("planet")));
        let is_there =
            |sea: &Site| StableId::new(self.body_reference(&sea.path().parent())) == planet;
        self.seas()
            .find(is_there)
            .filter(|_| self.has(&ValuePath::of(START).field("Sea")))
            .unwrap_or_default()
    }

    /// Every item on one map, with the start if that is there.
    pub fn items(&self, site: Site) -> Vec<ValuePath> {
        let start = (self.start_site() == site).then(|| ValuePath::of(START));
        site.item_lists().flat_map(|list| self.members(&list)).chain(start).collect()
    }

    /// The places at and under `path`.
    pub fn places(&self, path: &ValuePath) -> Vec<Vec2> {
        self.points(path).iter().filter_map(|point| self.read(point)).collect()
    }

    /// The place that stands for an item in a sea: its own, or else the middle of all that it has.
    pub fn anchor(&self, item: &ValuePath) -> Option<Vec2> {
        self.read(&item.field("at")).or_else(|| {
            let places = self.places(item);
            (!places.is_empty()).then(|| places.iter().sum::<Vec2>() / places.len() as f32)
        })
    }

    /// A few words that tell the value at `path` from its neighbours.
    pub fn title(&self, path: &ValuePath) -> String {
        let fields = ValueType::at(path).map_or(&[][..], ValueType::fields);
        let mut telling = fields.iter().filter(|it| {
            matches!(it.value_type.when_present(), ValueType::Name | ValueType::Choice(_))
        });
        let told =
            path.index().and(telling.next()).map(|it| words_of(self.get(&path.field(&it.name))));
        let first_line = self.text(&path.field("say").item(0).item(1));
        let titles = [
            self.text(&path.field("name")).to_owned(),
            first_line.to_owned(),
            told.unwrap_or_default(),
        ];
        let title = titles.into_iter().find(|it| !it.is_empty()).unwrap_or_else(|| {
            let field = sentence_case(&path.field_name().replace('_', " "));
            path.index().map_or(field.clone(), |index| format!("{field}, {}", index + 1))
        });
        short_name(&title)
    }

    /// Gives the item at `path` a name that nothing else in the mission has, if it can have a name. The
    /// name is its own or its title, with a number if need be.
    pub fn name_uniquely(&mut self, item: &ValuePath) {
        let records = self.find(&ValuePath::default(), |it| matches!(it, ValueType::Record(_)));
        let others = records.iter().filter(|it| *it != item);
        let names = others.flat_map(|it| ["name", "id"].map(|field| self.text(&it.field(field))));
        let taken: Vec<_> = names.map(StableId::new).collect();

        let title = sentence_case(&self.title(item));
        let stem = title.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ' || it == ',');
        let mut names =
            [title.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        let name = names.find(|name| !taken.contains(&StableId::new(name)));
        self.set(&item.field("name"), name);
    }
}

/// The variants, names and numbers in a value, with spaces between.
fn words_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(members) => members.iter().map(words_of).collect::<Vec<_>>().join(", "),
        Value::Object(held) => {
            held.iter().map(|(name, it)| format!("{name} {}", words_of(it))).collect()
        }
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => (number.as_f64().unwrap_or_default() as f32).to_string(),
    }
}
