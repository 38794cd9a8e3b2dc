//! Traits at work: their particles on their own fish, what each does as it acts, and the false eye.

use crate::shape_batch::Shape;
use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::{Condition, Source, SpeciesId, TraitLook};
use tidewell_math::ease::smoothstep;
use tidewell_math::kepler::Motion;
use tidewell_sim::ocean::{Dive, Escort, TraitState};
use tidewell_sim::{Modifiers, Player, Primary, Session, SimEvent, SimEventKind};

use super::escort::marked_fish;
use crate::particle_recipes::ParticleRecipes;
use crate::particles::{Burst, ParticleKind, Particles};
use crate::scene::{BuildScene, LegScoped, depth};
use crate::shape_batch::ShapeBatch;
use crate::sprites::sprite;
use crate::{Art, DrawSystems, IVORY, Interpolation, art, in_sea, light};

/// How wide the false eye is drawn, in sea units.
const DECOY_SIZE: f32 = 130.0;
/// The most players that a sea can have.
const SEATS: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn_decoys.run_if(in_sea)).add_systems(
        Update,
        (emit_from_fish, show_acts, place_decoys, paint_reflections)
            .chain()
            .in_set(DrawSystems::Actors)
            .run_if(in_sea),
    );
}

/// The sprite of the false eye of the player in this seat.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Decoy sprite"))]
struct DecoySprite {
    seat: usize,
}

fn spawn_decoys(mut commands: Commands, art: Res<Art>) {
    for seat in 0..SEATS {
        let picture = sprite(&art, art!("craft/false-eye"), Vec2::splat(DECOY_SIZE), depth::ACTORS);
        commands.spawn((DecoySprite { seat }, picture, Visibility::Hidden));
    }
}

fn place_decoys(
    interpolation: Res<Interpolation>,
    players: Query<(&Player, &TraitState)>,
    mut sprites: Query<(&DecoySprite, &mut Transform, &mut Visibility)>,
) {
    for (sprite, mut transform, mut visibility) in &mut sprites {
        let own = players.iter().find(|(player, _)| player.seat == sprite.seat);
        let decoy = own.and_then(|(_, state)| state.decoy);
        visibility.set_if_neq(if decoy.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        let Some(decoy) = decoy else { continue };
        let sway = ops::sin((interpolation.seconds % 600.0) as f32 * 3.0);
        transform.translation = (decoy.at + Vec2::Y * sway * 8.0).extend(depth::ACTORS);
        transform.rotation = Quat::from_rotation_z(sway * 0.12);
        transform.scale = Vec3::splat(smoothstep(0.0, 0.3, decoy.left));
    }
}

/// A reflection that can fight hangs in the air as a ship of light, so that its shots have a source.
fn paint_reflections(
    (session, dive, interpolation): (Res<Session>, Res<Dive>, Res<Interpolation>),
    modifiers: Primary<&Modifiers>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let mut fittings = modifiers.fittings().iter().map(|id| &session.catalog[*id]);
    let Some(fitting) =
        fittings.find(|it| it.reactions.iter().any(|it| it.from == Source::Reflection))
    else {
        return;
    };
    for ship in interpolation.ships() {
        let depth = dive.depth(ship);
        let strength = smoothstep(0.0, 60.0, depth)
            * smoothstep(Condition::SHALLOWS, Condition::SHALLOWS - 80.0, depth);
        let (at, half) = (dive.reflection(ship), Vec2::X * session.tuning().swim.length * 0.3);
        shapes.front.stroke(
            Shape::Drop,
            at - half,
            at + half,
            15.0,
            light(fitting.colour, 0.5 * strength),
        );
        shapes.front.spot(Shape::Glow, at, 110.0, light(fitting.colour, 0.5 * strength));
    }
}

/// An awake trait shows on its own fish, and more so when it is strong or in a torrent.
fn emit_from_fish(
    (session, dive, interpolation): (Res<Session>, Res<Dive>, Res<Interpolation>),
    escorts: Query<(&Escort, &Modifiers)>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (escort, modifiers) in &escorts {
        let mut last_spark = None;
        for fish in marked_fish(escort).filter(|fish| fish.position.y < dive.level) {
            let Some(id) = session.catalog.trait_of(SpeciesId(fish.tag.species)) else { continue };
            let rush = if fish.is_in_torrent() { 4.0 } else { 1.0 };
            let (def, rate) =
                (&session.catalog[id], modifiers.strength(id) * rush * interpolation.step);
            let at = Motion { position: fish.position, velocity: fish.velocity * 0.2 };
            let burst = |kind, per_second: f32, size, seconds| Burst {
                count: per_second * rate,
                speed: 0.0..50.0,
                size,
                ..Burst::one(kind, 0.0, seconds, light(def.colour, 2.6))
            };
            match def.look {
                TraitLook::Sparks => {
                    particles.emit(
                        at,
                        Burst {
                            speed: 150.0..420.0,
                            ..burst(ParticleKind::Ember, 0.4, 2.0..3.5, 0.3)
                        },
                    );
                }
                TraitLook::Frost => {
                    particles.emit(at, burst(ParticleKind::Puff, 0.6, 2.0..5.0, 1.2))
                }
                TraitLook::Flames => {
                    let rising = Motion { velocity: Vec2::Y * 70.0, ..at };
                    particles.emit(rising, burst(ParticleKind::Ember, 0.9, 2.5..5.0, 0.8));
                }
                TraitLook::Motes => {
                    particles.emit(at, burst(ParticleKind::Puff, 0.2, 3.0..7.0, 1.5))
                }
                TraitLook::Lightning => {
                    let other = last_spark.replace(fish.position);
                    if let Some(other) = other.filter(|it| it.distance(fish.position) < 150.0)
                        && particles.random_count(4.0 * rate) > 0
                    {
                        shapes.front.spark(
                            other,
                            fish.position,
                            fish.id.0,
                            1.3,
                            light(def.colour, 2.5),
                        );
                    }
                }
                TraitLook::Bubbles | TraitLook::Jaws | TraitLook::Burst => {}
            }
        }
    }
}

fn show_acts(
    session: Res<Session>,
    mut events: MessageReader<SimEvent>,
    mut recipes: ParticleRecipes,
) {
    for event in events.read() {
        match event.kind {
            SimEventKind::TraitActed { id, to } => {
                let def = &session.catalog[id];
                show_act(&mut recipes, def.look, def.colour.into(), event.at.position, to);
            }
            SimEventKind::FittingActed { id, to } => {
                let def = &session.catalog[id];
                show_act(&mut recipes, def.look, def.colour.into(), event.at.position, to);
            }
            SimEventKind::TraitRose { id, is_strong } => {
                let size = if is_strong { 330.0 } else { 240.0 };
                recipes.ring(event.at, size, 0.7, light(session.catalog[id].colour, 1.2));
            }
            _ => {}
        }
    }
}

fn show_act(recipes: &mut ParticleRecipes, look: TraitLook, colour: Color, from: Vec2, to: Vec2) {
    let still = |position| Motion { position, velocity: Vec2::ZERO };
    let (there, way) = (still(to), (to - from).normalize_or_zero());
    match look {
        TraitLook::Sparks => {
            recipes.embers(there, 26.0, Vec2::ZERO, 680.0, light(colour, 3.5));
            recipes.flash(there, 90.0, 0.18, light(colour, 2.0));
        }
        TraitLook::Frost => {
            recipes.embers(there, 30.0, Vec2::ZERO, 420.0, light(IVORY, 2.0));
            recipes.ring(there, 190.0, 0.5, light(colour, 1.8));
        }
        TraitLook::Flames => {
            recipes.embers(there, 36.0, Vec2::Y, 520.0, light(colour, 4.0));
            recipes.flash(there, 150.0, 0.35, light(colour, 1.8));
        }
        TraitLook::Lightning => {
            let bolt = Burst::one(ParticleKind::Spark(to - from), 4.0, 0.4, light(colour, 4.0));
            recipes.particles.emit(still(from), bolt);
            recipes.flash(there, 110.0, 0.25, light(colour, 2.5));
        }
        TraitLook::Motes => {
            recipes.embers(there, 6.0, Vec2::ZERO, 260.0, light(colour, 2.5));
            recipes.ring(there, 46.0, 0.35, light(colour, 1.4));
        }
        TraitLook::Bubbles => recipes.bubbles(to, 14.0, way, 300.0),
        TraitLook::Jaws => {
            // Two rows of teeth close on it.
            for side in [way.perp(), -way.perp()] {
                for tooth in -2..=2 {
                    let position = to - way * 20.0 + side * 46.0 + way * tooth as f32 * 13.0;
                    let fang = Burst::one(ParticleKind::Ember, 5.0, 0.2, light(colour, 4.0));
                    recipes.particles.emit(Motion { position, velocity: -side * 260.0 }, fang);
                }
            }
            recipes.flash(there, 60.0, 0.2, light(colour, 1.6));
        }
        TraitLook::Burst => {
            recipes.ring(there, 230.0, 0.5, light(colour, 1.6));
            recipes.bubbles(to, 24.0, Vec2::ZERO, 420.0);
            recipes.shock(there, 300.0, 0.4, 9.0);
        }
    }
}
