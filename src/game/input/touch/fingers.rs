//! What each finger on the screen is doing. A finger keeps the role that it lands in, wherever it
//! then slides.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::input::touch::TouchPhase;
use bevy::math::ops;
use bevy::prelude::*;
use tidewell_sim::Primary;
use tidewell_sim::space::Planner;

use super::{HoldsFire, TouchButtons, TouchLayout, TouchTargets};
use crate::input::maps::MapBuilder;
use crate::input::{Action, ActiveDevice, Context, ControlSystems, Interrupted};

/// A finger that has moved by less than this many points is still a tap.
const TAP_SLOP: f32 = 12.0;
/// A surge is aimed once its finger has moved by this many points. A hurried tap slides nearly as far.
const AIM_SLOP: f32 = 24.0;
/// Two fingers on the surge's side are a pinch if they land within this time.
const PINCH_WINDOW: Duration = Duration::from_millis(120);
/// The stick does nothing within this share of its radius.
const DEAD_ZONE: f32 = 0.1;
/// The stick gives full speed from this share of its radius, which leaves room to rest before the rim.
const FULL_TILT: f32 = 0.55;
/// A thumb that has reached the rim stays at it until it is back within this share of the radius.
const RIM_RELEASE: f32 = 0.82;
/// Beyond this many radii the stick trails after the thumb, so that turning back is always quick.
const LEASH: f32 = 1.3;
/// In space, a finger takes the stick within this many radii of its home.
const HELM_REACH: f32 = 1.25;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fingers>().add_message::<Gesture>().add_systems(
        PreUpdate,
        (track_fingers, pause_while_upright).chain().in_set(ControlSystems::Touch),
    );
}

/// Something that a finger has done, other than holding the stick or a button.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum Gesture {
    /// A finger has landed and lifted at this point.
    Tap(Vec2),
    /// A finger has begun to drag.
    DragBegan {
        /// Where it landed.
        from: Vec2,
        /// Where it is now.
        to: Vec2,
    },
    /// The finger that drags has moved.
    Dragged {
        /// Where it is now.
        to: Vec2,
        /// How far it has moved since the last gesture.
        by: Vec2,
    },
    /// The finger that drags has lifted.
    DragEnded,
    /// The finger on the surge's side has lifted.
    SurgeReleased {
        /// The unit vector along which it was dragged, with y up. It is zero if it kept still.
        aim: Vec2,
    },
    /// A drag or a surge was broken off, and was not let go.
    Cancelled,
}

/// What a finger is for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum FingerRole {
    /// It swims, or points the nose.
    Stick {
        /// Whether it is at the rim, which boosts or fires the engine.
        is_at_rim: bool,
    },
    /// It pings, or winds and aims a surge.
    Surge,
    /// It holds the button of this action.
    Button(Action),
    /// It may yet be a tap, a drag or half of a pinch.
    Undecided,
    /// It drags a burn, or a menu.
    Drag,
    /// It is half of a pinch.
    Pinch,
    /// It does nothing until it is lifted.
    Spent,
}

/// A finger that is on the screen.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Finger {
    id: u64,
    landed: Duration,
    /// Where it landed. A stick's middle trails after a thumb that goes far.
    pub origin: Vec2,
    /// Where it is.
    pub position: Vec2,
    /// What it is for.
    pub role: FingerRole,
}

impl Finger {
    /// How far it is from its origin, with y up.
    fn offset(&self) -> Vec2 {
        (self.position - self.origin) * Vec2::new(1.0, -1.0)
    }

    /// The unit vector along which it aims a surge, with y up, or zero if it has kept still.
    pub fn aim(&self) -> Vec2 {
        if self.offset().length() > AIM_SLOP { self.offset().normalize() } else { Vec2::ZERO }
    }
}

/// How the stick is pushed.
#[derive(Clone, Copy, Default)]
pub(super) struct StickPush {
    /// The direction and the effort, with y up, as a vector no longer than 1.
    pub tilt: Vec2,
    pub is_at_rim: bool,
}

/// The fingers that are on the screen.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Fingers {
    down: Vec<Finger>,
    /// The context in which they were given their roles.
    pub(super) context: Option<Context>,
    /// The buttons that were pressed in this frame, even if they have been let go already.
    pressed: Vec<Action>,
    /// How far a pinch has zoomed in this frame, as a power of e. Positive is farther out.
    pub zoom: f32,
}

impl Fingers {
    /// The finger that holds the stick.
    pub fn stick(&self) -> Option<&Finger> {
        self.down.iter().find(|it| matches!(it.role, FingerRole::Stick { .. }))
    }

    /// The first finger that has this `role`.
    pub fn with_role(&self, role: FingerRole) -> Option<&Finger> {
        self.down.iter().find(|it| it.role == role)
    }

    /// Whether the button of `action` is held, or was tapped within this frame.
    pub fn holds(&self, action: Action) -> bool {
        self.pressed.contains(&action) || self.with_role(FingerRole::Button(action)).is_some()
    }

    /// How the stick is pushed, if its rim has this `radius`.
    pub(super) fn stick_push(&self, radius: f32) -> StickPush {
        self.stick().map_or(default(), |finger| {
            let (direction, length) = finger.offset().normalize_and_length();
            let effort = f32::inverse_lerp(DEAD_ZONE, FULL_TILT, length / radius).clamp(0.0, 1.0);
            let tilt = if effort > 0.0 { direction * effort } else { Vec2::ZERO };
            StickPush { tilt, is_at_rim: finger.role == FingerRole::Stick { is_at_rim: true } }
        })
    }

    fn pinch_width(&self) -> Option<f32> {
        let mut pair = self.down.iter().filter(|it| it.role == FingerRole::Pinch);
        Some(pair.next()?.position.distance(pair.next()?.position).max(1.0))
    }
}

/// Follows each finger from its landing to its lifting.
#[derive(SystemParam)]
struct FingerTracker<'w> {
    fingers: ResMut<'w, Fingers>,
    layout: TouchLayout<'w>,
    buttons: Res<'w, TouchButtons>,
    targets: Res<'w, TouchTargets>,
    holds_fire: ResMut<'w, HoldsFire>,
    time: Res<'w, Time<Real>>,
    gestures: MessageWriter<'w, Gesture>,
}

impl FingerTracker<'_> {
    fn land(&mut self, touch: &TouchInput, role: FingerRole) {
        let (landed, position) = (self.time.elapsed(), touch.position);
        self.fingers.down.push(Finger { id: touch.id, landed, origin: position, position, role });
    }

    /// The role of a finger that lands at `point`. It presses the button there, or begins a pinch.
    fn choose_role(&mut self, point: Vec2, context: Context, is_drafting: bool) -> FingerRole {
        if let Some(action) = self.layout.button_at(&self.buttons, point).map(|it| it.action) {
            match action {
                Action::SwimFire => self.holds_fire.0 ^= true,
                _ => self.fingers.pressed.push(action),
            }
            return if action == Action::SwimFire {
                FingerRole::Spent
            } else {
                FingerRole::Button(action)
            };
        }
        let is_on_stick = match context {
            Context::Ocean => self.layout.is_on_stick_side(point),
            Context::Flight => {
                let reach = self.layout.stick_radius() * HELM_REACH;
                point.distance(self.layout.stick_home()) < reach
                    && !is_drafting
                    && !self.targets.is_on_ship(point)
            }
            Context::Menu | Context::Listening => false,
        };
        if is_on_stick {
            let is_free = self.fingers.stick().is_none();
            return if is_free {
                FingerRole::Stick { is_at_rim: false }
            } else {
                FingerRole::Spent
            };
        }

        use FingerRole::{Drag, Pinch, Spent, Surge, Undecided};
        let now = self.time.elapsed();
        match self
            .fingers
            .down
            .iter_mut()
            .find(|it| matches!(it.role, Surge | Undecided | Drag | Pinch))
        {
            None if context == Context::Ocean => Surge,
            None => Undecided,
            Some(other) if other.role == Undecided => {
                other.role = Pinch;
                Pinch
            }
            Some(other) if other.role == Surge && now - other.landed < PINCH_WINDOW => {
                other.role = Pinch;
                self.gestures.write(Gesture::Cancelled);
                Pinch
            }
            Some(_) => Spent,
        }
    }

    fn slide(&mut self, id: u64, to: Vec2) {
        let width_before = self.fingers.pinch_width();
        let Some(finger) = self.fingers.down.iter_mut().find(|it| it.id == id) else { return };
        let from = std::mem::replace(&mut finger.position, to);
        match &mut finger.role {
            FingerRole::Stick { is_at_rim } => {
                let (radius, offset) = (self.layout.stick_radius(), to - finger.origin);
                *is_at_rim = offset.length() >= radius * if *is_at_rim { RIM_RELEASE } else { 1.0 };
                finger.origin = to - offset.clamp_length_max(radius * LEASH);
            }
            FingerRole::Undecided if to.distance(finger.origin) > TAP_SLOP => {
                finger.role = FingerRole::Drag;
                let by = to - finger.origin.move_towards(to, TAP_SLOP);
                self.gestures.write(Gesture::DragBegan { from: finger.origin, to });
                self.gestures.write(Gesture::Dragged { to, by });
            }
            FingerRole::Drag if to != from => {
                _ = self.gestures.write(Gesture::Dragged { to, by: to - from })
            }
            _ => {}
        }
        if let Some((before, after)) = width_before.zip(self.fingers.pinch_width()) {
            self.fingers.zoom += ops::ln(before / after);
        }
    }

    fn lift(&mut self, id: u64, is_cancelled: bool) {
        let Some(place) = self.fingers.down.iter().position(|it| it.id == id) else { return };
        let finger = self.fingers.down.remove(place);
        self.gestures.write_batch(match finger.role {
            FingerRole::Surge | FingerRole::Drag if is_cancelled => Some(Gesture::Cancelled),
            FingerRole::Surge => Some(Gesture::SurgeReleased { aim: finger.aim() }),
            FingerRole::Drag => Some(Gesture::DragEnded),
            FingerRole::Undecided if !is_cancelled => Some(Gesture::Tap(finger.origin)),
            _ => None,
        });
        if finger.role == FingerRole::Pinch {
            let others = self.fingers.down.iter_mut().filter(|it| it.role == FingerRole::Pinch);
            others.for_each(|other| other.role = FingerRole::Spent);
        }
    }
}

fn track_fingers(
    mut tracker: FingerTracker,
    mut touches: MessageReader<TouchInput>,
    builder: MapBuilder,
    player: Primary<(&mut ActiveDevice, Option<&Planner>)>,
) {
    let ((mut device, planner), context) = (player.into_inner(), builder.context());
    let is_drafting = planner.is_some_and(|it| it.draft().is_some());
    let fingers = &mut *tracker.fingers;
    fingers.pressed.clear();
    fingers.zoom = 0.0;
    // A thumb that is held up through a breach must not go on to fire the engine.
    if fingers.context.replace(context) != Some(context) || !device.uses_touch {
        fingers.down.iter_mut().for_each(|finger| finger.role = FingerRole::Spent);
    }
    for touch in touches.read() {
        match touch.phase {
            TouchPhase::Started => {
                // A system may fail to report the end of a touch, and then use its id again.
                tracker.lift(touch.id, true);
                // A menu is laid out afresh for touch, so its first finger would tap another row.
                let is_moving_menu = !device.uses_touch && context == Context::Menu;
                let role = match is_moving_menu || tracker.layout.screen.is_upright() {
                    true => FingerRole::Spent,
                    false => tracker.choose_role(touch.position, context, is_drafting),
                };
                tracker.land(touch, role);
                device.reborrow().map_unchanged(|it| &mut it.uses_touch).set_if_neq(true);
            }
            TouchPhase::Moved => tracker.slide(touch.id, touch.position),
            TouchPhase::Ended => tracker.lift(touch.id, false),
            TouchPhase::Canceled => tracker.lift(touch.id, true),
        }
    }
}

fn pause_while_upright(
    layout: TouchLayout,
    device: Primary<&ActiveDevice>,
    mut interruptions: MessageWriter<Interrupted>,
) {
    if device.uses_touch && layout.screen.is_upright() {
        interruptions.write(Interrupted::HeldUpright);
    }
}
