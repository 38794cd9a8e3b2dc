//! What a mission asks for. Each kind of goal has a file here that checks it, and one in
//! `sim::goals` that plays it.

mod breach;
mod capsize;
mod catch;
mod chase;
mod collect;
mod deliver;
mod destroy;
mod dock;
mod explore;
mod gather;
mod intercept;
mod obstacles;
mod outrun;
mod plunge;
mod refuel;
mod repel;
mod rescue;
mod shelter;
mod shepherd;
mod silence;
mod skim;
mod task;
mod throw;
mod tow;
mod unseal;
mod visit;

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};
pub use task::{
    Breach, Capsize, Catch, Chase, Collect, Deliver, Destroy, Dock, Explore, Find, Gather,
    Intercept, Outrun, Plunge, Reach, Refuel, Repel, Rescue, Shelter, Shepherd, Silence, Skim,
    Sneak, Task, TaskKind, Throw, Tow, Unseal, match_task,
};
use tidewell_math::rails::BodyId;

use self::obstacles::{harmless_to, out_of_reach};
use super::check::Checker;
use super::mission_def::check_text;
use super::named::{numbered, same_name};
use super::warnings::Reachability;
use super::{
    Named, Patrol, Ring, SeaDef, SeaIndex, SeaList, StableId, StrayId, StrayKind, StrayPlan,
    SystemDraft, Trail, VoiceId,
};
use crate::schema::{Point, is_default};
use schemars::JsonSchema;

/// One item of a mission's list of things to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    /// What saves call it, if not the words of its task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<StableId>,
    /// What the player must do.
    pub task: Task,
    /// What the HUD calls it.
    pub text: String,
    /// The line that is said over the radio when this becomes the goal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radio: String,
    /// Who says that, if not the first voice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub voice: Option<Named<VoiceId>>,
    /// Where in its sea a retry begins, in sea units. With `None`, a retry begins at the plunge.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Point>")]
    pub restart: Option<Vec2>,
    /// If true, it is taken up as soon as the ship is in its sea, even if the goals before it are
    /// elsewhere.
    #[serde(default, skip_serializing_if = "is_default")]
    pub any_order: bool,
    /// If true, it teaches something, so in space the advice is on without being asked for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub teaches: bool,
}

impl Goal {
    /// The most goals that one mission can have.
    pub const MOST: usize = 64;

    /// Makes a goal with no radio line, and with every option at its default.
    pub fn new(task: Task, text: impl Into<String>) -> Self {
        Self {
            id: None,
            task,
            text: text.into(),
            radio: String::new(),
            voice: None,
            restart: None,
            any_order: false,
            teaches: false,
        }
    }

    /// What saves call each of a mission's goals.
    pub fn ids(goals: &[Self]) -> Vec<StableId> {
        StableId::fill_in(
            goals.iter().map(|goal| (goal.id.clone(), StableId::words_of(&goal.task))),
        )
    }
}

/// Where a goal is done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GoalSite {
    /// In the sea of this planet.
    Sea(BodyId),
    /// In whichever sea the ship is in.
    AnySea,
    /// In space, outside every sea.
    Space,
}

/// What a mission file must get right about one kind of goal.
pub trait GoalDef {
    /// Returns where the goal is done.
    fn site(&self) -> GoalSite;

    /// Looks up what it names, and refuses what could not be done.
    fn check(&mut self, context: &GoalContext, checker: &mut Checker);

    /// Why the rest of the mission keeps it from being done, if it does. This is only warned of.
    fn obstacle(&self, _: &mut Reachability) -> Option<String> {
        None
    }
}

/// The parts of a mission that its goals and scenes are checked against.
#[derive(Clone, Copy)]
pub struct GoalContext<'a> {
    pub(super) system: &'a SystemDraft,
    pub(super) strays: &'a [StrayPlan],
    pub(super) rings: &'a [Ring],
    pub(super) salvage: &'a [Trail],
    pub(super) patrols: &'a [Patrol],
    /// Whether the goal before leaves the ship in a sea.
    pub(super) in_sea: bool,
}

impl<'a> GoalContext<'a> {
    /// `planet` must have been found among those with a sea.
    pub(super) fn sea(&self, planet: BodyId) -> &'a SeaDef {
        self.system.bodies[planet.0].sea.as_ref().expect("a dive site has a sea")
    }

    /// Returns the index and name of each thing in `list`, across all seas, leaving out the
    /// unnamed.
    pub(super) fn named_in_seas(&self, list: SeaList) -> Vec<(SeaIndex, &'a str)> {
        let seas = self.system.bodies.iter().enumerate();
        let seas = seas.filter_map(|(planet, body)| Some((BodyId(planet), body.sea.as_ref()?)));
        let known = seas.flat_map(|(planet, sea)| {
            let names = sea.names(list).into_iter().enumerate();
            names.map(move |(index, (name, _))| (SeaIndex { planet, index }, name))
        });
        known.filter(|(_, name)| !name.is_empty()).collect()
    }

    /// Finds a pod and what it is to be taken to, which must be in one sea.
    fn find_delivery(
        &self,
        pod: &mut Named<SeaIndex>,
        (to, what, list): (&mut Named<SeaIndex>, &str, SeaList),
        checker: &mut Checker,
    ) {
        if self.find_in_seas(pod, "pod", SeaList::Pods, checker)
            & self.find_in_seas(to, what, list, checker)
            && pod.id.planet != to.id.planet
        {
            checker.refuse(Checker::HERE, format!("the pod and the {what} are in different seas"));
        }
    }

    /// Looks `name` up among the strays of the kinds that are `wanted`.
    fn find_stray(
        &self,
        name: &mut Named<StrayId>,
        what: &str,
        wanted: impl Fn(StrayKind) -> bool,
        checker: &mut Checker,
    ) {
        let known = numbered(StrayId, self.strays).filter(|(_, it)| wanted(it.kind));
        checker.find_in_file(Checker::HERE, name, what, known.map(|(id, it)| (id, &it.name)));
    }

    /// Resolves `name` among every sea's `list`, and returns whether it was found. A name that is
    /// missing, or is in more than one sea, is reported as a mistake.
    pub(super) fn find_in_seas(
        &self,
        name: &mut Named<SeaIndex>,
        what: &str,
        list: SeaList,
        checker: &mut Checker,
    ) -> bool {
        let known = self.named_in_seas(list);
        let is_found = checker.find_in_file(Checker::HERE, name, what, known.iter().copied());
        if is_found
            && known
                .iter()
                .any(|(it, other)| it.planet != name.id.planet && same_name(other, &name.name))
        {
            checker.refuse(
                Checker::HERE,
                format!("more than one sea has something called {:?}", name.name),
            );
        }
        is_found
    }
}

impl Task {
    /// Returns where the task is done.
    pub fn site(&self) -> GoalSite {
        match_task!(self, task => task.site())
    }

    /// Whether it only asks the ship to go somewhere: a plunge, a breach, a docking or a choice of world.
    pub fn is_travel(&self) -> bool {
        matches!(self, Self::Plunge(_) | Self::Breach(_) | Self::Dock(_) | Self::Explore(_))
    }

    /// The planet in whose sea it must be done.
    pub fn dive_site(&self) -> Option<BodyId> {
        match self.site() {
            GoalSite::Sea(planet) => Some(planet),
            GoalSite::AnySea | GoalSite::Space => None,
        }
    }
}

/// Checks the number of goals and each one's id, texts, voice, task and restart point, resolving
/// names on the way.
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
        if let Some(voice) = &mut goal.voice {
            checker.find_voice("voice", voice);
        }
        let is_sound = checker.passes(|checker| {
            checker.field(
                "task",
                |checker| match_task!(&mut goal.task, task => task.check(&context, checker)),
            )
        });
        match goal.restart.filter(|_| is_sound).map(|at| (at, goal.task.dive_site())) {
            Some((at, Some(planet))) => {
                let terrain = context.system.terrains[planet.0].as_ref();
                context.sea(planet).check_in_water("restart", "restart", at, terrain, checker);
            }
            Some((_, None)) => {
                checker.refuse("restart", "only a goal in a sea can have a `restart`")
            }
            None => {}
        }
        context.in_sea = goal.task.site() != GoalSite::Space;
    });
}
