//! Shaping a burn by stick, keys or mouse.

use bevy::math::FloatPow;
use bevy::prelude::*;
use tidewell_math::clock::{DT, Tick, ticks};
use tidewell_math::ease::turn;

use crate::ShipCommand;
use crate::space::navigator::Burn;
use crate::space::{CoastingShip, Ephemeris, Forecast};

/// A new burn starts this many seconds ahead, so that it stays put while time crawls.
const LEAD_SECONDS: f32 = 1.5;
/// The largest burn that can be drafted, in space units a second. No tank holds as much.
const LARGEST_BURN: f32 = 250.0;
/// A control reaches its full rate after this many seconds, so that a tap is fine.
const RAMP_SECONDS: f32 = 1.1;
/// How fast a burn grows at the first touch of a control, in space units a second, each second.
const SLOWEST_SIZING: f32 = 2.0;
/// How fast a burn grows once the control has been held, in the same units.
const FASTEST_SIZING: f32 = 22.0;
/// How fast a burn turns at the first touch of a control, in radians a second.
const SLOWEST_TURNING: f32 = 0.25;
/// How fast a burn turns once the control has been held, in radians a second.
const FASTEST_TURNING: f32 = 2.4;
/// At its full rate, the burn slides along the whole path in this many seconds.
const SLIDE_SECONDS: f32 = 2.5;

/// A burn that the player is still shaping.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Draft {
    /// The tick at which the burn begins.
    pub start: Tick,
    /// The unit vector of the burn. It is kept apart from the size, so that a burn of nothing still
    /// points somewhere.
    pub direction: Vec2,
    /// The change of speed, in space units a second.
    size: f32,
    /// Seconds for which sizing, turning and sliding have each gone on.
    held: [f32; 3],
    /// Whether the burn is the advice, which the player has asked for and not touched since.
    is_suggested: bool,
}

impl Draft {
    /// The pointer drags a burn by 1 space unit a second for each so many pixels.
    pub const PIXELS_PER_SPEED: f32 = 6.0;

    /// A burn of nothing, along the path.
    pub(super) fn new(ship: CoastingShip, coasting: &Forecast) -> Self {
        let start = (ship.tick + ticks(LEAD_SECONDS)).min(coasting.path.last().tick).max(ship.tick);
        Self { direction: Vec2::ZERO, ..Self::of(Burn { start, change: Vec2::ZERO }) }
    }

    /// Returns a draft for editing `burn`, with its change of velocity split into a direction and a
    /// size.
    pub(super) fn of(burn: Burn) -> Self {
        let (direction, size) = burn.change.normalize_and_length();
        Self { start: burn.start, direction, size, held: default(), is_suggested: false }
    }

    /// Returns the burn that this draft describes: its start and its change of velocity.
    pub(super) fn burn(&self) -> Burn {
        Burn { start: self.start, change: self.direction * self.size }
    }

    /// Whether the burn is the advice, which the player has asked for and not touched since.
    pub fn is_suggested(&self) -> bool {
        self.is_suggested
    }

    /// Keeps a suggested burn up with the `advice`, which changes as the search goes on and when
    /// another world is chosen.
    pub(super) fn follow(&mut self, advice: Option<Burn>) {
        if self.is_suggested {
            let burn = advice.unwrap_or(Burn { start: self.start, change: Vec2::ZERO });
            *self = Self { is_suggested: true, ..Self::of(burn) };
        }
    }

    /// Obeys one step's `command`.
    pub(super) fn edit(
        &mut self,
        command: &ShipCommand,
        advice: Option<Burn>,
        now: Tick,
        coasting: &Forecast,
        ephemeris: &Ephemeris,
    ) {
        if let Some(advice) = advice.filter(|_| command.hold_heading || command.advise) {
            *self = Self::of(advice);
        }
        self.is_suggested |= command.hold_heading || command.advise;
        let last = coasting.path.last().tick.max(now);
        let prograde = |tick: Tick| {
            let tick = tick.clamp(now, last);
            (coasting.path.at(tick) - ephemeris.motion(coasting.frame, tick))
                .velocity
                .normalize_or(Vec2::X)
        };
        if self.direction == Vec2::ZERO {
            self.direction = prograde(self.start);
        }

        let sizing = command.thrust - command.fine_thrust;
        let moving = [
            sizing != 0.0 || command.point != Vec2::ZERO,
            command.turn != 0.0,
            command.slide != 0.0,
        ];
        self.is_suggested &= !moving.contains(&true) && command.drag == Vec2::ZERO;
        for (held, is_moving) in self.held.iter_mut().zip(moving) {
            *held = if is_moving { *held + DT } else { 0.0 };
        }
        let [sized, turned, slid] = self.held.map(|held| (held / RAMP_SECONDS).min(1.0).squared());

        let growth = SLOWEST_SIZING.lerp(FASTEST_SIZING, sized) * DT;
        let dragged =
            command.point * command.point.length() * growth + command.drag / Self::PIXELS_PER_SPEED;
        if dragged != Vec2::ZERO {
            let change = self.burn().change + dragged;
            self.direction = change.normalize_or(self.direction);
            self.size = change.length();
        }
        self.size = (self.size + sizing * growth).clamp(0.0, LARGEST_BURN);
        if command.turn != 0.0 {
            self.direction = turn(
                self.direction,
                command.turn * SLOWEST_TURNING.lerp(FASTEST_TURNING, turned) * DT,
            );
        }

        let stride =
            1.0.lerp((last - now) as f32 * DT / SLIDE_SECONDS, slid).max(1.0) * command.slide;
        let start = Tick(self.start.0.saturating_add_signed(stride as i32)).clamp(now, last);
        if start != self.start {
            // It keeps its angle to the path, so that a brake stays a brake.
            let bend = prograde(self.start).angle_to(prograde(start));
            self.start = start;
            self.direction = turn(self.direction, bend);
        }
    }
}
