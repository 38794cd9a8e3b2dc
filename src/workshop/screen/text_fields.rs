//! Fields in which text and numbers are typed. What is typed takes effect at once.

use bevy::input::keyboard::KeyboardInput;
use bevy::picking::hover::HoverMap;
use bevy::prelude::*;
use bevy::text::{EditableText, EditableTextSystems, TextCursorStyle};
use bevy_input_focus::InputFocus;
use bevy_ui_widgets::SelectAllOnFocus;
use serde_json::Value;
use tidewell_ui::theme::NIGHT;
use tidewell_view::{AMBER, EMBER, IVORY};

use super::widgets::{Hint, PanelKit, TEXT_SIZE, WELL};
use crate::editing::{IsTyping, WorkshopCommand, is_editing};
use crate::model::{ValuePath, ValueType};

/// The most letters that a field takes, which is the most that a line of a mission may have.
const MOST_LETTERS: usize = 240;
/// A field for a sentence shows this many lines.
const SENTENCE_LINES: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (send_typing, end_typing, paint_borders).chain().after(EditableTextSystems);
    app.add_systems(PostUpdate, systems.run_if(is_editing));
}

/// A field that edits the value at `path`.
#[derive(Component, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct TextField {
    path: ValuePath,
    /// What it held when that was last sent.
    sent: String,
    /// Whether what it holds is a value of its type.
    is_readable: bool,
}

/// The field for `value`, which is at `path`. A sentence gets several lines.
pub fn text_field(
    kit: &PanelKit,
    path: &ValuePath,
    value: &Value,
    help: &str,
    is_sentence: bool,
) -> impl Bundle + use<> {
    let text = match value {
        Value::Number(number) if number.is_f64() => {
            (number.as_f64().unwrap_or_default() as f32).to_string()
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let visible_lines = Some(if is_sentence { SENTENCE_LINES } else { 1.0 });
    let node = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),

        padding: UiRect::axes(px(6), px(4)),
        border: px(1).all(),
        border_radius: BorderRadius::all(px(6)),
        ..default()
    };
    let cursor = TextCursorStyle {
        color: AMBER,
        selection_color: AMBER,
        unfocused_selection_color: Color::NONE,
        selected_text_color: Some(NIGHT),
    };
    (
        EditableText {
            max_characters: Some(MOST_LETTERS),
            visible_lines,
            ..EditableText::new(&text)
        },
        TextField { path: path.clone(), sent: text, is_readable: true },
        if is_sentence {
            TextLayout::linebreak(LineBreak::WordOrCharacter)
        } else {
            TextLayout::no_wrap()
        },
        (kit.theme.body_font(TEXT_SIZE), TextColor(IVORY), cursor, SelectAllOnFocus),
        (node, BackgroundColor(WELL), BorderColor::all(Color::NONE), Hint(help.to_owned())),
    )
}

/// The value that `text` stands for, if it is one of this type.
fn parse(text: &str, value_type: &ValueType) -> Option<Value> {
    match value_type.when_present() {
        ValueType::WholeNumber => Some(text.trim().parse::<u32>().ok()?.into()),
        ValueType::Number => {
            Some(text.trim().parse::<f32>().ok().filter(|it| it.is_finite())?.into())
        }
        ValueType::Colour => Some(Srgba::hex(text.trim()).ok()?.to_hex().into()),
        _ => Some(text.into()),
    }
}

fn send_typing(
    mut fields: Query<(&EditableText, &mut TextField), Changed<EditableText>>,
    mut commands: MessageWriter<WorkshopCommand>,
) {
    for (editable, mut field) in &mut fields {
        let text = editable.value().to_string();
        if text != field.sent {
            let value = ValueType::at(&field.path).and_then(|it| parse(&text, it));
            field.is_readable = value.is_some();
            field.sent = text;
            commands.write_batch(value.map(|it| WorkshopCommand::Type(field.path.clone(), it)));
        }
    }
}

/// Enter, Escape, Tab, an undo or a click anywhere else gives the keys back to the workshop.
fn end_typing(
    (buttons, hovered, fields): (
        Res<ButtonInput<MouseButton>>,
        Res<HoverMap>,
        Query<(), With<TextField>>,
    ),
    mut keys: MessageReader<KeyboardInput>,
    mut commands: ParamSet<(MessageReader<WorkshopCommand>, MessageWriter<WorkshopCommand>)>,
    (mut focus, mut is_typing): (ResMut<InputFocus>, ResMut<IsTyping>),
    mut last_field: Local<Option<Entity>>,
) {
    use KeyCode::{Enter, Escape, NumpadEnter, Tab};
    let endings = keys.read().filter(|it| {
        it.state.is_pressed() && matches!(it.key_code, Enter | NumpadEnter | Escape | Tab)
    });
    let is_undone = commands
        .p0()
        .read()
        .filter(|it| matches!(it, WorkshopCommand::Undo | WorkshopCommand::Redo))
        .count()
        > 0;
    let is_over_field =
        hovered.values().flat_map(|hits| hits.keys()).any(|it| fields.contains(*it));
    let is_ended =
        endings.count() > 0 || is_undone || buttons.get_just_pressed().len() > 0 && !is_over_field;
    if is_ended && focus.get().is_some_and(|it| fields.contains(it)) {
        focus.clear();
    }
    let field = focus.get().filter(|it| fields.contains(*it));
    if std::mem::replace(&mut *last_field, field).is_some_and(|last| Some(last) != field) {
        commands.p1().write(WorkshopCommand::FinishTyping);
    }
    is_typing.set_if_neq(IsTyping(field.is_some()));
}

fn paint_borders(
    focus: Res<InputFocus>,
    mut fields: Query<(Entity, &TextField, &mut BorderColor)>,
) {
    for (entity, field, mut border) in &mut fields {
        let colour = match (field.is_readable, focus.get() == Some(entity)) {
            (false, _) => EMBER,
            (true, true) => AMBER,
            (true, false) => Color::NONE,
        };
        border.set_if_neq(BorderColor::all(colour));
    }
}
