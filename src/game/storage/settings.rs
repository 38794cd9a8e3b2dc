//! Everything that the player can set, and the one table that both the menu and the file follow.

use bevy::prelude::*;
use strum::{Display, VariantArray};
use tidewell_content::{SettingDef, SettingEnum, SettingRange, setting};
use tidewell_sim::Assists;

use crate::input::{Handling, HoldMode, KeyLabels, Layout, PadMake, Tables};

/// The number of pixels in a Full HD picture.
const FULL_HD: f32 = 1920.0 * 1080.0;

/// Everything that the player can set, as `settings.toml` holds it.
#[derive(Resource, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Settings {
    /// The bindings of both players, on every device.
    pub bindings: Tables,
    /// How keys and buttons are named in prompts.
    pub key_labels: KeyLabels,
    /// How sticks, triggers and held buttons are read.
    pub handling: Handling,
    /// The options that make the game easier.
    pub assists: Assists,
    /// The loudness of each kind of sound.
    pub volume: Volume,
    /// The options for the window and the picture.
    pub video: VideoSettings,
}

/// The loudness of each kind of sound, from 0 (silent) to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Volume {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
    pub menus: f32,
}

/// The options for the window and the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct VideoSettings {
    pub window: WindowStyle,
    pub vsync: bool,
    pub frame_cap: FrameCap,
    pub render_scale: f32,
    pub auto_scale: bool,
    pub quality: Quality,
    pub text_size: f32,
    pub shake: f32,
    pub flashes: f32,
    pub distortion: f32,
    pub frame_times: bool,
}

/// Whether the game fills the screen.
#[derive(Clone, Copy, Debug, PartialEq, Display, VariantArray)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
#[strum(serialize_all = "snake_case")]
pub enum WindowStyle {
    /// The game is in an ordinary window.
    Windowed,
    /// The game is in a borderless window that covers the screen.
    Fullscreen,
}

/// How much detail is drawn. It changes only the picture, never the outcome.
#[derive(Clone, Copy, Debug, PartialEq, Display, VariantArray, clap::ValueEnum)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
#[strum(serialize_all = "snake_case")]
pub enum Quality {
    /// Little scenery, and at most a quarter of the pixels of Full HD
    Low,
    /// Half of the scenery, and at most the pixels of Full HD
    Medium,
    /// All of the scenery, and every pixel
    High,
}

impl Quality {
    /// The share of distant fish, weather and specks that is drawn.
    pub fn scenery(self) -> f32 {
        [0.15, 0.5, 1.0][self as usize]
    }

    /// The greatest render scale, for a picture of this many pixels.
    pub fn resolution(self, picture: UVec2) -> f32 {
        let within_full_hd =
            (FULL_HD / picture.as_vec2().element_product().max(1.0)).sqrt().min(1.0);
        match self {
            Self::Low => within_full_hd * 0.5,
            Self::Medium => within_full_hd,
            Self::High => 1.0,
        }
    }
}

/// The most frames a second, or `None` for no limit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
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

impl SettingEnum for WindowStyle {}
impl SettingEnum for Quality {}
impl SettingEnum for FrameCap {}

impl Default for Settings {
    fn default() -> Self {
        Self {
            bindings: default(),
            key_labels: default(),
            handling: default(),
            assists: default(),
            volume: Volume { master: 1.0, music: 0.8, effects: 1.0, menus: 1.0 },
            video: VideoSettings {
                window: WindowStyle::Windowed,
                vsync: true,
                frame_cap: FrameCap(None),
                render_scale: 1.0,
                auto_scale: false,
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
    /// Takes the settings of another machine, but for those that depend on the screen and the GPU.
    pub(super) fn import(&mut self, theirs: Self) {
        let VideoSettings { text_size, shake, flashes, distortion, frame_times, .. } = theirs.video;
        let video =
            VideoSettings { text_size, shake, flashes, distortion, frame_times, ..self.video };
        *self = Self { video, ..theirs };
    }

    /// Each section's name in the file, and its settings.
    #[rustfmt::skip]
    pub fn sections() -> [(&'static str, Vec<SettingDef<Self>>); 5] {
        use SettingRange::{ Switch};
        let picture: Vec<SettingDef<Self>> = vec![
            setting!("window", SettingRange::of::<WindowStyle>(), |it| it.video.window, "Fullscreen is borderless, so switching away is instant."),
            setting!("vsync", Switch, |it| it.video.vsync, "Waits for the screen, so that the picture never tears."),
            setting!("frame_cap", SettingRange::of::<FrameCap>(), |it| it.video.frame_cap, "The most frames a second. Play is the same at any rate."),
            setting!("render_scale", SettingRange::percent(0.5..=1.0, 0.05), |it| it.video.render_scale, "Draws the world with fewer pixels. Text stays sharp."),
            setting!("auto_scale", Switch, |it| it.video.auto_scale, "Draws fewer pixels still, whenever that keeps up with the screen."),
            setting!("quality", SettingRange::of::<Quality>(), |it| it.video.quality, "Scenery, bloom and the most pixels drawn. Play is the same."),
            setting!("text_size", SettingRange::percent(1.0..=2.0, 0.25), |it| it.video.text_size, "Enlarges the menus and the HUD."),
            setting!("shake", SettingRange::SHARE, |it| it.video.shake, "How far hits and blasts shake the picture."),
            setting!("flashes", SettingRange::SHARE, |it| it.video.flashes, "The brightness of lightning, blasts and blinking."),
            setting!("distortion", SettingRange::SHARE, |it| it.video.distortion, "How far haze, shockwaves and sonar bend the picture."),
            setting!("frame_times", Switch, |it| it.video.frame_times, "Shows how long the latest frames took."),
        ];
        let audio: Vec<SettingDef<Self>> = vec![
            setting!("master", SettingRange::SHARE, |it| it.volume.master, "Every sound."),
            setting!("music", SettingRange::SHARE, |it| it.volume.music, ""),
            setting!("effects", SettingRange::SHARE, |it| it.volume.effects, "The ship, the sea and the fight."),
            setting!("menus", SettingRange::SHARE, |it| it.volume.menus, "Menus and warnings."),
        ];
        let handling: Vec<SettingDef<Self>> = vec![
            setting!("thrust", SettingRange::of::<HoldMode>(), |it| it.handling.thrust, "With Toggle, one press starts it and the next stops it."),
            setting!("fire", SettingRange::of::<HoldMode>(), |it| it.handling.fire, "With Toggle, one press starts it and the next stops it."),
            setting!("boost", SettingRange::of::<HoldMode>(), |it| it.handling.boost, "With Toggle, one press starts it and the next stops it."),
            setting!("surge", SettingRange::of::<HoldMode>(), |it| it.handling.surge,
                "With Toggle, a double tap of the sonar winds up, and the next press surges."),
            setting!("hold_to_retry", Switch, |it| it.handling.hold_to_retry, "Off, a tap is enough."),
            setting!("stick_dead_zone", SettingRange::percent(0.0..=0.6, 0.01), |it| it.handling.stick_dead_zone, "Raise it if the ship moves while the stick is at rest."),
            setting!("trigger_dead_zone", SettingRange::percent(0.0..=0.6, 0.01), |it| it.handling.trigger_dead_zone, "Raise it if the engine burns while the trigger is at rest."),
            setting!("sensitivity", SettingRange::percent(0.5..=2.0, 0.1), |it| it.handling.sensitivity, "Higher reaches full speed with less tilt."),
            setting!("invert_left_x", Switch, |it| it.handling.invert_left.x, "The left stick, sideways. Menus are never inverted."),
            setting!("invert_left_y", Switch, |it| it.handling.invert_left.y, "The left stick, up and down. Menus are never inverted."),
            setting!("invert_right_x", Switch, |it| it.handling.invert_right.x, "The right stick, sideways."),
            setting!("invert_right_y", Switch, |it| it.handling.invert_right.y, "The right stick, up and down."),
            setting!("rumble", SettingRange::SHARE, |it| it.handling.rumble, ""),
            setting!("pad_buttons", SettingRange::of::<PadMake>(), |it| it.key_labels.pad, "Whose buttons the prompts show. Auto goes by the pad in use."),
            setting!("keyboard_layout", SettingRange::of::<Layout>(), |it| it.key_labels.layout, "Whose letters the prompts show. Auto learns as you press keys."),
        ];
        let assists: Vec<SettingDef<Self>> = vec![
            setting!("game_speed", SettingRange::percent(0.5..=1.0, 0.05), |it| it.assists.game_speed, "Slows everything down."),
            setting!("aim_assist", SettingRange::percent(0.0..=2.0, 0.25), |it| it.assists.aim, "How far shots bend toward an enemy."),
            setting!("auto_fire", Switch, |it| it.assists.auto_fire, "Fires whenever you point near an enemy in range."),
            setting!("no_damage", Switch, |it| it.assists.no_damage, "Nothing harms the ship or a pod."),
            setting!("endless_fuel", Switch, |it| it.assists.endless_fuel, "The pause menu can also skip a mission, or hand a crossing to the pilot."),
        ];
        let touch: Vec<SettingDef<Self>> = vec![
            setting!("size", SettingRange::percent(0.8..=1.5, 0.1), |it| it.handling.touch.size, "The size of the stick, and of the buttons under your thumb."),
            setting!("mirrored", Switch, |it| it.handling.touch.is_mirrored, "Puts the stick on the right, and the buttons on the left."),
            setting!("stick_inward", SettingRange::SHARE, |it| it.handling.touch.stick_shift.x, "In a sea, the stick also comes to wherever your thumb lands."),
            setting!("stick_upward", SettingRange::SHARE, |it| it.handling.touch.stick_shift.y, "In a sea, the stick also comes to wherever your thumb lands."),
            setting!("buttons_inward", SettingRange::SHARE, |it| it.handling.touch.button_shift.x, "Moves the buttons away from the side."),
            setting!("buttons_upward", SettingRange::SHARE, |it| it.handling.touch.button_shift.y, "Moves the buttons away from the bottom."),
        ];
        [("picture", picture), ("audio", audio), ("handling", handling), ("assists", assists), ("touch", touch)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_high_quality_draws_more_pixels_than_full_hd() {
        let scales = |picture| {
            [Quality::Low, Quality::Medium, Quality::High].map(|it| it.resolution(picture))
        };
        assert_eq!(scales(UVec2::new(1920, 1080)), [0.5, 1.0, 1.0]);
        assert_eq!(scales(UVec2::new(3840, 2160)), [0.25, 0.5, 1.0]);
    }
}
