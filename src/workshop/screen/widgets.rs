//! Bevy's widgets, in the game's own look.

use bevy::ecs::system::SystemParam;
use bevy::picking::hover::Hovered;
use bevy::prelude::*;
use bevy::ui::InteractionDisabled;
use bevy_ui_widgets::{
    self as widgets, Activate, ActivateOnPress, ControlOrientation, ScrollArea, Scrollbar,
    ScrollbarThumb,
};
use tidewell_content::AssetName;
use tidewell_ui::Spawner;
use tidewell_ui::theme::{MIST, NIGHT, Theme, column, icon, row};
use tidewell_view::{AMBER, Art, IVORY};

use super::ScreenSystems;
use crate::editing::WorkshopCommand;

/// The size of ordinary text, in UI pixels.
pub const TEXT_SIZE: f32 = 12.5;
/// The least height of a button, in UI pixels.
const ROW_HEIGHT: f32 = 26.0;
/// The colour of a button or a field at rest.
pub const WELL: Color = Color::srgb(0.06, 0.125, 0.215);
const WELL_HOVERED: Color = Color::srgb(0.13, 0.25, 0.38);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(send_command)
        .add_systems(Update, (light_hovered, hide_idle_scrollbars).in_set(ScreenSystems));
}

/// What a button asks for when it is pressed.
#[derive(Component, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component, opaque))]
#[require(widgets::Button, ActivateOnPress, Pickable, Hovered)]
pub struct ButtonCommand(pub WorkshopCommand);

/// A sentence that the bottom bar shows while the pointer is over this node.
#[derive(Component, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Pickable)]
pub struct Hint(pub String);

/// How a button looks.
#[derive(Component, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub enum ButtonStyle {
    /// It has no colour of its own until the pointer is over it.
    Flat,
    Raised,
    /// It is the one that is chosen, or the one that matters most.
    Lit,
    Disabled,
}

impl ButtonStyle {
    pub fn lit_if(is_lit: bool, otherwise: Self) -> Self {
        if is_lit { Self::Lit } else { otherwise }
    }

    fn fill(self, is_hovered: bool) -> Color {
        match self {
            Self::Lit => AMBER,
            Self::Flat | Self::Raised if is_hovered => WELL_HOVERED,
            Self::Raised => WELL,
            Self::Flat | Self::Disabled => Color::NONE,
        }
    }

    fn ink(self) -> Color {
        match self {
            Self::Lit => NIGHT,
            Self::Flat | Self::Raised => IVORY,
            Self::Disabled => MIST.with_alpha(0.2),
        }
    }
}

/// A button that is about to be spawned.
pub struct ButtonSpec {
    command: WorkshopCommand,
    style: ButtonStyle,
    icon: Option<AssetName>,
    words: String,
    /// A smaller icon at its far end, which says where it leads.
    arrow: Option<&'static AssetName>,
    hint: String,
    node: Node,
}

/// Begins to describe a button that sends `command`.
pub fn button(command: WorkshopCommand) -> ButtonSpec {
    let node = Node {
        min_height: px(ROW_HEIGHT),
        padding: UiRect::axes(px(7), px(3)),
        flex_shrink: 0.0,
        ..row(6.0)
    };
    ButtonSpec {
        command,
        style: ButtonStyle::Raised,
        icon: None,
        words: String::new(),
        arrow: None,
        hint: String::new(),
        node,
    }
}

impl ButtonSpec {
    pub fn style(self, style: ButtonStyle) -> Self {
        Self { style, ..self }
    }

    pub fn icon(self, icon: &AssetName) -> Self {
        Self { icon: Some(icon.clone()), ..self }
    }

    pub fn words(self, words: impl Into<String>) -> Self {
        Self { words: words.into(), ..self }
    }

    pub fn arrow(self, arrow: &'static AssetName) -> Self {
        Self { arrow: Some(arrow), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// Makes it take the rest of its row.
    pub fn growing(self) -> Self {
        Self {
            node: Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..self.node },
            ..self
        }
    }

    /// Makes it a tile of this size in UI pixels, with its words under its picture.
    pub fn tile(self, size: Vec2) -> Self {
        let (width, height) = (px(size.x), px(size.y));
        Self {
            node: Node {
                width,
                height,
                align_items: AlignItems::Center,
                justify_content: JustifyContent::Center,
                ..column(2.0)
            },
            ..self
        }
    }

    pub fn spawn<'a>(self, parent: &'a mut Spawner, kit: &PanelKit) -> EntityCommands<'a> {
        let (ink, is_tile) = (self.style.ink(), self.node.flex_direction == FlexDirection::Column);
        let mut button = parent.spawn((
            (ButtonCommand(self.command), self.style, Hint(self.hint)),
            Node { border_radius: BorderRadius::all(px(6)), ..self.node },
            BackgroundColor(self.style.fill(false)),
        ));
        button
            .insert_if(InteractionDisabled, || self.style == ButtonStyle::Disabled)
            .with_children(|inside| {
                match self.icon {
                    Some(mark) if mark.is_mark() => {
                        _ = inside.spawn(icon(
                            &kit.art,
                            &mark,
                            if is_tile { 22.0 } else { 15.0 },
                            ink,
                        ))
                    }
                    Some(picture) => _ = inside.spawn(kit.picture(&picture, Vec2::new(56.0, 32.0))),
                    None => {}
                }
                if !self.words.is_empty() {
                    let fit = Node {
                        flex_grow: f32::from(!is_tile),
                        overflow: Overflow::clip_x(),
                        ..default()
                    };
                    let layout = TextLayout::new(
                        if is_tile { Justify::Center } else { Justify::Left },
                        LineBreak::WordBoundary,
                    );
                    inside.spawn((
                        kit.theme.body(&self.words, if is_tile { 10.5 } else { TEXT_SIZE }, ink),
                        layout,
                        fit,
                    ));
                }
                self.arrow.into_iter().for_each(|arrow| {
                    _ = inside.spawn(icon(&kit.art, arrow, 11.0, ink.with_alpha(0.6)))
                });
            });
        button
    }
}

/// What every panel is drawn with.
#[derive(SystemParam)]
pub struct PanelKit<'w> {
    pub theme: Res<'w, Theme>,
    pub art: Res<'w, Art>,
    server: Res<'w, AssetServer>,
}

impl PanelKit<'_> {
    /// Any picture of the game. It is loaded if need be.
    pub fn load(&self, name: &AssetName) -> Handle<Image> {
        self.server.load(format!("art/{name}.svg"))
    }

    /// That picture, fitted into a box of this size in UI pixels.
    fn picture(&self, name: &AssetName, size: Vec2) -> impl Bundle + use<> {
        let frame = Node {
            width: px(size.x),
            height: px(size.y),
            justify_content: JustifyContent::Center,
            flex_shrink: 0.0,
            ..row(0.0)
        };
        let fitted = Node { height: percent(100), max_width: percent(100), ..default() };
        (frame, children![(ImageNode::new(self.load(name)), fitted)])
    }

    /// Spawns a small heading.
    pub fn heading(&self, parent: &mut Spawner, words: &str) {
        parent.spawn((
            self.theme.label(words, AMBER),
            Node { margin: px(6).top(), flex_shrink: 0.0, ..default() },
        ));
    }

    /// Spawns a sentence, which wraps.
    pub fn sentence(&self, parent: &mut Spawner, words: &str, colour: Color) {
        let layout = TextLayout::linebreak(LineBreak::WordOrCharacter);
        parent.spawn((
            self.theme.body(words, TEXT_SIZE, colour),
            layout,
            Node { flex_shrink: 0.0, ..default() },
        ));
    }
}

/// A row of a panel, which keeps its height however long the panel is.
pub fn line() -> Node {
    Node { flex_shrink: 0.0, ..row(4.0) }
}

/// Spawns a column that scrolls, with its bar. `marker` goes on the column.
pub fn scroll_area(parent: &mut Spawner, marker: impl Bundle) {
    let area = Node {
        flex_grow: 1.0,
        min_width: px(0),
        padding: px(8).all(),
        overflow: Overflow::scroll_y(),
        ..column(4.0)
    };
    let target = parent.spawn((marker, area, ScrollArea, Pickable::default())).id();
    let track = Node {
        position_type: PositionType::Absolute,
        right: px(1),
        top: px(2),
        bottom: px(2),
        width: px(6),
        ..default()
    };
    let thumb = ScrollbarThumb { border_radius: BorderRadius::MAX, ..default() };
    parent.spawn((
        (track, Scrollbar::new(target, ControlOrientation::Vertical, 24.0), Pickable::default()),
        children![(thumb, BackgroundColor(MIST.with_alpha(0.25)), Pickable::default())],
    ));
}

fn send_command(
    activated: On<Activate>,
    buttons: Query<&ButtonCommand>,
    mut commands: MessageWriter<WorkshopCommand>,
) {
    commands.write_batch(buttons.get(activated.entity).ok().map(|it| it.0.clone()));
}

fn light_hovered(
    mut buttons: Query<(&ButtonStyle, &Hovered, &mut BackgroundColor), Changed<Hovered>>,
) {
    for (style, hovered, mut fill) in &mut buttons {
        fill.0 = style.fill(hovered.get());
    }
}

fn hide_idle_scrollbars(
    areas: Query<&ComputedNode>,
    mut bars: Query<(&Scrollbar, &mut Visibility)>,
) -> Result {
    for (bar, mut visibility) in &mut bars {
        let area = areas.get(bar.target)?;
        let can_scroll = area.content_size.y > area.size.y + 1.0;
        visibility.set_if_neq(if can_scroll { Visibility::Inherited } else { Visibility::Hidden });
    }
    Ok(())
}
