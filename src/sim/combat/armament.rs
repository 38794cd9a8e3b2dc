//! The ship's weapons.

use bevy::prelude::*;

use super::Enemy;
use super::shot::loose;
use crate::content::WeaponId;
use crate::math::clock::DT;
use crate::math::kepler::Motion;
use crate::sim::*;

#[derive(Resource, Clone, Copy, Default)]
pub struct Armament {
    pub weapon: WeaponId,
    /// Seconds until it can fire again.
    reloading: f32,
}

pub(super) fn fire(
    mut commands: Commands,
    command: Res<ShipCommand>,
    session: Res<Session>,
    place: Res<Place>,
    ship: Single<(Kinetics, &Heading), With<Ship>>,
    enemies: Query<Kinetics, With<Enemy>>,
    mut armament: ResMut<Armament>,
    mut tally: ResMut<Tally>,
    mut cues: MessageWriter<Cue>,
) {
    let (body, heading) = ship.into_inner();
    armament.reloading = (armament.reloading - DT).max(0.0);
    if command.next_weapon {
        armament.weapon = WeaponId((armament.weapon.0 + 1) % session.catalog.weapons.len());
        cues.write(Happening::WeaponChanged.at(body.motion()));
    }
    if !command.firing || armament.reloading > 0.0 {
        return;
    }
    let (tuning, weapon) = (session.tuning(), &session.catalog[armament.weapon]);
    let mut volley = weapon.volley;
    let mut muzzle = body.motion();
    let length = if *place == Place::Space {
        // Space is wider and slower than the sea: shots reach as far across the screen.
        volley.speed *= tuning.flight.shot_scale;
        volley.knock *= tuning.flight.shot_scale;
        volley.life *= 2.0;
        tuning.flight.length
    } else {
        // Water takes the ship's own speed off a shot, so it goes where it is aimed.
        muzzle.velocity = Vec2::ZERO;
        tuning.swim.length
    };

    let aim = command.aim.normalize_or(heading.0);
    let leads = enemies.iter().map(|enemy| lead(enemy.motion() - muzzle, volley.speed));
    let direction = leads
        .filter(|lead| lead.length() < volley.speed * volley.life * 1.2)
        .map(|lead| (aim.angle_to(lead).abs(), lead))
        .filter(|(off, _)| *off < tuning.ship.aim_assist.to_radians())
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(aim, |(_, lead)| lead.normalize_or(aim));

    loose(&mut commands, &volley, muzzle, direction, false);
    armament.reloading = weapon.reload;
    tally.shots_fired += 1;
    let nose = Motion { position: body.position() + direction * length / 2.0, ..body.motion() };
    cues.write(Happening::Fired { weapon: armament.weapon, direction }.at(nose));
}

/// Where a target will be, relative to the shooter, by the time a shot gets there.
pub(super) fn lead(target: Motion, shot_speed: f32) -> Vec2 {
    target.position + target.velocity * (target.position.length() / shot_speed)
}
