//! Staging: what a mission has said, shown, sent in or brought down, and when.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tidewell_math::rails::BodyId;

use super::check::Checker;
use super::goals::GoalContext;
use super::mission_def::{LONGEST_TEXT, check_text};
use super::named::numbered;
use super::{Goal, PatrolId, SeaIndex, SeaList, StableId, StrayId, VoiceId};
use crate::display_text::shortened;
use crate::named::Named;
use crate::schema::is_default;

const MOST_SCENES: usize = 128;
/// The most lines, arrivals or collapses in one scene.
const MOST_PARTS: usize = 16;
/// The longest delay or change of tide, in seconds.
const LONGEST_WAIT: f32 = 3600.0;

/// A staged event of a mission. It plays once, `after` so many seconds from the cue `when`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    /// What saves call it, if not the words of its cue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<StableId>,
    /// The cue that starts it.
    pub when: Cue,
    /// Seconds from the cue until it plays.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: f32,
    /// The lines that are said over the radio, each with its speaker.
    #[serde(default, skip_serializing_if = "is_default")]
    pub say: Vec<(Named<VoiceId>, String)>,
    /// If true, its lines give a puzzle away, so they wait until the player has failed, stalled or
    /// asked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hint: bool,
    /// Something that the camera goes to for a moment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<Named<SceneSubject>>,
    /// Enemies, raids and pods that are not there until now.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrive: Vec<Named<SceneSubject>>,
    /// The slabs of rock that it shatters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collapse: Vec<Named<SeaIndex>>,
    /// The change of sea level that it starts, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tide: Option<TideChange>,
    /// Every machine in this planet's sea stops for good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub halt: Option<Named<BodyId>>,
}

/// What must happen for a scene to start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Cue {
    /// This many seconds of game time have passed since the start.
    Time(f32),
    /// The goal with this id is taken up.
    Goal(Named<usize>),
    /// The goal with this id is done.
    Done(Named<usize>),
    /// A ship is in this spot.
    Near(Named<SeaIndex>),
    /// This pod is on a rope.
    Latched(Named<SeaIndex>),
    /// This boss begins this phase, counted from 1.
    Phase(Named<SeaIndex>, u32),
    /// This enemy is destroyed.
    Wrecked(Named<SeaIndex>),
    /// A sentry has raised the alarm.
    Spotted,
    /// The fleet has stripped this world.
    Stripped(Named<BodyId>),
}

/// Something that a scene can look at or bring in: anything that has a name and a place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum SceneSubject {
    /// A star, a planet or the carrier.
    Body(BodyId),
    /// A loose thing in space.
    Stray(StrayId),
    /// An enemy in space.
    Patrol(PatrolId),
    /// Something in a sea, by its list and its place in that list.
    InSea(SeaList, SeaIndex),
}

impl Default for SceneSubject {
    fn default() -> Self {
        Self::Body(BodyId::default())
    }
}

/// A staged change of tide. The sea goes steadily to `level`, in sea units, and stays there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TideChange {
    /// The planet whose sea it is.
    pub planet: Named<BodyId>,
    /// The level that the sea goes to, in sea units above the mean.
    pub level: f32,
    /// The seconds that it takes to get there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seconds: f32,
}

impl Scene {
    /// Makes a scene that has a cue, but does nothing yet.
    pub fn new(when: Cue) -> Self {
        let (say, look, arrive, collapse, tide, halt) = Default::default();
        Self { id: None, when, after: 0.0, say, hint: false, look, arrive, collapse, tide, halt }
    }

    /// Returns what saves call each of a mission's scenes.
    pub fn ids(scenes: &[Self]) -> Vec<StableId> {
        StableId::fill_in(scenes.iter().map(|it| (it.id.clone(), StableId::words_of(&it.when))))
    }

    /// Seconds from its cue until all that it does is done.
    pub fn length(&self) -> f32 {
        self.after + self.tide.as_ref().map_or(0.0, |it| it.seconds)
    }

    /// Whether it does more than talk and look.
    pub fn changes_play(&self) -> bool {
        !self.arrive.is_empty()
            || !self.collapse.is_empty()
            || self.tide.is_some()
            || self.halt.is_some()
    }

    /// Whether this scene makes the given enemy, pod or raid arrive.
    pub fn brings(&self, list: SeaList, placed: SeaIndex) -> bool {
        self.arrive.iter().any(|it| it.id == SceneSubject::InSea(list, placed))
    }

    fn check(&mut self, goals: &[StableId], context: &GoalContext, checker: &mut Checker) {
        use SeaList::{Enemies, Herds, Pods, Raids, Slabs, Spots};
        checker.field("when", |checker| self.when.check(goals, context, checker));
        if self.hint && !matches!(self.when, Cue::Goal(_) | Cue::Phase(..)) {
            checker.refuse(
                "hint",
                "a hint must be cued by `Goal` or `Phase`, which say what it is for",
            );
        }
        checker.within("after", self.after, 0.0..=LONGEST_WAIT);
        let parts = [
            ("say", self.say.len()),
            ("arrive", self.arrive.len()),
            ("collapse", self.collapse.len()),
        ];
        let fits = |(list, count)| {
            checker.limit(list, &format!("length of `{list}`"), count, 0..=MOST_PARTS)
        };
        if !parts.into_iter().all(fits) {
            return;
        }
        checker.each("say", &mut self.say, |checker, (voice, line)| {
            checker.find_voice(Checker::HERE, voice);
            check_text(Checker::HERE, line, checker);
            *line = shortened(line, LONGEST_TEXT);
        });
        if let Some(subject) = &mut self.look {
            let known = in_space(context)
                .chain(in_seas(context, &[Enemies, Pods, Raids, Spots, Herds, Slabs]));
            checker.find_in_file("look", subject, "thing to look at", known);
        }
        checker.each("arrive", &mut self.arrive, |checker, subject| {
            let known = in_seas(context, &[Enemies, Pods, Raids]);
            checker.find_in_file(Checker::HERE, subject, "enemy, pod or raid", known);
        });
        checker.each("collapse", &mut self.collapse, |checker, slab| {
            context.find_in_seas(slab, "slab", Slabs, checker);
        });
        if let Some(planet) = &mut self.halt {
            context.system.resolve_sea("halt", planet, checker);
        }
        if let Some(tide) = &mut self.tide {
            checker.field("tide", |checker| {
                checker.within("seconds", tide.seconds, 0.0..=LONGEST_WAIT);
                if context.system.resolve_sea("planet", &mut tide.planet, checker) {
                    let sea = context.sea(tide.planet.id);
                    checker.within("level", tide.level, -sea.depth * 0.75..=sea.tide);
                }
            });
        }
    }
}

fn in_space<'a>(context: &GoalContext<'a>) -> impl Iterator<Item = (SceneSubject, &'a str)> {
    let bodies = context.system.bodies.iter().map(|it| &*it.name);
    let patrols = context.patrols.iter().map(|it| &*it.name);
    numbered(|index| SceneSubject::Body(BodyId(index)), bodies)
        .chain(numbered(
            |index| SceneSubject::Stray(StrayId(index)),
            context.strays.iter().map(|it| &*it.name),
        ))
        .chain(numbered(|index| SceneSubject::Patrol(PatrolId(index)), patrols))
        .filter(|(_, name)| !name.is_empty())
}

fn in_seas<'a>(context: &GoalContext<'a>, lists: &[SeaList]) -> Vec<(SceneSubject, &'a str)> {
    let named = |list: &SeaList| {
        let list = *list;
        context
            .named_in_seas(list)
            .into_iter()
            .map(move |(it, name)| (SceneSubject::InSea(list, it), name))
    };
    lists.iter().flat_map(named).collect()
}

impl Cue {
    fn check(&mut self, goals: &[StableId], context: &GoalContext, checker: &mut Checker) {
        match self {
            Self::Time(seconds) => {
                _ = checker.limit(Checker::HERE, "time", *seconds, 0.0..=LONGEST_WAIT)
            }
            Self::Goal(goal) | Self::Done(goal) => {
                let known = goals.iter().map(StableId::to_string).enumerate();
                checker.find_in_file(Checker::HERE, goal, "goal with the id", known);
            }
            Self::Near(spot) => _ = context.find_in_seas(spot, "spot", SeaList::Spots, checker),
            Self::Latched(pod) => _ = context.find_in_seas(pod, "pod", SeaList::Pods, checker),
            Self::Wrecked(enemy) => {
                _ = context.find_in_seas(enemy, "enemy", SeaList::Enemies, checker)
            }
            Self::Phase(boss, phase) => {
                if context.find_in_seas(boss, "enemy", SeaList::Enemies, checker) {
                    let kind = context.sea(boss.id.planet).enemies[boss.id.index].kind.id;
                    let phases = checker.catalog.phases(kind).count() as u32;
                    checker.limit(Checker::HERE, "phase", *phase, 2..=phases);
                }
            }
            Self::Spotted => {}
            Self::Stripped(planet) => {
                _ = context.system.resolve_sea(Checker::HERE, planet, checker)
            }
        }
    }
}

/// Checks the number of scenes, that their ids are unique, and then each scene. It does nothing if
/// there are too many goals.
pub(super) fn check(
    scenes: &mut [Scene],
    goals: &[Goal],
    context: &GoalContext,
    checker: &mut Checker,
) {
    if goals.len() > Goal::MOST
        || !checker.limit("scenes", "number of scenes", scenes.len(), 0..=MOST_SCENES)
    {
        return;
    }
    let (goals, mut ids) = (Goal::ids(goals), Vec::new());
    checker.each("scenes", scenes, |checker, scene| {
        if let Some(id) = &scene.id {
            checker.claim("id", &id.to_string(), &mut ids);
        }
        scene.check(&goals, context, checker);
    });
}
