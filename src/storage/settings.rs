//! `settings.toml`, which people edit by hand. A bad value costs only that value.

use std::ops::Range;
use std::path::Path;

use bevy::prelude::*;
use toml_edit::{Document, Item, TableLike};

use crate::content::{FileError, read_text};
use crate::input::{Action, Binding, Bindings, Device};

/// The newest format that this build reads.
const VERSION: i64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub bindings: Bindings,
    pub levels: Levels,
}

/// Each from 0, off, to 1.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    pub music: f32,
    pub effects: f32,
    pub distortion: f32,
    pub shake: f32,
}

impl Default for Levels {
    fn default() -> Self {
        Self { music: 0.8, effects: 1.0, distortion: 1.0, shake: 1.0 }
    }
}

/// Where in the file, and what.
type Problem = (Option<Range<usize>>, String);

impl Settings {
    /// The settings in a data folder, and what is wrong with them. No file is no problem.
    pub fn in_folder(folder: &Path) -> (Self, Vec<FileError>) {
        let path = folder.join("settings.toml");
        if path.exists() { Self::read(&path) } else { default() }
    }

    pub fn read(path: &Path) -> (Self, Vec<FileError>) {
        let text = match read_text(path) {
            Ok(text) => text,
            Err(error) => return (default(), vec![error]),
        };
        let mut settings = Self::default();
        let locate = |(span, cause): Problem| {
            FileError::new(path.display(), cause)
                .at_offset(&text, span.map_or(0, |span| span.start))
        };
        let problems = settings.take_document(&text).into_iter().map(locate).collect();
        (settings, problems)
    }

    fn take_document(&mut self, text: &str) -> Vec<Problem> {
        let document = match Document::parse(text) {
            Ok(document) => document,
            Err(error) => return vec![(error.span(), error.message().to_owned())],
        };
        let mut problems = Vec::new();
        for (name, item) in document.iter() {
            let span = document.key(name).and_then(|key| key.span());
            match (name.to_lowercase().as_str(), item.as_table_like(), item.as_integer()) {
                ("version", _, Some(..=VERSION)) => {}
                ("version", _, Some(version)) => {
                    *self = default();
                    return vec![(
                        span,
                        format!("is format version {version}, and needs a newer Tidewell"),
                    )];
                }
                ("version", ..) => {
                    problems.push((span, "`version` must be a whole number".to_owned()))
                }
                (section @ ("keyboard" | "gamepad" | "audio" | "picture"), Some(table), _) => {
                    problems.extend(self.take_section(section, table));
                }
                _ => problems.push((span, format!("there is no section [{name}]"))),
            }
        }
        problems
    }

    fn take_section(&mut self, section: &str, table: &dyn TableLike) -> Vec<Problem> {
        let take = |(name, item): (&str, &Item)| {
            let taken = match (section, name.to_lowercase().as_str()) {
                ("keyboard", _) => self.take_bindings(Device::Keyboard, name, item),
                ("gamepad", _) => self.take_bindings(Device::Gamepad, name, item),
                ("audio", "music") => take_level(&mut self.levels.music, item),
                ("audio", "effects") => take_level(&mut self.levels.effects, item),
                ("picture", "distortion") => take_level(&mut self.levels.distortion, item),
                ("picture", "shake") => take_level(&mut self.levels.shake, item),
                _ => Err("there is no such setting".to_owned()),
            };
            taken.err().map(|cause| (item.span(), format!("{section}.{name}: {cause}")))
        };
        table.iter().filter_map(take).collect()
    }

    fn take_bindings(&mut self, device: Device, name: &str, item: &Item) -> Result<(), String> {
        let action = name.parse().ok().filter(|action: &Action| action.is_rebindable());
        let action = action.ok_or("there is no such action")?;
        let names: Option<Vec<&str>> = match item.as_array() {
            Some(list) => list.iter().map(|value| value.as_str()).collect(),
            None => item.as_str().map(|name| vec![name]),
        };
        let parse = |name: &str| match Binding::parse(device, name) {
            None => Err(format!("there is no input {name:?}")),
            Some(binding) if matches!(binding, Binding::Stick(_)) == (action == Action::Point) => {
                Ok(binding)
            }
            Some(_) => Err("`point`, and nothing else, takes LeftStick or RightStick".to_owned()),
        };
        let names = names.ok_or("expected a list of names in quotes, such as [\"KeyW\"]")?;
        let bindings: Vec<Binding> = names.into_iter().map(parse).collect::<Result<_, _>>()?;
        if bindings.is_empty() && action == Action::Pause {
            return Err("pause cannot be unbound".to_owned());
        }
        self.bindings.set(action, device, bindings);
        Ok(())
    }
}

fn take_level(level: &mut f32, item: &Item) -> Result<(), String> {
    let number = item.as_float().or(item.as_integer().map(|whole| whole as f64));
    *level = number
        .filter(|number| (0.0..=1.0).contains(number))
        .ok_or("expected a number from 0 to 1")? as f32;
    Ok(())
}
