//! The mission that is being edited, and every state that it has had.

use std::sync::Arc;

use bevy::prelude::*;
use tidewell_content::MissionDef;

use crate::model::MissionTree;

/// The mission in the workshop. It exists from when one is opened until the workshop is closed.
#[derive(Resource, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, opaque))]
pub struct Document {
    mission: Arc<MissionDef>,
    tree: MissionTree,
    /// The states that undoing goes back through, oldest first.
    earlier: Vec<Arc<MissionDef>>,
    /// The states that have been undone, the latest to be undone last.
    later: Vec<Arc<MissionDef>>,
    /// The mission as it was when the edit in progress began.
    before_open_edit: Option<Arc<MissionDef>>,
}

impl Document {
    /// Returns `None` if the mission holds a number that is not finite, which a tree cannot.
    pub(crate) fn new(mission: MissionDef) -> Option<Self> {
        let tree = MissionTree::from(&mission);
        (tree.to_mission()? == mission).then(|| Self {
            mission: Arc::new(mission),
            tree,
            earlier: Vec::new(),
            later: Vec::new(),
            before_open_edit: None,
        })
    }

    /// The mission as it is now. Every change gives a new `Arc`.
    pub fn mission(&self) -> &Arc<MissionDef> {
        &self.mission
    }

    pub(crate) fn tree(&self) -> &MissionTree {
        &self.tree
    }

    /// Makes one change, which can be undone by itself.
    pub(crate) fn edit<R>(&mut self, change: impl FnOnce(&mut MissionTree) -> R) -> R {
        self.finish_edit();
        let result = self.revise(change);
        self.finish_edit();
        result
    }

    /// Begins an edit that goes on, such as a drag, or replaces what that has done so far. So `change`
    /// always gets the mission as it was before the edit. A change that does not fit the mission's
    /// types is ignored.
    pub(crate) fn revise<R>(&mut self, change: impl FnOnce(&mut MissionTree) -> R) -> R {
        let before = self.before_open_edit.get_or_insert_with(|| self.mission.clone());
        let mut tree = MissionTree::from(&**before);
        let result = change(&mut tree);
        if let Some(mut mission) = tree.to_mission() {
            if !plays_alike(&mission, before) {
                mission.author_run = None;
            }
            if mission != *self.mission {
                self.show(Arc::new(mission));
            }
        }
        result
    }

    /// Ends the edit in progress, if there is one.
    pub(crate) fn finish_edit(&mut self) {
        if let Some(before) = self.before_open_edit.take().filter(|it| *it != self.mission) {
            self.earlier.push(before);
            self.later.clear();
        }
    }

    /// Whether `state` is the current one, or one that an undo or a redo could bring back.
    pub(crate) fn has_state(&self, state: &Arc<MissionDef>) -> bool {
        let mut states = self
            .earlier
            .iter()
            .chain(&self.later)
            .chain(&self.before_open_edit)
            .chain([&self.mission]);
        states.any(|it| Arc::ptr_eq(it, state))
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
            || self.before_open_edit.as_ref().is_some_and(|it| *it != self.mission)
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    pub(crate) fn undo(&mut self) {
        self.finish_edit();
        if let Some(mission) = self.earlier.pop() {
            self.later.push(self.mission.clone());
            self.show(mission);
        }
    }

    pub(crate) fn redo(&mut self) {
        self.finish_edit();
        if let Some(mission) = self.later.pop() {
            self.earlier.push(self.mission.clone());
            self.show(mission);
        }
    }

    fn show(&mut self, mission: Arc<MissionDef>) {
        self.tree = MissionTree::from(&*mission);
        self.mission = mission;
    }
}

/// Whether the replay of one mission also plays on the other, because only their wording or their pars
/// differ. Names count, since a replay's checkpoints hold them.
fn plays_alike(first: &MissionDef, second: &MissionDef) -> bool {
    let without_words = |mission: &MissionDef| {
        let mut bare =
            MissionDef { par: None, author_run: None, people: Vec::new(), ..mission.clone() };
        let of_goals = bare.goals.iter_mut().flat_map(|goal| [&mut goal.text, &mut goal.radio]);
        of_goals
            .chain([&mut bare.title, &mut bare.summary, &mut bare.debrief])
            .for_each(String::clear);
        bare
    };
    without_words(first) == without_words(second)
}
