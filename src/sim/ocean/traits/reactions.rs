//! Matching what has happened in a tick to each player's reactions.
//!
//! This runs once a tick, and what its effects cause is not seen until the next. So no chain of
//! reactions can run away within a tick.

use crate::ocean::traits::conditions::Situation;
use crate::ocean::traits::occasions::Occasion;
use crate::ocean::{SwimState, Swimmer};
use crate::{Progress, ShipState, Towing};
use bevy::prelude::*;
use tidewell_content::{Catalog, Condition, Source, Targets, Trigger};
use tidewell_math::clock::{DT, ticks};

use super::effects::Activation;
use super::targets::{Machine, TargetFinder};
use super::{RestingReaction, TraitState, WEAKNESS_FACTOR};
use crate::combat::{Tactics, Wrecked};
use crate::core::{ModifierSource, OwnedReaction};
use crate::events::TickEvents;
use crate::ocean::Escort;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{Clock, Modifiers, OrderedQuery, Ships};

/// A wreck within this many sea units of a ship sets off that player's reactions.
const WRECK_REACH: f32 = 900.0;
/// One reaction acts on no more occasions than this in a tick, so that a tick's work is bounded.
const MOST_OCCASIONS: usize = 16;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, run_reactions.in_set(OceanSystems::RunReactions));
}

/// The strength of a reaction against one machine, which may be weak to its trait or proof to it.
fn strength_against(owned: OwnedReaction, machine: &Machine, catalog: &Catalog) -> f32 {
    let kind = &catalog[machine.kind];
    match owned.source {
        ModifierSource::Trait(id) if catalog[id].is_among(id, &kind.weak_to) => {
            owned.strength * WEAKNESS_FACTOR
        }
        ModifierSource::Trait(id) if catalog[id].is_among(id, &kind.punishes) => 0.0,
        _ => owned.strength,
    }
}

/// Triggers the effects of `owned` for one `occasion`, and returns whether it found anything to act on.
fn react(
    owned: OwnedReaction,
    occasion: Occasion,
    ship: &ShipState,
    finder: &TargetFinder,
    commands: &mut Commands,
) -> bool {
    let reaction = owned.reaction;
    let at = match reaction.from {
        Source::Trigger => occasion.at,
        Source::Reflection => finder.dive.reflection(ship.motion.position),
    };
    let mut activate = |strength, from, machine: Option<Machine>| {
        for effect in &reaction.then {
            commands.trigger(Activation {
                effect: effect.clone(),
                player: ship.player,
                source: owned.source,
                strength,
                ship: ship.motion.position,
                from,
                machine,
            });
        }
    };
    if reaction.on == Targets::Ship {
        activate(owned.strength, at, None);
        return true;
    }
    let machines = finder.find(reaction, at, occasion.struck);
    for machine in &machines {
        let strength = strength_against(owned, machine, &finder.session.catalog);
        if strength > 0.0 {
            activate(strength, machine.from, Some(*machine));
        }
    }
    !machines.is_empty()
}

/// Whether it is fish that do what `owned` does. A fitting is the ship's, unless it needs a trait.
fn is_done_by_fish(owned: OwnedReaction, catalog: &Catalog) -> bool {
    !matches!(owned.source, ModifierSource::Fitting(id) if catalog[id].with.is_none())
}

fn run_reactions(
    mut commands: Commands,
    (clock, events): (Res<Clock>, Res<TickEvents>),
    (ships, finder): (Ships, TargetFinder),
    swimmers: OrderedQuery<(&Swimmer, Has<Towing>)>,
    wrecks: OrderedQuery<(&Tactics, &Transform), With<Wrecked>>,
    mut players: OrderedQuery<(&Modifiers, &Escort, &mut TraitState)>,
    mut progress: ResMut<Progress>,
) -> Result {
    let catalog = &*finder.session.catalog;
    for ship in ships.iter() {
        let (modifiers, escort, mut state) = players.get_mut(ship.player)?;
        let (swimmer, is_towing) = swimmers.get(ship.entity)?;
        let ship_at = ship.motion.position;
        state.resting.retain(|it| it.until > clock.now);
        state.decoy = state
            .decoy
            .take()
            .filter(|it| it.left > DT)
            .map(|it| super::Decoy { left: it.left - DT, ..it });

        let is_falling = matches!(swimmer.state, SwimState::Falling { .. });
        let was_falling = std::mem::replace(&mut state.was_falling, is_falling);
        let mut occasions: Vec<_> =
            events.iter().flat_map(|it| Occasion::all_of(it, ship.player, was_falling)).collect();
        let wrecked = wrecks.iter().filter(|(tactics, _)| tactics.explodes);
        let wrecked = wrecked.map(|(_, transform)| transform.translation.xy());
        let near = wrecked.filter(|at| at.distance(ship_at) < WRECK_REACH);
        occasions.extend(near.map(|at| Occasion::new(Trigger::Wreck, at)));
        if std::mem::take(&mut state.has_trait_woken) {
            occasions.push(Occasion::new(Trigger::TraitWakes, ship_at));
        }

        let situation = Situation {
            depth: finder.dive.depth(ship_at),
            swimmer,
            escort,
            is_towing,
            is_hidden: ship.hidden,
            traits: modifiers.single_traits(catalog),
        };
        for owned @ OwnedReaction { source, place, reaction, .. } in modifiers.reactions(catalog) {
            let (rest, own_turn) = match reaction.when {
                Trigger::Every(seconds) => {
                    // Fish that are away in a torrent can do nothing round the ship.
                    let is_away = escort.is_surging()
                        && reaction.on != Targets::Ship
                        && is_done_by_fish(owned, catalog);
                    (seconds, (!is_away).then_some(Occasion::new(reaction.when, ship_at)))
                }
                _ => (reaction.rest, None),
            };
            let matching = occasions.iter().copied().filter(|it| it.trigger == reaction.when);
            for occasion in matching.chain(own_turn).take(MOST_OCCASIONS) {
                let is_resting =
                    state.resting.iter().any(|it| (it.source, it.place) == (source, place));
                let is_allowed =
                    reaction.only.is_none_or(|it| situation.meets(it, progress.voyage.charges));
                if is_resting
                    || !is_allowed
                    || !react(owned, occasion, &ship, &finder, &mut commands)
                {
                    continue;
                }
                if rest > 0.0 {
                    state.resting.push(RestingReaction {
                        source,
                        place,
                        until: clock.now + ticks(rest),
                    });
                }
                if reaction.only == Some(Condition::Charged) {
                    progress.voyage.charges -= 1;
                }
            }
        }
    }
    Ok(())
}
