//! The map of one sea.

use bevy::color::{Alpha, Mix, Srgba};
use bevy::math::{Rect, Vec2};
use tidewell_content::{Catalog, HazardMotion, Mission, Sea, SeaList, Start, Terrain};
use tidewell_math::rails::BodyId;
use tidewell_view::{AMBER, AQUA, EMBER, HOSTILE, MINT};

use super::sheet::{INK, Sheet};

const ROCK: Srgba = Srgba::rgb(0.25, 0.24, 0.27);

/// Draws the sea of `planet`, with everything that the mission places in it.
pub fn draw(mission: &Mission, planet: BodyId, catalog: &Catalog) -> Sheet {
    let (sea, name) = (mission.sea(planet), &mission.system[planet].name);
    let title = format!("{}: the sea of {name} ({}), in sea units", mission.title, sea.ocean.name);
    let top = Terrain::HIGHEST.max(sea.tide);
    let mut sheet = Sheet::new(title, sea.area().union_point(Vec2::Y * top));
    water_and_rock(&mut sheet, sea, catalog);
    if let Start::Sea { planet: start, at } = &mission.start
        && start.id == planet
    {
        sheet.mark(*at, catalog.tuning.swim.radius, INK, "Start");
    }
    sheet.mark(Vec2::X * sea.entry, 0.0, INK, "Entry");
    for pod in &sea.pods {
        sheet.mark(
            pod.at,
            catalog.tuning.tow.pod_radius,
            AMBER.into(),
            &format!("{}, crew {}", pod.name, pod.crew),
        );
    }
    if let Some(reef) = sea.sanctuary {
        sheet.oval(reef.at, Vec2::splat(reef.radius), AMBER.into(), 0.15);
        sheet.label(reef.at, 0.0, AMBER.into(), "Sanctuary");
    }
    if let Some(secret) = &sea.secret {
        sheet.mark(secret.at, 40.0, MINT.into(), &format!("Secret: {}", secret.name));
    }
    for spot in &sea.spots {
        sheet.oval(spot.at, Vec2::splat(spot.radius), AMBER.into(), 0.05);
        sheet.label(spot.at, 0.0, AMBER.into(), &spot.name);
    }
    for herd in &sea.herds {
        sheet.line(herd.path.iter().copied(), 0.0, MINT.into());
        for (point, at) in (1..).zip(&herd.path) {
            sheet.mark(*at, 0.0, MINT.into(), &format!("{} {point}", herd.name));
        }
    }
    enemies(&mut sheet, sea, catalog);
    hazards(&mut sheet, sea, catalog);
    for pickup in &sea.pickups {
        sheet.mark(pickup.at, 0.0, MINT.into(), &format!("{:?}", pickup.kind));
    }
    for school in &sea.schools {
        sheet.oval(school.home, school.range, Srgba::from(AQUA).with_alpha(0.35), 0.04);
        sheet.mark(
            school.home,
            0.0,
            AQUA.into(),
            &format!("{} {}", school.count, school.species.name),
        );
    }
    sheet
}

fn water_and_rock(sheet: &mut Sheet, sea: &Sea, catalog: &Catalog) {
    let (area, palette) = (sea.area(), catalog[sea.ocean.id].palette);
    sheet.band(area, palette.shallows.mix(&Srgba::rgb(0.03, 0.1, 0.2), 0.8));
    if sea.tide > 0.0 {
        sheet.band(
            Rect::new(area.min.x, -sea.tide, area.max.x, sea.tide),
            Srgba::from(AQUA).with_alpha(0.14),
        );
        sheet.label(
            Vec2::new(area.min.x * 0.8, sea.tide),
            0.0,
            AQUA.into(),
            &format!("Tide ±{}", sea.tide),
        );
    }
    for current in &sea.currents {
        let (way, tip) =
            ((current.to - current.from).normalize() * current.width * 0.3, current.to);
        sheet.line([current.from, tip], current.width, INK.with_alpha(0.08));
        sheet.line(
            [current.from, tip, tip - way + way.perp(), tip, tip - way - way.perp()],
            0.0,
            INK.with_alpha(0.5),
        );
        sheet.label(current.from.midpoint(tip), 0.0, INK, &format!("Current {}", current.speed));
    }
    for outline in &sea.terrain().outlines {
        sheet.fill(outline.iter().copied(), ROCK);
    }
    for slab in &sea.slabs {
        sheet.fill(slab.corners.iter().copied(), ROCK.mix(&EMBER.into(), 0.3));
        sheet.label(slab.middle(), 0.0, INK, &slab.name);
    }
    for corner in sea.floor.iter().chain(sea.rocks.iter().flatten()) {
        sheet.oval(*corner, Vec2::ZERO, INK.with_alpha(0.3), 0.0);
    }
}

fn enemies(sheet: &mut Sheet, sea: &Sea, catalog: &Catalog) {
    let hostile = Srgba::from(HOSTILE).mix(&INK, 0.25);
    for (enemy, id) in sea.enemies.iter().zip(sea.ids(SeaList::Enemies)) {
        let (kind, id) = (&catalog[enemy.kind.id], id.to_string());
        let name = if enemy.name.is_empty() { &id } else { &enemy.name };
        let label =
            if id.contains(&kind.name) { name.clone() } else { format!("{name} ({})", kind.name) };
        sheet.mark(enemy.at, kind.radius, hostile, &label);
    }
    for raid in &sea.raids {
        sheet.oval(raid.at, Vec2::splat(raid.radius), hostile.with_alpha(0.5), 0.03);
        sheet.mark(raid.at, 0.0, hostile, &format!("Raid: {}", raid.name));
        for (wave, squads) in (1..).zip(&raid.waves) {
            for squad in squads {
                sheet.oval(squad.at, Vec2::ZERO, hostile, 0.0);
                sheet.label(
                    squad.at,
                    0.0,
                    hostile,
                    &format!("Wave {wave}: {} {}", squad.count, squad.kind.name),
                );
            }
        }
    }
}

fn hazards(sheet: &mut Sheet, sea: &Sea, catalog: &Catalog) {
    for plan in &sea.hazards {
        let (spec, at) = (&catalog[catalog.hazard_kind(sea, plan)], plan.at);
        let reach = match spec.motion {
            HazardMotion::Still => [at, at],
            HazardMotion::Drifts(reach, _) => [at - Vec2::Y * reach, at + Vec2::Y * reach],
            HazardMotion::Falls(drop, _) => [at, at - Vec2::Y * drop],
            HazardMotion::Erupts(height, _) => [at, at + Vec2::Y * height],
            HazardMotion::Strikes(_) => [at, at.with_y(0.0)],
        };
        sheet.line(reach, spec.radius * 2.0, Srgba::from(EMBER).with_alpha(0.14));
        sheet.oval(at, Vec2::splat(spec.radius), EMBER.into(), 0.25);
        sheet.label(at, spec.radius, EMBER.into(), &spec.name);
    }
}
