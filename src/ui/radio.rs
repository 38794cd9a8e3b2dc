//! The face, the name and the words of whoever is on the radio.

use bevy::prelude::*;
use tidewell_game::flow::Radio;
use tidewell_sim::Session;
use tidewell_view::{AQUA, Art, DrawSystems, IVORY};

use super::theme::{MIST, Theme, column, row, set_text, show};

/// A mouth opens and shuts once in this many letters.
const LETTERS_PER_SYLLABLE: usize = 9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update_radio.in_set(DrawSystems::Finish));
}

/// The root of the radio's display, which is hidden while nobody speaks.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Radio display"))]
struct RadioDisplay;

/// The portrait of whoever is speaking.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct RadioPortrait;

/// The text that names whoever is speaking.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct RadioName;

/// One of the two spans of a radio line. What has yet to be spoken is laid out too, unseen, so that
/// the panel keeps its size.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
enum RadioSpan {
    Spoken,
    ToCome,
}

/// The radio's display. `width` is the node that the words wrap in, and `size` is their font size
/// in UI pixels.
pub(super) fn speaker(theme: &Theme, width: Node, size: f32) -> impl Bundle + use<> {
    let side = px(size * 4.6);
    let face = Node {
        width: side,
        height: side,
        flex_shrink: 0.0,
        border_radius: BorderRadius::all(px(9)),
        ..default()
    };
    let span = |part, colour| (part, TextSpan::default(), theme.body_font(size), TextColor(colour));
    let words = (
        theme.body("", size, IVORY),
        width,
        children![
            span(RadioSpan::Spoken, IVORY.mix(&MIST, 0.4)),
            span(RadioSpan::ToCome, Color::NONE)
        ],
    );
    (
        RadioDisplay,
        Node {
            display: Display::None,
            align_items: AlignItems::Start,
            margin: px(3).top(),
            padding: px(size - 13.0).all(),
            border_radius: BorderRadius::all(px(12)),
            ..row(10.0)
        },
        children![
            (RadioPortrait, ImageNode::default(), face),
            (column(2.0), children![(RadioName, theme.label("", AQUA)), words])
        ],
    )
}

fn update_radio(
    (radio, session, art): (Res<Radio>, Res<Session>, Res<Art>),
    mut speakers: Query<&mut Node, With<RadioDisplay>>,
    mut faces: Query<&mut ImageNode, With<RadioPortrait>>,
    mut titles: Query<&mut Text, With<RadioName>>,
    mut spans: Query<(&RadioSpan, &mut TextSpan)>,
) {
    let on_air = radio.on_air().and_then(|(line, letters)| {
        Some((line, letters, session.catalog.voices.get(line.voice.0)?))
    });
    speakers.iter_mut().for_each(|mut node| show(&mut node, on_air.is_some()));
    let Some((line, letters, voice)) = on_air else { return };
    let (spoken, to_come) = line
        .words
        .split_at(line.words.char_indices().nth(letters).map_or(line.words.len(), |it| it.0));
    let is_open =
        !to_come.is_empty() && letters % LETTERS_PER_SYLLABLE < LETTERS_PER_SYLLABLE / 2 + 1;
    let picture = if is_open { art.get(&voice.talking_face()) } else { art.get(&voice.face) };
    faces
        .iter_mut()
        .for_each(|face| _ = face.map_unchanged(|it| &mut it.image).set_if_neq(picture.clone()));
    titles.iter_mut().for_each(|mut title| set_text(&mut title, &voice.title.to_uppercase()));
    for (part, mut span) in &mut spans {
        let words = if matches!(part, RadioSpan::Spoken) { spoken } else { to_come };
        if span.0 != words {
            words.clone_into(&mut span.0);
        }
    }
}
