//! What a mission asks for. Each kind of goal has a file here that checks it, and one in
//! `sim::goals` that plays it.

mod breach;
mod catch;
mod chase;
mod collect;
mod destroy;
mod dock;
mod intercept;
mod plunge;
mod refuel;
mod repel;
mod rescue;
mod shelter;
mod silence;
mod skim;
mod task;
mod throw;
mod tow;

use serde::{Deserialize, Serialize};
pub use task::*;

use super::check::Checker;
use super::mission_def::check_text;
use super::named::{numbered, same_name};
use super::warnings::Explorer;
use super::{
    Named, Patrol, Ring, SeaIndex, SeaList, StableId, StrayId, StrayKind, StrayPlan, SystemDraft,
    Trail, short_name,
};
use crate::math::rails::BodyId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    /// What saves call it, if not the words of its task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<StableId>,
    pub task: Task,
    /// What the HUD calls it.
    pub text: String,
    /// Said over the radio when it becomes the goal.
    #[serde(default)]
    pub radio: String,
    /// In its own sea it is taken up at once, even if the goals before it are elsewhere.
    #[serde(default)]
    pub any_order: bool,
    /// It teaches something, so in space the advice is on without being asked for.
    #[serde(default)]
    pub teaches: bool,
}

impl Goal {
    /// In one mission.
    pub const MOST: usize = 64;

    pub fn new(task: Task, text: impl Into<String>) -> Self {
        Self {
            id: None,
            task,
            text: text.into(),
            radio: String::new(),
            any_order: false,
            teaches: false,
        }
    }

    /// What saves call each of a mission's goals.
    pub fn ids(goals: &[Self]) -> Vec<StableId> {
        StableId::fill_in(goals.iter().map(|goal| {
            let written = ron::to_string(&goal.task).unwrap_or_default();
            let words = written.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
            (goal.id.clone(), words.collect::<Vec<_>>().join("-"))
        }))
    }
}

/// Where a goal is done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Sea(BodyId),
    /// Whichever sea the ship is in.
    AnySea,
    Space,
}

/// What a mission file must get right about one kind of goal.
pub trait GoalDef {
    fn site(&self) -> Site;

    /// Looks up what it names, and refuses what could not be done.
    fn check(&mut self, context: &GoalContext, checker: &mut Checker);

    /// Why rock keeps it from being done, if it does. This is only warned of.
    fn obstacle(&self, _: &mut Explorer) -> Option<String> {
        None
    }
}

fn out_of_reach(name: &str) -> String {
    format!("nothing can reach {:?} at any tide", short_name(name))
}

pub struct GoalContext<'a> {
    pub(super) system: &'a SystemDraft,
    pub(super) strays: &'a [StrayPlan],
    pub(super) rings: &'a [Ring],
    pub(super) salvage: &'a [Trail],
    pub(super) patrols: &'a [Patrol],
    /// Whether the goal before leaves the ship in a sea.
    pub(super) in_sea: bool,
}

impl GoalContext<'_> {
    /// Among the strays of the kinds that are `wanted`.
    fn find_stray(
        &self,
        name: &mut Named<StrayId>,
        what: &str,
        wanted: impl Fn(StrayKind) -> bool,
        checker: &mut Checker,
    ) {
        let known = numbered(StrayId, self.strays).filter(|(_, it)| wanted(it.kind));
        checker.find_in_file("", name, what, known.map(|(id, it)| (id, &it.name)));
    }

    fn find_in_seas(
        &self,
        name: &mut Named<SeaIndex>,
        what: &str,
        list: SeaList,
        checker: &mut Checker,
    ) {
        let seas = self.system.bodies.iter().enumerate();
        let seas = seas.filter_map(|(planet, body)| Some((BodyId(planet), body.sea.as_ref()?)));
        let known = seas.flat_map(|(planet, sea)| {
            let names = sea.names(list).into_iter().enumerate();
            names.map(move |(index, (name, _))| (SeaIndex { planet, index }, name))
        });
        let known: Vec<_> = known.filter(|(_, name)| !name.is_empty()).collect();
        if checker.find_in_file("", name, what, known.iter().copied())
            && known
                .iter()
                .any(|(it, other)| it.planet != name.id.planet && same_name(other, &name.name))
        {
            checker.refuse("", format!("more than one sea has something called {:?}", name.name));
        }
    }
}

impl Task {
    pub fn site(&self) -> Site {
        match_task!(self, task => task.site())
    }

    pub fn is_travel(&self) -> bool {
        matches!(self, Self::Plunge(_) | Self::Breach(_) | Self::Dock(_))
    }

    /// The planet in whose sea it must be done.
    pub fn dive_site(&self) -> Option<BodyId> {
        match self.site() {
            Site::Sea(planet) => Some(planet),
            Site::AnySea | Site::Space => None,
        }
    }
}

pub(super) fn check(goals: &mut [Goal], mut context: GoalContext, checker: &mut Checker) {
    if !checker.limit("goals", "number of goals", goals.len(), 0..=Goal::MOST) {
        return;
    }
    let mut ids = Vec::new();
    checker.each("goals", goals, |checker, goal| {
        if let Some(id) = &goal.id {
            checker.claim("id", &id.to_string(), &mut ids);
        }
        check_text("text", &goal.text, checker);
        check_text("radio", &goal.radio, checker);
        checker.field(
            "task",
            |checker| match_task!(&mut goal.task, task => task.check(&context, checker)),
        );
        context.in_sea = goal.task.site() != Site::Space;
    });
}
