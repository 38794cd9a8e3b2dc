//! Fonts, panels and scale. Every length in the UI is in pixels of a 1280x720 picture, at the
//! usual size of text.

use bevy::prelude::*;
use bevy::text::{FontAtlasSet, FontWeight, LetterSpacing};
use tidewell_content::{Medal, Rarity};
use tidewell_game::flow::Screen;
use tidewell_game::input::{ActiveDevice, ControlSystems, LEAST_TARGET, TouchScreen};
use tidewell_game::storage::Settings;
use tidewell_sim::Primary;
use tidewell_view::{AMBER, AQUA, Art, AssetName, FinalCamera, IVORY, icon};

/// The size of picture that the UI is laid out for, in UI pixels.
const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// On a touch screen a UI pixel is at least this many points, so that the text can be read.
const LEAST_TOUCH_SCALE: f32 = 0.85;
/// The smallest picture that everything fits in, in UI pixels.
const SMALLEST_SIZE: Vec2 = Vec2::new(640.0, 360.0);

/// The dark blue of panels, and of text on a bright background.
pub const NIGHT: Color = Color::srgb(0.012, 0.04, 0.1);
/// The pale blue of less important text.
pub const MIST: Color = Color::srgb(0.7, 0.82, 0.9);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Theme>().add_systems(PreUpdate, fit_ui_scale.before(ControlSystems::Touch));
}

/// The UI's fonts and the size of the picture. Its methods make text in each style.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Theme {
    /// The font for words.
    words: Handle<Font>,
    /// The monospaced font for numbers.
    figures: Handle<Font>,
    /// The picture's size in UI pixels.
    pub size: Vec2,
    /// What the layout must allow for, while the first player uses the touch screen.
    pub touch: Option<TouchFit>,
}

/// The touch screen, in UI pixels.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct TouchFit {
    /// The part of the picture that no notch or rounded corner hides.
    pub safe_area: Rect,
    /// The UI pixels in one point.
    pub point: f32,
    /// Whether the stick is on the right, and the buttons on the left.
    pub is_mirrored: bool,
}

impl FromWorld for Theme {
    fn from_world(world: &mut World) -> Self {
        let mut font = |bytes: &[u8]| world.add_asset(Font::from_bytes(bytes.to_vec()));
        Self {
            words: font(damascene_fonts_inter::INTER_VARIABLE),
            figures: font(damascene_fonts_jetbrains_mono::JETBRAINS_MONO_VARIABLE),
            size: DESIGN_SIZE,
            touch: None,
        }
    }
}

fn font(face: &Handle<Font>, size: f32, weight: u16) -> TextFont {
    TextFont {
        font: face.clone().into(),
        font_size: size.into(),
        weight: FontWeight(weight),
        ..default()
    }
}

fn styled(
    text: String,
    face: &Handle<Font>,
    size: f32,
    weight: u16,
    colour: Color,
) -> impl Bundle + use<> {
    (Text::new(text), font(face, size, weight), TextColor(colour))
}

impl Theme {
    /// Whether large text has left too little room for the usual layout.
    pub fn is_cramped(&self) -> bool {
        self.size.x < 1000.0 || self.size.y < 560.0
    }

    /// Whether it is both cramped and worked by touch.
    pub fn is_phone(&self) -> bool {
        self.is_cramped() && self.touch.is_some()
    }

    /// `length`, or more if that is too little for a finger that has to hit it.
    pub fn tappable(&self, length: f32) -> f32 {
        self.touch.map_or(length, |touch| length.max((LEAST_TARGET * touch.point).ceil()))
    }

    /// What a notch or a rounded corner hides at each side of the picture, plus `margin`.
    pub fn safe_margins(&self, margin: f32) -> UiRect {
        let safe = self
            .touch
            .map_or(Rect::from_corners(Vec2::ZERO, self.size), |it| it.safe_area)
            .inflate(-margin);
        let beyond = self.size - safe.max;
        UiRect {
            left: px(safe.min.x),
            top: px(safe.min.y),
            right: px(beyond.x),
            bottom: px(beyond.y),
        }
    }

    /// Bold, ivory text, with a font size in UI pixels.
    pub fn heading(&self, text: &str, size: f32) -> impl Bundle + use<> {
        styled(text.to_owned(), &self.words, size, 650, IVORY)
    }

    /// Ordinary text, with a font size in UI pixels.
    pub fn body(&self, text: &str, size: f32, colour: Color) -> impl Bundle + use<> {
        styled(text.to_owned(), &self.words, size, 480, colour)
    }

    /// The font of ordinary text, for a span within it.
    pub fn body_font(&self, size: f32) -> TextFont {
        font(&self.words, size, 480)
    }

    /// Text in small, widely spaced capitals.
    pub fn label(&self, text: &str, colour: Color) -> impl Bundle + use<> {
        (styled(text.to_uppercase(), &self.words, 10.5, 700, colour), LetterSpacing::Px(1.4))
    }

    /// Monospaced text, whose digits do not shift as they change.
    pub fn figure(&self, text: &str, size: f32, colour: Color) -> impl Bundle + use<> {
        styled(text.to_owned(), &self.figures, size, 600, colour)
    }
}

/// A square, tinted icon that is `size` UI pixels across.
pub fn icon(art: &Art, name: &AssetName, size: f32, colour: Color) -> impl Bundle + use<> {
    (
        ImageNode::new(art.get(name)).with_color(colour),
        Node { width: px(size), height: px(size), flex_shrink: 0.0, ..default() },
    )
}

/// A node that covers `area` of its parent, whatever else is there.
pub fn pinned(area: Rect) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(area.min.x),
        top: px(area.min.y),
        width: px(area.width()),
        height: px(area.height()),
        ..default()
    }
}

/// A node for text that wraps at `width` UI pixels, or at `share` of the picture's width if that is
/// less, even if the picture is resized later.
pub fn wrapping(width: f32, share: f32) -> Node {
    Node { width: px(width), max_width: vw(share * 100.0), ..default() }
}

/// A node that lays its children out from left to right, `gap` UI pixels apart.
pub fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), ..default() }
}

/// A node that lays its children out from top to bottom, `gap` UI pixels apart.
pub fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

/// A gauge's trough, with `fill` on the part whose width is its level.
pub fn bar(fill: impl Bundle, colour: Color) -> impl Bundle {
    let sized =
        |width| Node { width, height: px(7), border_radius: BorderRadius::MAX, ..default() };
    (
        sized(px(130)),
        BackgroundColor(Color::WHITE.with_alpha(0.06)),
        children![(fill, sized(percent(100)), BackgroundColor(colour))],
    )
}

/// A panel's usual opacity, from 0 to 1.
pub const PANEL_OPACITY: f32 = 0.97;

/// Marks a dark panel that `panel` made. Labels keep clear of these.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct GlassPanel;

/// Dark glass behind `node`, so that its text reads over any sea or sky.
pub fn panel(node: Node) -> impl Bundle {
    let padding = UiRect::axes(px(14), px(10));
    (
        Node { padding, border_radius: BorderRadius::all(px(12)), ..node },
        BackgroundColor(NIGHT.with_alpha(PANEL_OPACITY)),
        GlassPanel,
    )
}

/// Changes a text only if it differs, since any change lays it out again.
pub fn set_text(text: &mut Mut<Text>, words: &str) {
    if text.0 != words {
        words.clone_into(&mut text.0);
    }
}

/// Shows a node, or takes it out of the layout. The node is marked as changed only if it differs.
pub fn show(node: &mut Mut<Node>, shown: bool) {
    let display = if shown { Display::Flex } else { Display::None };
    node.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(display);
}

/// Formats a time as minutes and seconds, such as "2:05".
pub fn format_time(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}

/// Scales the UI to the size of the picture and to the setting for the size of text.
fn fit_ui_scale(
    camera: Single<&Camera, With<FinalCamera>>,
    (settings, screen): (Res<Settings>, Res<State<Screen>>),
    device: Primary<&ActiveDevice>,
    mut touch_screen: ResMut<TouchScreen>,
    mut scale: ResMut<UiScale>,
    mut theme: ResMut<Theme>,
    mut atlases: ResMut<FontAtlasSet>,
    mut texts: Query<&mut TextFont>,
) {
    let Some(size) = camera.logical_target_size().filter(|size| size.min_element() > 0.0) else {
        return;
    };
    touch_screen.reborrow().map_unchanged(|it| &mut it.size).set_if_neq(size);
    // The workshop is for a mouse, and needs all of its room.
    let uses_touch = device.uses_touch && **screen != Screen::Workshop;
    let usual = (size / DESIGN_SIZE).min_element().max(0.1);
    let fitted = match uses_touch {
        true => (usual.max(LEAST_TOUCH_SCALE) * settings.video.text_size)
            .min((size / SMALLEST_SIZE).min_element()),
        false => usual * settings.video.text_size,
    };
    let safe_area = touch_screen.safe_area();
    let touch = uses_touch.then_some(TouchFit {
        safe_area: Rect::from_corners(safe_area.min / fitted, safe_area.max / fitted),
        point: fitted.recip(),
        is_mirrored: settings.handling.touch.is_mirrored,
    });
    theme.reborrow().map_unchanged(|it| &mut it.touch).set_if_neq(touch);
    if scale.0 != fitted || theme.size != size / fitted {
        scale.0 = fitted;
        theme.size = size / fitted;
        // Bevy keeps the letters of every size that it has ever drawn.
        atlases.clear();
        texts.iter_mut().for_each(|mut font| font.set_changed());
    }
}

/// The icon that stands for a medal.
pub fn medal_icon(medal: Medal) -> &'static AssetName {
    match medal {
        Medal::Fuel => icon!("medal-fuel"),
        Medal::Time => icon!("medal-time"),
        Medal::Lives => icon!("medal-lives"),
    }
}

/// Formats a number with a comma between thousands, such as "12,500".
pub fn format_thousands(number: u32) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", format_thousands(number / 1000), number % 1000),
    }
}

/// The colour in which a fitting of this rarity is named and framed.
pub fn rarity_colour(rarity: Rarity) -> Color {
    match rarity {
        Rarity::Common | Rarity::Innate => MIST,
        Rarity::Uncommon => AQUA,
        Rarity::Rare => AMBER,
    }
}
