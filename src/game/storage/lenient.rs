//! Reads TOML that a person may have edited, so that a slip costs only the value that it is in.

use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;
use tidewell_content::FileError;
use toml::{Table, Value};
use toml_edit::{Document, Item};

use super::save_file::LoadError;

/// A file with more broken lines than this is damaged.
const MOST_BROKEN_LINES: usize = 8;
/// A file with more bad values than this is damaged.
const MOST_BAD_VALUES: usize = 200;

/// Makes a comment of each line that is not TOML, such as one that lacks its quotes.
pub fn parse_skipping_broken_lines(
    name: &str,
    text: &str,
) -> Result<(Document<String>, Vec<FileError>), LoadError> {
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    let mut problems = Vec::new();
    loop {
        let text = lines.concat();
        let error = match Document::parse(text.clone()) {
            // With nothing left, it was never one of our files.
            Ok(document) if document.is_empty() && !problems.is_empty() => {
                return Err(LoadError::Damaged(problems.remove(0)));
            }
            Ok(document) => return Ok((document, problems)),
            Err(error) => error,
        };
        let offset = error.span().map_or(0, |span| span.start).min(text.len().saturating_sub(1));
        let at = text.as_bytes()[..offset].iter().filter(|byte| **byte == b'\n').count();
        let assigns = |line: &String| line.contains('=') && !line.trim_start().starts_with('#');
        // A missing bracket is noticed only on a later line.
        let is_broken = |line: &String| {
            assigns(line)
                && !line.trim_end().ends_with(['[', ','])
                && Document::parse(line).is_err()
        };
        // Without a section's heading, the lines under it would mean something else.
        let is_heading = lines[at].trim_start().starts_with('[');
        let culprit = lines[..=at].iter().rposition(is_broken).or((!is_heading).then_some(at));
        let Some(line) = culprit.filter(|_| problems.len() < MOST_BROKEN_LINES) else {
            return Err(LoadError::Damaged(FileError::new(name, error.message()).at_line(at + 1)));
        };
        let key: String =
            lines[line].split('=').next().unwrap_or_default().chars().take(40).collect();
        let cause = format!("{}: {}", key.trim(), error.message());
        problems.push(FileError::new(name, cause).at_line(line + 1));
        lines[line].insert_str(0, "# ");
    }
}

/// What could be read from a file, with the problems that were met.
pub struct LenientRead<T> {
    pub value: T,
    pub problems: Vec<FileError>,
    /// The path to each key that `T` has no place for, in lower case.
    unknown: Vec<Vec<String>>,
    /// The file as it is spelled.
    table: Table,
}

/// Puts keys and strings in lower case. Every one in these files is an id, whose case does not
/// matter.
fn lowered(value: &Value) -> Value {
    match value {
        Value::String(text) => text.trim().to_lowercase().into(),
        Value::Array(items) => Value::Array(items.iter().map(lowered).collect()),
        Value::Table(table) => Value::Table(
            table.iter().map(|(key, it)| (key.trim().to_lowercase(), lowered(it))).collect(),
        ),
        other => other.clone(),
    }
}

fn is_spelled(key: &str, lower_case: &str) -> bool {
    key.trim().to_lowercase() == lower_case
}

/// Finds the entry called `key` in a table, ignoring the case and surrounding whitespace of the
/// table's keys. `key` must be in lower case.
pub fn item<'a>(within: &'a Item, key: &str) -> Option<&'a Item> {
    within.as_table_like()?.iter().find(|(it, _)| is_spelled(it, key)).map(|(_, item)| item)
}

/// Leaves out each value that does not fit, until the rest does.
pub fn read<T: DeserializeOwned>(
    name: &str,
    document: &Document<String>,
) -> Result<LenientRead<T>, LoadError> {
    let damaged = |cause: &str| LoadError::Damaged(FileError::new(name, cause));
    let table: Table =
        document.raw().parse().map_err(|error: toml::de::Error| damaged(error.message()))?;
    let (mut rest, mut problems) = (lowered(&Value::Table(table.clone())), Vec::new());
    let mut last_dropped = String::new();
    for _ in 0..MOST_BAD_VALUES {
        let mut unknown = Vec::new();
        let mut note = |path: serde_ignored::Path| unknown.push(keys_of(&path));
        let error = match serde_path_to_error::deserialize(serde_ignored::Deserializer::new(
            rest.clone(),
            &mut note,
        )) {
            Ok(value) => return Ok(LenientRead { value, problems, unknown, table }),
            Err(error) => error,
        };
        let (path, cause): (Vec<_>, _) = (error.path().iter().collect(), error.inner().message());
        remove(&mut rest, &path).ok_or_else(|| damaged(cause))?;
        // What cannot do without the value just dropped goes with it, and is not told again.
        let place = error.path().to_string();
        if !last_dropped.strip_prefix(&place).is_some_and(|inner| inner.starts_with(['.', '['])) {
            let cause = format!("{place}: {cause}");
            problems.push(
                FileError::new(name, cause)
                    .at_offset(document.raw(), offset(document.as_item(), &path)),
            );
        }
        last_dropped = place;
    }
    Err(damaged("has too many values that are wrong"))
}

fn keys_of(path: &serde_ignored::Path) -> Vec<String> {
    use serde_ignored::Path::{Map, NewtypeStruct, NewtypeVariant, Root, Seq, Some};
    match path {
        Root => Vec::new(),
        Map { parent, key } => [keys_of(parent), vec![key.clone()]].concat(),
        Seq { parent, .. }
        | Some { parent }
        | NewtypeStruct { parent }
        | NewtypeVariant { parent } => keys_of(parent),
    }
}

fn remove(value: &mut Value, path: &[&Segment]) -> Option<Value> {
    match (value, path) {
        (Value::Table(table), [Segment::Map { key }]) => table.remove(key),
        (Value::Array(items), [Segment::Seq { index }]) => {
            (*index < items.len()).then(|| items.remove(*index))
        }
        (value, [Segment::Map { key }, rest @ ..]) => remove(value.get_mut(key)?, rest),
        (value, [Segment::Seq { index }, rest @ ..]) => remove(value.get_mut(index)?, rest),
        _ => None,
    }
}

/// The byte offset in the file of the innermost key on `path`.
fn offset(within: &Item, path: &[&Segment]) -> usize {
    match path {
        [Segment::Map { key }, rest @ ..] if let Some(inner) = item(within, key) => {
            offset(inner, rest)
        }
        _ => within.span().map_or(0, |span| span.start),
    }
}

impl<T> LenientRead<T> {
    /// Applies `change` to the value, and keeps the problems, unknown entries and table as they
    /// are.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> LenientRead<U> {
        let Self { value, problems, unknown, table } = self;
        LenientRead { value: change(value), problems, unknown, table }
    }

    /// How many of the file's keys and values had no place.
    pub fn misfits(&self) -> usize {
        self.problems.len() + self.unknown.len()
    }

    /// Copies the keys that the game does not know into `new`, wherever their table is still there.
    pub fn keep_unknown(&self, new: &mut Table) {
        self.unknown.iter().for_each(|path| _ = copy(&self.table, new, path));
    }
}

fn copy(from: &Table, to: &mut Table, path: &[String]) -> Option<()> {
    let (step, rest) = path.split_first()?;
    let (key, value) = from.iter().find(|(key, _)| is_spelled(key, step))?;
    match rest {
        [] => Some(_ = to.entry(key).or_insert(value.clone())),
        _ => copy(value.as_table()?, to.get_mut(step)?.as_table_mut()?, rest),
    }
}
