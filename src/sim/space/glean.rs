//! Gathering salvage and water by flying through them.

use bevy::prelude::*;
use tidewell_content::{Mission, RingId, StrayKind, TrailId};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use super::{Stray, lob};
use crate::points::{Award, PointsAwarder};
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{
    BodyPositions, Clock, Ice, OrderedQuery, SalvagePiece, Session, Ships, SimEventKind,
    SpaceProgress, Vitals,
};

/// Water is announced and paid for in portions of this many tanks.
const WATER_PORTION: f32 = 0.025;

pub(super) fn plugin(app: &mut App) {
    let systems = (collect_salvage, skim_water, lob::pay_tricks, pay_for_moonlets).chain();
    app.add_systems(SimTick, systems.in_set(SpaceSystems::CollectSalvage));
}

/// The motion of a piece of salvage at the game time `seconds`, relative to the body that it
/// circles.
pub fn piece_motion(mission: &Mission, piece: SalvagePiece, seconds: f64) -> Motion {
    let trail = &mission.salvage[piece.trail.0];
    trail.ellipse_of(piece.index).motion(mission.system.mu(trail.orbit.around.id), seconds)
}

/// The pieces that a ship at `at` scoops up, with the bodies at `place`.
pub(super) fn pieces_in_scoop(
    session: &Session,
    adrift: &SpaceProgress,
    at: Vec2,
    seconds: f64,
    place: impl Fn(BodyId) -> Vec2,
) -> Vec<SalvagePiece> {
    let (mission, scoop, mut found) = (&*session.mission, session.catalog.space.scoop, Vec::new());
    for (index, trail) in mission.salvage.iter().enumerate() {
        let at = at - place(trail.orbit.around.id);
        if trail.orbit.ellipse().outline().gap(at) < scoop {
            let left = adrift.pieces_left(mission, TrailId(index));
            found.extend(left.filter(|piece| {
                piece_motion(mission, *piece, seconds).position.distance(at) < scoop
            }));
        }
    }
    found
}

/// Each ring that `at` is in, with the water that it holds in all.
pub(super) fn rings_at(
    mission: &Mission,
    at: Vec2,
    place: impl Fn(BodyId) -> Vec2,
) -> impl Iterator<Item = (Ice, f32)> {
    let rings = mission.rings.iter().enumerate();
    let crossed = rings.filter(move |(_, ring)| ring.gap(at.distance(place(ring.around.id))) < 0.0);
    crossed.map(|(index, ring)| (Ice::Ring(RingId(index)), ring.water))
}

fn collect_salvage(
    (clock, sky): (Res<Clock>, Res<BodyPositions>),
    ships: Ships,
    mut awarder: PointsAwarder,
) {
    for ship in ships.iter() {
        for piece in pieces_in_scoop(
            &awarder.session,
            &awarder.progress.adrift,
            ship.motion.position,
            clock.now.seconds(),
            |it| sky[it].position,
        ) {
            awarder.progress.adrift.salvaged.insert(piece);
            awarder.events.write(SimEventKind::Salvaged.at(ship.motion).concerning(ship.player));
            awarder.pay(
                Award::Salvage,
                awarder.session.catalog.points.salvage,
                ship.motion.position,
            );
        }
    }
}

fn skim_water(
    sky: Res<BodyPositions>,
    ships: Ships,
    strays: OrderedQuery<&Stray>,
    mut players: OrderedQuery<&mut Vitals>,
    mut awarder: PointsAwarder,
) -> Result {
    let Session { mission, catalog, .. } = awarder.session.clone();
    for ship in ships.iter() {
        let (at, tuning) = (ship.motion.position, &catalog.space);
        let comets = strays.iter().filter(|it| {
            it.kind == StrayKind::Comet && it.motion.position.distance(at) < tuning.rope.reach
        });
        let comets = comets.map(|it| (Ice::Comet(it.id), tuning.comet_water));
        for (ice, holds) in rings_at(&mission, at, |it| sky[it].position).chain(comets) {
            let before = awarder.progress.adrift.water_from(ice);
            let after = (before + tuning.skim_rate * DT).min(holds);
            if after <= before {
                continue;
            }
            awarder.progress.adrift.skimmed.insert(ice, after);
            let mut vitals = players.get_mut(ship.player)?;
            vitals.fuel = (vitals.fuel + after - before).min(1.0);
            if (after / WATER_PORTION).ceil() > (before / WATER_PORTION).ceil() {
                awarder.events.write(SimEventKind::Skimmed.at(ship.motion).concerning(ship.player));
                awarder.pay(Award::Skim, (catalog.points.skim * WATER_PORTION).round() as u32, at);
            }
        }
    }
    Ok(())
}

fn pay_for_moonlets(strays: OrderedQuery<&Stray>, mut awarder: PointsAwarder) {
    let mission = awarder.session.mission.clone();
    for stray in &strays {
        let orbit = awarder.progress.adrift.ellipse(&mission, stray.id);
        if orbit.is_some_and(|it| mission.stray(stray.id).holds_tide_from(&it))
            && awarder.progress.adrift.berthed.insert(stray.id)
        {
            awarder.pay(
                Award::Errand,
                awarder.session.catalog.points.errand,
                stray.motion.position,
            );
        }
    }
}
