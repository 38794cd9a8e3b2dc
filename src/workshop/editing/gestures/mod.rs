//! The mouse on the map: what a press begins, and when that ends.

mod effects;

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use tidewell_game::flow::{MenuFeedback, MissionList, Screen};
use tidewell_sim::{Clock, Preview};

use self::effects::GestureContext;
use super::grips::rock_at;
use super::{
    Document, EditingSystems, Grip, Grips, MapCamera, Selection, ShownMission, Tool, Toolbox,
    ViewState, WorkshopCommand,
};
use crate::model::{OrbitEditor, Site, ValuePath};
use std::sync::Arc;
use tidewell_content::Mission;

/// A press becomes a drag once the pointer has moved this many pixels, in a picture that is 720 high.
const DRAG_PIXELS: f32 = 4.0;
/// A brush's stroke keeps a point each time that it has moved by this share of its radius.
const STROKE_SPACING: f32 = 0.6;
/// Fish keep out of a circle that is this many times as wide as the brush.
const BRUSH_WAKE: f32 = 1.7;

/// Follows the mouse on the map.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct MouseSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MapPointer>().add_systems(
        RunFixedMainLoop,
        (follow_mouse, stir_fish).chain().in_set(MouseSystems).in_set(EditingSystems::Input),
    );
}

/// The mouse, as the map knows it.
#[derive(Resource, Clone, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, opaque))]
pub struct MapPointer {
    /// Where it is, in logical pixels from the top left.
    pub pixel: Vec2,
    /// Whether a panel is between it and the map.
    pub is_over_panel: bool,
    /// What it is doing while a button is held.
    pub gesture: Option<Gesture>,
}

/// All that the mouse does from a press until its release.
#[derive(Clone)]
pub struct Gesture {
    pub kind: GestureKind,
    button: MouseButton,
    /// The points of the map that it has passed, from the press on. The last is where it is now.
    pub path: Vec<Vec2>,
    /// Whether it has moved far enough to be a drag, and not a click.
    has_moved: bool,
    seconds: f32,
    /// The preview at the press. A later one may hold the body that is being placed.
    shown_at_press: Arc<Mission>,
}

/// What a gesture does.
#[derive(Clone, PartialEq)]
pub enum GestureKind {
    /// Moves the map. As a click, it selects the rock that is there, or nothing.
    Pan,
    /// Selects the items in a box.
    SelectBox,
    /// Drags a grip, which was at this point.
    Drag(Grip, Vec2),
    /// Uses the tool in hand.
    UseTool,
}

/// What the mouse reads and changes.
#[derive(SystemParam)]
struct MapEditor<'w> {
    document: ResMut<'w, Document>,
    selection: ResMut<'w, Selection>,
    camera: ResMut<'w, MapCamera>,
    view: ResMut<'w, ViewState>,
    grips: Res<'w, Grips>,
    toolbox: Res<'w, Toolbox>,
    shown: Res<'w, ShownMission>,
    missions: Res<'w, MissionList>,
    clock: Res<'w, Clock>,
}

impl MapEditor<'_> {
    /// Decides what a press of the left button at `point` begins.
    fn begin(&mut self, point: Vec2, is_adding: bool) -> GestureKind {
        self.document.finish_edit();
        self.view.reborrow().map_unchanged(|view| &mut view.popup).set_if_neq(None);
        let is_brush = self.toolbox.tool.is_brush();
        let grip = self
            .grips
            .at(point, &self.camera)
            .filter(|_| !is_brush)
            .map(|it| (it.grip.clone(), it.at));
        // A rock is dragged only once it is selected, so that a sea full of rock can still be moved.
        let rock = rock_at(self.document.tree(), self.view.site, point)
            .filter(|it| self.toolbox.tool == Tool::Select && self.selection.contains(it));
        match grip.or(rock.map(|it| (Grip::Item(it), point))) {
            Some((grip, at)) => {
                if let Grip::Item(item) | Grip::Moon(item) = &grip {
                    self.select(item, is_adding);
                }
                GestureKind::Drag(grip, at)
            }
            None if self.toolbox.tool != Tool::Select => GestureKind::UseTool,
            None if is_adding => GestureKind::SelectBox,
            None => GestureKind::Pan,
        }
    }

    fn select(&mut self, item: &ValuePath, is_adding: bool) {
        match (self.selection.iter().position(|it| it == item), is_adding) {
            (Some(place), true) => _ = self.selection.remove(place),
            (Some(_), false) => {}
            (None, true) => self.selection.push(item.clone()),
            (None, false) => *self.selection = Selection::of([item.clone()]),
        }
    }

    /// Makes the mission what `gesture` has made of it so far.
    fn carry_on(&mut self, gesture: &Gesture) {
        let context = GestureContext {
            gesture,
            site: self.view.site,
            toolbox: &self.toolbox,
            orbits: OrbitEditor::new(&gesture.shown_at_press.system, self.clock.now.seconds()),
            catalog: &self.missions.library.catalog,
            dial: self.grips.dial,
        };
        match &gesture.kind {
            GestureKind::Drag(grip, from) if gesture.has_moved => {
                self.document.revise(|tree| context.drag(tree, grip, *from, &self.selection));
            }
            GestureKind::UseTool => {
                let placed = self.document.revise(|tree| context.use_tool(tree));
                self.selection.set_if_neq(Selection::of(placed));
            }
            _ => {}
        }
    }

    fn finish(&mut self, gesture: &Gesture) {
        self.carry_on(gesture);
        self.document.finish_edit();
        let (first, last) = (gesture.path[0], gesture.point());
        match gesture.kind {
            GestureKind::Pan if !gesture.has_moved && gesture.button == MouseButton::Left => {
                *self.selection =
                    Selection::of(rock_at(self.document.tree(), self.view.site, last));
            }
            GestureKind::SelectBox => {
                let inside = self
                    .grips
                    .all
                    .iter()
                    .filter(|it| Rect::from_corners(first, last).contains(it.at));
                for grip in inside {
                    if let Grip::Item(item) = &grip.grip
                        && !self.selection.contains(item)
                    {
                        self.selection.push(item.clone());
                    }
                }
            }
            _ => {}
        }
    }

    /// Adds the pointer's latest `pixel` to `gesture`.
    fn follow(&mut self, gesture: &mut Gesture, pixel: Vec2) {
        let point = self.camera.to_map(pixel);
        gesture.has_moved |= point.distance(gesture.path[0]) > DRAG_PIXELS * self.camera.unit();
        if gesture.kind == GestureKind::Pan {
            self.camera.centre += gesture.path[0] - point;
        } else if let [.., kept, last] = &mut gesture.path[..]
            && last.distance(*kept) < self.toolbox.brush_radius * STROKE_SPACING
        {
            *last = point;
        } else {
            gesture.path.push(point);
        }
    }
}

impl Gesture {
    /// Where on the map the pointer is now.
    pub fn point(&self) -> Vec2 {
        self.path[self.path.len() - 1]
    }
}

/// Reads the window's events in their order, so that a click within one frame is not lost.
fn follow_mouse(
    (time, keys, screen): (Res<Time<Real>>, Res<ButtonInput<KeyCode>>, Res<State<Screen>>),
    (mut events, mut commands): (MessageReader<WindowEvent>, MessageReader<WorkshopCommand>),
    mut pointer: ResMut<MapPointer>,
    mut map: MapEditor,
    mut feedback: MessageWriter<MenuFeedback>,
) {
    let MapPointer { pixel, is_over_panel, gesture } = &mut *pointer;
    // Whatever a shortcut does could take away what is being dragged.
    let is_interrupted = commands
        .read()
        .any(|it| !matches!(it, WorkshopCommand::Zoom(_) | WorkshopCommand::FinishTyping));
    if (is_interrupted || screen.is_changed()) && gesture.take().is_some() {
        map.document.finish_edit();
    }
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                *pixel = moved.position;
                gesture.iter_mut().for_each(|it| map.follow(it, *pixel));
            }
            // The click that opened the workshop is not meant for its map.
            WindowEvent::MouseButtonInput(click)
                if click.state.is_pressed()
                    && !screen.is_changed()
                    && !*is_over_panel
                    && gesture.is_none() =>
            {
                let point = map.camera.to_map(*pixel);
                let is_adding = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
                let kind = if click.button == MouseButton::Left {
                    map.begin(point, is_adding)
                } else {
                    GestureKind::Pan
                };
                feedback.write_batch((kind == GestureKind::UseTool).then_some(MenuFeedback::Moved));
                *gesture = Some(Gesture {
                    kind,
                    button: click.button,
                    path: vec![point],
                    has_moved: false,
                    seconds: 0.0,
                    shown_at_press: map.shown.mission.clone(),
                });
            }
            WindowEvent::MouseButtonInput(click) if !click.state.is_pressed() => {
                gesture.take_if(|it| it.button == click.button).inspect(|it| map.finish(it));
            }
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                _ = gesture.take().inspect(|it| map.finish(it))
            }
            WindowEvent::MouseWheel(wheel) if !*is_over_panel => {
                let notches = match wheel.unit {
                    MouseScrollUnit::Line => wheel.y,
                    MouseScrollUnit::Pixel => {
                        wheel.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
                    }
                };
                let about = map.camera.to_map(*pixel);
                map.camera.zoom(-notches, about);
            }
            _ => {}
        }
    }
    if let Some(gesture) = gesture {
        gesture.seconds += time.delta_secs();
        map.carry_on(gesture);
    }
}

/// Makes the fish stream round the brush, and come out at the pointer when they are poured.
fn stir_fish(
    (pointer, camera, toolbox, view): (
        Res<MapPointer>,
        Res<MapCamera>,
        Res<Toolbox>,
        Res<ViewState>,
    ),
    mut preview: If<ResMut<Preview>>,
) {
    let point = Some(camera.to_map(pointer.pixel))
        .filter(|_| !pointer.is_over_panel && view.site != Site::Space);
    let brush = point.filter(|_| toolbox.tool.is_brush());
    preview.brush = brush.map(|at| (at, toolbox.brush_radius * BRUSH_WAKE));
    preview.spout = point.filter(|_| toolbox.tool == Tool::Place("schools"));
}
