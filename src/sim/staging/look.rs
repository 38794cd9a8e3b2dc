//! The moments in which the camera leaves the ship, and the one in which a boss falls.
//!
//! In the sea the ship rests unseen and unharmed meanwhile, and `grab` skips it. In space it stays in the player's
//! hands, since a burn cannot wait, and the first thing that they do ends it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{SeaList, Subject};
use tidewell_math::clock::DT;

use crate::combat::{Cover, Enemy, Origin, Shot};
use crate::events::TickEvents;
use crate::ocean::{Herd, Pod, SwimState, Swimmer};
use crate::space::Stray;
use crate::{
    BodyPositions, Controller, FlownBy, OrderedQuery, Place, Session, ShipCommand, SimEventKind,
    Towing, Vitals, Warp,
};

/// In seconds: a look, the safety that follows it, and the game time that a boss's fall is slowed for.
const LOOKING: f32 = 3.2;
const GRACE: f32 = 0.9;
const LINGERING: f32 = 0.35;
/// After a look in the sea, `grab` is taken for one more try at skipping until it has rested for this
/// many seconds.
const SKIP_ECHO: f32 = 0.6;

#[derive(Resource, Default)]
pub struct SceneCameraHold {
    look: Option<Look>,
    lingering: f32,
    /// Seconds left of [`SKIP_ECHO`].
    skip_echo: f32,
    holds_ships: bool,
}

struct Look {
    subject: Subject,
    /// Where it was last seen. There is no such place until the look has begun.
    at: Option<Vec2>,
    left: f32,
}

impl SceneCameraHold {
    /// Where the camera is wanted, if not at the ship.
    pub fn focus(&self) -> Option<Vec2> {
        self.look.as_ref()?.at
    }

    /// Whether a look keeps the ships still in this tick. What a player has for a limited time waits too.
    pub fn holds_ships(&self) -> bool {
        self.holds_ships
    }

    pub(super) fn look_at(&mut self, subject: Subject) {
        self.look = Some(Look { subject, at: None, left: LOOKING });
    }
}

pub(super) fn hold_ships(
    mut commands: Commands,
    place: Res<Place>,
    mut players: OrderedQuery<(&Controller, &mut ShipCommand, &mut Vitals, &mut Cover)>,
    shots: OrderedQuery<(Entity, &Shot)>,
    mut stage: ResMut<SceneCameraHold>,
) {
    stage.holds_ships = stage.focus().is_some() && *place != Place::Space;
    if stage.holds_ships {
        stage.skip_echo = SKIP_ECHO;
    }
    if stage.focus().is_none() {
        return;
    }
    // An escort would spend itself on these.
    for (shot, _) in shots.iter().filter(|(_, it)| it.is_hostile() && *place != Place::Space) {
        commands.entity(shot).despawn();
    }
    for (controller, mut command, mut vitals, mut cover) in &mut players {
        let skips = match *place {
            Place::Space => {
                *command != ShipCommand { aim: command.aim, drag: command.drag, ..default() }
            }
            Place::Ocean(_) => command.grab,
        };
        if skips && *controller == Controller::Human {
            stage.look = None;
        }
        if *place != Place::Space {
            *command = ShipCommand { interrupted: true, ..default() };
            vitals.invulnerable = vitals.invulnerable.max(GRACE);
            cover.hidden = true;
        }
    }
}

/// A second tap on skip, or one that comes just too late, does not drop the pod.
pub(super) fn ignore_late_skips(
    ships: OrderedQuery<(&FlownBy, Has<Towing>)>,
    mut players: OrderedQuery<(&Controller, &mut ShipCommand)>,
    mut stage: ResMut<SceneCameraHold>,
) -> Result {
    if stage.skip_echo <= 0.0 {
        return Ok(());
    }
    stage.skip_echo -= DT;
    for (FlownBy(player), is_towing) in &ships {
        let (controller, mut command) = players.get_mut(*player)?;
        if command.grab && *controller == Controller::Human {
            stage.skip_echo = SKIP_ECHO;
            command.grab = !is_towing;
        }
    }
    Ok(())
}

#[derive(SystemParam)]
pub(super) struct Subjects<'w, 's> {
    session: Res<'w, Session>,
    sky: Res<'w, BodyPositions>,
    strays: OrderedQuery<'w, 's, &'static Stray>,
    things: OrderedQuery<
        'w,
        's,
        (AnyOf<(&'static Enemy, &'static Pod, &'static Herd)>, &'static Transform),
    >,
}

impl Subjects<'_, '_> {
    fn find(&self, subject: Subject) -> Option<Vec2> {
        let is_it =
            |(enemy, pod, herd): &(Option<&Enemy>, Option<&Pod>, Option<&Herd>)| match subject {
                Subject::Patrol(patrol) => {
                    enemy.is_some_and(|it| it.origin == Origin::Patrol(patrol.0))
                }
                Subject::InSea(SeaList::Enemies, placed) => {
                    enemy.and_then(Enemy::placed) == Some(placed)
                }
                Subject::InSea(SeaList::Pods, placed) => pod.is_some_and(|it| it.placed == placed),
                Subject::InSea(SeaList::Herds, placed) => {
                    herd.is_some_and(|it| it.placed == placed)
                }
                _ => false,
            };
        match subject {
            Subject::Body(body) => Some(self.sky[body].position),
            Subject::Stray(id) => {
                self.strays.iter().find(|it| it.id == id).map(|it| it.motion.position)
            }
            Subject::InSea(list @ (SeaList::Spots | SeaList::Slabs | SeaList::Raids), placed) => {
                Some(self.session.mission.sea(placed.planet).place_of(list, placed.index))
            }
            _ => self
                .things
                .iter()
                .find(|(thing, _)| is_it(thing))
                .map(|(_, at)| at.translation.xy()),
        }
    }
}

pub(super) fn follow(
    place: Res<Place>,
    swimmers: OrderedQuery<&Swimmer>,
    subjects: Subjects,
    mut stage: ResMut<SceneCameraHold>,
) {
    let Some(look) = &mut stage.look else { return };
    let stands_in = match look.subject {
        Subject::InSea(_, placed) => Place::Ocean(placed.planet),
        _ => Place::Space,
    };
    // Nothing is cut into a plunge.
    if stands_in == *place && swimmers.iter().any(|it| it.state != SwimState::Swimming) {
        return;
    }
    (look.at, look.left) = (subjects.find(look.subject).or(look.at), look.left - DT);
    stage.look.take_if(|look| look.at.is_none() || look.left <= 0.0 || stands_in != *place);
}

pub(super) fn linger(
    events: Res<TickEvents>,
    mut stage: ResMut<SceneCameraHold>,
    mut warp: ResMut<Warp>,
) {
    if events.iter().any(|it| matches!(it.kind, SimEventKind::BossFell(_))) {
        stage.lingering = LINGERING;
    }
    if stage.lingering > 0.0 {
        stage.lingering -= DT;
        warp.slow(2);
    }
}
