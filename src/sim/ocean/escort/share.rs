//! Two escorts together: a ping evens them out, and torrents that meet each get the force of both.

use bevy::prelude::*;
use tidewell_math::train::Ball;

use super::{Escort, EscortSystems, Stance, Surge};
use crate::events::TickEvents;
use crate::ocean::Sonar;
use crate::tick::SimTick;
use crate::{Modifiers, OrderedQuery, Session, SimEventKind, Vitals};

pub(super) fn plugin(app: &mut App) {
    let systems = (pass_fish, join_surges).chain();
    app.add_systems(SimTick, systems.in_set(EscortSystems::Share));
}

/// A ping takes no more than leaves the two level, unless the other is a wreck.
fn pass_fish(mut players: OrderedQuery<(&Sonar, &Modifiers, &Vitals, &mut Escort)>) {
    let mut all = players.iter_mut();
    let (Some(mut taker), Some(mut giver)) = (all.next(), all.next()) else { return };
    for _ in 0..2 {
        let ((sonar, modifiers, _, own), (_, _, vitals, theirs)) = (&mut taker, &mut giver);
        if let (Some((centre, radius)), Stance::Following) = (sonar.ring, &theirs.stance) {
            let spare = match vitals.hull > 0.0 {
                true => theirs.room().saturating_sub(own.room()) / 2,
                false => theirs.room(),
            };
            let room = (spare as f32).min(own.quota).min(own.free_room(&modifiers.escort));
            let reach = radius.min(modifiers.tuning.sonar.call_reach);
            // Small fish fill less than this, so the ring takes more of them in its next tick.
            for fish in theirs.train.take_near(centre, reach, room as u32) {
                own.add(fish.tag, fish.wild());
                own.quota -= fish.tag.room;
            }
            theirs.recount();
        }
        std::mem::swap(&mut taker, &mut giver);
    }
}

fn join_surges(
    session: Res<Session>,
    mut escorts: OrderedQuery<&mut Escort>,
    mut events: ResMut<TickEvents>,
) {
    let mut surges = escorts.iter_mut().filter_map(|it| match &mut it.into_inner().stance {
        Stance::Surging(surge) if !surge.is_joined && surge.torrent.is_flowing() => Some(surge),
        _ => None,
    });
    let (Some(first), Some(second)) = (surges.next(), surges.next()) else { return };
    let meeting =
        |a: &Surge, b: &Surge| a.torrent.touch(b.torrent.point(b.torrent.head()), b.torrent.radius);
    let Some(at) = meeting(first, second).or(meeting(second, first)) else { return };
    let fish = first.room + second.room;
    for surge in [first, second] {
        surge.room = fish;
        surge.torrent.radius = Ball::radius_for(fish);
        surge.is_joined = true;
    }
    let force = fish as f32 / session.catalog.escort.surge.fish_for_force;
    events.write(SimEventKind::SurgesJoined { force }.at_rest(at));
}
