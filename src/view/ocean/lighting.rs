//! How much light there is at a place under water: the day's, the lamp's, the sonar's and an
//! escort's. `rock.wgsl` lights the rock by the same rule.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_math::ease::{catch_up, smoothstep};
use tidewell_sim::ocean::{Dive, Escort, Sonar};
use tidewell_sim::{Flies, Modifiers, Player, Session};

use crate::interpolation::ShipBody;
use crate::{DrawSystems, Interpolation, in_sea, linear};

/// How far a ship's lamp reaches all round, in sea units.
const LAMP_GLOW_RADIUS: f32 = 300.0;
/// How far a ship's lamp reaches along its beam, in sea units.
pub const LAMP_BEAM_LENGTH: f32 = 820.0;
/// What the sonar has passed stays lit for this many sea units behind its ring.
const SONAR_AFTERGLOW: f32 = 700.0;

/// The depth of an ordinary sea, in sea units. A deeper one that is only for looking at gets clearer water.
const USUAL_DEPTH: f32 = 1600.0;

/// In a floodlit sea, daylight halves only at this many times its depth.
const FLOODLIT_DEPTHS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update_lighting.in_set(DrawSystems::Frame).run_if(in_sea));
}

/// The sources of light under water in this frame. It exists only while a dive is shown.
#[derive(Resource, Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Lighting {
    /// The depth at which daylight has halved, in sea units.
    pub half_light: f32,
    /// The lights of each player's ship, by seat.
    pub lamps: [Option<ShipLights>; 2],
}

/// The lights that one ship brings.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct ShipLights {
    /// Where the ship is, in sea units.
    pub at: Vec2,
    /// The unit vector along which its lamp points.
    pub beam: Vec2,
    /// The sonar's ring, packed for the shader: its centre (xy) and radius (z) in sea units, and
    /// its strength from 0 to 1 (w).
    pub ping: Vec4,
    /// The escort's own light, packed for the shader: its centre (xy) and radius (z) in sea units.
    pub escort: Vec3,
}

impl Lighting {
    /// The share of daylight at a height in sea units. It falls from 1 at the surface toward 0.
    pub fn day(&self, height: f32) -> f32 {
        self.half_light / (self.half_light - height.min(0.0))
    }

    /// How bright it is at a point. Full light is about 1.
    #[inline(always)]
    pub fn at(&self, point: Vec2) -> f32 {
        let day = self.day(point.y);
        let added: f32 = self.lamps.iter().flatten().map(|it| it.light(point)).sum();
        day + (1.0 - day) * added.min(1.1) * 1.2
    }
}

impl ShipLights {
    #[inline]
    fn light(&self, point: Vec2) -> f32 {
        let (offset, mut added) = (point - self.at, 0.0);
        if offset.length_squared() < LAMP_BEAM_LENGTH * LAMP_BEAM_LENGTH {
            let (way, distance) = offset.normalize_and_length();
            added += smoothstep(LAMP_GLOW_RADIUS, 0.0, distance) * 0.6
                + smoothstep(0.8, 0.97, way.dot(self.beam))
                    * smoothstep(LAMP_BEAM_LENGTH, 0.0, distance);
        }
        if self.escort.z > 0.0 {
            added += smoothstep(self.escort.z, 0.0, point.distance(self.escort.xy())) * 1.2;
        }
        if self.ping.w > 0.0 {
            let behind = self.ping.z - point.distance(self.ping.xy());
            added +=
                f32::from(behind > 0.0) * smoothstep(SONAR_AFTERGLOW, 0.0, behind) * self.ping.w;
        }
        added
    }
}

/// The colour of the far water at a height, as `far_water.wgsl` has it.
pub(super) fn water_colour(dive: &Dive, height: f32) -> Vec4 {
    let palette = dive.ocean().palette;
    let sinking = 1.0 - ops::exp((height - dive.level).min(-250.0) / 640.0);
    let [shallows, depths] = [palette.shallows, palette.depths].map(|it| linear(it).sqrt());
    shallows.lerp(depths, sinking).powf(2.0)
}

/// How many times farther than usual light goes. A vast tank would otherwise be black below.
pub(super) fn clarity(session: &Session, dive: &Dive) -> f32 {
    if session.mission.rules.is_floodlit {
        (dive.sea().depth * FLOODLIT_DEPTHS / dive.ocean().climate.half_light).max(1.0)
    } else if session.mission.rules.is_for_sightseeing {
        (dive.sea().depth / USUAL_DEPTH).max(1.0)
    } else {
        1.0
    }
}

fn update_lighting(
    mut commands: Commands,
    session: Res<Session>,
    dive: Res<Dive>,
    (players, ships): (Query<(&Player, &Sonar, &Escort, &Modifiers, &Flies)>, Query<ShipBody>),
    last: Option<Res<Lighting>>,
    camera_hold: Res<tidewell_sim::SceneCameraHold>,
    interpolation: Res<Interpolation>,
) -> Result {
    let (reach, share) = (session.tuning().sonar.reach, catch_up(9.0, interpolation.step));
    let half_light = dive.ocean().climate.half_light * clarity(&session, &dive);
    let mut lighting = Lighting { half_light, ..default() };
    for (&Player { seat }, sonar, escort, modifiers, ship) in &players {
        let pose = interpolation.ship_pose(&ships.get(**ship)?);
        let glow = (escort.middle().unwrap_or(pose.motion.position), modifiers.escort.light);
        // What a scene shows is lit, however dark the sea.
        let (middle, radius) =
            camera_hold.focus().filter(|_| seat == 0).map_or(glow, |at| (at, 900.0));
        let (glow, before) = (middle.extend(radius), last.as_ref().and_then(|it| it.lamps[seat]));
        lighting.lamps[seat] = Some(ShipLights {
            escort: before.map_or(glow, |it| it.escort.lerp(glow, share)),
            at: pose.motion.position,
            beam: pose.heading,
            ping: sonar.ring.map_or(Vec4::ZERO, |(centre, radius)| {
                centre.extend(radius).extend(1.0 - (radius / reach).powi(2))
            }),
        });
    }
    commands.insert_resource(lighting);
    Ok(())
}
