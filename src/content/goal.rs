//! What a mission asks for, and the things that its goals name.

use serde::Deserialize;

use super::check::{Mistake, all_different};
use super::{Body, Catalog, EnemyKindId, Named, Sea, StarSystem};
use crate::math::rails::BodyId;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub task: Task,
    /// What the HUD calls it.
    pub text: String,
    /// Said over the radio when it becomes the goal.
    #[serde(default)]
    pub radio: String,
    /// In its own sea it is taken up at once, even if the goals before it are elsewhere.
    #[serde(default)]
    pub any_order: bool,
}

#[derive(Debug, Deserialize)]
pub enum Task {
    Plunge(Named<BodyId>),
    Destroy(Named<SeaIndex>),
    Rescue(Named<SeaIndex>),
    /// Beat every wave of a raid.
    Repel(Named<SeaIndex>),
    /// Lead this many fish in all to the planet's sanctuary.
    Shelter(Named<BodyId>, u32),
    Refuel,
    Breach,
    /// Destroy an enemy of this kind, which comes for the ship in space.
    Intercept(Named<EnemyKindId>),
    Dock,
}

impl Task {
    /// The planet in whose sea it must be done.
    pub fn dive_site(&self) -> Option<BodyId> {
        match self {
            Self::Plunge(planet) | Self::Shelter(planet, _) => Some(planet.id),
            Self::Destroy(thing) | Self::Rescue(thing) | Self::Repel(thing) => {
                Some(thing.id.planet)
            }
            Self::Refuel | Self::Breach | Self::Intercept(_) | Self::Dock => None,
        }
    }
}

/// An enemy, pod, raid or school, by its planet and its place in that sea's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeaIndex {
    pub planet: BodyId,
    pub index: usize,
}

/// `in_sea` is whether the mission starts in one.
pub(super) fn resolve(
    goals: &mut [Goal],
    mut in_sea: bool,
    system: &StarSystem,
    catalog: &Catalog,
) -> Result<(), Mistake> {
    let enemies = placed(system, |sea| sea.enemies.iter().map(|enemy| &enemy.name).collect());
    let pods = placed(system, |sea| sea.pods.iter().map(|pod| &pod.name).collect());
    let raids = placed(system, |sea| sea.raids.iter().map(|raid| &raid.name).collect());
    all_different(enemies.iter().chain(&pods).chain(&raids).map(|(_, name)| *name))?;

    let resolve_in = |thing: &mut Named<SeaIndex>, what, known: &[(SeaIndex, &String)]| {
        thing.resolve(what, known.iter().map(|(id, name)| (*id, name.as_str())))
    };

    for goal in goals {
        match &mut goal.task {
            Task::Plunge(planet) => system.resolve_sea(planet)?,
            Task::Destroy(enemy) => resolve_in(enemy, "enemy", &enemies)?,
            Task::Rescue(pod) => resolve_in(pod, "pod", &pods)?,
            Task::Intercept(kind) => catalog.resolve_flying(kind)?,
            Task::Repel(raid) => resolve_in(raid, "raid", &raids)?,
            Task::Shelter(planet, count) => {
                system.resolve_sea(planet)?;
                let most = system[planet.id].sea.iter().map(|sea| sea.shelterable(catalog));
                if !(1..=most.sum()).contains(count) {
                    let cause = "`Shelter` needs a sanctuary, and that many timid fish";
                    return Err(Mistake::about(&goal.text, cause));
                }
            }
            Task::Dock if system.carrier().is_none() => {
                return Err(Mistake::about(&goal.text, "`Dock` needs a body of kind `Carrier`"));
            }
            Task::Refuel | Task::Breach if !in_sea => {
                return Err(Mistake::about(
                    &goal.text,
                    "`Refuel` and `Breach` must follow a goal in a sea",
                ));
            }
            Task::Refuel | Task::Breach | Task::Dock => {}
        }
        in_sea = goal.task.dive_site().is_some() || matches!(goal.task, Task::Refuel);
    }
    Ok(())
}

/// The things that `names` lists in each sea, less those without a name.
fn placed<'a>(
    system: &'a StarSystem,
    names: impl Fn(&'a Sea) -> Vec<&'a String>,
) -> Vec<(SeaIndex, &'a String)> {
    let in_sea = |(planet, body): (BodyId, &'a Body)| {
        let names = body.sea.as_ref().map(&names).unwrap_or_default();
        names.into_iter().enumerate().map(move |(index, name)| (SeaIndex { planet, index }, name))
    };
    system.iter().flat_map(in_sea).filter(|(_, name)| !name.is_empty()).collect()
}
