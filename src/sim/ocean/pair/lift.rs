//! A second rope on a pod. It takes the pod's weight, and parts before it would pull on its own
//! ship.

use bevy::prelude::*;

use crate::events::TickEvents;
use crate::ocean::{Pod, SwimState, Swimmer, Winch};
use crate::{
    BodyMotion, Down, FlownBy, OrderedQuery, Session, ShipCommand, SimEventKind, TowedBy, Towing,
};

/// It pays out to this many times the first rope's length.
const MAX_LENGTH_SCALE: f32 = 2.6;

/// Puts a second rope on a towed pod, or takes it off. It runs after loose pods have been latched,
/// since those come first.
pub(in crate::ocean) fn lend_ropes(
    session: Res<Session>,
    mut ships: OrderedQuery<
        (&FlownBy, &Swimmer, &mut Winch, BodyMotion, Has<Down>),
        Without<Towing>,
    >,
    players: OrderedQuery<&ShipCommand>,
    pods: OrderedQuery<(Entity, BodyMotion), (With<Pod>, With<TowedBy>)>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let tuning = &session.tuning().tow;
    for (&FlownBy(player), swimmer, mut winch, body, is_down) in &mut ships {
        let is_able = swimmer.state == SwimState::Swimming && !is_down;
        let within = |length: f32| {
            let is_near = |at: Vec2| is_able && at.distance(body.position()) < length;
            pods.iter().find(|(_, it)| is_near(it.position())).map(|(pod, _)| pod)
        };
        let has_latched =
            events.iter().any(|it| it.player == Some(player) && it.kind == SimEventKind::Latched);
        let grabs = players.get(player)?.grab && !has_latched;
        let helping = match winch.helping {
            Some(_) => within(tuning.rope * MAX_LENGTH_SCALE).filter(|_| !grabs),
            None => within(tuning.reach).filter(|_| grabs),
        };
        if helping != winch.helping {
            let news =
                if helping.is_some() { SimEventKind::Latched } else { SimEventKind::Released };
            events.write(news.at(body.motion()).concerning(player));
        }
        winch.helping = helping;
        winch.can_help = helping.is_none() && within(tuning.reach).is_some();
    }
    Ok(())
}
