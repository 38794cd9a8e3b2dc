//! The aiming lines besides the ship's own: a sling's and a lob's, and what the path will collect.

use bevy::prelude::*;
use tidewell_math::clock::{Tick, ticks};
use tidewell_math::rails::BodyId;
use tidewell_sim::space::{
    Debris, Ephemeris, Forecast, Gunsight, Path, PathRewards, Planner, Sling, SlingOutcome,
    SpaceObjective, Stray,
};
use tidewell_sim::{BodyMotion, Clock, Progress, Session};

use super::PathChart;
use crate::shape_batch::{Shape, ShapeBatch};
use crate::{
    AMBER, CameraView, DrawSystems, EMBER, IVORY, Interpolation, MINT, Primary, in_space, ink,
    light,
};

/// The path is searched this many seconds ahead for what it collects.
const REWARD_SEARCH_SECONDS: f32 = 60.0;
/// A planned path is searched this many seconds ahead for asteroids.
const ASTEROID_SEARCH_SECONDS: f32 = 25.0;
/// Ticks between the beads of an aiming line.
const TICKS_PER_BEAD: usize = 9;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownPathRewards>()
        .add_systems(Update, find_path_rewards.in_set(DrawSystems::Frame).run_if(in_space))
        .add_systems(Update, paint_aiming_lines.in_set(DrawSystems::Ships).run_if(in_space));
}

/// What lies on the path that is shown.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct ShownPathRewards {
    /// What the ship will collect if it follows that path.
    pub path_rewards: PathRewards,
    /// The tick at which the burn that is being planned would strike an asteroid. In flight this is
    /// `None`, because the flight's own warning covers it.
    pub asteroid: Option<Tick>,
}

fn find_path_rewards(
    (session, clock, progress, ephemeris): (
        Res<Session>,
        Res<Clock>,
        Res<Progress>,
        Res<Ephemeris>,
    ),
    (coasting, planner): (Primary<&Forecast>, Primary<&Planner>),
    debris: Query<(&Debris, BodyMotion)>,
    mut shown: ResMut<ShownPathRewards>,
) {
    let path = &planner.outlook(&coasting).path;
    shown.path_rewards = PathRewards::along(
        &session,
        &progress,
        path,
        &ephemeris,
        clock.now + ticks(REWARD_SEARCH_SECONDS),
    );
    shown.asteroid = planner.draft().and_then(|_| {
        let debris = debris.iter().map(|(debris, body)| (*debris, body.motion()));
        path.first_asteroid(
            &ephemeris,
            clock.now + ticks(ASTEROID_SEARCH_SECONDS),
            session.tuning().flight.radius * 2.0,
            debris,
        )
    });
}

fn paint_aiming_lines(
    (session, progress, ephemeris, interpolation): (
        Res<Session>,
        Res<Progress>,
        Res<Ephemeris>,
        Res<Interpolation>,
    ),
    (chart, view, shown): (Res<PathChart>, Res<CameraView>, Res<ShownPathRewards>),
    player: Primary<(&Forecast, &Planner, &Sling, &Gunsight)>,
    strays: Query<&Stray>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let ((coasting, planner, sling, gunsight), pixel) = (*player, view.pixel());
    if progress.outcome.is_some() {
        return;
    }
    let place = |(tick, at): (Tick, Vec2)| chart.place(&ephemeris, tick, at);
    let path = &planner.outlook(coasting).path;
    for (tick, _) in &shown.path_rewards.pieces {
        shapes.back.spot(
            Shape::Ring(0.45),
            place((*tick, path.at(*tick).position)),
            pixel * 8.0,
            ink(AMBER, 1.0),
        );
    }

    let mut aim = |points: Vec<Vec2>, colour: Color, is_ending: bool| {
        for (index, at) in points.iter().enumerate() {
            let faded = if is_ending { 0.0 } else { index as f32 / points.len() as f32 };
            shapes.back.spot(
                Shape::Drop,
                *at,
                pixel * if is_ending { 3.6 } else { 2.8 },
                ink(colour, 1.0 - 0.85 * faded),
            );
        }
        if let Some(end) = points.last().filter(|_| is_ending) {
            shapes.back.spot(Shape::Glow, *end, pixel * 40.0, light(colour, 1.2));
            shapes.back.dial(*end, pixel * 13.0, 1.0, pixel * 2.0, ink(colour, 1.0));
        }
    };
    // A lob is drawn as seen from the gun's moon, so that it bends round that and not round empty
    // space.
    let seen_from = |mark: Option<BodyId>, (tick, at): (Tick, Vec2)| {
        mark.map_or(place((tick, at)), |it| {
            at - ephemeris.position(it, tick) + interpolation.sky[it].position
        })
    };

    let beads = |path: &Path, until: Tick| -> Vec<Vec2> {
        let ticks = path.ticks(TICKS_PER_BEAD).take_while(|tick| *tick < until).chain([until]);
        ticks.map(|tick| place((tick, path.at(tick).position))).collect()
    };
    if let Some((path, until)) = &sling.path {
        let colour = match sling.strike {
            _ if sling.is_ready => MINT,
            Some(SlingOutcome::Ground) => EMBER,
            _ => IVORY,
        };
        aim(beads(path, *until), colour, sling.strike.is_some());
    }
    for (path, due) in strays.iter().filter_map(|it| it.path().zip(it.due)) {
        aim(beads(path, due), MINT, true);
    }
    let lob = gunsight.path.iter().step_by(TICKS_PER_BEAD).chain(gunsight.path.last());
    let moon = progress
        .objective(&session.mission)
        .filter(|it| matches!(it, SpaceObjective::Gun(_)))
        .map(|it| it.hub(&session.mission));
    aim(
        lob.map(|point| seen_from(moon, *point)).collect(),
        if gunsight.hits { MINT } else { IVORY },
        gunsight.hits,
    );
}
