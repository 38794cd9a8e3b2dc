//! Everything that the player can set, and the one table that both the menu and the file follow.

use bevy::prelude::*;
use strum::{Display, VariantArray};

use crate::content::{Knob, Pick, Scale, knob};
use crate::input::{Bindings, Grip, Handling, Layout, Legends, PadMake};
use crate::sim::Assists;

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Settings {
    pub bindings: Bindings,
    pub legends: Legends,
    pub handling: Handling,
    pub assists: Assists,
    /// The share of the usual number of ticks that a second of play runs.
    pub game_speed: f32,
    pub volume: Volume,
    pub picture: Picture,
}

/// Each from 0, silent, to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
    pub menus: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture {
    pub window: WindowStyle,
    pub vsync: bool,
    pub frame_cap: FrameCap,
    pub render_scale: f32,
    pub quality: Quality,
    pub text_size: f32,
    pub shake: f32,
    pub flashes: f32,
    pub distortion: f32,
    pub frame_times: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum WindowStyle {
    Windowed,
    Fullscreen,
}

/// It changes only scenery, never the outcome.
#[derive(Clone, Copy, Debug, PartialEq, Display, VariantArray, clap::ValueEnum)]
#[strum(serialize_all = "snake_case")]
pub enum Quality {
    Low,
    Medium,
    High,
}

impl Quality {
    /// The share of distant fish, weather and specks that is drawn.
    pub fn scenery(self) -> f32 {
        [0.15, 0.5, 1.0][self as usize]
    }

    /// The greatest render scale.
    pub fn resolution(self) -> f32 {
        [0.5, 1.0, 1.0][self as usize]
    }
}

/// Frames a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameCap(pub Option<u16>);

impl VariantArray for FrameCap {
    const VARIANTS: &[Self] = &[
        Self(None),
        Self(Some(30)),
        Self(Some(60)),
        Self(Some(90)),
        Self(Some(120)),
        Self(Some(144)),
        Self(Some(240)),
    ];
}

impl std::fmt::Display for FrameCap {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0.map_or("off".to_owned(), |rate| rate.to_string()))
    }
}

impl Pick for WindowStyle {}
impl Pick for Quality {}
impl Pick for FrameCap {}

impl Default for Settings {
    fn default() -> Self {
        Self {
            bindings: default(),
            legends: default(),
            handling: default(),
            assists: default(),
            game_speed: 1.0,
            volume: Volume { master: 1.0, music: 0.8, effects: 1.0, menus: 1.0 },
            picture: Picture {
                window: WindowStyle::Windowed,
                vsync: true,
                frame_cap: FrameCap(None),
                render_scale: 1.0,
                quality: Quality::High,
                text_size: 1.0,
                shake: 1.0,
                flashes: 1.0,
                distortion: 1.0,
                frame_times: false,
            },
        }
    }
}

impl Settings {
    /// Each section's name in the file, and its knobs.
    #[rustfmt::skip]
    pub fn sections() -> [(&'static str, Vec<Knob<Self>>); 4] {
        use Scale::{Percent, Switch};
        let picture: Vec<Knob<Self>> = vec![
            knob!("window", Scale::of::<WindowStyle>(), |it| it.picture.window, "Fullscreen is borderless, so switching away is instant."),
            knob!("vsync", Switch, |it| it.picture.vsync, "Waits for the screen, so that the picture never tears."),
            knob!("frame_cap", Scale::of::<FrameCap>(), |it| it.picture.frame_cap, "The most frames a second. Play is the same at any rate."),
            knob!("render_scale", Percent(0.5, 1.0, 0.05), |it| it.picture.render_scale, "Draws the world with fewer pixels. Text stays sharp."),
            knob!("quality", Scale::of::<Quality>(), |it| it.picture.quality, "Scenery and bloom; Low also halves the resolution. Play is the same."),
            knob!("text_size", Percent(1.0, 2.0, 0.25), |it| it.picture.text_size, "Enlarges the menus and the HUD."),
            knob!("shake", Scale::SHARE, |it| it.picture.shake, "How far hits and blasts shake the picture."),
            knob!("flashes", Scale::SHARE, |it| it.picture.flashes, "The brightness of lightning, blasts and blinking."),
            knob!("distortion", Scale::SHARE, |it| it.picture.distortion, "How far haze, shockwaves and sonar bend the picture."),
            knob!("frame_times", Switch, |it| it.picture.frame_times, "Shows how long the latest frames took."),
        ];
        let audio: Vec<Knob<Self>> = vec![
            knob!("master", Scale::SHARE, |it| it.volume.master, "Every sound."),
            knob!("music", Scale::SHARE, |it| it.volume.music, ""),
            knob!("effects", Scale::SHARE, |it| it.volume.effects, "The ship, the sea and the fight."),
            knob!("menus", Scale::SHARE, |it| it.volume.menus, "Menus and warnings."),
        ];
        let handling: Vec<Knob<Self>> = vec![
            knob!("thrust", Scale::of::<Grip>(), |it| it.handling.thrust, "With Toggle, one press starts it and the next stops it."),
            knob!("fire", Scale::of::<Grip>(), |it| it.handling.fire, "With Toggle, one press starts it and the next stops it."),
            knob!("boost", Scale::of::<Grip>(), |it| it.handling.boost, "With Toggle, one press starts it and the next stops it."),
            knob!("hold_to_retry", Switch, |it| it.handling.hold_to_retry, "Off, a tap is enough."),
            knob!("stick_dead_zone", Percent(0.0, 0.6, 0.01), |it| it.handling.stick_dead_zone, "Raise it if the ship moves while the stick is at rest."),
            knob!("trigger_dead_zone", Percent(0.0, 0.6, 0.01), |it| it.handling.trigger_dead_zone, "Raise it if the engine burns while the trigger is at rest."),
            knob!("sensitivity", Percent(0.5, 2.0, 0.1), |it| it.handling.sensitivity, "Higher reaches full speed with less tilt."),
            knob!("invert_left_x", Switch, |it| it.handling.invert_left.x, "The left stick, sideways. Menus are never inverted."),
            knob!("invert_left_y", Switch, |it| it.handling.invert_left.y, "The left stick, up and down. Menus are never inverted."),
            knob!("invert_right_x", Switch, |it| it.handling.invert_right.x, "The right stick, sideways."),
            knob!("invert_right_y", Switch, |it| it.handling.invert_right.y, "The right stick, up and down."),
            knob!("rumble", Scale::SHARE, |it| it.handling.rumble, ""),
            knob!("pad_buttons", Scale::of::<PadMake>(), |it| it.legends.pad, "Whose buttons the prompts show. Auto goes by the pad in use."),
            knob!("keyboard_layout", Scale::of::<Layout>(), |it| it.legends.layout, "Whose letters the prompts show. Auto learns as you press keys."),
        ];
        let assists: Vec<Knob<Self>> = vec![
            knob!("game_speed", Percent(0.5, 1.0, 0.05), |it| it.game_speed, "Slows everything down."),
            knob!("aim_assist", Percent(0.0, 2.0, 0.25), |it| it.assists.aim, "How far shots bend toward an enemy."),
            knob!("auto_fire", Switch, |it| it.assists.auto_fire, "Fires whenever you point near an enemy in range."),
            knob!("no_damage", Switch, |it| it.assists.no_damage, "Nothing harms the ship or a pod."),
            knob!("endless_fuel", Switch, |it| it.assists.endless_fuel, "The pause menu can also skip a mission, or hand a crossing to the pilot."),
        ];
        [("picture", picture), ("audio", audio), ("handling", handling), ("assists", assists)]
    }
}
