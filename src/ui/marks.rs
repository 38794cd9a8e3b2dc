//! Icons and labels pinned to places in the world, or to the picture's edge if those are beyond it.

use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use tidewell_game::flow::Screen;
use tidewell_game::flow::replay::Ghosts;
use tidewell_view::{AQUA, Art, AssetName, CameraView, DrawSystems, GhostSprite};

use super::Hud;
use super::give_way::ShipClearZones;
use super::seat::Seat;
use super::theme::{GlassPanel, NIGHT, Theme, set_text, show};

/// The most marks that are shown at once.
const MOST_MARKS: usize = 32;
/// Pointers keep this many UI pixels inside the picture, clear of the rest of the HUD.
const POINTER_MARGIN: Vec2 = Vec2::new(80.0, 100.0);
/// The room that the panels take in each corner, in UI pixels.
const CORNER_PANEL_SIZE: Vec2 = Vec2::new(400.0, 195.0);

/// On a touch screen, pointers keep this many UI pixels inside the picture, clear of the thumbs and the panels.
const TOUCH_POINTER_MARGIN: Vec2 = Vec2::new(185.0, 112.0);
/// Labels keep out of an area of this size, in UI pixels, round the middle of the bottom edge. A
/// prompt may come up there at any moment.
const PROMPT_ROOM: Vec2 = Vec2::new(560.0, 150.0);
/// A label's height, in UI pixels.
const LINE_HEIGHT: f32 = 20.0;
/// A label strays no more lines than this from its mark.
const FARTHEST_LINE: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Marks>()
        .configure_sets(Update, GatherMarks.in_set(DrawSystems::Finish))
        .add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(
            Update,
            (
                mark_ghost.in_set(GatherMarks),
                place_marks.in_set(DrawSystems::Finish).after(GatherMarks),
            ),
        );
}

/// Where systems add to [`Marks`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct GatherMarks;

/// An icon, a label or both, shown at a place in the world for one frame.
pub struct Mark {
    /// The place in the world, in sea units or space units.
    pub at: Vec2,
    /// The icon. Without one, the mark is a label alone.
    pub icon: Option<&'static AssetName>,
    /// The icon's width and height, in UI pixels. The label stands clear of that, even with no
    /// icon.
    pub size: f32,
    /// The colour of both the icon and the label.
    pub colour: Color,
    /// The label's text, or an empty string for no label.
    pub label: String,
    /// Whether the label goes above, if there is room. Most go below.
    pub is_overhead: bool,
    /// The way that the icon's right side faces.
    pub facing: Vec2,
    /// Whether it becomes a pointer at the edge when its place is out of the picture. Its label is
    /// then also shown even if that must cover something.
    pub always_shown: bool,
    /// The player whose style of pointer it uses.
    pub seat: Seat,
}

impl Mark {
    /// Makes a mark with no label, which is hidden when out of the picture.
    pub fn new(
        at: Vec2,
        icon: impl Into<Option<&'static AssetName>>,
        size: f32,
        colour: Color,
    ) -> Self {
        Self {
            at,
            icon: icon.into(),
            size,
            colour,
            label: String::new(),
            is_overhead: false,
            facing: Vec2::X,
            always_shown: false,
            seat: Seat::FIRST,
        }
    }

    /// Gives the mark a label.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Makes the mark become a pointer when its place is out of the picture.
    pub fn always_shown(self) -> Self {
        Self { always_shown: true, ..self }
    }
}

/// This frame's marks.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Marks(Vec<Mark>);

/// A reusable set of UI nodes that shows one mark.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Mark slot"))]
struct MarkSlot {
    icon: Entity,
    /// The dark, rounded background of the label.
    tag: Entity,
    label: Entity,
}

fn spawn(mut commands: Commands, theme: Res<Theme>) {
    let layer = commands
        .spawn((
            Hud,
            Node { width: percent(100), height: percent(100), ..default() },
            GlobalZIndex(-1),
        ))
        .id();
    for _ in 0..MOST_MARKS {
        let absolute = Node { position_type: PositionType::Absolute, ..default() };
        let icon = commands.spawn((ImageNode::default(), absolute.clone())).id();
        let label = commands
            .spawn((theme.heading("", 12.5), TextLayout::new(Justify::Center, LineBreak::NoWrap)))
            .id();
        let pill = Node {
            padding: UiRect::axes(px(7), px(2)),
            border_radius: BorderRadius::all(px(9)),
            ..absolute.clone()
        };
        let centred = UiTransform::from_translation(Val2::percent(-50, 0));
        let tag = commands
            .spawn((pill, centred, BackgroundColor(NIGHT.with_alpha(0.92))))
            .add_child(label)
            .id();
        commands
            .spawn((MarkSlot { icon, tag, label }, absolute, ChildOf(layer)))
            .add_children(&[icon, tag]);
    }
}

fn mark_ghost(
    ghosts: Res<Ghosts>,
    ghost: Single<(&Transform, &Visibility), With<GhostSprite>>,
    mut marks: ResMut<Marks>,
) {
    let (at, visibility) = *ghost;
    let label = if ghosts.is_of_earlier_revision { "Earlier course" } else { "Earlier rules" };
    if (ghosts.is_of_earlier_revision || ghosts.is_of_earlier_rules)
        && visibility != Visibility::Hidden
    {
        marks.push(Mark::new(at.translation.xy(), None, 44.0, AQUA).labelled(label));
    }
}

fn place_marks(
    theme: Res<Theme>,
    (view, ship): (Res<CameraView>, ShipClearZones),
    art: Res<Art>,
    panels: Query<(&ComputedNode, &UiGlobalTransform), With<GlassPanel>>,
    mut marks: ResMut<Marks>,
    mut slots: Query<(&MarkSlot, &mut Node, &mut UiTransform)>,
    mut icons: Query<(&mut ImageNode, &mut Node, &mut UiTransform), Without<MarkSlot>>,
    mut tags: Query<
        (&mut Node, &mut Visibility, &ComputedNode),
        (Without<MarkSlot>, Without<ImageNode>),
    >,
    mut labels: Query<(&mut Text, &mut TextColor)>,
) -> Result {
    let half = theme.size / 2.0;
    let mut visible = marks.drain(..).filter_map(|mark| {
        let offset = view.in_picture(mark.at) * theme.size.y;
        if offset.abs().cmplt(half - 20.0).all() {
            return Some(Mark {
                at: offset,
                facing: if mark.facing == Vec2::X { Vec2::X } else { view.as_seen(mark.facing) },
                ..mark
            });
        }
        let reach = |room: Vec2| (offset.abs() / (half - room).max(half * 0.14)).max_element();
        let at = offset
            / match theme.touch {
                Some(touch) => reach(TOUCH_POINTER_MARGIN + touch.safe_area.min),
                None => reach(POINTER_MARGIN.with_x(CORNER_PANEL_SIZE.x))
                    .min(reach(POINTER_MARGIN.with_y(CORNER_PANEL_SIZE.y))),
            };
        mark.always_shown.then_some(Mark {
            at,
            icon: Some(mark.seat.pointer()),
            size: mark.size.clamp(15.0, 24.0),
            facing: offset,
            ..mark
        })
    });

    let panel = |(node, place): (&ComputedNode, &UiGlobalTransform)| {
        let centre = (place.translation * node.inverse_scale_factor - half) * Vec2::new(1.0, -1.0);
        Rect::from_center_size(centre, node.size * node.inverse_scale_factor)
    };
    let prompt_room = if theme.is_phone() { PROMPT_ROOM * 0.65 } else { PROMPT_ROOM };
    let vital: Vec<_> =
        ship.areas().chain([Rect::from_center_size(Vec2::NEG_Y * half.y, prompt_room)]).collect();
    let mut taken: Vec<_> = panels.iter().map(panel).chain(vital.iter().copied()).collect();
    for (slot, mut node, mut transform) in &mut slots {
        let mark = visible.next();
        show(&mut node, mark.is_some());
        let Some(mark) = mark else { continue };
        transform.translation = Val2::px(half.x + mark.at.x, half.y - mark.at.y);

        let (mut image, mut node, mut transform) = icons.get_mut(slot.icon)?;
        image.image = mark.icon.map_or(default(), |icon| art.get(icon));
        image.color = mark.icon.map_or(Color::NONE, |_| mark.colour);
        let (side, corner) = (px(mark.size), px(-mark.size / 2.0));
        let sized = Node { width: side, height: side, left: corner, top: corner, ..node.clone() };
        node.set_if_neq(sized);
        transform.rotation = Rot2::radians(-mark.facing.to_angle());

        let (mut node, mut visibility, laid_out) = tags.get_mut(slot.tag)?;
        let (mut text, mut colour) = labels.get_mut(slot.label)?;
        set_text(&mut text, &mark.label);
        colour.set_if_neq(TextColor(mark.colour));
        // A label that would meet the ship, a panel, an earlier label or the picture's edge moves
        // to the next free line.
        // One that has only just come up has no width yet.
        let size = Vec2::new(
            (laid_out.size.x * laid_out.inverse_scale_factor).max(LINE_HEIGHT),
            LINE_HEIGHT,
        );
        // A long label near a side is moved in, so that all of it can be read.
        let widest = (half.x - size.x / 2.0).max(0.0);
        let inward = mark.at.x.clamp(-widest, widest) - mark.at.x;
        let area = |drop: f32| {
            Rect::from_center_size(mark.at + Vec2::new(inward, -drop - LINE_HEIGHT / 2.0), size)
        };
        let below = mark.size / 2.0 + 3.0;
        let clear_of = |others: &[Rect]| {
            let lines = (0..FARTHEST_LINE).map(|line| below + line as f32 * LINE_HEIGHT);
            let sides = |drop: f32| match mark.is_overhead {
                true => [-drop - LINE_HEIGHT, drop],
                false => [drop, -drop - LINE_HEIGHT],
            };
            lines.flat_map(sides).find(|drop| {
                area(*drop).min.y > -half.y
                    && area(*drop).max.y < half.y
                    && others.iter().all(|other| other.intersect(area(*drop)).is_empty())
            })
        };
        let drop = clear_of(&taken);
        // With no free line, only a label that leads the way is worth covering something for.
        show(&mut node, !mark.label.is_empty());
        let is_seen = drop.is_some() || mark.always_shown;
        visibility.set_if_neq(if is_seen { Visibility::Inherited } else { Visibility::Hidden });
        let drop = drop.or_else(|| clear_of(&vital)).unwrap_or(below);
        taken.extend((!mark.label.is_empty()).then(|| area(drop)));
        node.reborrow().map_unchanged(|node| &mut node.left).set_if_neq(px(inward));
        node.map_unchanged(|node| &mut node.top).set_if_neq(px(drop));
    }
    Ok(())
}
