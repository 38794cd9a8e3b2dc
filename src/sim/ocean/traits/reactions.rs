//! Matching what has happened in a tick to each player's reactions.
//!
//! This runs once a tick, and what its effects cause is not seen until the next. So no chain of
//! reactions can run away within a tick.

use bevy::prelude::*;
use tidewell_content::{Catalog, Targets, Trigger};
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
use crate::{Clock, Modifiers, OrderedQuery, Session, Ships, SimEvent, SimEventKind, SurgeOutcome};

/// A wreck within this many sea units of a ship sets off that player's reactions.
const WRECK_REACH: f32 = 900.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, run_reactions.in_set(OceanSystems::RunReactions));
}

/// One time that a trigger happened.
#[derive(Clone, Copy)]
struct Occasion {
    trigger: Trigger,
    /// Where it happened, in sea units.
    at: Vec2,
    /// The machine that a surge struck, if that is what happened.
    struck: Option<Entity>,
}

fn occasions_of(event: &SimEvent) -> impl Iterator<Item = Occasion> + use<> {
    let (triggers, struck): (&[Trigger], _) = match event.kind {
        SimEventKind::Pinged => (&[Trigger::Ping], None),
        SimEventKind::Surged { .. } => (&[Trigger::SurgeLeaves], None),
        SimEventKind::Turned { .. } => (&[Trigger::ShieldHit], None),
        SimEventKind::Slammed { .. } => (&[Trigger::Slam], None),
        SimEventKind::SurgeLanded { target, outcome, .. } => match outcome {
            SurgeOutcome::Braced => (&[Trigger::SurgeBraced], Some(target)),
            SurgeOutcome::Countered => (&[Trigger::SurgeHits, Trigger::Counter], Some(target)),
            SurgeOutcome::Opened | SurgeOutcome::Glanced => (&[Trigger::SurgeHits], Some(target)),
        },
        _ => (&[], None),
    };
    let at = event.at.position;
    triggers.iter().map(move |&trigger| Occasion { trigger, at, struck })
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

fn run_reactions(
    mut commands: Commands,
    (session, clock, events): (Res<Session>, Res<Clock>, Res<TickEvents>),
    (ships, finder): (Ships, TargetFinder),
    wrecks: OrderedQuery<(&Tactics, &Transform), With<Wrecked>>,
    mut players: OrderedQuery<(&Modifiers, &Escort, &mut TraitState)>,
) -> Result {
    let catalog = &*session.catalog;
    for ship in ships.iter() {
        let (modifiers, escort, mut state) = players.get_mut(ship.player)?;
        let ship_at = ship.motion.position;
        state.resting.retain(|it| it.until > clock.now);
        state.decoy = state
            .decoy
            .take()
            .filter(|it| it.left > DT)
            .map(|it| super::Decoy { left: it.left - DT, ..it });

        let own_events = events.iter().filter(|event| event.player == Some(ship.player));
        let mut occasions: Vec<_> = own_events.flat_map(occasions_of).collect();
        let wrecked = wrecks.iter().filter(|(tactics, _)| tactics.explodes);
        let wrecked = wrecked.map(|(_, transform)| transform.translation.xy());
        let near = wrecked.filter(|at| at.distance(ship_at) < WRECK_REACH);
        occasions.extend(near.map(|at| Occasion { trigger: Trigger::Wreck, at, struck: None }));

        // Returns whether the reaction found anything to act on.
        let mut react = |owned: OwnedReaction, occasion: Occasion| {
            let mut activate = |strength, from, machine: Option<Machine>| {
                for effect in &owned.reaction.then {
                    commands.trigger(Activation {
                        effect: effect.clone(),
                        player: ship.player,
                        source: owned.source,
                        strength,
                        ship: ship_at,
                        from,
                        machine,
                    });
                }
            };
            if owned.reaction.on == Targets::Ship {
                activate(owned.strength, occasion.at, None);
                return true;
            }
            let machines = finder.find(owned.reaction.on, occasion.at, occasion.struck);
            for machine in &machines {
                let strength = strength_against(owned, machine, catalog);
                if strength > 0.0 {
                    activate(strength, machine.from, Some(*machine));
                }
            }
            !machines.is_empty()
        };
        for owned @ OwnedReaction { source, place, reaction, .. } in modifiers.reactions(catalog) {
            let Trigger::Every(seconds) = reaction.when else {
                let matching = occasions.iter().filter(|it| it.trigger == reaction.when);
                matching.for_each(|occasion| _ = react(owned, *occasion));
                continue;
            };
            // Fish that are away in a torrent can do nothing round the ship.
            let is_away = escort.is_surging() && reaction.on != Targets::Ship;
            let is_resting =
                state.resting.iter().any(|it| (it.source, it.place) == (source, place));
            let here = Occasion { trigger: reaction.when, at: ship_at, struck: None };
            if !is_resting && !is_away && react(owned, here) {
                let until = clock.now + ticks(seconds);
                state.resting.push(RestingReaction { source, place, until });
            }
        }
    }
    Ok(())
}
