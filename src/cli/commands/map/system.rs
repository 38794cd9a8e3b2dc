//! The map of a star system as the mission begins, whole or close round one body.

use std::f32::consts::TAU;

use bevy::color::{Alpha, Mix, Srgba};
use bevy::math::{Rect, Vec2};
use tidewell_content::{BodyKind, Mission, Orbit, Start};
use tidewell_math::rails::BodyId;
use tidewell_view::{AMBER, AQUA, HOSTILE};

use super::sheet::{INK, Sheet};

/// An orbit is drawn as this many straight lines.
const ORBIT_PIECES: u32 = 240;
/// What circles a body gets a sheet of its own if it spans less than this share of the whole.
const CLOSE_UP_SHARE: f32 = 0.3;

/// Every orbit in the mission, with a belt's as its outer edge.
fn orbits(mission: &Mission) -> Vec<Orbit> {
    let bodies = mission.system.bodies.iter().filter_map(|body| body.orbit.clone());
    let belts = mission.belts.iter().map(|belt| belt.orbit(0.5, 0.0));
    let patrols = mission.patrols.iter().map(|patrol| patrol.orbit.clone());
    let loose = mission
        .strays
        .iter()
        .map(|it| it.orbit.clone())
        .chain(mission.salvage.iter().map(|it| it.orbit.clone()));
    bodies.chain(belts).chain(patrols).chain(loose).chain(start(mission).cloned()).collect()
}

fn start(mission: &Mission) -> Option<&Orbit> {
    match &mission.start {
        Start::Orbit(orbit) => Some(orbit),
        Start::Sea { .. } => None,
    }
}

/// How far from a body its satellites go, if it has any.
fn reach(mission: &Mission, body: BodyId) -> Option<f32> {
    let own = orbits(mission).into_iter().filter(|orbit| orbit.around.id == body);
    own.map(|orbit| orbit.distance * (1.0 + orbit.eccentricity)).reduce(f32::max)
}

fn surroundings(mission: &Mission, body: BodyId) -> Rect {
    let half =
        reach(mission, body).unwrap_or(0.0).max(mission.system[body].air_radius()).max(50.0) * 1.12;
    Rect::from_center_half_size(mission.system.rails.at(0.0)[body.0].position, Vec2::splat(half))
}

fn whole(mission: &Mission) -> Rect {
    mission.system.iter().fold(Rect::EMPTY, |all, (body, _)| all.union(surroundings(mission, body)))
}

/// Whether what circles `body` is too small to read on the map of the whole system.
pub fn needs_close_up(mission: &Mission, body: BodyId) -> bool {
    reach(mission, body).is_some()
        && surroundings(mission, body).width()
            < whole(mission).size().max_element() * CLOSE_UP_SHARE
}

/// Draws the whole system, or a close-up of the body `hub`. A close-up is measured from that body,
/// as the orbits round it are.
pub fn draw(mission: &Mission, hub: Option<BodyId>) -> Sheet {
    let (system, sky) = (&mission.system, mission.system.rails.at(0.0));
    let origin = hub.map_or(Vec2::ZERO, |hub| sky[hub.0].position);
    let area = hub.map_or(whole(mission), |hub| surroundings(mission, hub));
    let subject = hub.map_or("the system".to_owned(), |hub| format!("round {}", system[hub].name));
    let title = format!("{}: {subject} at the start, in space units", mission.title);
    let mut sheet = Sheet::new(title, Rect::from_corners(area.min - origin, area.max - origin));

    let track = |orbit: &Orbit| -> Vec<Vec2> {
        let (centre, tilt) =
            (sky[orbit.around.id.0].position - origin, Vec2::from_angle(orbit.tilt.to_radians()));
        let radii = Vec2::new(1.0, (1.0 - orbit.eccentricity.powi(2)).sqrt()) * orbit.distance;
        let point = |piece| {
            Vec2::from_angle(piece as f32 / ORBIT_PIECES as f32 * TAU) * radii
                - Vec2::X * orbit.distance * orbit.eccentricity
        };
        (0..=ORBIT_PIECES).map(|piece| centre + tilt.rotate(point(piece))).collect()
    };
    // What a close-up shows would only be a heap of labels here.
    let is_shown =
        |orbit: &Orbit| hub == Some(orbit.around.id) || !needs_close_up(mission, orbit.around.id);
    let on = |orbit: &Orbit| system.on_orbit(orbit, 0.0).position - origin;

    for belt in &mission.belts {
        let middle = belt.orbit(0.0, 45.0);
        sheet.line(track(&middle), belt.width, INK.with_alpha(0.14));
        if is_shown(&middle) {
            sheet.label(on(&middle), 0.0, INK, &format!("{} asteroids", belt.count));
        }
    }
    for ring in &mission.rings {
        let middle = Orbit::circle(ring.around.clone(), ring.distance, 135.0);
        sheet.line(track(&middle), ring.width, Srgba::from(AQUA).with_alpha(0.2));
        if is_shown(&middle) {
            sheet.label(on(&middle), 0.0, AQUA.into(), &ring.name);
        }
    }
    for (id, body) in system.iter() {
        let at = sky[id.0].position - origin;
        let (colour, note) = match (body.kind, &body.sea) {
            (BodyKind::Carrier, _) => (AMBER.into(), " (carrier)".to_owned()),
            (_, Some(sea)) => (AQUA.into(), format!(" ({} sea)", sea.ocean.name)),
            (_, None) => (body.colour.mix(&INK, 0.3), String::new()),
        };
        if let Some(orbit) = &body.orbit {
            // A body circles a barycentre, which is a little off its parent.
            let off = at - on(orbit);
            sheet.line(
                track(orbit).into_iter().map(|point| point + off),
                0.0,
                colour.with_alpha(0.4),
            );
        }
        if hub == Some(id) || body.orbit.as_ref().is_none_or(is_shown) {
            sheet.oval(at, Vec2::splat(body.air_radius()), colour.with_alpha(0.4), 0.15);
            sheet.mark(at, body.radius, colour, &format!("{}{note}", body.name));
        }
    }
    let patrols =
        mission.patrols.iter().map(|it| (&it.orbit, Srgba::from(HOSTILE), &*it.kind.name));
    let strays = mission.strays.iter().map(|it| (&it.orbit, &*it.name));
    let loose = strays
        .chain(mission.salvage.iter().map(|it| (&it.orbit, &*it.name)))
        .map(|(orbit, name)| (orbit, AMBER.into(), name));
    for (orbit, colour, name) in
        start(mission).map(|it| (it, INK, "Start")).into_iter().chain(patrols).chain(loose)
    {
        if is_shown(orbit) {
            sheet.line(track(orbit), 0.0, colour.with_alpha(0.25));
            sheet.mark(on(orbit), 0.0, colour, name);
        }
    }
    sheet
}
