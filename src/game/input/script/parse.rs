//! Reading the words of a script's line.

use std::time::Duration;

use bevy::input::ButtonState;
use bevy::prelude::*;
use tidewell_sim::Controller;

use super::{DeviceEvent, FingerEvent, PadNumber};
use crate::input::ScreenInsets;
use crate::input::binding::{key_named, variant_named};

pub(super) fn parse_time(word: &str) -> Result<Duration, String> {
    let time = word.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or(format!("{word:?} is not a time in seconds, such as 1.5"))
}

pub(super) fn parse_event(words: &[&str]) -> Result<DeviceEvent, String> {
    let lowered: Vec<String> = words.iter().map(|word| word.to_lowercase()).collect();
    let unknown = |what: &str, index: usize| format!("there is no {what} {:?}", words[index]);
    let within = |word: &str, least: f32, most: f32| {
        let value = word.parse().ok().filter(|value| (least..=most).contains(value));
        value.ok_or(format!("{word:?} is not a number from {least} to {most}"))
    };
    let value = |word, least| within(word, least, 1.0);
    let pixel = |word| within(word, 0.0, 8192.0);
    let key = |name| key_named(name).ok_or_else(|| unknown("key", 1));
    let state = |word| if word == "down" { ButtonState::Pressed } else { ButtonState::Released };
    match lowered.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["key", name, change @ ("down" | "up")] => {
            Ok(DeviceEvent::Key(key(name)?, state(change), None))
        }
        ["key", name, "down", letter] if letter.chars().count() == 1 => {
            Ok(DeviceEvent::Key(key(name)?, ButtonState::Pressed, letter.chars().next()))
        }
        ["mouse", "move", x, y] => Ok(DeviceEvent::Pointer(Vec2::new(pixel(x)?, pixel(y)?))),
        ["mouse", "wheel", notches] => Ok(DeviceEvent::Wheel(within(notches, -100.0, 100.0)?)),
        ["mouse", name, change @ ("down" | "up")] => {
            let button = variant_named(name).ok_or_else(|| unknown("mouse button", 1))?;
            Ok(DeviceEvent::Mouse(button, state(change)))
        }
        ["mouse", ..] => {
            Err("expected `mouse NAME down`, `mouse NAME up`, `mouse move X Y` or `mouse wheel N`"
                .to_owned())
        }
        ["key", ..] => Err("expected `key NAME down` or `key NAME up`".to_owned()),
        ["window", change @ ("focus" | "unfocus")] => Ok(DeviceEvent::Focus(change == "focus")),
        ["window", "insets", top, right, bottom, left] => {
            let [top, right, bottom, left] =
                [top, right, bottom, left].map(|it| within(it, 0.0, 200.0));
            Ok(DeviceEvent::Insets(ScreenInsets {
                top: top?,
                right: right?,
                bottom: bottom?,
                left: left?,
            }))
        }
        ["window", ..] => Err(
            "expected `window focus`, `window unfocus` or `window insets TOP RIGHT BOTTOM LEFT`"
                .to_owned(),
        ),
        [device, ref event @ ..]
            if let Some(Ok(number)) = device.strip_prefix("touch").map(str::parse) =>
        {
            // A finger can slide off the window.
            let anywhere = |word| within(word, -8192.0, 8192.0);
            let event = match *event {
                ["down", x, y] => FingerEvent::Down(Vec2::new(pixel(x)?, pixel(y)?)),
                ["move", x, y] => FingerEvent::Move(Vec2::new(anywhere(x)?, anywhere(y)?)),
                ["up"] => FingerEvent::Up,
                ["cancel"] => FingerEvent::Cancel,
                _ => return Err("expected `down X Y`, `move X Y`, `up` or `cancel`".to_owned()),
            };
            Ok(DeviceEvent::Finger(number, event))
        }
        ["pilot", "on"] => Ok(DeviceEvent::HandOver(Controller::Pilot)),
        ["pilot", "off"] => Ok(DeviceEvent::HandOver(Controller::Human)),
        ["pilot", ..] => Err("expected `pilot on` or `pilot off`".to_owned()),
        [device, ref event @ ..] => {
            let number = device.strip_prefix("pad").and_then(|number| number.parse().ok());
            let pad = PadNumber(number.ok_or_else(|| {
                unknown("device", 0) + "; use key, type, mouse, window, pilot, pad1 or touch1"
            })?);
            match *event {
                ["connect"] => Ok(DeviceEvent::Plug(pad, None)),
                ["connect", vendor] => match u16::from_str_radix(vendor, 16) {
                    Ok(vendor) => Ok(DeviceEvent::Plug(pad, Some(vendor))),
                    Err(_) => Err(format!("{vendor:?} is not a USB vendor id, such as 054c")),
                },
                ["disconnect"] => Ok(DeviceEvent::Unplug(pad)),
                ["button", name, amount] => {
                    let button = variant_named(name).ok_or_else(|| unknown("pad button", 2))?;
                    Ok(DeviceEvent::Button(pad, button, value(amount, 0.0)?))
                }
                ["axis", name, amount] => {
                    let axis = variant_named(name).ok_or_else(|| unknown("pad axis", 2))?;
                    Ok(DeviceEvent::Axis(pad, axis, value(amount, -1.0)?))
                }
                _ => Err(
                    "expected `connect`, `disconnect`, `button NAME VALUE` or `axis NAME VALUE`"
                        .to_owned(),
                ),
            }
        }
        [] => Err("expected a device and an event after the time".to_owned()),
    }
}
