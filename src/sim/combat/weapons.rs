//! A player's weapons.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{Volley, WeaponId};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::shot::{fire_volley, lead};
use super::{CombatSystems, Enemy, Staggered, Wrecked};
use crate::events::TickEvents;
use crate::physics::{self, PhysicsQueries};
use crate::tick::SimTick;
use crate::{
    Assists, BodyMotion, GunMount, Modifiers, OrderedQuery, Place, RunStats, SceneCameraHold,
    Session, ShipCommand, SimEventKind, Vitals, space,
};

/// A shot is aimed at enemies up to this many times its reach away, since they may be closing.
const OVERREACH: f32 = 1.2;

/// With no aim assist at all, an enemy is still in the sights within this many radians.
const MIN_AIM_CONE: f32 = 0.02;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, fire_weapons.in_set(CombatSystems::Fire));
}

/// The state of a player's gun: which weapon is chosen, and when it can fire.
#[derive(Component, Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Weapons {
    /// The weapon that is chosen.
    pub weapon: WeaponId,
    /// Seconds until it can fire again.
    pub reloading: f32,
    /// Seconds for which it reloads faster.
    pub overdrive: f32,
    /// The enemy that the gun is locked on to. With fire held and no aim given, the gun stays on
    /// the enemy that the nose last pointed at, so that four keys are enough to dodge and shoot at
    /// once.
    pub lock: Option<Entity>,
}

/// Space is wider and slower than the sea: shots reach as far across the screen.
fn for_space(mut volley: Volley, session: &Session) -> Volley {
    let (tuning, is_lobbed) = (&session.tuning().flight, space::is_lobbed(&volley));
    volley.speed *= tuning.shot_scale;
    volley.knock *= tuning.shot_scale;
    volley.life *= 2.0;
    volley.sinking = 0.0;
    if let Some(blast) = &mut volley.blast {
        blast.radius *= tuning.shot_scale;
        blast.knock *= tuning.shot_scale;
    }
    if is_lobbed {
        volley.speed = session.catalog.space.lob.speed;
        volley.life = session.catalog.space.lob.life;
    }
    volley
}

/// Chooses the enemy that a gun's shot would be aimed at.
#[derive(SystemParam)]
pub struct TargetPicker<'w, 's> {
    session: Res<'w, Session>,
    assists: Res<'w, Assists>,
    arena: PhysicsQueries<'w, 's>,
    enemies: OrderedQuery<
        'w,
        's,
        (Entity, &'static Staggered, BodyMotion),
        (With<Enemy>, Without<Wrecked>),
    >,
}

/// How a gun is being pointed.
#[derive(Clone, Copy)]
struct Sighting {
    muzzle: Motion,
    /// The unit vector along which the gun points.
    aim: Vec2,
    /// Whether the player gives no aim, so that the gun locks on.
    is_locking: bool,
    /// The enemy that it was locked on to in the last tick.
    held: Option<Entity>,
}

impl TargetPicker<'_, '_> {
    /// The enemy that a ship at `position` in a sea would fire `volley` at, if it fired now.
    /// `aim` is that of the player's command, and `nose` is the ship's heading.
    pub fn in_sea(
        &self,
        volley: Volley,
        weapons: &Weapons,
        position: Vec2,
        nose: Vec2,
        aim: Vec2,
    ) -> Result<Option<Entity>> {
        let sighting = Sighting {
            muzzle: Motion { position, velocity: Vec2::ZERO },
            aim: aim.normalize_or(nose),
            is_locking: aim == Vec2::ZERO,
            held: weapons.lock,
        };
        Ok(self.pick(volley, sighting)?.map(|(enemy, _)| enemy))
    }

    /// The enemy that is nearest to the aim, and the offset to where a shot would meet it.
    fn pick(&self, volley: Volley, sighting: Sighting) -> Result<Option<(Entity, Vec2)>> {
        let (Sighting { muzzle, aim, is_locking, held }, tuning) =
            (sighting, &self.session.tuning().ship);
        let cone = if is_locking { tuning.lock_on } else { tuning.aim_assist }.to_radians()
            * self.assists.aim;
        let (arena, rock) = (self.arena.single()?, physics::only(physics::ROCK));
        let in_sight = self.enemies.iter().filter_map(|(entity, staggered, enemy)| {
            let target = enemy.motion() - muzzle;
            let lead = lead(target, volley.speed);
            let off = aim.angle_to(lead).abs();
            // The lock, or a machine that is open, yields only to an enemy that the nose points
            // nearly straight at.
            let is_favoured = is_locking && (held == Some(entity) || staggered.is_open());
            let off = if is_favoured { off.min(cone / 3.0) } else { off };
            (off < cone.max(MIN_AIM_CONE)
                && lead.length() < volley.reach() * OVERREACH
                && arena.cast_ray(muzzle.position, target.position, 1.0, true, rock).is_none())
            .then_some((off, entity, lead))
        });
        Ok(in_sight.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entity, lead)| (entity, lead)))
    }
}

fn fire_weapons(
    mut commands: Commands,

    session: Res<Session>,
    place: Res<Place>,
    assists: Res<Assists>,
    camera_hold: Res<SceneCameraHold>,
    picker: TargetPicker,
    ships: OrderedQuery<(GunMount, BodyMotion)>,
    mut players: OrderedQuery<(&ShipCommand, &Vitals, &Modifiers, &mut Weapons)>,
    gunsights: OrderedQuery<&space::Gunsight>,
    mut stats: ResMut<RunStats>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let tuning = session.tuning();
    for (gun, body) in &ships {
        let (player, gunsight) = (gun.gunner(), gunsights.get(gun.flier()).ok());
        let (command, vitals, modifiers, mut weapons) = players.get_mut(player)?;
        let rate = if weapons.overdrive > 0.0 { tuning.pickups.overdrive_rate } else { 1.0 };
        weapons.reloading = (weapons.reloading - rate * DT).max(0.0);
        if !camera_hold.holds_ships() {
            weapons.overdrive = (weapons.overdrive - DT).max(0.0);
        }
        if command.next_weapon {
            weapons.weapon = WeaponId((weapons.weapon.0 + 1) % session.catalog.weapons.len());
            events.write(SimEventKind::WeaponChanged.at(body.motion()).concerning(player));
        }
        let held = weapons.lock.take();
        if !(command.firing || assists.auto_fire && vitals.hull > 0.0) {
            continue;
        }

        let (weapon, in_space) = (&modifiers.weapons[weapons.weapon.0], *place == Place::Space);
        let (volley, muzzle, length) = if in_space {
            (for_space(weapon.volley, &session), body.motion(), tuning.flight.length)
        } else {
            // Water takes the ship's own speed off a shot, so it goes where it is aimed.
            (weapon.volley, Motion { velocity: Vec2::ZERO, ..body.motion() }, tuning.swim.length)
        };
        let (aim, is_locking) =
            (command.aim.normalize_or(gun.aim()), !in_space && command.aim == Vec2::ZERO);
        // A lob does not go straight, so it is aimed by its drawn path alone.
        let is_aimed = !(in_space && space::is_lobbed(&weapon.volley));
        let picked =
            picker.pick(volley, Sighting { muzzle, aim, is_locking, held })?.filter(|_| is_aimed);
        weapons.lock = picked.filter(|_| is_locking).map(|(entity, _)| entity);
        if weapons.reloading <= 0.0 && (command.firing || picked.is_some()) {
            let aim = gunsight.filter(|_| !is_aimed).and_then(|it| it.assisted).unwrap_or(aim);
            let direction = picked.map_or(aim, |(.., lead)| lead.normalize_or(aim));
            fire_volley(&mut commands, volley, muzzle, direction, Some(player));
            weapons.reloading = weapon.reload;
            stats.shots_fired += 1;
            let nose =
                Motion { position: body.position() + direction * length / 2.0, ..body.motion() };
            events.write(
                SimEventKind::Fired { weapon: weapons.weapon, direction }
                    .at(nose)
                    .concerning(player),
            );
        }
    }
    Ok(())
}
