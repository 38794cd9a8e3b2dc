//! Staging: what a mission has said, shown, sent in or brought down, and when.

use serde::{Deserialize, Serialize};
use tidewell_math::rails::BodyId;

use super::check::Checker;
use super::goals::GoalContext;
use super::mission_def::{LONGEST_TEXT, check_text};
use super::named::numbered;
use super::{Goal, PatrolId, SeaIndex, SeaList, StableId, StrayId, VoiceId};
use crate::display_text::shortened;
use crate::named::Named;

const MOST_SCENES: usize = 128;
/// Of lines, arrivals or collapses in one scene.
const MOST_PARTS: usize = 16;
/// In seconds.
const LONGEST_WAIT: f32 = 3600.0;

/// It plays once, `after` so many seconds from `when`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    /// What saves call it, if not the words of its cue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<StableId>,
    pub when: Cue,
    #[serde(default)]
    pub after: f32,
    #[serde(default)]
    pub say: Vec<(Named<VoiceId>, String)>,
    /// The camera goes to it for a moment.
    pub look: Option<Named<Subject>>,
    /// Enemies, raids and pods that are not there until now.
    #[serde(default)]
    pub arrive: Vec<Named<Subject>>,
    #[serde(default)]
    pub collapse: Vec<Named<SeaIndex>>,
    pub tide: Option<TideChange>,
    /// Every machine in this planet's sea stops for good.
    pub halt: Option<Named<BodyId>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    /// Seconds of game time from the start.
    Time(f32),
    /// The goal with this id is taken up.
    Goal(Named<usize>),
    Done(Named<usize>),
    /// A ship is in this spot.
    Near(Named<SeaIndex>),
    /// This pod is on a rope.
    Latched(Named<SeaIndex>),
    /// This boss begins this phase, counted from 1.
    Phase(Named<SeaIndex>, u32),
    Wrecked(Named<SeaIndex>),
    /// A sentry has raised the alarm.
    Spotted,
}

/// Anything that has a name and a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Body(BodyId),
    Stray(StrayId),
    Patrol(PatrolId),
    InSea(SeaList, SeaIndex),
}

impl Default for Subject {
    fn default() -> Self {
        Self::Body(BodyId::default())
    }
}

/// The sea goes steadily to `level`, and stays there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TideChange {
    pub planet: Named<BodyId>,
    pub level: f32,
    #[serde(default)]
    pub seconds: f32,
}

impl Scene {
    /// One in which nothing happens yet.
    pub fn new(when: Cue) -> Self {
        let (say, look, arrive, collapse, tide, halt) = Default::default();
        Self { id: None, when, after: 0.0, say, look, arrive, collapse, tide, halt }
    }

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

    pub fn brings(&self, list: SeaList, placed: SeaIndex) -> bool {
        self.arrive.iter().any(|it| it.id == Subject::InSea(list, placed))
    }

    fn check(&mut self, goals: &[StableId], context: &GoalContext, checker: &mut Checker) {
        use SeaList::{Enemies, Herds, Pods, Raids, Slabs, Spots};
        checker.field("when", |checker| self.when.check(goals, context, checker));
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
            checker.find_voice("", voice);
            check_text("", line, checker);
            *line = shortened(line, LONGEST_TEXT);
        });
        if let Some(subject) = &mut self.look {
            let known = in_space(context)
                .chain(in_seas(context, &[Enemies, Pods, Raids, Spots, Herds, Slabs]));
            checker.find_in_file("look", subject, "thing to look at", known);
        }
        checker.each("arrive", &mut self.arrive, |checker, subject| {
            let known = in_seas(context, &[Enemies, Pods, Raids]);
            checker.find_in_file("", subject, "enemy, pod or raid", known);
        });
        checker.each("collapse", &mut self.collapse, |checker, slab| {
            context.find_in_seas(slab, "slab", Slabs, checker);
        });
        if let Some(planet) = &mut self.halt {
            context.system.find_sea("halt", planet, checker);
        }
        if let Some(tide) = &mut self.tide {
            checker.field("tide", |checker| {
                checker.within("seconds", tide.seconds, 0.0..=LONGEST_WAIT);
                if context.system.find_sea("planet", &mut tide.planet, checker) {
                    let sea = context.sea(tide.planet.id);
                    checker.within("level", tide.level, -sea.depth * 0.75..=sea.tide);
                }
            });
        }
    }
}

fn in_space<'a>(context: &GoalContext<'a>) -> impl Iterator<Item = (Subject, &'a str)> {
    let bodies = context.system.bodies.iter().map(|it| &*it.name);
    let patrols = context.patrols.iter().map(|it| &*it.name);
    numbered(|index| Subject::Body(BodyId(index)), bodies)
        .chain(numbered(
            |index| Subject::Stray(StrayId(index)),
            context.strays.iter().map(|it| &*it.name),
        ))
        .chain(numbered(|index| Subject::Patrol(PatrolId(index)), patrols))
        .filter(|(_, name)| !name.is_empty())
}

fn in_seas<'a>(context: &GoalContext<'a>, lists: &[SeaList]) -> Vec<(Subject, &'a str)> {
    let named = |list: &SeaList| {
        let list = *list;
        context
            .named_in_seas(list)
            .into_iter()
            .map(move |(it, name)| (Subject::InSea(list, it), name))
    };
    lists.iter().flat_map(named).collect()
}

impl Cue {
    fn check(&mut self, goals: &[StableId], context: &GoalContext, checker: &mut Checker) {
        match self {
            Self::Time(seconds) => _ = checker.limit("", "time", *seconds, 0.0..=LONGEST_WAIT),
            Self::Goal(goal) | Self::Done(goal) => {
                let known = goals.iter().map(StableId::to_string).enumerate();
                checker.find_in_file("", goal, "goal with the id", known);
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
                    checker.limit("", "phase", *phase, 2..=phases);
                }
            }
            Self::Spotted => {}
        }
    }
}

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
