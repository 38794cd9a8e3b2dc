//! The school that travels: into the tank at a breach, and out into the next sea.

use super::{Voyage, VoyageSystems};
use crate::events::TickEvents;
use crate::ocean::{Escort, SchoolCounts};
use crate::tick::SimTick;
use crate::{
    Modifiers, OrderedQuery, Outcome, Place, Players, Primary, Progress, Session, SimEventKind,
    in_sea,
};
use bevy::app::App;
use bevy::prelude::*;
use tidewell_content::{Catalog, Mission, SeaIndex, SpeciesId};
use tidewell_math::rails::BodyId;

/// A stripped sea keeps this share of its common fish.
const STRIPPED_SHARE: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (fill_tank.run_if(in_sea), weigh_tank).chain().in_set(VoyageSystems::Tank),
    );
}

impl Voyage {
    /// How many prized fish swim in these `escorts` that are not owed already.
    pub fn spare_prized_fish<'a>(
        &self,
        escorts: impl Iterator<Item = &'a Escort>,
        catalog: &Catalog,
    ) -> u32 {
        let prized: u32 = escorts.map(|escort| escort.prized_heads(catalog)).sum();
        prized.saturating_sub(self.fish_owed)
    }
}

/// The heads that the school with this `index` has when the sea of `planet` is stocked. It has those
/// of its mission, less what has been taken from a spent sea, and those that the ship brings.
pub(crate) fn stocked_heads(
    session: &Session,
    voyage: &Voyage,
    planet: BodyId,
    index: usize,
) -> u32 {
    let (mission, sea) = (&session.mission, session.mission.sea(planet));
    let (plan, species) = (&sea.schools[index], sea.schools[index].species.id);
    let own = match &session.catalog[species] {
        kind if kind.is_prized() && voyage.is_spent(planet) => 0,
        _ if voyage.is_emptied(mission, planet) => (plan.count as f32 * STRIPPED_SHARE) as u32,
        _ => plan.count,
    };
    let brought = voyage
        .tank
        .iter()
        .filter(|(it, _)| *it == species && sea.school_for(species) == Some(index));
    brought.fold(own, |sum, (_, heads)| sum.saturating_add(*heads))
}

/// The fish of the tank, by the school that each belongs to in the sea of `planet`.
pub(crate) fn school_counts(mission: &Mission, voyage: &Voyage, planet: BodyId) -> SchoolCounts {
    let place = |&(species, heads): &(SpeciesId, u32)| {
        Some((SeaIndex { planet, index: mission.sea(planet).school_for(species)? }, heads))
    };
    voyage.tank.iter().filter_map(place).collect()
}

/// The escorts go into the tank when a ship climbs out, or the system is won.
pub(super) fn fill_tank(
    session: Res<Session>,
    events: Res<TickEvents>,
    escorts: OrderedQuery<(&Escort, &Modifiers)>,
    mut progress: ResMut<Progress>,
) {
    let is_leaving =
        events.iter().any(|it| it.kind == SimEventKind::ClimbBegan && it.player.is_some());
    if !is_leaving && progress.outcome != Some(Outcome::Won) {
        return;
    }
    let voyage = &mut progress.voyage;
    voyage.tank.clear();
    for (escort, modifiers) in &escorts {
        for band in escort.bands() {
            let mut heads = band.heads;
            if session.catalog[band.species].is_prized() {
                let paid = heads.min(voyage.fish_owed);
                voyage.fish_owed -= paid;
                heads = ((heads - paid) as f32 * (1.0 + modifiers.voyage.breeding)) as u32;
            }
            match voyage.tank.iter_mut().find(|(species, _)| *species == band.species) {
                Some((_, together)) => *together += heads,
                None => voyage.tank.push((band.species, heads)),
            }
        }
    }
    voyage.tank.retain(|(_, heads)| *heads > 0);
}

/// Two players share the weight, so that a second escort does not ground the ship.
fn weigh_tank(
    (session, place, players): (Res<Session>, Res<Place>, Res<Players>),
    modifiers: Primary<&Modifiers>,
    mut progress: ResMut<Progress>,
) {
    let fish = progress.voyage.tank.iter();
    let room: f32 =
        fish.map(|(species, heads)| *heads as f32 * session.catalog[*species].room).sum();
    let mass = room * modifiers.voyage.school_mass / players.len() as f32;
    let mass = if *place == Place::Space { mass } else { 0.0 };
    if progress.voyage.school_mass != mass {
        progress.voyage.school_mass = mass;
    }
}
