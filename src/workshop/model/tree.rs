//! A mission as a tree of JSON values, so that one piece of code can edit any part of it.

use bevy::math::Vec2;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tidewell_content::{Catalog, MissionDef, PathStep, UNCHOSEN};

use super::{ValuePath, ValueType};

/// A mission's definition with every field present, even those that its file leaves out.
#[derive(Clone, Debug)]
pub struct MissionTree(Value);

impl From<&MissionDef> for MissionTree {
    fn from(mission: &MissionDef) -> Self {
        let mut tree = Self(Value::Null);
        tree.set(&ValuePath::default(), mission);
        tree
    }
}

impl MissionTree {
    /// The definition again, or `None` if a value does not fit its type.
    pub fn to_mission(&self) -> Option<MissionDef> {
        self.read(&ValuePath::default())
    }

    /// The value at `path`, which is null if there is none.
    pub fn get(&self, path: &ValuePath) -> &Value {
        path.iter().fold(&self.0, |outer, step| match *step {
            PathStep::Field(name) => &outer[name],
            PathStep::Item(index) => &outer[index],
        })
    }

    pub fn has(&self, path: &ValuePath) -> bool {
        !self.get(path).is_null()
    }

    /// The text at `path`, which is empty if there is none.
    pub fn text(&self, path: &ValuePath) -> &str {
        self.get(path).as_str().unwrap_or_default()
    }

    pub fn read<T: DeserializeOwned>(&self, path: &ValuePath) -> Option<T> {
        T::deserialize(self.get(path)).ok()
    }

    fn get_mut(&mut self, path: &ValuePath) -> Option<&mut Value> {
        path.iter().try_fold(&mut self.0, |outer, step| match *step {
            PathStep::Field(name) => outer.get_mut(name),
            PathStep::Item(index) => outer.get_mut(index),
        })
    }

    /// Replaces the value at `path`. It does nothing if there is no such place.
    pub fn set(&mut self, path: &ValuePath, value: impl Serialize) {
        if let Some((place, value_type)) = self.get_mut(path).zip(ValueType::at(path)) {
            *place = serde_json::to_value(value).unwrap_or_default();
            value_type.fill_in(place);
        }
    }

    pub fn list_mut(&mut self, path: &ValuePath) -> Option<&mut Vec<Value>> {
        self.get_mut(path)?.as_array_mut()
    }

    /// The paths of a list's members. An optional value that is there counts as its own one member.
    pub fn members(&self, path: &ValuePath) -> Vec<ValuePath> {
        match (ValueType::at(path), self.get(path)) {
            (Some(ValueType::List(_)), Value::Array(all)) => {
                (0..all.len()).map(|it| path.item(it)).collect()
            }
            (_, Value::Null) => Vec::new(),
            _ => vec![path.clone()],
        }
    }

    /// Whether the value at `path` can be taken away, because it is optional or in a list.
    pub fn is_removable(&self, path: &ValuePath) -> bool {
        matches!(ValueType::at(path), Some(ValueType::Optional(_)))
            || path.index().is_some()
                && matches!(ValueType::at(&path.parent()), Some(ValueType::List(_)))
    }

    /// Takes away the value at `path`, if it [can be](Self::is_removable).
    pub fn remove(&mut self, path: &ValuePath) {
        match path.index() {
            _ if !self.is_removable(path) || !self.has(path) => {}
            Some(index) => _ = self.list_mut(&path.parent()).map(|list| list.remove(index)),
            None => self.set(path, Value::Null),
        }
    }

    /// The paths of the values at and under `path` whose types are `wanted`, in the file's order.
    pub fn find(&self, path: &ValuePath, wanted: fn(&ValueType) -> bool) -> Vec<ValuePath> {
        let mut found = Vec::new();
        if let Some(value_type) = ValueType::at(path) {
            search(self.get(path), value_type, &mut path.to_vec(), wanted, &mut found);
        }
        found
    }

    /// The paths of the places at and under `path`.
    pub fn points(&self, path: &ValuePath) -> Vec<ValuePath> {
        self.find(path, |it| matches!(it, ValueType::Point))
    }

    /// The paths of the values at and under `path` that name something else.
    pub fn references(&self, path: &ValuePath) -> Vec<ValuePath> {
        self.find(path, |it| matches!(it, ValueType::Name))
    }

    /// Replaces each place at and under `path` with what `change` makes of it, in whole units.
    pub fn move_points(&mut self, path: &ValuePath, change: impl Fn(Vec2) -> Vec2) {
        for point in self.points(path) {
            let moved = change(self.read(&point).unwrap_or_default());
            // Adding zero turns a negative zero into a plain one.
            self.set(&point, moved.round() + 0.0);
        }
    }

    /// The names that the mission's check would accept at `path`.
    pub fn choices(&self, path: &ValuePath, catalog: &Catalog) -> Vec<String> {
        let mut asking = self.clone();
        asking.set(path, UNCHOSEN);
        asking.to_mission().map_or(Vec::new(), |mission| mission.choices(catalog))
    }
}

fn search(
    value: &Value,
    value_type: &'static ValueType,
    path: &mut Vec<PathStep>,
    wanted: fn(&ValueType) -> bool,
    found: &mut Vec<ValuePath>,
) {
    let value_type = value_type.when_present();
    if value.is_null() {
        return;
    } else if wanted(value_type) {
        found.push(path[..].into());
    }
    let mut search_in = |step, inner, inner_type| {
        path.push(step);
        search(inner, inner_type, path, wanted, found);
        path.pop();
    };
    match value_type {
        ValueType::Record(fields) | ValueType::Choice(fields) => {
            fields.iter().for_each(|it| {
                search_in(PathStep::Field(&it.name), &value[&it.name], &it.value_type)
            });
        }
        ValueType::Tuple(members) => {
            for (index, member) in members.iter().enumerate() {
                search_in(PathStep::Item(index), &value[index], &member.value_type);
            }
        }
        ValueType::List(member) => {
            for (index, inner) in value.as_array().into_iter().flatten().enumerate() {
                search_in(PathStep::Item(index), inner, member);
            }
        }
        _ => {}
    }
}
