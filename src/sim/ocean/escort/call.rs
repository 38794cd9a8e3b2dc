//! Choosing the shoal that a ping would take: the nearest, or the one that the player points at.

use bevy::prelude::*;
use tidewell_content::SpeciesId;

use super::Escort;
use crate::ocean::schedule::OceanSystems;
use crate::ocean::{Dive, Schools};
use crate::tick::SimTick;
use crate::{Clock, FlownBy, Heading, Modifiers, OrderedQuery, Session, ShipCommand};

/// The choice is made once in this many ticks, since it looks at many fish.
const TICKS_BETWEEN_CHOICES: u32 = 4;
/// About this many fish of a large school are looked at.
const SAMPLE_SIZE: u32 = 200;
/// A shoal that is straight ahead of the nose counts as this much nearer, as a share.
const NOSE_PULL: f32 = 0.55;
/// The same, for a shoal that the mouse or the aiming stick points straight at.
const AIM_PULL: f32 = 0.9;
/// The shoal that is already chosen counts as at this share of its distance, so that the choice
/// does not flicker.
const LOYALTY: f32 = 0.85;
/// Fewer fish than this are stragglers, and are called only if there is no real shoal.
const LEAST_SHOAL: u32 = 30;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, choose_shoals.in_set(OceanSystems::ChooseShoals));
}

/// The part of a wild school that would hear a ping.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct CallableShoal {
    /// The index of the school in its sea.
    pub school: usize,
    /// Its species.
    pub species: SpeciesId,
    /// The middle of the fish that would hear, in sea units.
    pub centre: Vec2,
    /// About how many would hear.
    pub heads: u32,
    /// The species that a full escort would let go of first, to make room for them.
    pub replaces: Option<SpeciesId>,
}

impl CallableShoal {
    /// Whether it is a real shoal, and not a few stragglers.
    pub fn is_worth_calling(&self) -> bool {
        self.heads >= LEAST_SHOAL
    }
}

impl Schools {
    /// Every shoal that would hear a ping from `from` that carries for `reach` sea units.
    pub fn within_call<'a>(
        &'a self,
        from: Vec2,
        reach: f32,
        dive: &'a Dive,
    ) -> impl Iterator<Item = CallableShoal> + 'a {
        let (catalog, rock) = (&dive.session.catalog, dive.sea().terrain().field());
        let prey = self.iter().enumerate().filter(|(_, it)| catalog[it.species].is_prey());
        prey.filter_map(move |(index, school)| {
            let stride = school.free.fish().len() as u32 / SAMPLE_SIZE + 1;
            let sample = school.free.near(from, reach).step_by(stride as usize);
            let hearing =
                sample.filter(|it| it.deaf <= 0.0 && rock.is_clear(from, it.position, 0.0));
            let (sum, seen) =
                hearing.fold((Vec2::ZERO, 0), |(sum, seen), it| (sum + it.position, seen + 1));
            (seen > 0).then(|| CallableShoal {
                school: index,
                species: school.species,
                centre: sum / seen as f32,
                heads: seen * stride,
                replaces: None,
            })
        })
    }
}

fn choose_shoals(
    (session, clock): (Res<Session>, Res<Clock>),
    (dive, schools): (Res<Dive>, Res<Schools>),
    ships: OrderedQuery<(&FlownBy, &Transform, &Heading)>,
    mut players: OrderedQuery<(&ShipCommand, &Modifiers, &mut Escort)>,
) -> Result {
    if !clock.now.0.is_multiple_of(TICKS_BETWEEN_CHOICES) {
        return Ok(());
    }
    for (FlownBy(player), transform, heading) in &ships {
        let (command, modifiers, mut escort) = players.get_mut(*player)?;
        let (ship, chosen) = (transform.translation.xy(), escort.next_call.map(|it| it.school));
        let (pointing, pull) = match command.aim.try_normalize() {
            Some(aim) => (aim, AIM_PULL),
            None => (heading.0, NOSE_PULL),
        };
        let remoteness = |shoal: &CallableShoal| {
            let (way, distance) = (shoal.centre - ship).normalize_and_length();
            let ahead = way.dot(pointing).max(0.0);
            let loyalty = if chosen == Some(shoal.school) { LOYALTY } else { 1.0 };
            distance * (1.0 - pull * ahead * ahead * ahead) * loyalty
        };
        let is_straggling = |shoal: &CallableShoal| !shoal.is_worth_calling();
        let shoals = schools.within_call(ship, modifiers.tuning.sonar.call_reach, &dive);
        let best = shoals.min_by(|a, b| {
            is_straggling(a).cmp(&is_straggling(b)).then(remoteness(a).total_cmp(&remoteness(b)))
        });
        escort.next_call = best.map(|shoal| {
            let tuning = &modifiers.escort;
            let room =
                (shoal.heads as f32 * session.catalog[shoal.species].room).min(tuning.gather);
            let leaving = escort.first_to_leave(shoal.species, tuning);
            let leaving = leaving.filter(|_| {
                room > escort.free_room(tuning) && session.makes_way_for(shoal.species)
            });
            CallableShoal { replaces: leaving.map(|band| band.species), ..shoal }
        });
    }
    Ok(())
}
