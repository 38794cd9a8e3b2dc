//! The author's own win of a mission, which travels in its file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Par;
use crate::{MissionDef, MissionRevision};

/// The author's best win. The workshop writes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AuthorRun {
    /// The player's time that it took, in whole seconds.
    pub seconds: u32,
    /// The pars that the mission had then. Points depend on them, so the replay is played with these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier_par: Option<Par>,
    /// The revision of the mission that was won.
    pub course: MissionRevision,
    /// Its packed replay, or nothing if that has been left out.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub replay: String,
}

impl MissionDef {
    /// The author's win, unless the mission has since been changed in a way that affects play.
    pub fn current_author_run(&self) -> Option<&AuthorRun> {
        self.author_run.as_ref().filter(|run| run.course == MissionRevision::of(self))
    }
}
