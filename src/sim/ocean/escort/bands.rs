//! An escort by species: the room that it takes, which fish it loses, and which it lets go.

use bevy::prelude::*;
use tidewell_content::{Catalog, EscortTuning, SpeciesId};
use tidewell_math::flock::Fish;
use tidewell_math::train::FishTag;

use super::{Escort, Stance};
use crate::Modifiers;

/// How fast the fish that make way for others swim off, in sea units a second.
const LEAVING_SPEED: f32 = 320.0;
/// The share of a species that a machine which punishes its trait scatters from a surge.
const PUNISHED_SHARE: f32 = 0.5;

/// The fish of one species in an escort.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Band {
    /// Their species.
    pub species: SpeciesId,
    /// How many they are.
    pub heads: u32,
    /// The room that each takes.
    room_each: f32,
}

impl Band {
    /// The room that they all take.
    pub fn room(&self) -> f32 {
        self.heads as f32 * self.room_each
    }

    fn is_small(&self) -> bool {
        self.room_each < 1.0
    }
}

impl Escort {
    /// Its fish by species, with the one that was called longest ago first.
    pub fn bands(&self) -> &[Band] {
        &self.bands
    }

    /// How many heads of `species` it has.
    pub fn heads(&self, species: SpeciesId) -> u32 {
        self.bands.iter().find(|band| band.species == species).map_or(0, |band| band.heads)
    }

    /// How many heads it has of the species that a sanctuary of a voyage asks for.
    pub fn prized_heads(&self, catalog: &Catalog) -> u32 {
        self.bands
            .iter()
            .filter(|band| catalog[band.species].is_prized())
            .map(|band| band.heads)
            .sum()
    }

    /// The room that its fish take. Force, seals and the multiplier all count this.
    pub fn room(&self) -> u32 {
        self.exact_room() as u32
    }

    pub(super) fn exact_room(&self) -> f32 {
        self.bands.iter().map(Band::room).sum()
    }

    /// The room that is still free.
    pub fn free_room(&self, tuning: &EscortTuning) -> f32 {
        (tuning.room - self.exact_room()).max(0.0)
    }

    /// Takes a fish in if there is room for it, and returns whether there was.
    pub(crate) fn try_add(&mut self, tag: FishTag, fish: Fish, modifiers: &Modifiers) -> bool {
        let fits = tag.room <= self.free_room(&modifiers.escort);
        if fits {
            self.add(tag, fish);
        }
        fits
    }

    /// Takes a fish in. The caller must have made sure that there is room.
    pub(in crate::ocean) fn add(&mut self, tag: FishTag, fish: Fish) {
        self.train.add(tag, fish);
        count(&mut self.bands, tag);
    }

    /// Counts the bands afresh, since machines and hunters take fish straight from the train.
    pub(crate) fn recount(&mut self) {
        self.bands.iter_mut().for_each(|band| band.heads = 0);
        self.train.followers().iter().for_each(|fish| count(&mut self.bands, fish.tag));
        self.bands.retain(|band| band.heads > 0);
    }

    /// Makes `species` the one that was called most lately, and so the last to be let go.
    pub(super) fn favour(&mut self, species: SpeciesId) {
        self.bands.sort_by_key(|band| band.species == species);
    }

    /// The fish that would be the first to make way for more of `newcomer`. Those are the spare ones
    /// of whichever species has most to spare, or else all of the one that was called longest ago.
    pub(super) fn first_to_leave(
        &self,
        newcomer: SpeciesId,
        tuning: &EscortTuning,
    ) -> Option<Band> {
        let mut others = self.bands.iter().filter(|band| band.species != newcomer);
        let spare = |band: &Band| band.heads.saturating_sub(tuning.traits.spare_over);
        match others.clone().max_by_key(|band| spare(band)) {
            Some(band) if spare(band) > 0 => Some(Band { heads: spare(band), ..*band }),
            _ => others.next().copied(),
        }
    }

    /// Lets other fish go until it is within its room again. Returns the first species that went.
    pub(super) fn make_way_for(
        &mut self,
        newcomer: SpeciesId,
        ship: Vec2,
        tuning: &EscortTuning,
    ) -> Option<SpeciesId> {
        let mut first = None;
        // Each band may give up its spare fish, and then the rest.
        for _ in 0..self.bands.len() * 2 {
            let excess = self.exact_room() - tuning.room;
            let Some(band) = self.first_to_leave(newcomer, tuning).filter(|_| excess > 0.0) else {
                break;
            };
            let heads = band.heads.min((excess / band.room_each).ceil() as u32);
            self.train.shed_where(ship, heads, LEAVING_SPEED, |it| it.species == band.species.0);
            self.recount();
            first = first.or(Some(band.species));
        }
        first
    }

    /// Knocks `heads` fish loose from `point` at `speed`. Small fish may take the first of it.
    pub(super) fn lose(&mut self, point: Vec2, heads: u32, speed: f32, tuning: &EscortTuning) {
        let small = (heads as f32 * tuning.small_losses.min(1.0)) as u32;
        let lost = self.train.shed_where(point, small, speed, |it| it.room < 1.0);
        self.train.shed(point, heads - lost, speed);
    }

    /// Decides which fish of its surge will not come back, as that surge now stands.
    pub(super) fn settle_surge(&mut self, tuning: &EscortTuning) {
        let Stance::Surging(surge) = &self.stance else { return };
        let room = self.exact_room().max(1.0);
        let small_room: f32 = self.bands.iter().filter(|it| it.is_small()).map(Band::room).sum();
        let spent = if surge.countered_at.is_some() { 0.0 } else { surge.spent };
        let on_small = (spent * room * tuning.small_losses).min(small_room * (1.0 - spent));
        let on_all = spent - on_small / room;
        self.train.spend(|tag| {
            let share = on_all + if tag.room < 1.0 { on_small / small_room } else { 0.0 };
            let is_punished = spent > 0.0 && surge.punished.contains(&SpeciesId(tag.species));
            if is_punished { share.lerp(1.0, PUNISHED_SHARE) } else { share }
        });
    }
}

/// A species that joins without being called goes to the front, so it is the first to leave.
fn count(bands: &mut Vec<Band>, tag: FishTag) {
    let species = SpeciesId(tag.species);
    match bands.iter_mut().find(|band| band.species == species) {
        Some(band) => band.heads += 1,
        None => bands.insert(0, Band { species, heads: 1, room_each: tag.room }),
    }
}
