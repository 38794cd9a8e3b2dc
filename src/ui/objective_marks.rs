//! The marks of the things to do in space: strays, rings, guns, and what the path will come to.

use bevy::prelude::*;
use tidewell_content::{RingId, StrayKind};
use tidewell_math::clock::Tick;
use tidewell_math::kepler::Ellipse;
use tidewell_sim::combat::{Enemy, Origin};
use tidewell_sim::space::{
    Ephemeris, Forecast, Gunsight, Meeting, MeetingKind, ObjectiveScorer, Planner, Rope, Sling,
    SlingOutcome, SpaceObjective, Stray, Target, enemies_hit_by_missile,
};
use tidewell_sim::{Clock, Ice, Progress, Session, held_tide};
use tidewell_view::{
    AMBER, AQUA, CameraView, EMBER, IVORY, Interpolation, MINT, PathChart, Primary, PrimaryShip,
    ShownPathRewards, icon, in_space,
};

use super::marks::{GatherMarks, Mark, Marks};
use super::sea_marks::SEA_UNITS_PER_METRE;
use super::theme::{MIST, Theme, format_thousands};

/// The radius of the ring that the gunner's mark stands on, in UI pixels.
const AIM_RING: f32 = 66.0;
/// A meeting that is nearer than this many seconds needs no mark.
const IMMINENT_SECONDS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (mark_objectives, mark_path, mark_sling).chain().in_set(GatherMarks).run_if(in_space),
    );
}

fn mark_objectives(
    (session, progress, interpolation): (Res<Session>, Res<Progress>, Res<Interpolation>),
    (view, theme): (Res<CameraView>, Res<Theme>),
    player: Primary<(&Target, &Gunsight)>,
    strays: Query<&Stray>,
    enemies: Query<(&Enemy, &Transform)>,
    mut marks: ResMut<Marks>,
) {
    let ((target, gunsight), mission, ship) =
        (*player, &session.mission, interpolation.ship.position);
    for stray in strays.iter().filter(|it| !it.is_roped() && it.due.is_none()) {
        let (plan, at) = (mission.stray(stray.id), stray.motion.position);
        let label = match stray.kind {
            StrayKind::Freighter { escapes, .. } => {
                let gone = at.distance(interpolation.sky[plan.orbit.around.id].position) / escapes;
                format!("{}: {:.0}% of the way out", plan.name, gone * 100.0)
            }
            _ => plan.name.clone(),
        };
        marks.push(match target.objective == Some(SpaceObjective::Stray(stray.id)) {
            true => Mark::new(at, icon!("goal"), 46.0, AMBER).labelled(label).always_shown(),
            false => Mark::new(at, None, 30.0, MIST.with_alpha(0.7)).labelled(label),
        });
    }
    for (id, ring) in mission.rings.iter().enumerate().map(|(index, it)| (RingId(index), it)) {
        let (hub, left) = (
            interpolation.sky[ring.around.id].position,
            ring.water - progress.adrift.water_from(Ice::Ring(id)),
        );
        // Above the highest edge, the label covers no ice.
        let (at, colour) = (
            hub + Vec2::Y * (ring.distance + ring.width / 2.0),
            if target.objective == Some(SpaceObjective::Ring(id)) { AMBER } else { AQUA },
        );
        let mark = Mark::new(at, icon!("fuel"), 16.0, colour).labelled(format!(
            "{}: {:.0}% of a tank",
            ring.name,
            left * 100.0
        ));
        marks.extend((left > 0.0).then_some(Mark {
            always_shown: colour == AMBER,
            is_overhead: true,
            ..mark
        }));
    }
    if let Some(SpaceObjective::Gun(id)) = target.objective {
        for (_, at) in enemies.iter().filter(|(it, _)| it.origin == Origin::Patrol(id.0)) {
            marks.push(
                Mark::new(at.translation.xy(), icon!("goal"), 44.0, AMBER)
                    .labelled(&mission.patrols[id.0].name)
                    .always_shown(),
            );
        }
    }
    if let Some(facing) = gunsight.solution.filter(|_| !gunsight.hits && !gunsight.path.is_empty())
    {
        let at = ship + facing * AIM_RING * view.height / theme.size.y;
        marks.push(Mark { facing, ..Mark::new(at, icon!("burn"), 20.0, MINT).labelled("Aim") });
    }
}

fn mark_path(
    (session, clock, progress, ephemeris): (
        Res<Session>,
        Res<Clock>,
        Res<Progress>,
        Res<Ephemeris>,
    ),
    (chart, rewards): (Res<PathChart>, Res<ShownPathRewards>),
    player: Primary<(&Target, &Forecast, &Planner)>,
    rope: Single<&Rope, With<PrimaryShip>>,
    strays: Query<&Stray>,
    mut marks: ResMut<Marks>,
) {
    let (target, coasting, planner) = *player;
    let path = &planner.outlook(coasting).path;
    let on_path = |tick| chart.place(&ephemeris, tick, path.at(tick).position);
    let is_ahead = |tick: Tick| tick.seconds_since(clock.now) > IMMINENT_SECONDS;

    for pass in rewards.path_rewards.flybys.iter().filter(|it| is_ahead(it.nearest)) {
        let label = format!("Flyby, worth {}", format_thousands(pass.points(&session)));
        marks.push(Mark::new(on_path(pass.nearest), icon!("points"), 18.0, AMBER).labelled(label));
    }
    marks.extend(
        rewards.asteroid.map(|tick| {
            Mark::new(on_path(tick), icon!("impact"), 24.0, EMBER).labelled("Asteroid")
        }),
    );

    let needs_no_course = |it: &Stray| {
        (it.due.is_some() || rope.in_reach == Some(it.id))
            && target.objective == Some(SpaceObjective::Stray(it.id))
    };
    let Some(objective @ SpaceObjective::Stray(_)) =
        target.objective.filter(|_| !strays.iter().any(needs_no_course))
    else {
        return;
    };
    let scorer = ObjectiveScorer::new(objective, &session, &progress, strays);
    let meeting = scorer.meeting(path, &ephemeris).filter(|it| is_ahead(it.tick));
    if let Some(Meeting { tick, stray: at, kind }) = meeting {
        let (colour, label) = match kind {
            MeetingKind::InReach => {
                (MINT, format!("In reach in {:.0} s", tick.seconds_since(clock.now)))
            }
            MeetingKind::TooFast => (AMBER, "Too fast to catch".to_owned()),
            MeetingKind::Misses { gap } => (AMBER, format!("Misses by {gap:.0}")),
        };
        marks.push(Mark::new(
            chart.place(&ephemeris, tick, at),
            icon!("goal"),
            26.0,
            colour.with_alpha(0.6),
        ));
        marks.push(Mark::new(on_path(tick), icon!("near"), 14.0, colour).labelled(label));
    }
}

fn mark_sling(
    (session, progress, ephemeris): (Res<Session>, Res<Progress>, Res<Ephemeris>),
    (chart, interpolation): (Res<PathChart>, Res<Interpolation>),
    sling: Primary<&Sling>,
    strays: Query<&Stray>,
    mut marks: ResMut<Marks>,
) {
    let (Some(strike), Some(load)) = (sling.strike, strays.iter().find(|it| it.is_roped())) else {
        return;
    };
    let mut at = sling.path.as_ref().map_or(load.motion.position, |(path, until)| {
        chart.place(&ephemeris, *until, path.at(*until).position)
    });
    let label = match strike {
        SlingOutcome::Net => "The carrier will be here".to_owned(),
        SlingOutcome::Enemy => "Hits".to_owned(),
        SlingOutcome::Ground => "Crashes".to_owned(),
        SlingOutcome::Sea(planet, entry) => {
            match enemies_hit_by_missile(&session, &progress, planet, entry).len() {
                0 => "Hits open water".to_owned(),
                1 => "Wrecks a machine".to_owned(),
                many => format!("Wrecks {many} machines"),
            }
        }
        SlingOutcome::Orbit(orbit) => {
            let plan = session.mission.stray(load.id);
            let StrayKind::Moonlet { within, .. } = plan.kind else { return };
            let [now, wanted] = [orbit, Ellipse { semi_major: within.into(), ..orbit }]
                .map(|it| held_tide(0.0, plan, &it) / SEA_UNITS_PER_METRE);
            at = interpolation.sky[plan.orbit.around.id].position + Vec2::Y * within;
            format!("Tide {now:+.0} m of {wanted:+.0} m\nShrink the orbit to this ring's size")
        }
    };
    marks
        .push(Mark::new(at, None, 36.0, if sling.is_ready { MINT } else { IVORY }).labelled(label));
}
