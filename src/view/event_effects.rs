//! What each event looks like.

use bevy::prelude::*;
use tidewell_math::kepler::Motion;
use tidewell_sim::combat::HitOutcome;
use tidewell_sim::ocean::SHOCK_SPEED;
use tidewell_sim::{Session, SimEvent, SimEventKind, SurgeOutcome};

use super::ocean::{escort_colour, pickup_look};
use super::particle_recipes::ParticleRecipes;
use super::{AMBER, AQUA, DrawSystems, EMBER, HOSTILE, IVORY, LIME, MINT, light};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_events.in_set(DrawSystems::Actors));
}

fn show_events(
    session: Res<Session>,
    mut events: MessageReader<SimEvent>,
    mut recipes: ParticleRecipes,
) {
    let events: Vec<&SimEvent> = events.read().collect();
    let since_arrival = events
        .rsplit(|event| matches!(event.kind, SimEventKind::Arrived(_)))
        .next()
        .unwrap_or_default();
    let school = escort_colour(0);
    for SimEvent { kind, at, .. } in since_arrival.iter().map(|event| **event) {
        match kind {
            SimEventKind::Fired { direction, .. } => {
                recipes.flash(at, 30.0, 0.1, light(AMBER, 2.5));
                recipes.bubbles(at.position, 1.5, direction, 200.0);
            }
            SimEventKind::EnemyFired => recipes.flash(at, 60.0, 0.2, light(HOSTILE, 3.0)),
            SimEventKind::ShotLanded { landing: HitOutcome::Glancing, normal, .. } => {
                recipes.embers(at, 5.0, normal, 760.0, light(IVORY, 2.5));
                recipes.ring(at, 42.0, 0.22, light(IVORY, 1.5));
            }
            SimEventKind::ShotLanded { hostile, landing, normal } => {
                let colour = if hostile { HOSTILE } else { AMBER };
                let size = if landing == HitOutcome::Hull { 1.0 } else { 0.5 };
                recipes.embers(at, 9.0 * size, normal, 520.0, light(colour, 3.5));
                recipes.flash(at, 44.0 * size, 0.16, light(colour, 2.0));
            }
            SimEventKind::Blasted { radius } => {
                recipes.explosion(at, radius * 0.5);
                recipes.ring(at, radius, 0.45, light(IVORY, 2.0));
            }
            SimEventKind::PodLost => recipes.explosion(at, 70.0),
            SimEventKind::EnemyCrashed => {
                recipes.embers(at, 30.0, Vec2::ZERO, 560.0, light(AMBER, 3.0));
                recipes.bubbles(at.position, 50.0, Vec2::ZERO, 380.0);
                recipes.shock(at, 380.0, 0.5, 16.0);
                recipes.view.shake(0.6);
            }
            SimEventKind::EnemyDashed | SimEventKind::MineLaid => {
                recipes.bubbles(at.position, 7.0, Vec2::ZERO, 160.0)
            }
            SimEventKind::EnemyArrived => {
                recipes.flash(at, 120.0, 0.35, light(HOSTILE, 2.0));
                recipes.bubbles(at.position, 12.0, Vec2::ZERO, 300.0);
            }
            SimEventKind::PickedUp(kind) => {
                recipes.ring(at, 150.0, 0.5, light(pickup_look(kind).colour, 2.2));
                recipes.embers(at, 18.0, Vec2::ZERO, 380.0, light(pickup_look(kind).colour, 3.0));
            }
            SimEventKind::RopeParted => {
                recipes.embers(at, 22.0, Vec2::ZERO, 420.0, light(IVORY, 2.0))
            }
            SimEventKind::FishEaten => recipes.embers(at, 7.0, Vec2::ZERO, 130.0, light(AQUA, 1.2)),
            SimEventKind::Hurt { damage } => {
                recipes.embers(at, 22.0, Vec2::ZERO, 620.0, light(EMBER, 4.0));
                recipes.shock(at, 260.0 * recipes.scale(), 0.4, 12.0 * recipes.scale());
                recipes.view.shake(0.55 + damage);
            }
            SimEventKind::Bumped => {
                recipes.bubbles(at.position, 9.0, Vec2::ZERO, 200.0);
                recipes.view.shake(0.25);
            }
            SimEventKind::Exploded { radius } => recipes.explosion(at, radius),
            SimEventKind::Splashed => recipes.splash(at),
            SimEventKind::Shockwave { radius } => {
                recipes.ring(at, radius, 1.1, light(AQUA, 0.7));
                recipes.shock(at, radius * 1.3, 1.2, 26.0);
            }
            SimEventKind::Pinged => {
                let sonar = &session.tuning().sonar;
                recipes.shock(at, sonar.reach, sonar.reach / sonar.speed, 15.0);
            }
            SimEventKind::Latched | SimEventKind::Released | SimEventKind::PodThrown => {
                recipes.flash(at, 70.0, 0.3, light(AMBER, 1.5))
            }
            SimEventKind::Rescued { .. } | SimEventKind::Docked => {
                let at = Motion { velocity: Vec2::ZERO, ..at };
                let size = 260.0 * recipes.scale();
                recipes.ring(at, size, 0.9, light(AMBER, 1.6));
                recipes.embers(at, 46.0, Vec2::ZERO, 480.0, light(AMBER, 3.0));
                recipes.flash(at, 150.0, 0.5, light(IVORY, 2.0));
            }
            SimEventKind::FishSheltered => recipes.flash(at, 20.0, 0.5, light(AMBER, 1.2)),
            SimEventKind::ClimbBegan => {
                recipes.shock(at, 600.0, 0.7, 26.0);
                recipes.view.shake(0.7);
            }
            SimEventKind::Surged { force } => {
                let still = Motion { velocity: Vec2::ZERO, ..at };
                recipes.ring(still, 150.0 + 40.0 * force, 0.4, light(school, 1.2));
                recipes.shock(still, 380.0 + 60.0 * force, 0.5, 14.0 + 3.0 * force);
                recipes.view.shake(0.3 + 0.05 * force);
            }
            SimEventKind::SurgeLanded { outcome: SurgeOutcome::Braced, .. } => {
                recipes.embers(at, 44.0, Vec2::ZERO, 760.0, light(HOSTILE, 3.5));
                recipes.ring(at, 170.0, 0.3, light(HOSTILE, 2.2));
                recipes.bubbles(at.position, 30.0, Vec2::ZERO, 420.0);
                recipes.view.shake(0.45);
            }
            SimEventKind::SurgeLanded { outcome: SurgeOutcome::Countered, .. } => {
                recipes.flash(at, 240.0, 0.22, light(IVORY, 1.8));
                recipes.ring(at, 330.0, 0.4, light(IVORY, 2.2));
                recipes.ring(at, 560.0, 0.7, light(AMBER, 2.0));
                recipes.embers(at, 90.0, Vec2::ZERO, 1250.0, light(AMBER, 4.0));
                recipes.bubbles(at.position, 70.0, Vec2::ZERO, 700.0);
                recipes.shock(at, 900.0, 0.7, 26.0);
                recipes.view.shake(0.8);
            }
            SimEventKind::SecretFound => {
                recipes.ring(at, 320.0, 0.9, light(AMBER, 1.8));
                recipes.embers(at, 70.0, Vec2::Y, 620.0, light(AMBER, 3.5));
                recipes.bubbles(at.position, 60.0, Vec2::Y, 380.0);
            }
            SimEventKind::SurgeLanded { force, outcome, .. } => {
                let size = force.sqrt() * if outcome == SurgeOutcome::Opened { 1.0 } else { 0.5 };
                recipes.flash(at, 110.0 * size, 0.2, light(school, 1.2));
                recipes.ring(at, 210.0 * size, 0.45, light(school, 1.5));
                recipes.embers(at, 26.0 * size, Vec2::ZERO, 700.0 * size, light(school, 3.0));
                recipes.bubbles(at.position, 40.0 * size, Vec2::ZERO, 480.0 * size);
                recipes.shock(at, 420.0 * size, 0.55, 12.0 * size);
                recipes.view.shake((0.45 * force).min(0.75));
            }
            SimEventKind::SurgesJoined { force } => {
                recipes.flash(at, 260.0, 0.3, light(IVORY, 2.0));
                recipes.ring(at, 300.0 + 50.0 * force, 0.55, light(school, 2.0));
                recipes.ring(at, 200.0 + 50.0 * force, 0.55, light(LIME, 2.0));
                recipes.shock(at, 600.0 + 60.0 * force, 0.6, 24.0);
                recipes.view.shake(0.6);
            }
            SimEventKind::Revived | SimEventKind::Whisked => {
                let still = Motion { velocity: Vec2::ZERO, ..at };
                recipes.flash(still, 130.0, 0.4, light(MINT, 2.0));
                recipes.ring(still, 190.0, 0.6, light(MINT, 1.8));
                recipes.bubbles(at.position, 30.0, Vec2::ZERO, 320.0);
            }
            SimEventKind::Turned { .. } => {
                let still = Motion { velocity: Vec2::ZERO, ..at };
                recipes.flash(still, 80.0, 0.22, light(school, 2.4));
                recipes.ring(still, 110.0, 0.35, light(school, 2.0));
                recipes.embers(still, 12.0, -at.velocity, 620.0, light(HOSTILE, 3.0));
                recipes.shock(still, 200.0, 0.3, 9.0);
                recipes.view.shake(0.22);
            }
            SimEventKind::Slammed { reach, power } => {
                recipes.crown(at, power);
                recipes.ring(at, reach, reach / SHOCK_SPEED * 1.8, light(AQUA, 0.9));
                recipes.shock(at, reach * 1.4, reach * 1.4 / SHOCK_SPEED, 18.0 + 24.0 * power);
                recipes.view.shake(0.6 + 0.4 * power);
            }
            SimEventKind::Salvaged => {
                recipes.ring(at, 34.0, 0.4, light(AMBER, 1.6));
                recipes.embers(at, 12.0, Vec2::ZERO, 520.0, light(AMBER, 3.5));
            }
            SimEventKind::Skimmed => {
                recipes.flash(at, 130.0, 0.5, light(AQUA, 0.9));
                recipes.embers(at, 26.0, Vec2::ZERO, 480.0, light(AQUA, 3.0));
            }
            SimEventKind::Slung => {
                recipes.flash(at, 110.0, 0.3, light(IVORY, 1.6));
                recipes.ring(at, 45.0, 0.4, light(MINT, 1.4));
                recipes.view.shake(0.25);
            }
            SimEventKind::SlingReady => recipes.ring(at, 30.0, 0.2, light(MINT, 1.6)),
            SimEventKind::Struck => recipes.explosion(at, 34.0),
            SimEventKind::FreighterBurned => recipes.shock(at, 120.0, 0.7, 5.0),
            SimEventKind::FlewBy { .. } => recipes.view.shake(0.3),
            SimEventKind::BossTurned => {
                recipes.ring(at, 700.0 * recipes.scale(), 0.8, light(HOSTILE, 1.4));
                recipes.view.shake(0.7);
            }
            SimEventKind::Spotted => {
                recipes.ring(at, 300.0, 0.5, light(HOSTILE, 2.0));
                recipes.view.shake(0.4);
            }
            SimEventKind::CalfCalled { .. } => recipes.ring(at, 420.0, 1.4, light(AQUA, 0.6)),
            SimEventKind::WorldStripped(planet) => {
                recipes.ring(at, session.system()[planet].radius * 6.0, 1.4, light(HOSTILE, 1.6))
            }
            SimEventKind::Staged(_)
            | SimEventKind::FittingActed { .. }
            | SimEventKind::Fetched
            | SimEventKind::TraitActed { .. }
            | SimEventKind::TraitRose { .. }
            | SimEventKind::TraitSlept(_)
            | SimEventKind::FishLetGo(_)
            | SimEventKind::EnemyBraced
            | SimEventKind::CounterOffered
            | SimEventKind::Collapsed(_)
            | SimEventKind::BossArrived(_)
            | SimEventKind::BossFell(_)
            | SimEventKind::Echoed
            | SimEventKind::Glimpsed
            | SimEventKind::Nearing
            | SimEventKind::Gathered
            | SimEventKind::WoundUp
            | SimEventKind::Stolen
            | SimEventKind::PodCaught
            | SimEventKind::Scored { .. }
            | SimEventKind::MultiplierRose
            | SimEventKind::Signalled(_)
            | SimEventKind::Arrived(_)
            | SimEventKind::WeaponChanged
            | SimEventKind::EnemyWarned
            | SimEventKind::EnemyWindingUp { .. }
            | SimEventKind::MineTripped
            | SimEventKind::WaveAnnounced
            | SimEventKind::Hid
            | SimEventKind::GoalReached
            | SimEventKind::Planned(_)
            | SimEventKind::WarpChanged => {}
        }
    }
}
