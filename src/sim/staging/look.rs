//! The moments in which the camera leaves the ship, and the one in which a boss falls.
//!
//! In the sea the ship rests unseen and unharmed meanwhile, and `grab` skips it. In space it stays
//! in the player's hands, since a burn cannot wait, and the first thing that they do ends it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{SceneSubject, SeaList};
use tidewell_math::clock::DT;

use crate::combat::{Cover, Enemy, Origin, Shot};
use crate::events::TickEvents;
use crate::ocean::{Herd, Pod, SwimState, Swimmer};
use crate::space::Stray;
use crate::{
    BodyPositions, Controller, FlownBy, OrderedQuery, Place, Session, ShipCommand, SimEventKind,
    Towing, Vitals, Warp,
};

/// How many seconds a look lasts.
const LOOK_SECONDS: f32 = 3.2;
/// For how many seconds after a look in the sea a ship cannot be harmed.
const GRACE_SECONDS: f32 = 0.9;
/// For how many seconds of game time the fall of a boss is slowed.
const BOSS_FALL_SECONDS: f32 = 0.35;
/// After a look in the sea, `grab` is taken for one more try at skipping until it has rested for
/// this many seconds.
const LATE_SKIP_SECONDS: f32 = 0.6;

/// The state of a scene's look, in which the camera leaves the ship to show something else.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct SceneCameraHold {
    look: Option<Look>,
    /// Seconds of slow motion that are left after the fall of a boss.
    boss_fall_left: f32,
    /// Seconds left of [`LATE_SKIP_SECONDS`].
    late_skip_left: f32,
    holds_ships: bool,
}

/// One look at a scene's subject.
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct Look {
    subject: SceneSubject,
    /// Where it was last seen. There is no such place until the look has begun.
    at: Option<Vec2>,
    /// Seconds until the look ends.
    left: f32,
}

impl SceneCameraHold {
    /// Where the camera is wanted, if not at the ship.
    pub fn focus(&self) -> Option<Vec2> {
        self.look.as_ref()?.at
    }

    /// Whether a look keeps the ships still in this tick. What a player has for a limited time
    /// waits too.
    pub fn holds_ships(&self) -> bool {
        self.holds_ships
    }

    /// Starts holding the camera on `subject` for `LOOK_SECONDS`, replacing any earlier look.
    pub(super) fn look_at(&mut self, subject: SceneSubject) {
        self.look = Some(Look { subject, at: None, left: LOOK_SECONDS });
    }
}

/// Lets a player skip a look, and in the sea keeps the ships still and safe during one.
pub(super) fn hold_ships(
    mut commands: Commands,
    place: Res<Place>,
    mut players: OrderedQuery<(&Controller, &mut ShipCommand, &mut Vitals, &mut Cover)>,
    shots: OrderedQuery<(Entity, &Shot)>,
    mut camera_hold: ResMut<SceneCameraHold>,
) {
    camera_hold.holds_ships = camera_hold.focus().is_some() && *place != Place::Space;
    if camera_hold.holds_ships {
        camera_hold.late_skip_left = LATE_SKIP_SECONDS;
    }
    if camera_hold.focus().is_none() {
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
            camera_hold.look = None;
        }
        if *place != Place::Space {
            *command = ShipCommand { interrupted: true, ..default() };
            vitals.invulnerable = vitals.invulnerable.max(GRACE_SECONDS);
            cover.hidden = true;
        }
    }
}

/// A second tap on skip, or one that comes just too late, does not drop the pod.
pub(super) fn ignore_late_skips(
    ships: OrderedQuery<(&FlownBy, Has<Towing>)>,
    mut players: OrderedQuery<(&Controller, &mut ShipCommand)>,
    mut camera_hold: ResMut<SceneCameraHold>,
) -> Result {
    if camera_hold.late_skip_left <= 0.0 {
        return Ok(());
    }
    camera_hold.late_skip_left -= DT;
    for (FlownBy(player), is_towing) in &ships {
        let (controller, mut command) = players.get_mut(*player)?;
        if command.grab && *controller == Controller::Human {
            camera_hold.late_skip_left = LATE_SKIP_SECONDS;
            command.grab = !is_towing;
        }
    }
    Ok(())
}

/// Finds where the subject of a look is.
#[derive(SystemParam)]
pub(super) struct SubjectFinder<'w, 's> {
    session: Res<'w, Session>,
    sky: Res<'w, BodyPositions>,
    strays: OrderedQuery<'w, 's, &'static Stray>,
    things: OrderedQuery<
        'w,
        's,
        (AnyOf<(&'static Enemy, &'static Pod, &'static Herd)>, &'static Transform),
    >,
}

impl SubjectFinder<'_, '_> {
    fn find(&self, subject: SceneSubject) -> Option<Vec2> {
        let is_it =
            |(enemy, pod, herd): &(Option<&Enemy>, Option<&Pod>, Option<&Herd>)| match subject {
                SceneSubject::Patrol(patrol) => {
                    enemy.is_some_and(|it| it.origin == Origin::Patrol(patrol.0))
                }
                SceneSubject::InSea(SeaList::Enemies, placed) => {
                    enemy.and_then(Enemy::placed) == Some(placed)
                }
                SceneSubject::InSea(SeaList::Pods, placed) => {
                    pod.is_some_and(|it| it.placed == placed)
                }
                SceneSubject::InSea(SeaList::Herds, placed) => {
                    herd.is_some_and(|it| it.placed == placed)
                }
                _ => false,
            };
        match subject {
            SceneSubject::Body(body) => Some(self.sky[body].position),
            SceneSubject::Stray(id) => {
                self.strays.iter().find(|it| it.id == id).map(|it| it.motion.position)
            }
            SceneSubject::InSea(
                list @ (SeaList::Spots | SeaList::Slabs | SeaList::Raids),
                placed,
            ) => Some(self.session.mission.sea(placed.planet).place_of(list, placed.index)),
            _ => self
                .things
                .iter()
                .find(|(thing, _)| is_it(thing))
                .map(|(_, at)| at.translation.xy()),
        }
    }
}

/// Tracks the subject of the camera's look, and ends the look when its time is up or the subject is
/// elsewhere or was never found. It waits while a ship is plunging.
pub(super) fn follow_subject(
    place: Res<Place>,
    swimmers: OrderedQuery<&Swimmer>,
    subjects: SubjectFinder,
    mut camera_hold: ResMut<SceneCameraHold>,
) {
    let Some(look) = &mut camera_hold.look else { return };
    let stands_in = match look.subject {
        SceneSubject::InSea(_, placed) => Place::Ocean(placed.planet),
        _ => Place::Space,
    };
    // Nothing is cut into a plunge.
    if stands_in == *place && swimmers.iter().any(|it| it.state != SwimState::Swimming) {
        return;
    }
    look.at = subjects.find(look.subject).or(look.at);
    look.left -= DT;
    camera_hold.look.take_if(|look| look.at.is_none() || look.left <= 0.0 || stands_in != *place);
}

/// Slows time for `BOSS_FALL_SECONDS` of game time after a boss falls.
pub(super) fn slow_boss_fall(
    events: Res<TickEvents>,
    mut camera_hold: ResMut<SceneCameraHold>,
    mut warp: ResMut<Warp>,
) {
    if events.iter().any(|it| matches!(it.kind, SimEventKind::BossFell(_))) {
        camera_hold.boss_fall_left = BOSS_FALL_SECONDS;
    }
    if camera_hold.boss_fall_left > 0.0 {
        camera_hold.boss_fall_left -= DT;
        warp.slow(2);
    }
}
