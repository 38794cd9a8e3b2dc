//! What a new thing begins as. That is data: `assets/workshop/samples.ron` is a mission with a good
//! example of everything.

use bevy::prelude::*;
use serde_json::Value;
use tidewell_content::{AssetFiles, Catalog, FileErrors, MissionDef, PathStep, sentence_case};
use tidewell_game::flow::workshop::BLANK_MISSION;

use super::{BODIES, GOALS, MissionTree, Site, ValuePath, ValueType};

const SAMPLES_FILE: &str = "workshop/samples.ron";

/// The examples that new things are copied from.
#[derive(Resource, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, opaque))]
pub struct Samples {
    /// The mission that a new one begins as.
    pub blank: MissionTree,
    examples: MissionTree,
}

/// One thing that can be added to a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub title: String,
    pub value: Value,
}

impl Samples {
    pub fn load(files: &AssetFiles) -> Result<Self, FileErrors> {
        let read =
            |path| MissionDef::parse(path, &files.text(path)?).map(|it| MissionTree::from(&it));
        Ok(Self { blank: read(BLANK_MISSION)?, examples: read(SAMPLES_FILE)? })
    }

    /// The paths of the examples that stand where `path` does, in any member of any list.
    fn like(&self, path: &ValuePath) -> Vec<ValuePath> {
        let found = path.iter().fold(vec![ValuePath::default()], |holders, step| {
            let inside = |holder: &ValuePath| match (*step, ValueType::at(holder)) {
                (PathStep::Item(_), Some(ValueType::List(_))) => self.examples.members(holder),
                (PathStep::Item(index), _) => vec![holder.item(index)],
                (PathStep::Field(name), _) => vec![holder.field(name)],
            };
            holders.iter().flat_map(inside).collect()
        });
        found.into_iter().filter(|it| self.examples.has(it)).collect()
    }

    /// The example at `path`. A sea among them holds every other example, so the blank one stands in.
    fn value(&self, path: &ValuePath) -> Value {
        let (mut value, sea) =
            (self.examples.get(path).clone(), self.blank.get(&self.blank.start_site().path()));
        if path.field_name() == "sea" {
            value.clone_from(sea);
        } else if path.field_name() == BODIES && !value["sea"].is_null() {
            value["sea"].clone_from(sea);
        }
        value
    }

    /// A good first value for `path`.
    pub fn first(&self, path: &ValuePath) -> Value {
        let blank = || ValueType::at(path).map_or(Value::Null, |it| it.when_present().blank());
        self.like(path).first().map_or_else(blank, |it| self.value(it))
    }

    /// What can be added to the list or the optional field at `list`: each of its examples.
    pub fn for_list(&self, list: &ValuePath) -> Vec<Sample> {
        let is_list = matches!(ValueType::at(list), Some(ValueType::List(_)));
        let member = if is_list { list.item(0) } else { list.clone() };
        let sample = |path: &ValuePath| {
            let variant = self.variant_in(path).filter(|_| !self.examples.has(&path.field("name")));
            Sample {
                title: variant.map_or(self.examples.title(path), |it| it.name.clone()),
                value: self.value(path),
            }
        };
        let samples: Vec<_> = self.like(&member).iter().map(sample).collect();
        if samples.is_empty() {
            return vec![Sample { title: String::new(), value: self.first(&member) }];
        }
        samples
    }

    /// The variant of the first enum among the fields of an example, such as a goal's task.
    fn variant_in(&self, example: &ValuePath) -> Option<&'static super::Field> {
        let mut fields = ValueType::at(example)?.fields().iter();
        fields.find_map(|it| it.value_type.variant_of(self.examples.get(&example.field(&it.name))))
    }

    /// The kinds of item that can be placed in `list`. If it has only one example, and that names
    /// something from the data files, there is a kind for each thing that it could name.
    pub fn kinds(&self, list: &ValuePath, catalog: &Catalog) -> Vec<Sample> {
        let samples = self.for_list(list);
        let ([example], [sample]) = (&self.like(&list.item(0))[..], &samples[..]) else {
            return samples;
        };
        let mut fields = ["species", "kind"].into_iter();
        let Some(field) =
            fields.find(|it| self.examples.references(example).contains(&example.field(it)))
        else {
            return samples;
        };
        let is_scenery = |name: &str| {
            catalog.species.iter().any(|it| it.name == name)
                && catalog.swimmers().all(|id| catalog[id].name != name)
        };
        let is_later_phase =
            |name: &str| catalog.enemies.iter().flat_map(|it| &it.next).any(|it| it.name == name);
        let mut names = self.examples.choices(&example.field(field), catalog);
        names.retain(|name| !is_scenery(name) && !is_later_phase(name));
        // The example's own is the best to begin with.
        names.sort_by_key(|name| sample.value[field] != *name);
        let kind = |name: String| {
            let mut value = sample.value.clone();
            value[field] = name.as_str().into();
            // It is then named after its kind.
            value.get_mut("name").into_iter().for_each(|own| *own = "".into());
            Sample { title: sentence_case(&name.replace('-', " ")), value }
        };
        names.into_iter().map(kind).collect()
    }

    /// A good first value of one `variant` of the enum at `path`.
    pub fn of_variant(&self, path: &ValuePath, variant: &'static super::Field) -> Value {
        variant.variant_holding(self.first(&path.field(&variant.name)))
    }

    /// The example goal that has this `task`. If it names a planet, that becomes `planet`.
    pub fn goal(&self, task: &'static str, planet: &str) -> Option<Value> {
        let mut goals = self.examples.members(&ValuePath::of(GOALS)).into_iter();
        let goal = goals.find(|it| self.examples.has(&it.field("task").field(task)))?;
        let mut changed = self.examples.clone();
        self.examples.references(&goal).iter().for_each(|it| changed.set(it, planet));
        Some(changed.get(&goal).clone())
    }

    /// The example goals that are about an example of the same sort as `item`, each made to be about
    /// the thing called `name`.
    pub fn goals_about(&self, item: &ValuePath, name: &str) -> Vec<Value> {
        let names: Vec<_> =
            self.like(item).iter().map(|it| self.examples.text(&it.field("name"))).collect();
        let about = |goal: ValuePath| {
            let subject = self.examples.references(&goal.field("task")).into_iter().next()?;
            names.contains(&self.examples.text(&subject)).then(|| {
                let (mut changed, text) = (self.examples.clone(), goal.field("text"));
                changed.set(&subject, name);
                let example_name = self.examples.text(&subject).to_lowercase();
                if Site::of(item) != Site::Space {
                    changed.set(
                        &text,
                        self.examples.text(&text).replace(&example_name, &name.to_lowercase()),
                    );
                }
                changed.get(&goal).clone()
            })
        };
        self.examples.members(&ValuePath::of(GOALS)).into_iter().filter_map(about).collect()
    }
}
