//! Reads a RON file on past its mistakes, so that all of them can be told at once.
//!
//! A parser stops at the first. So each is mended in a copy of the text, by putting in the name
//! that was meant or by blanking what cannot be read, and the copy is parsed again.

use std::ops::Range;

use ron::Error;
use ron::error::SpannedError;
use serde::de::DeserializeOwned;

use super::check::{MOST_MISTAKES, Mistake, MistakeKind};
use super::files::ron_options;
use super::named::{near_name, no_such};
use super::ron_outline::Outline;
use super::{FileError, FileErrors};

/// The most bytes that are parsed again, in all. It keeps a large, bad file quick to refuse.
const MOST_REPARSED_BYTES: usize = 2_000_000;

/// A RON text that is being read, with the mistakes found so far and a mended copy to parse again.
pub struct RonFile<'a> {
    name: &'a str,
    original: &'a str,
    mended: String,
    /// Where each name was replaced, and by how many bytes the text grew there.
    shifts: Vec<(usize, isize)>,
    /// Where text was blanked, as byte offsets in the original. The errors' offsets are in the
    /// original too.
    blanked: Vec<usize>,
    /// Whether something was blanked that the rest of the file may refer to.
    has_gaps: bool,
    errors: Vec<(usize, String)>,
}

impl<'a> RonFile<'a> {
    /// Starts to read `original`. `name` is what messages call the file.
    pub fn new(name: &'a str, original: &'a str) -> Self {
        Self {
            name,
            original,
            mended: original.to_owned(),
            shifts: Vec::new(),
            blanked: Vec::new(),
            has_gaps: false,
            errors: Vec::new(),
        }
    }

    /// Parses as much of the text as can be read, and notes each mistake.
    pub fn parse<T: DeserializeOwned>(&mut self) -> Option<T> {
        for _ in 0..(MOST_REPARSED_BYTES / self.original.len().max(1)).clamp(1, MOST_MISTAKES) {
            match ron_options().from_str(&self.mended) {
                Ok(value) => return Some(value),
                Err(error) => self.mend(&error)?,
            }
        }
        None
    }

    /// Adds mistakes in what was parsed, less those that only follow from the mending.
    pub fn report(&mut self, mistakes: Vec<Mistake>) {
        let outline = Outline::of(&self.mended);
        for Mistake { path, cause, kind } in mistakes {
            let found = outline.as_ref().map(|outline| outline.find(&path));
            let was_blanked = found.is_some_and(|(it, exact)| !exact && self.has_lost_part(it));
            if !(was_blanked || kind == MistakeKind::CrossReference && self.has_gaps) {
                self.note(found.map_or(0, |(it, _)| it.value.start), cause);
            }
        }
    }

    /// Returns `value`, or every error if anything was wrong.
    pub fn finish<T>(mut self, value: Option<T>) -> Result<T, FileErrors> {
        self.errors.sort_by_key(|(offset, _)| *offset);
        let place = |(offset, cause): &(usize, String)| {
            FileError::new(self.name, cause).at_byte(self.original, *offset)
        };
        let errors: Vec<_> = self.errors.iter().map(place).collect();
        value.filter(|_| errors.is_empty()).ok_or(FileErrors(errors))
    }

    fn in_original(&self, offset: usize) -> usize {
        let undo = |offset: usize, (at, growth): &(usize, isize)| {
            if offset > *at { offset.saturating_add_signed(-growth) } else { offset }
        };
        self.shifts.iter().rev().fold(offset, undo)
    }

    fn note(&mut self, offset: usize, cause: String) {
        self.errors.push((self.in_original(offset), cause));
    }

    fn has_lost_part(&self, value: &Outline) -> bool {
        let span = self.in_original(value.value.start)..self.in_original(value.value.end);
        self.blanked.iter().any(|offset| span.contains(offset))
    }

    /// Notes the error. `None` if the text cannot be read past it.
    fn mend(&mut self, error: &SpannedError) -> Option<()> {
        let cursor = offset_of(&self.mended, error.span.end);
        let unknown = match &error.code {
            Error::NoSuchStructField { found, expected, .. } => Some(("field", found, *expected)),
            Error::NoSuchEnumVariant { found, expected, .. } => Some(("choice", found, *expected)),
            _ => None,
        };
        let mut at = cursor;
        if let Some((what, typed, known)) = unknown {
            at = self.mended[..cursor].rfind(typed.as_str()).unwrap_or(cursor);
            self.note(at, no_such(what, typed, known));
            if let Some(meant) = near_name(typed, known).filter(|_| at < cursor) {
                self.mended.replace_range(at..at + typed.len(), meant);
                self.shifts.push((at, meant.len().cast_signed() - typed.len().cast_signed()));
                return Some(());
            }
        }
        let Some(outline) = Outline::of(&self.mended) else {
            if unknown.is_none() {
                self.note(cursor, error.code.to_string());
            }
            return None;
        };
        let is_incomplete = matches!(
            error.code,
            Error::MissingStructField { .. } | Error::ExpectedDifferentLength { .. }
        );
        // The parser stops either before a bad value or just after it.
        let [here, before] = [at, at.saturating_sub(1)].map(|offset| outline.around(offset));
        let holders = if !is_incomplete && before.len() > here.len() { before } else { here };
        let culprit = *holders.last()?;
        let follows_a_mend = is_incomplete && self.has_lost_part(culprit)
            || matches!(error.code, Error::DuplicateStructField { .. })
                && self.shifts.iter().any(|(at, _)| *at == culprit.start);
        if unknown.is_none() && !follows_a_mend {
            let exact = is_incomplete || culprit.children.is_empty();
            self.note(if exact { culprit.value.start } else { cursor }, error.code.to_string());
        }
        self.has_gaps |= !matches!(error.code, Error::NoSuchStructField { .. });
        let siblings = &holders.iter().nth_back(1)?.children;
        let next = siblings.iter().map(|it| it.start).find(|start| *start > culprit.start);
        let end = next.unwrap_or(holders[holders.len() - 2].value.end - 1);
        self.blank(culprit.start..end);
        Some(())
    }

    fn blank(&mut self, span: Range<usize>) {
        self.blanked.push(self.in_original(span.start));
        self.mended.replace_range(span.clone(), &" ".repeat(span.len()));
    }
}

fn offset_of(text: &str, place: ron::error::Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(place.line - 1).map(str::len).sum();
    line + text[line..].chars().take(place.col - 1).map(char::len_utf8).sum::<usize>()
}
