//! Input scripts: timed events that enter as Bevy's raw device messages.

mod feed;
mod parse;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use bevy::ecs::message::MessageUpdateSystems;
use bevy::input::ButtonState;
use bevy::input::keyboard::NativeKeyCode;
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use bevy::time::TimeSystems;
use bevy::window::WindowEvent;
use tidewell_content::FileError;
use tidewell_sim::Controller;

use self::feed::feed_script_events;
use self::parse::{parse_event, parse_time};
use super::ScreenInsets;

/// The latest time of a `look`. It is one day, as for every time that the command line takes.
const LATEST_LOOK: Duration = Duration::from_secs(86_400);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Script>().add_message::<ScriptedHandover>().add_message::<WindowEvent>();
    // Picking reads the mouse in `First`, and must see an event in the same frame as the game does.
    app.add_systems(
        First,
        feed_script_events
            .after(TimeSystems)
            .after(MessageUpdateSystems)
            .before(PickingSystems::Input),
    );
}

/// The number in a scripted pad's name, such as 1 for `pad1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct PadNumber(u8);

/// What one line of a script does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum DeviceEvent {
    /// A key goes down or up. It holds the letter that is typed, if the script gives one.
    Key(KeyCode, ButtonState, Option<char>),
    Mouse(MouseButton, ButtonState),
    /// The pointer moves to this place in the window, in pixels from its top left.
    Pointer(Vec2),
    /// The wheel turns by this many notches away from the player.
    Wheel(f32),
    /// A pad is plugged in. It holds its maker's USB id, if the script gives one.
    Plug(PadNumber, Option<u16>),
    Unplug(PadNumber),
    Button(PadNumber, GamepadButton, f32),
    Axis(PadNumber, GamepadAxis, f32),
    /// The finger with this number does something.
    Finger(u8, FingerEvent),
    Insets(ScreenInsets),
    Focus(bool),
    HandOver(Controller),
}

/// What a scripted finger does. Places are in pixels from the window's top left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum FingerEvent {
    Down(Vec2),
    Move(Vec2),
    Up,
    /// The system takes the touch away, as it does for a swipe from the edge.
    Cancel,
}

/// A script gives the ships to the pilot, or takes them back.
#[derive(Message)]
pub struct ScriptedHandover(pub Controller);

/// Marks a pad that only a script has. It has no motors.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Scripted(PadNumber);

impl Scripted {
    /// Whether this pad is meant for `seat`: `pad1` is the first player's, and `pad2` the second's.
    pub fn is_for(&self, seat: usize) -> bool {
        let Self(PadNumber(number)) = *self;
        usize::from(number) == seat + 1
    }
}

/// The timed device events that are fed to the game in place of a person's.
#[derive(Resource, Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Script {
    /// The events that are still to come, in order of time.
    events: VecDeque<(Duration, DeviceEvent)>,
    /// When `capture` is to save a picture, in order of time.
    looks: Vec<Duration>,
    pads: BTreeMap<PadNumber, Entity>,
    pointer: Option<Vec2>,
    /// Where each finger last was.
    fingers: BTreeMap<u8, Vec2>,
    first_pointer_move: Option<Duration>,
}

impl Script {
    /// Adds the events in `text`, whose times count from `offset`. `name` is for messages.
    pub fn extend(&mut self, name: &str, text: &str, offset: Duration) -> Result<(), FileError> {
        let added = text.lines().zip(1..).try_for_each(|(line, number)| {
            self.push(line, offset).map_err(|cause| FileError::new(name, cause).at_line(number))
        });
        let plugs_in = |event: &DeviceEvent| matches!(event, DeviceEvent::Plug(..));
        self.events.make_contiguous().sort_by_key(|(time, event)| (*time, !plugs_in(event)));
        added
    }

    /// A run that is typed has already been played up to its last look. A file follows the same
    /// rules, so that a copy of what was typed plays the same run.
    fn push(&mut self, line: &str, offset: Duration) -> Result<(), String> {
        /// Long enough to outlast the rounding of ticks, and shorter than a frame.
        const JUST_AFTER: Duration = Duration::from_millis(1);

        let line = line.split('#').next().unwrap_or_default();
        let [time, words @ ..] = &line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Ok(());
        };
        let mut time = offset.saturating_add(parse_time(time)?);
        let last_look = self.looks.last().copied();
        if let Some(look) = last_look.filter(|look| time < *look) {
            return Err(format!("this time is before the look at {} s", look.as_secs_f64()));
        }
        if let [word] = words
            && word.eq_ignore_ascii_case("look")
        {
            if time > LATEST_LOOK {
                return Err(format!("a look must come within {} s", LATEST_LOOK.as_secs()));
            }
            self.looks.push(time);
            return Ok(());
        }
        if last_look == Some(time) {
            time += JUST_AFTER;
        }
        if let [device, typed @ ..] = words
            && device.eq_ignore_ascii_case("type")
        {
            let key = KeyCode::Unidentified(NativeKeyCode::Unidentified);
            for letter in typed.join(" ").chars() {
                self.events
                    .push_back((time, DeviceEvent::Key(key, ButtonState::Pressed, Some(letter))));
                self.events.push_back((time, DeviceEvent::Key(key, ButtonState::Released, None)));
            }
            return Ok(());
        }
        let event = parse_event(words)?;
        if matches!(event, DeviceEvent::Pointer(_) | DeviceEvent::Finger(..)) {
            self.first_pointer_move = Some(self.first_pointer_move.map_or(time, |it| it.min(time)));
        }
        self.events.push_back((time, event));
        Ok(())
    }

    /// The times of its `look` lines, in order.
    pub fn looks(&self) -> &[Duration] {
        &self.looks
    }

    /// The time of its earliest `mouse move` or `touch` line, even if that has already been played.
    pub fn first_pointer_move(&self) -> Option<Duration> {
        self.first_pointer_move
    }

    /// Whether every event has been fed to the game.
    pub fn is_finished(&self) -> bool {
        self.events.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str) -> Result<VecDeque<(Duration, DeviceEvent)>, String> {
        let mut script = Script::default();
        script.extend("moves", text, Duration::ZERO).map_err(|error| error.to_string())?;
        Ok(script.events)
    }

    #[test]
    fn order_case_line_ends_and_comments_do_not_matter() {
        let clean = parse("0 pad1 connect\n0 pad1 button South 1\n1.5 key KeyW down\n").unwrap();
        let typed =
            parse("1.50\tKEY w Down # go\r\n\r\n0.0 Pad1 button south 1.0\n  0 PAD1 CONNECT")
                .unwrap();
        assert_eq!((clean.len(), &clean), (3, &typed));
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("soon key KeyW down", "\"soon\" is not a time"),
            ("-1 key KeyW down", "\"-1\" is not a time"),
            ("1 key Wibble down", "no key \"Wibble\""),
            ("1 key KeyW", "key NAME down"),
            ("1e9 look", "within 86400 s"),
            ("1 mouse move 10 inf", "not a number from 0 to 8192"),
            ("1 mouse wheel up", "\"up\" is not a number"),
            ("1 joystick fire", "no device \"joystick\""),
            ("1 pad1 axis LeftStickX NaN", "not a number from -1 to 1"),
        ] {
            let error = parse(&format!("# fine\n{line}")).unwrap_err();
            assert!(error.starts_with("moves:2: ") && error.contains(cause), "{error}");
        }
    }

    proptest! {
        #![proptest_config(tidewell_testing::seeded(300))]

        #[test]
        fn any_line_is_one_event_or_an_error(
            line in "(0|1e400|2\\.5|x) (key|pad1|pad|window|İ)( (button|axis|South|w|down|1|focus|\\PC)){0,4}",
        ) {
            prop_assert!(parse(&line).map_or_else(|error| error.starts_with("moves:1: "), |events| events.len() == 1));
        }
    }
}
