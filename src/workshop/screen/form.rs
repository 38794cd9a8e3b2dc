//! The rows that edit a value. They follow from its type alone.

use bevy::prelude::*;
use serde_json::Value;
use tidewell_content::{icon, sentence_case, short_name};
use tidewell_ui::Spawner;
use tidewell_ui::theme::{MIST, column};
use tidewell_view::{AMBER, EMBER};

use super::layout::RULE;
use super::text_fields::text_field;
use super::widgets::{ButtonSpec, ButtonStyle, Hint, PanelKit, TEXT_SIZE, button, line};
use crate::editing::{Findings, Popup, Selection, WorkshopCommand};
use crate::model::{Edit, Field, MissionTree, Samples, ValuePath, ValueType};

/// The width of a row's label, in UI pixels.
const LABEL_WIDTH: f32 = 84.0;
/// A record with more fields than this gets a page of its own.
const MOST_INLINE_FIELDS: usize = 8;
/// A list shows no more members than this. A floor may have thousands.
const MOST_MEMBERS: usize = 200;

/// All that a form is drawn from.
pub struct Form<'a> {
    pub kit: &'a PanelKit<'a>,
    pub tree: &'a MissionTree,
    pub samples: &'a Samples,
    pub findings: &'a Findings,
    pub selection: &'a Selection,
}

/// The words beside a value, and the sentence that explains it.
#[derive(Clone, Copy)]
struct RowLabel<'a> {
    words: &'a str,
    help: &'a str,
}

impl<'a> From<&'a Field> for RowLabel<'a> {
    fn from(field: &'a Field) -> Self {
        Self { words: &field.name, help: &field.help }
    }
}

fn edit(edit: Edit) -> ButtonSpec {
    button(WorkshopCommand::Edit(edit))
}

fn remove_button(path: &ValuePath) -> ButtonSpec {
    edit(Edit::Remove(path.clone()))
        .icon(icon!("close"))
        .style(ButtonStyle::Flat)
        .hint("Removes it.")
}

/// Whether a value of this type is opened as a page, instead of being shown among its neighbours.
fn has_own_page(value_type: &ValueType) -> bool {
    match value_type.when_present() {
        ValueType::List(member) => {
            matches!(**member, ValueType::Record(_) | ValueType::List(_) | ValueType::Point)
        }
        ValueType::Record(fields) => fields.len() > MOST_INLINE_FIELDS,
        _ => false,
    }
}

impl Form<'_> {
    /// Spawns the rows of the record or the list at `path`. Of a record, only the `wanted` fields show.
    pub fn page(&self, parent: &mut Spawner, path: &ValuePath, wanted: impl Fn(&str) -> bool) {
        match ValueType::at(path).map(ValueType::when_present) {
            Some(ValueType::List(_)) => self.members(parent, path),
            Some(ValueType::Record(fields)) => {
                // An id matters only to the saves of the campaign, so it comes last.
                let (ids, rest): (Vec<_>, Vec<_>) =
                    fields.iter().filter(|it| wanted(&it.name)).partition(|it| it.name == "id");
                rest.into_iter()
                    .chain(ids)
                    .for_each(|it| self.value(parent, it.into(), &path.field(&it.name)));
            }
            _ => self.value(parent, RowLabel { words: path.field_name(), help: "" }, path),
        }
    }

    /// Spawns what the check says of the values whose paths `is_meant` accepts.
    pub fn findings(&self, parent: &mut Spawner, is_meant: impl Fn(&ValuePath) -> bool) {
        for finding in self.findings.all().filter(|it| is_meant(&it.path)) {
            self.kit.sentence(
                parent,
                &finding.text,
                if finding.is_warning { AMBER } else { EMBER },
            );
        }
    }

    fn value(&self, parent: &mut Spawner, label: RowLabel, path: &ValuePath) {
        let (Some(value_type), value) = (ValueType::at(path), self.tree.get(path)) else { return };
        let checked_path = path.without_variants();
        let is_sentence = matches!(value_type, ValueType::Text)
            && path.field_name() != "name"
            && path.field_name() != "title";
        if is_sentence && !label.words.is_empty() {
            parent.spawn(line()).with_children(|row| self.label(row, label));
        }
        let is_optional = matches!(value_type, ValueType::Optional(_));
        let has_row = !label.words.is_empty()
            || is_optional
            || !matches!(value_type, ValueType::Record(_) | ValueType::Tuple(_));
        if has_row {
            parent.spawn(line()).with_children(|row| {
                if !is_sentence && !label.words.is_empty() {
                    self.label(row, label);
                }
                self.control(row, label.help, path, value_type, is_sentence);
                if is_optional && !value.is_null() {
                    remove_button(path).spawn(row, self.kit);
                }
            });
        }
        if !value.is_null() && !has_own_page(value_type) {
            self.parts(parent, path, value_type, has_row);
        }
        // What an enum holds has the same path for the checker as the enum itself.
        if !path.field_name().starts_with(char::is_uppercase) {
            self.findings(parent, |it| *it == checked_path);
        }
    }

    fn label(&self, row: &mut Spawner, label: RowLabel) {
        let node = Node { width: px(LABEL_WIDTH), flex_shrink: 0.0, ..default() };
        row.spawn((
            self.kit.theme.body(&sentence_case(label.words), TEXT_SIZE, MIST),
            TextLayout::no_wrap(),
            node,
            Hint(label.help.to_owned()),
        ));
    }

    /// Spawns the widget that stands beside a value's label.
    fn control(
        &self,
        row: &mut Spawner,
        help: &str,
        path: &ValuePath,
        value_type: &ValueType,
        is_sentence: bool,
    ) {
        let value = self.tree.get(path);
        let chooser = |words: &str| {
            let open = button(WorkshopCommand::TogglePopup(Popup::Choices(path.clone())));
            open.words(if words.is_empty() { "Choose".to_owned() } else { short_name(words) })
                .arrow(icon!("down"))
                .growing()
        };
        let spec = match value_type.when_present() {
            _ if value.is_null() => edit(Edit::Add(path.clone(), self.samples.first(path)))
                .icon(icon!("plus"))
                .style(ButtonStyle::Flat),
            paged if has_own_page(paged) => {
                self.opener(path).words(match value.as_array().map(Vec::len) {
                    None => "Open".to_owned(),
                    Some(0) => "None".to_owned(),
                    Some(count) if path.field_name() == "floor" => format!("{count} corners"),
                    Some(count) => format!("List of {count}"),
                })
            }
            ValueType::Flag => {
                let is_on = *value == true;
                let switch = edit(Edit::Set(path.clone(), (!is_on).into())).words(if is_on {
                    "Yes"
                } else {
                    "No"
                });
                switch.style(ButtonStyle::lit_if(is_on, ButtonStyle::Raised))
            }
            ValueType::Name => chooser(self.tree.text(path)),
            ValueType::Choice(_) => chooser(value_type.variant_of(value).map_or("", |it| &it.name)),
            ValueType::WholeNumber | ValueType::Number | ValueType::Text | ValueType::Colour => {
                row.spawn(text_field(self.kit, path, value, help, is_sentence));
                return;
            }
            pair if is_pair_of_numbers(pair) => {
                for axis in 0..2 {
                    row.spawn(text_field(self.kit, &path.item(axis), &value[axis], help, false));
                }
                return;
            }
            _ => {
                row.spawn(Node { flex_grow: 1.0, ..default() });
                return;
            }
        };
        spec.hint(help).spawn(row, self.kit);
    }

    /// Spawns the rows of what a value holds, if it holds anything that its own row does not show.
    fn parts(
        &self,
        parent: &mut Spawner,
        path: &ValuePath,
        value_type: &'static ValueType,
        is_indented: bool,
    ) {
        let indented =
            Node { padding: px(7).left(), border: px(2).left(), flex_shrink: 0.0, ..column(4.0) };
        let node = if is_indented { indented } else { Node { flex_shrink: 0.0, ..column(4.0) } };
        let mut nest = |fill: &dyn Fn(&mut Spawner)| {
            _ = parent.spawn((node.clone(), BorderColor::all(RULE))).with_children(fill)
        };
        match value_type.when_present() {
            pair if is_pair_of_numbers(pair) => {}
            ValueType::Record(_) | ValueType::List(_) => {
                nest(&|inside| self.page(inside, path, |_| true))
            }
            ValueType::Tuple(members) if !members.is_empty() => nest(&|inside| {
                members
                    .iter()
                    .enumerate()
                    .for_each(|(index, it)| self.value(inside, it.into(), &path.item(index)));
            }),
            ValueType::Choice(_) => {
                let holding = value_type
                    .variant_of(self.tree.get(path))
                    .filter(|it| self.tree.has(&path.field(&it.name)));
                if let Some(variant) = holding {
                    nest(&|inside| {
                        self.value(
                            inside,
                            RowLabel { words: "", help: &variant.help },
                            &path.field(&variant.name),
                        )
                    });
                }
            }
            _ => {}
        }
    }

    /// A button that opens the page of the value at `path`. It is marked if something there is wrong.
    fn opener(&self, path: &ValuePath) -> ButtonSpec {
        let open =
            button(WorkshopCommand::Select(Some(path.clone()))).arrow(icon!("right")).growing();
        let open =
            open.style(ButtonStyle::lit_if(self.selection.contains(path), ButtonStyle::Raised));
        let has_mistake =
            self.findings.mistakes.iter().any(|it| it.path.starts_with(&path.without_variants()));
        if has_mistake { open.icon(icon!("danger")) } else { open }
    }

    /// Spawns a row for each member of the list at `list`, and one that adds another.
    pub fn members(&self, parent: &mut Spawner, list: &ValuePath) {
        let members = self.tree.members(list);
        for member in members.iter().take(MOST_MEMBERS) {
            parent.spawn(line()).with_children(|row| {
                if matches!(ValueType::at(member), Some(ValueType::Record(_) | ValueType::List(_)))
                {
                    self.opener(member).words(self.tree.title(member)).spawn(row, self.kit);
                    let style = if member.index() == Some(0) {
                        ButtonStyle::Disabled
                    } else {
                        ButtonStyle::Flat
                    };
                    edit(Edit::MoveUp(member.clone()))
                        .icon(icon!("up"))
                        .style(style)
                        .hint("Moves it up the list.")
                        .spawn(row, self.kit);
                } else {
                    let inside =
                        Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..column(4.0) };
                    row.spawn(inside).with_children(|it| {
                        self.value(it, RowLabel { words: "", help: "" }, member)
                    });
                }
                remove_button(member).spawn(row, self.kit);
            });
        }
        if members.len() > MOST_MEMBERS {
            self.kit.sentence(parent, &format!("And {} more.", members.len() - MOST_MEMBERS), MIST);
        }
        let add = match &self.samples.for_list(list)[..] {
            [only] => edit(Edit::Add(list.clone(), Value::clone(&only.value))),
            _ => button(WorkshopCommand::TogglePopup(Popup::Samples(list.clone()))),
        };
        parent
            .spawn(line())
            .with_children(|row| _ = add.icon(icon!("plus")).words("Add").spawn(row, self.kit));
    }
}

fn is_pair_of_numbers(value_type: &ValueType) -> bool {
    match value_type {
        ValueType::Tuple(members) => {
            members.len() == 2
                && members.iter().all(|it| matches!(it.value_type, ValueType::Number))
        }
        other => matches!(other, ValueType::Point),
    }
}
