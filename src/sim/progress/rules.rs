//! How each feature says whether a mission can still be won from a checkpoint.
//!
//! A rule sees only the checkpoint and the mission, never the live world. So the same rule serves a
//! checkpoint that is being taken and one that is read from an old save.

use bevy::prelude::*;

use super::Checkpoint;
use crate::Session;

/// One feature's condition on what a checkpoint may hold.
pub(crate) trait CheckpointRule: Send + Sync + 'static {
    /// Whether this feature's part of `checkpoint` still lets the mission be won.
    fn is_winnable(&self, checkpoint: &Checkpoint, session: &Session) -> bool;

    /// Puts this feature back to a state that does, and leaves the rest as it is.
    fn wind_back(&self, checkpoint: &mut Checkpoint, session: &Session);
}

/// Every feature's rule, in the order that their plugins were added.
#[derive(Resource, Default)]
pub(crate) struct CheckpointRules(Vec<Box<dyn CheckpointRule>>);

impl CheckpointRules {
    /// Adds `rule` after those that are there. A feature's plugin calls this.
    pub fn register(app: &mut App, rule: impl CheckpointRule) {
        app.world_mut().get_resource_or_init::<Self>().0.push(Box::new(rule));
    }

    /// Winds back each feature that says that the mission could not be won from `checkpoint`.
    pub(crate) fn make_winnable(&self, checkpoint: &mut Checkpoint, session: &Session) {
        for rule in &self.0 {
            if !rule.is_winnable(checkpoint, session) {
                rule.wind_back(checkpoint, session);
            }
        }
    }
}
