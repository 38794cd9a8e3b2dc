//! `settings.toml`, which people edit by hand. A bad value costs only that value, and saving
//! changes only the values that differ.

use std::io;
use std::ops::Range;

use strum::IntoEnumIterator;
use tidewell_content::{FileError, SettingRange};
use tidewell_platform::IS_BROWSER;
use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::Settings;
use super::lenient::{item, parse_skipping_broken_lines};
use super::save_file::{Format, LoadError, Merge};
use crate::input::{Action, Binding, Device, LONGEST_KEY_LABEL, Table, key_named};

/// The newest format that this build reads.
const VERSION: i64 = 1;
/// The sections of bindings. A lone player's come first, in the order of [`Device`].
const DEVICES: [(&str, Table, Device); 6] = [
    ("keyboard", Table::First, Device::Keyboard),
    ("gamepad", Table::First, Device::Gamepad),
    ("second_keyboard", Table::Second, Device::Keyboard),
    ("second_gamepad", Table::Second, Device::Gamepad),
    ("left_keyboard", Table::LeftHalf, Device::Keyboard),
    ("right_keyboard", Table::RightHalf, Device::Keyboard),
];
const KEY_LABELS: &str = "legends";

/// A mistake in the file: its range of bytes, and its description.
type Problem = (Option<Range<usize>>, String);

impl Format for Settings {
    fn parse(name: &str, text: &str) -> Result<(Self, Vec<FileError>), LoadError> {
        let (document, mut problems) = parse_skipping_broken_lines(name, text)?;
        let mut settings = Self::default();
        for (key, item) in document.iter() {
            let span = document.key(key).and_then(|key| key.span());
            let found = match (key.to_lowercase().as_str(), item.as_table_like(), item.as_integer())
            {
                ("version", _, Some(..=VERSION)) => continue,
                ("version", _, Some(version)) => return Err(LoadError::newer(name, version)),
                ("version", ..) => vec![(span, "`version` must be a whole number".to_owned())],
                (section, Some(table), _)
                    if let Some(found) = settings.take_section(section, table) =>
                {
                    found
                }
                _ => vec![(span, format!("there is no section [{key}]"))],
            };
            problems.extend(found.into_iter().map(|(span, cause)| {
                FileError::new(name, cause)
                    .at_offset(document.raw(), span.map_or(0, |span| span.start))
            }));
        }
        settings.bindings[Table::First].withdraw_newer_bindings(|action, device| {
            let (section_name, ..) = DEVICES[device as usize];
            let section = item(document.as_item(), section_name);
            section.and_then(|it| item(it, &action.to_string())).is_some()
        });
        Ok((settings, problems))
    }

    fn render(&self, old: Option<&str>) -> io::Result<String> {
        let fresh = format!("version = {VERSION}\n");
        let text = old.unwrap_or(&fresh);
        let (Ok((stored, _)), Ok((document, _))) =
            (Self::parse("", text), parse_skipping_broken_lines("", text))
        else {
            return Err(io::ErrorKind::InvalidData.into());
        };
        let mut document = document.into_mut();
        if !document.iter().any(|(key, _)| key.eq_ignore_ascii_case("version")) {
            document["version"] = VERSION.into();
        }
        for (section, table, device) in DEVICES {
            for action in Action::iter() {
                let slots = self.bindings[table].of(action, device);
                if slots != stored.bindings[table].of(action, device) {
                    let names = slots.iter().map(Binding::to_string).collect();
                    put(&mut document, section, &action.to_string(), names);
                }
            }
        }
        for (section, defs) in Self::sections() {
            for setting in
                defs.iter().filter(|setting| (setting.get)(self) != (setting.get)(&stored))
            {
                put(
                    &mut document,
                    section,
                    setting.key,
                    written(&setting.scale, (setting.get)(self)),
                );
            }
        }
        for (key, label) in &self.key_labels.learned {
            if stored.key_labels.learned.get(key) != Some(label) {
                put(&mut document, KEY_LABELS, &format!("{key:?}"), label.into());
            }
        }
        Ok(document.to_string())
    }
}

/// Sets a value under the player's own spelling of its name, and keeps the comments round it.
fn put(document: &mut DocumentMut, section: &str, key: &str, mut value: Value) {
    let spelling = |table: &dyn TableLike, name: &str| {
        let own = table.iter().filter(|(own, _)| own.eq_ignore_ascii_case(name)).last();
        own.map_or(name, |(own, _)| own).to_owned()
    };
    let section = spelling(document.as_table(), section);
    let section = &mut document[&section];
    if !section.is_table_like() {
        *section = toml_edit::table();
    }
    let key = section.as_table_like().map_or(key.to_owned(), |table| spelling(table, key));
    if let Some(old) = section.get(&key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    section[&key] = value.into();
}

fn written(scale: &SettingRange, value: f32) -> Value {
    match scale {
        SettingRange::Switch => (value > 0.0).into(),
        SettingRange::Choice(names) => (&names[value as usize]).into(),
        _ => ((f64::from(value) * 1e6).round() / 1e6).into(),
    }
}

fn read(scale: &SettingRange, item: &Item) -> Result<f32, String> {
    let (least, most, _) = scale.range();
    let whole = item.as_integer();
    match scale {
        SettingRange::Switch => {
            item.as_bool().map(f32::from).ok_or("expected true or false".to_owned())
        }
        SettingRange::Choice(names) => {
            let given = item.as_str().map(str::to_owned).or(whole.map(|whole| whole.to_string()));
            let is_given =
                |name: &String| given.iter().any(|it| it.trim().eq_ignore_ascii_case(name));
            let place = names.iter().position(is_given).map(|place| place as f32);
            place.ok_or(format!("expected one of {names:?}"))
        }
        _ => (item.as_float().or(whole.map(|whole| whole as f64)).map(|number| number as f32))
            .filter(|number| (least..=most).contains(number))
            .ok_or(format!("expected a number from {least} to {most}")),
    }
}

impl Merge for Settings {
    fn take_changes(&mut self, now: &Self, before: &Self) {
        for setting in Self::sections().iter().flat_map(|(_, defs)| defs) {
            if (setting.get)(before) != (setting.get)(now) {
                (setting.set)(self, (setting.get)(now));
            }
        }
        for (action, (_, table, device)) in
            Action::iter().flat_map(|it| DEVICES.map(|device| (it, device)))
        {
            let slots = now.bindings[table].of(action, device);
            if before.bindings[table].of(action, device) != slots {
                self.bindings[table].set(action, device, slots.to_vec());
            }
        }
        let learned = now
            .key_labels
            .learned
            .iter()
            .filter(|(key, label)| before.key_labels.learned.get(key) != Some(label));
        self.key_labels.learned.extend(learned.map(|(key, label)| (*key, label.clone())));
    }
}

impl Settings {
    /// The name of the settings' file in the data folder.
    pub const FILE: &str = "settings.toml";

    /// Whether most of what `text` sets is this game's to set. Any TOML parses as settings, with
    /// defaults for what it lacks, so this is what tells an empty file or another program's.
    pub(super) fn recognises(text: &str) -> bool {
        let Ok((document, _)) = parse_skipping_broken_lines("", text) else { return false };
        let (mut all, mut foreign) = (0, 0);
        for (key, item) in document.iter().filter(|(key, _)| !key.eq_ignore_ascii_case("version")) {
            let table = item.as_table_like();
            let entries = table.map_or(1, TableLike::len);
            let problems =
                table.and_then(|it| Self::default().take_section(&key.to_lowercase(), it));
            all += entries;
            foreign += problems.map_or(entries, |problems| problems.len());
        }
        all > foreign && all >= 2 * foreign
    }

    /// A line for each pair of actions that one input sets off together, and for each key that a
    /// browser would keep to itself.
    pub fn conflicts(&self, file: &str) -> Vec<String> {
        let each = Action::iter().flat_map(|action| {
            DEVICES.map(|(section, table, device)| (action, section, table, device))
        });
        let rivalries = each.flat_map(|(action, section, table, device)| {
            let rivals = self.bindings[table]
                .of(action, device)
                .iter()
                .flat_map(move |it| self.bindings[table].rivals(action, *it));
            rivals.filter(move |(rival, _)| *rival > action).map(move |(rival, binding)| {
                format!("{file}: {section}.{action} and {rival} both use {binding}.")
            })
        });
        let shared = self.bindings.shared_keys(Table::LeftHalf, &self.bindings[Table::LeftHalf]);
        let shared = shared
            .iter()
            .map(|key| format!("{file}: left_keyboard and right_keyboard both use {key}."));
        let taken = Action::iter().flat_map(|action| {
            DEVICES.into_iter().flat_map(move |(section, table, device)| {
                let taken = self.bindings[table].of(action, device).iter();
                taken.filter(|it| IS_BROWSER && it.starts_browser_shortcut()).map(move |key| {
                    format!("{file}: {section}.{action} uses {key}, which the browser keeps for its shortcuts. Bind another key.")
                })
            })
        });
        rivalries.chain(shared).chain(taken).collect()
    }

    /// Reads one section into these settings, and gives its problems. `None` if there is no such
    /// section.
    fn take_section(&mut self, section: &str, table: &dyn TableLike) -> Option<Vec<Problem>> {
        let device = DEVICES.into_iter().find(|(name, ..)| *name == section);
        let defs = Self::sections().into_iter().find(|(name, _)| *name == section);
        if device.is_none() && defs.is_none() && section != KEY_LABELS {
            return None;
        }
        let take = |(key, item): (&str, &Item)| {
            let taken = match (device, &defs) {
                (Some((_, table, device)), _) => self.take_bindings(table, device, key, item),
                (_, Some((_, defs))) => (defs.iter().find(|it| it.key.eq_ignore_ascii_case(key)))
                    .ok_or("there is no such setting".to_owned())
                    .and_then(|setting| {
                        read(&setting.scale, item).map(|value| (setting.set)(self, value))
                    }),
                _ => self.take_key_label(key, item),
            };
            taken.err().map(|cause| (item.span(), format!("{section}.{key}: {cause}")))
        };
        Some(table.iter().filter_map(take).collect())
    }

    fn take_bindings(
        &mut self,
        table: Table,
        device: Device,
        name: &str,
        item: &Item,
    ) -> Result<(), String> {
        let action = name.parse().ok().filter(|action: &Action| action.is_rebindable());
        let action = action.ok_or("there is no such action")?;
        let names: Option<Vec<&str>> = match item.as_array() {
            Some(list) => list.iter().map(|value| value.as_str()).collect(),
            None => item.as_str().map(|name| vec![name]),
        };
        let parse = |name: &str| match Binding::parse(device, name) {
            None => Err(format!("there is no input {name:?}")),
            Some(binding) if action.takes(binding) => Ok(binding),
            Some(_) => Err("`point`, and nothing else, takes LeftStick or RightStick".to_owned()),
        };
        let names = names.ok_or("expected a list of names in quotes, such as [\"KeyW\"]")?;
        let mut bindings: Vec<Binding> = Vec::new();
        for name in names {
            let binding = parse(name)?;
            bindings.extend((!bindings.contains(&binding)).then_some(binding));
        }
        if bindings.is_empty() && action == Action::Pause {
            return Err("pause cannot be unbound".to_owned());
        }
        self.bindings[table].set(action, device, bindings);
        Ok(())
    }

    fn take_key_label(&mut self, name: &str, item: &Item) -> Result<(), String> {
        let key = key_named(name).ok_or("there is no such key")?;
        let label =
            item.as_str().filter(|it| (1..=LONGEST_KEY_LABEL).contains(&it.chars().count()));
        let label =
            label.ok_or(format!("expected 1 to {LONGEST_KEY_LABEL} characters in quotes"))?;
        self.key_labels.learned.insert(key, label.to_owned());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SAMPLE: &str = include_str!(tidewell_testing::fixture!("settings-1.toml"));

    proptest! {
        #![proptest_config(tidewell_testing::seeded(150))]

        #[test]
        fn any_settings_saved_over_any_usable_file_read_back_the_same(
            shares in prop::collection::vec(0.0..=1.0_f32, 40),
            at in 0..SAMPLE.len(),
            junk in "[a-z\"=\\[\\]#\n ]{0,3}",
        ) {
            let mut settings = Settings::default();
            for (setting, share) in Settings::sections().iter().flat_map(|it| &it.1).zip(shares) {
                (setting.set)(&mut settings, setting.scale.at_share(share));
            }
            let old = format!("{}{junk}{}", &SAMPLE[..at], &SAMPLE[at..]);
            if Settings::parse("", &old).is_ok() {
                let text = settings.render(Some(&old)).unwrap();
                prop_assert_eq!(Settings::parse("", &text).ok().map(|it| it.0), Some(settings), "{}", text);
            }
        }
    }
}
