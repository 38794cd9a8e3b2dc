//! The changes that the panels make to a mission.

use bevy::math::Vec2;
use serde_json::Value;
use tidewell_content::{Catalog, PathStep, StableId};

use super::{GOALS, MissionTree, Samples, Site, ValuePath, ValueType, consequences};

/// One change to a mission.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Replaces a value, and changes whatever else should follow from that.
    Set(ValuePath, Value),
    /// Makes an enum the variant of this name.
    SetVariant(ValuePath, &'static str),
    /// Adds a value to a list, or puts it in an optional field.
    Add(ValuePath, Value),
    Remove(ValuePath),
    /// Swaps a member of a list with the one before it.
    MoveUp(ValuePath),
    /// Adds a goal about an item, and names that item if it has no name.
    AddGoalAbout(ValuePath, Value),
}

/// What an edit needs besides the mission.
#[derive(Clone, Copy)]
pub struct EditContext<'a> {
    pub samples: &'a Samples,
    pub catalog: &'a Catalog,
    /// Where in a sea a new thing goes, in sea units.
    pub near: Vec2,
}

impl Edit {
    /// Makes the change. Returns the path of the record that it has added or moved, if any.
    pub fn apply(&self, tree: &mut MissionTree, context: EditContext) -> Option<ValuePath> {
        let touched = match self {
            Self::Set(path, value) => {
                consequences::set(tree, path, value, context.catalog);
                None
            }
            Self::SetVariant(path, name) => {
                let variant = ValueType::at(path)?.fields().iter().find(|it| it.name == *name)?;
                tree.set(path, context.samples.of_variant(path, variant));
                tree.fit_in(path, context);
                None
            }
            Self::Add(list, value) => {
                let added = tree.add(list, value.clone())?;
                tree.fit_in(&added, context);
                Some(added)
            }
            Self::Remove(path) => {
                tree.remove(path);
                None
            }
            Self::MoveUp(path) => {
                let (index, list) = (path.index().filter(|_| tree.has(path))?, path.parent());
                tree.list_mut(&list)?.swap(index.checked_sub(1)?, index);
                Some(list.item(index - 1))
            }
            Self::AddGoalAbout(item, goal) => {
                if tree.text(&item.field("name")).is_empty() {
                    tree.name_uniquely(item);
                }
                tree.add(&ValuePath::of(GOALS), goal.clone());
                None
            }
        };
        touched.filter(|it| {
            it.index().is_some() && matches!(ValueType::at(it), Some(ValueType::Record(_)))
        })
    }
}

impl MissionTree {
    /// Adds `value` to the list at `list`, or puts it in the optional field there. Returns its path.
    pub fn add(&mut self, list: &ValuePath, value: Value) -> Option<ValuePath> {
        let added = match ValueType::at(list)? {
            ValueType::List(_) => {
                let members = self.list_mut(list)?;
                // A mission ends with the way home, so any other goal goes before that.
                let is_way_home =
                    |goal: &Value| ["Breach", "Dock"].iter().any(|it| goal["task"] == *it);
                let later =
                    members.iter().rev().take_while(|it| is_way_home(it) && !is_way_home(&value));
                let index = members.len() - later.count();
                members.insert(index, Value::Null);
                list.item(index)
            }
            _ => list.clone(),
        };
        self.set(&added, value);
        self.remove(&added.field("id"));
        if Site::item_holding(&added).as_ref() == Some(&added) {
            self.name_uniquely(&added);
        }
        self.has(&added).then_some(added)
    }

    /// Moves an item of a sea so that its [anchor](Self::anchor) is at `to`.
    pub fn move_to(&mut self, item: &ValuePath, to: Vec2) {
        if let Some(from) = self.anchor(item) {
            self.move_points(item, |point| point - from + to);
        }
    }

    /// Makes a value that was copied from the samples refer to this mission's things, and stand in view.
    fn fit_in(&mut self, path: &ValuePath, context: EditContext) {
        // A body's places are in space, and its sea is whole as it is.
        if path.first() != Some(&PathStep::Field(super::BODIES)) || path.len() > 3 {
            self.move_to(path, context.near);
        }
        for reference in self.references(path) {
            let choices = self.choices(&reference, context.catalog);
            let is_known =
                choices.iter().any(|it| StableId::new(it) == StableId::new(self.text(&reference)));
            let own_name = self.text(&path.field("name"));
            let fitting = match reference.field_name() {
                "around" => choices.iter().find(|it| *it != own_name),
                // What was placed last is most likely what is meant.
                _ => choices.last(),
            };
            if let Some(name) = fitting.filter(|_| !is_known) {
                self.set(&reference, name);
            }
        }
    }

    /// The goals that could be added about `item`, and that the mission's check would accept.
    pub fn goals_about(&self, item: &ValuePath, context: EditContext) -> Vec<Value> {
        let mut named = self.clone();
        if named.text(&item.field("name")).is_empty() {
            named.name_uniquely(item);
        }
        // Rock has no bearing on which goals are accepted, and it is most of a check's work.
        for list in self.seas().flat_map(|sea| ["floor", "rocks"].map(|it| sea.path().field(it))) {
            named.list_mut(&list).into_iter().for_each(Vec::clear);
        }
        let goals = ValuePath::of(GOALS);
        let is_accepted = |goal: &Value| {
            let mut tried = named.clone();
            let added = tried.add(&goals, goal.clone()).unwrap_or_default();
            let mistakes = tried.to_mission().and_then(|it| it.compile(context.catalog).err());
            mistakes.iter().flatten().all(|it| !it.path.starts_with(&added))
        };
        let is_new = |goal: &Value| {
            self.members(&goals).iter().all(|it| self.get(it)["task"] != goal["task"])
        };
        let candidates = context.samples.goals_about(item, named.body_reference(item));
        // These goals count things, and so name none of them.
        let counting = match item.field_name() {
            "schools" => Some("Gather"),
            "sanctuary" => Some("Shelter"),
            _ => self.has(&item.field("kind").field("Pod")).then_some("Catch"),
        };
        let planet = self.body_reference(&Site::of(item).path().parent());
        let counting = counting.and_then(|task| context.samples.goal(task, planet));
        candidates
            .into_iter()
            .chain(counting)
            .filter(|goal| is_new(goal) && is_accepted(goal))
            .collect()
    }
}
