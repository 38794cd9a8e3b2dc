//! Every body's position at each coming tick, and flight through the field that they make.
//! The ship, the path and the pilot's plans all take their forces from here, so they agree.

use bevy::prelude::*;
use tidewell_math::clock::{DT, Tick};
use tidewell_math::gravity::{self, SAMPLE_LEAD};
use tidewell_math::kepler::Motion;
use tidewell_math::quick::{greater, length, lesser};
use tidewell_math::rails::BodyId;

use crate::{BodyPositions, Entry, Session};

/// Past ticks are dropped this many at a time, so that the table is seldom moved.
const FORGET_BATCH: u32 = 4096;
/// A long stride covers at most this much of a circular orbit at that place.
const STRIDE_RADIANS: f32 = 0.06;
/// A stride lasts at most this many seconds for each space unit to the nearest body, so that no
/// body is stepped over.
const STRIDE_PER_DISTANCE: f32 = 0.0016;
/// The most ticks in one stride.
const LONGEST_STRIDE: u32 = 120;

/// What a path needs to know about one body. Its lengths are in space units.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct Attractor {
    /// The gravitational constant times the body's mass.
    mu: f32,
    radius: f32,
    /// The top of its air, if that only drags. Otherwise zero.
    drag_radius: f32,
    /// A path ends on coming this near: at a sea's air, or on the ground.
    end_radius: f32,
    /// A plan that comes this near goes no farther.
    keep_out: f32,
}

/// A table of every body's position at each coming tick. It grows as paths reach farther ahead.
#[derive(Resource, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Ephemeris {
    session: Session,
    attractors: Vec<Attractor>,
    /// The tick of the first row.
    first: Tick,
    /// A row of all the bodies for each tick from `first`.
    positions: Vec<Vec2>,
}

/// An imagined ship at one tick of a predicted flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CoastingShip {
    /// The tick that it has reached.
    pub tick: Tick,
    /// Its position and its velocity at that tick.
    pub motion: Motion,
}

/// What a predicted path runs into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum PathEnd {
    /// The ground of this body.
    Impact(BodyId),
    /// The air above the sea of this planet, entered in this way.
    Entry(BodyId, Entry),
}

/// The field at a point, for flying through it in long strides.
pub(super) struct FieldSample {
    /// The acceleration there, in space units a second, each second.
    pub gravity: Vec2,
    /// How many ticks can be taken at once from here without much error.
    pub stride: u32,
    /// Whether a path would have ended here, or be burning.
    pub blocked: bool,
}

impl Ephemeris {
    /// A table that begins at the tick `first`.
    pub fn new(session: &Session, first: Tick) -> Self {
        let system = session.system();
        let attractors = system.iter().map(|(id, body)| {
            let ground =
                if body.radius > 0.0 { body.radius + session.tuning().flight.radius } else { 0.0 };
            let (drag_radius, end_radius) = match body.sea {
                Some(_) => (0.0, body.air_radius()),
                None if body.atmosphere > 0.0 => (body.air_radius(), ground),
                None => (0.0, ground),
            };
            let hot = super::danger::heat_radius(body, &session.tuning().flight);
            let keep_out = hot.unwrap_or(end_radius) * 1.1;
            Attractor {
                mu: system.mu(id),
                radius: body.radius.max(1.0),
                drag_radius,
                end_radius,
                keep_out,
            }
        });
        let mut ephemeris = Self {
            attractors: attractors.collect(),
            session: session.clone(),
            first,
            positions: Vec::new(),
        };
        ephemeris.reach(first + 1);
        ephemeris
    }

    /// The first tick that is not yet worked out.
    pub(super) fn horizon(&self) -> Tick {
        self.first + (self.positions.len() / self.attractors.len()) as u32
    }

    /// Works out every tick up to and including `tick`.
    #[inline]
    pub(super) fn reach(&mut self, tick: Tick) {
        while self.positions.len() <= (tick - self.first) as usize * self.attractors.len() {
            let row = self.session.system().rails.at(self.horizon().seconds());
            self.positions.extend(row.iter().map(|motion| motion.position));
        }
    }

    /// Makes this table hold all that `original` does. It must have begun as a copy of that.
    pub fn keep_up_with(&mut self, original: &Self) {
        if !(self.first..self.horizon()).contains(&original.first) {
            return self.clone_from(original);
        }
        self.positions.drain(..(original.first - self.first) as usize * self.attractors.len());
        self.first = original.first;
        self.positions.extend(original.positions.iter().skip(self.positions.len()));
    }

    /// Frees rows from before `tick`, once enough of them have piled up.
    pub fn forget_before(&mut self, tick: Tick) {
        if tick - self.first >= 2 * FORGET_BATCH {
            self.positions.drain(..FORGET_BATCH as usize * self.attractors.len());
            self.first = self.first + FORGET_BATCH;
        }
    }

    #[inline]
    fn row(&self, tick: Tick) -> &[Vec2] {
        &self.positions[(tick - self.first) as usize * self.attractors.len()..]
            [..self.attractors.len()]
    }

    /// Where `body` is at `tick`.
    ///
    /// # Panics
    /// If no path or plan has reached `tick`.
    #[inline]
    pub fn position(&self, body: BodyId, tick: Tick) -> Vec2 {
        self.row(tick)[body.0]
    }

    /// The position and the velocity of `body` at `tick`. It panics as [`Self::position`] does.
    pub fn motion(&self, body: BodyId, tick: Tick) -> Motion {
        let position = self.position(body, tick);
        // Over a few ticks, because far from the origin one tick's move is coarsely rounded.
        let (from, to) = (
            Tick(tick.0.saturating_sub(4)).max(self.first),
            (tick + 4).min(Tick(self.horizon().0 - 1)),
        );
        Motion {
            position,
            velocity: (self.position(body, to) - self.position(body, from))
                / to.seconds_since(from),
        }
    }

    /// The gravity at `point` at `tick`, and how long a stride is safe from there.
    #[inline(always)]
    pub(super) fn sample_field(&self, tick: Tick, point: Vec2) -> FieldSample {
        let (mut gravity, mut tide, mut nearest, mut blocked) =
            (Vec2::ZERO, 0.0_f32, f32::MAX, false);
        for (body, at) in
            self.attractors.iter().zip(self.row(tick)).filter(|(body, _)| body.mu > 0.0)
        {
            let offset = *at - point;
            let distance = greater(length(offset), body.radius);
            let strength = body.mu / (distance * distance * distance);
            gravity += offset * strength;
            tide = greater(tide, strength);
            nearest = lesser(nearest, distance);
            blocked |= distance < body.keep_out;
        }
        let seconds = lesser(STRIDE_RADIANS / tide.sqrt(), nearest * STRIDE_PER_DISTANCE);
        FieldSample { gravity, stride: ((seconds / DT) as u32).clamp(1, LONGEST_STRIDE), blocked }
    }

    /// Gravity and drag on something that starts the tick `tick` with `motion`.
    #[inline(always)]
    pub fn acceleration(&self, tick: Tick, motion: Motion) -> Vec2 {
        let point = gravity::sample_point(motion);
        let mut total = Vec2::ZERO;
        for ((body, now), next) in
            self.attractors.iter().zip(self.row(tick)).zip(self.row(tick + 1))
        {
            let stride = *next - *now;
            let offset = *now - point + stride * SAMPLE_LEAD;
            total += gravity::pull(offset, body.mu, body.radius);
            if offset.length_squared() < body.drag_radius * body.drag_radius {
                let thickness =
                    (body.drag_radius - offset.length()) / (body.drag_radius - body.radius);
                let drag = self.session.tuning().flight.air_drag * thickness.min(1.0);
                total -= (motion.velocity - stride / DT) * drag;
            }
        }
        total
    }

    /// Flies `coast` on by one tick, with `thrust` added to its acceleration.
    #[inline(always)]
    pub fn advance(&mut self, coast: &mut CoastingShip, thrust: Vec2) -> Option<PathEnd> {
        self.reach(coast.tick + 1);
        coast.motion =
            gravity::step(coast.motion, self.acceleration(coast.tick, coast.motion) + thrust);
        coast.tick = coast.tick + 1;
        self.ending(*coast)
    }

    /// What the ship has run into, if anything.
    #[inline(always)]
    pub(super) fn ending(&self, coast: CoastingShip) -> Option<PathEnd> {
        let body = self.attractors.iter().zip(self.row(coast.tick)).position(|(body, at)| {
            at.distance_squared(coast.motion.position) < body.end_radius * body.end_radius
        })?;
        Some(self.end_at(BodyId(body), coast))
    }

    #[cold]
    fn end_at(&self, body: BodyId, coast: CoastingShip) -> PathEnd {
        let system = self.session.system();
        match system[body].sea {
            Some(_) => {
                let relative = coast.motion - BodyPositions::at(system, coast.tick.seconds())[body];
                PathEnd::Entry(body, Entry::of(relative, &self.session.mission, body))
            }
            None => PathEnd::Impact(body),
        }
    }
}
