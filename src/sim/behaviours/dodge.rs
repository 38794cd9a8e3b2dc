//! A light hunter slips out of the way of shots, except while it lunges.

use bevy::prelude::*;

use super::Dash;
use crate::sim::combat::{Enemy, Shot};
use crate::sim::physics::Drive;
use crate::sim::*;

/// It sees a shot that is between these many seconds off. A faster or a nearer one is too quick.
const NOTICE: std::ops::Range<f32> = 0.05..0.5;
/// The room that it gives a shot, in sea units.
const BERTH: f32 = 16.0;
/// In sea units a second squared.
const JINK: f32 = 4200.0;

#[derive(Component)]
pub(super) struct Nimble;

pub(super) fn dodge(
    session: Res<Session>,
    shots: OrderedQuery<(&Shot, &Transform)>,
    mut dodgers: OrderedQuery<(&Enemy, &Dash, BodyMotion, Drive), With<Nimble>>,
) {
    let shots: Vec<_> =
        shots.iter().filter(|(it, _)| !it.is_hostile() && it.volley.blast.is_none()).collect();
    for (enemy, _, body, mut drive) in
        dodgers.iter_mut().filter(|(it, dash, ..)| it.is_awake() && dash.is_resting())
    {
        let (here, room) = (body.motion(), session.catalog[enemy.kind].radius + BERTH);
        let threats = shots.iter().filter_map(|(shot, at)| {
            let (offset, closing) =
                (here.position - at.translation.xy(), shot.velocity - here.velocity);
            let seconds = offset.dot(closing) / closing.length_squared();
            let miss = offset - closing * seconds;
            let is_coming =
                NOTICE.contains(&seconds) && seconds < shot.life && miss.length() < room;
            is_coming.then(|| (seconds, miss.normalize_or(closing.perp().normalize())))
        });
        if let Some((_, away)) = threats.min_by(|a, b| a.0.total_cmp(&b.0)) {
            drive.accelerate(away * JINK);
        }
    }
}
