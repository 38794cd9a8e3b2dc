//! Where each value of a RON text lies, for pointing at the one that is wrong.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::check::PathStep;

/// The most levels that are outlined, which is more than any of the game's formats have. Each level
/// reads its text again.
const DEEPEST: u32 = 12;

/// Where one RON value and the values inside it lie in the text, as offsets in bytes.
pub struct Outline {
    pub key: Option<String>,
    /// Where its key starts, or its value if it has none.
    pub start: usize,
    pub value: Range<usize>,
    pub children: Vec<Outline>,
}

impl Outline {
    /// Outlines a whole text. Returns `None` if its brackets or quotes do not pair up.
    pub fn of(text: &str) -> Option<Self> {
        let whole = ron::from_str::<&RawValue>(text).ok()?;
        Some(Self::new(text, None, whole, DEEPEST))
    }

    fn new(text: &str, key: Option<String>, raw: &RawValue, levels: u32) -> Self {
        let source = raw.trim().get_ron();
        let from = source.as_ptr().addr() - text.as_ptr().addr();
        let nests = levels > 0 && source.ends_with([')', ']']);
        let parts = nests.then(|| ron::from_str::<Parts>(source).ok()).flatten();
        let child = |(key, raw)| Self::new(text, key, raw, levels - 1);
        Self {
            start: key.as_ref().and_then(|key| text[..from].rfind(key)).unwrap_or(from),
            key,
            value: from..from + source.len(),
            children: parts.into_iter().flat_map(|parts| parts.0).map(child).collect(),
        }
    }

    /// The value at `path` and true, or else the nearest that holds its place and false.
    pub fn find(&self, path: &[PathStep]) -> (&Self, bool) {
        let Some((step, rest)) = path.split_first() else { return (self, true) };
        let child = match (*step, &self.children[..]) {
            // A variant or a `Some` round the struct.
            (PathStep::Field(_), [only]) if only.key.is_none() => return only.find(path),
            (PathStep::Field(name), all) => all.iter().find(|it| it.key.as_deref() == Some(name)),
            (PathStep::Item(index), all) => all.get(index),
        };
        child.map_or((self, false), |child| child.find(rest))
    }

    /// The values that hold the byte at `offset`, outermost first.
    pub fn around(&self, offset: usize) -> Vec<&Self> {
        let holds = |child: &&Self| (child.start..child.value.end).contains(&offset);
        std::iter::successors(Some(self), |outer| outer.children.iter().find(holds)).collect()
    }
}

/// The fields or items of a value, as slices of the text.
struct Parts<'a>(Vec<(Option<String>, &'a RawValue)>);

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Parts<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a struct or a list")
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Self, D::Error> {
        Ok(Self(vec![(None, <&RawValue>::deserialize(inner)?)]))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.0.push((None, item));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = fields.next_entry()? {
            self.0.push((Some(key), value));
        }
        Ok(self)
    }
}
