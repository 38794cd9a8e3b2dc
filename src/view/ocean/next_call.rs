//! The mark on the shoal that a ping would take.

use bevy::prelude::*;
use tidewell_math::ease::catch_up;
use tidewell_sim::ocean::{CallableShoal, Escort, Stance};
use tidewell_sim::{Player, Session};

use crate::shape_batch::{Shape, ShapeBatch};
use crate::{DrawSystems, IVORY, Interpolation, in_sea, ink};

/// The radius of the mark, in sea units.
pub const SHOAL_MARK_RADIUS: f32 = 62.0;
/// Sea units between the dots that lead from the ship to the mark.
const DOT_SPACING: f32 = 34.0;
/// The dots begin this many sea units from the ship.
const FIRST_DOT: f32 = 70.0;
/// The dark that the mark is set on, so that it reads over any shoal.
const SHADOW: Color = Color::srgb(0.01, 0.03, 0.08);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (give_marks, (move_marks, paint_marks).chain().run_if(in_sea))
            .chain()
            .in_set(DrawSystems::Actors),
    );
}

/// The shoal that a player's next ping would take, while it is marked. Its centre glides from one
/// choice to the next.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct ShoalMark(pub Option<CallableShoal>);

fn give_marks(mut commands: Commands, players: Query<Entity, (With<Player>, Without<ShoalMark>)>) {
    players.iter().for_each(|player| _ = commands.entity(player).insert(ShoalMark::default()));
}

fn move_marks(
    (playing, time): (Res<tidewell_game::flow::Playing>, Res<Time>),
    mut players: Query<(&Escort, &mut ShoalMark)>,
) {
    for (escort, mut mark) in &mut players {
        let is_free = playing.is_mission() && matches!(escort.stance, Stance::Following);
        mark.0 = escort.next_call.filter(|it| is_free && it.is_worth_calling()).map(|shoal| {
            let before = mark.0.filter(|it| it.school == shoal.school).unwrap_or(shoal).centre;
            CallableShoal {
                centre: before.lerp(shoal.centre, catch_up(7.0, time.delta_secs())),
                ..shoal
            }
        });
    }
}

fn paint_marks(
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    players: Query<(&Player, &ShoalMark)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let seconds = (interpolation.seconds % 600.0) as f32;
    for (player, mark) in &players {
        let (Some(shoal), Some(ship)) = (mark.0, interpolation.ships().nth(player.seat)) else {
            continue;
        };
        let gift = session.catalog.trait_of(shoal.species);
        let colour = gift.map_or(IVORY, |id| session.catalog[id].colour.into());
        for arc in 0..4 {
            let point = |step: u32| {
                let degrees = (arc * 90 + step * 8) as f32 + seconds * 25.0;
                shoal.centre + Vec2::from_angle(degrees.to_radians()) * SHOAL_MARK_RADIUS
            };
            shapes.back.curve((0..=6).map(point), 5.0, |_| ink(SHADOW, 0.7));
            shapes.back.curve((0..=6).map(point), 2.4, |_| ink(colour, 1.0));
        }
        // The dots run toward the ship, as the fish would.
        let (way, distance) = (shoal.centre - ship).normalize_and_length();
        let first = FIRST_DOT + DOT_SPACING - seconds * 50.0 % DOT_SPACING;
        let runs = (0..).map(|dot| first + dot as f32 * DOT_SPACING);
        for run in runs.take_while(|run| *run < distance - SHOAL_MARK_RADIUS) {
            shapes.back.spot(Shape::Drop, ship + way * run, 4.5, ink(SHADOW, 0.5));
            shapes.back.spot(Shape::Drop, ship + way * run, 2.6, ink(colour, 0.9));
        }
    }
}
