//! The sonar's spreading ring.

use bevy::prelude::*;

use crate::math::clock::DT;
use crate::sim::*;

#[derive(Resource, Default)]
pub struct Sonar {
    /// The latest ping's centre and radius, while it is still spreading.
    pub ring: Option<(Vec2, f32)>,
    /// Seconds until it can ping again.
    pub recharging: f32,
}

pub(super) fn ping(
    command: Res<ShipCommand>,
    session: Res<Session>,
    ship: Single<BodyMotion, With<Ship>>,
    mut sonar: ResMut<Sonar>,
    mut stats: ResMut<RunStats>,
    mut events: MessageWriter<SimEvent>,
) {
    let tuning = &session.tuning().sonar;
    sonar.recharging = (sonar.recharging - DT).max(0.0);
    sonar.ring = (sonar.ring.map(|(centre, radius)| (centre, radius + tuning.speed * DT)))
        .filter(|(_, radius)| *radius < tuning.reach);
    if command.sonar && sonar.recharging <= 0.0 {
        *sonar = Sonar { ring: Some((ship.position(), 0.0)), recharging: tuning.recharge };
        stats.pings += 1;
        events.write(SimEventKind::Pinged.at_rest(ship.position()));
    }
}
