//! Random work with every tool, key and button.

use bevy::math::Vec2;
use proptest::prelude::{Strategy, any, prop, prop_assert, prop_oneof, proptest};
use proptest::sample::{Index, select};
use serde_json::{Value, json};
use tidewell_content::{MissionDef, MissionSource};
use tidewell_testing::seeded;

use super::{Author, library, shipped_missions};
use crate::editing::{Document, Grips, MapCamera, Toolbox, WorkshopCommand};
use crate::model::{Edit, Samples, ValuePath, ValueType};

const KEYS: [&str; 10] = [
    "Tab",
    "Tab",
    "Delete",
    "ControlLeft+C",
    "ControlLeft+X",
    "ControlLeft+V",
    "ControlLeft+D",
    "Escape",
    "F",
    "W",
];
const NUMBERS: [f32; 8] = [0.0, 1.0, 0.5, -40.0, 7.0, 300.0, 9000.0, 1e30];
const TEXTS: [&str; 5] = ["", "Mere", "\"a\\\" // (", "{key} 魚", "sardine"];

/// One thing that an author does.
#[derive(Clone, Debug)]
enum Step {
    /// Drags a tool through these points, which are in shares of the picture.
    UseTool {
        tool: Index,
        kind: Index,
        path: Vec<Vec2>,
    },
    DragGrip {
        grip: Index,
        to: Vec2,
    },
    Keys(&'static str),
    /// Works the widget of one of the mission's values.
    Change {
        value: Index,
        choice: Index,
    },
    Remove(Index),
    Scrub(f32),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let point = || (0.0_f32..1.0, 0.0_f32..1.0).prop_map(Vec2::from);
    let step = prop_oneof![
        3 => (any::<(Index, Index)>(), prop::collection::vec(point(), 1..5))
            .prop_map(|((tool, kind), path)| Step::UseTool { tool, kind, path }),
        2 => (any::<Index>(), point()).prop_map(|(grip, to)| Step::DragGrip { grip, to }),
        3 => select(&KEYS[..]).prop_map(Step::Keys),
        5 => any::<(Index, Index)>().prop_map(|(value, choice)| Step::Change { value, choice }),
        1 => any::<Index>().prop_map(Step::Remove),
        1 => (0.0_f32..240.0).prop_map(Step::Scrub),
    ];
    prop::collection::vec(step, 30..50)
}

impl Author {
    fn on_map(&self, share: Vec2) -> Vec2 {
        let camera = self.resource::<MapCamera>();
        camera.to_map(share * camera.pixels)
    }

    /// One of the mission's values. Places are left out, since most values are the corners of rocks.
    fn some_value(&self, index: Index) -> ValuePath {
        let tree = self.resource::<Document>().tree();
        let mut values = tree.find(&ValuePath::default(), |it| !matches!(it, ValueType::Point));
        // No widget shows the format's version.
        values.retain(|it| it.field_name() != "version");
        index.get(&values).clone()
    }

    /// What a widget could ask for the value at `path`.
    fn some_edit(&self, path: ValuePath, choice: Index) -> Edit {
        let (tree, samples) = (self.resource::<Document>().tree(), self.resource::<Samples>());
        let value = match ValueType::at(&path).unwrap().when_present() {
            ValueType::Choice(variants) => {
                return Edit::SetVariant(path, &choice.get(variants).name);
            }
            ValueType::List(_) => {
                let sample = choice.get(&samples.for_list(&path)).value.clone();
                return Edit::Add(path, sample);
            }
            ValueType::Record(fields) | ValueType::Tuple(fields) if !fields.is_empty() => {
                let field = path.field(&choice.get(fields).name);
                return match tree.has(&field) {
                    true => Edit::MoveUp(path),
                    false => Edit::Add(field.clone(), samples.first(&field)),
                };
            }
            ValueType::Flag => json!(*tree.get(&path) == false),
            ValueType::WholeNumber => json!(*choice.get(&NUMBERS) as u32),
            ValueType::Number => json!(choice.get(&NUMBERS)),
            ValueType::Name => {
                let names = [tree.choices(&path, &library().catalog), vec![String::new()]].concat();
                json!(choice.get(&names))
            }
            _ => Value::from(*choice.get(&TEXTS)),
        };
        Edit::Set(path, value)
    }

    fn take(&mut self, step: &Step) {
        match step {
            Step::UseTool { tool, kind, path } => {
                self.press(WorkshopCommand::PickToolNumber(
                    tool.index(self.resource::<Toolbox>().tools.len()),
                ));
                self.press(WorkshopCommand::PickKind(
                    kind.index(self.resource::<Toolbox>().kinds.len().max(1)),
                ));
                self.drag(&Vec::from_iter(path.iter().map(|it| self.on_map(*it))));
            }
            Step::DragGrip { grip, to } => {
                let picture =
                    bevy::math::Rect::from_corners(self.on_map(Vec2::ZERO), self.on_map(Vec2::ONE));
                let places = self.resource::<Grips>().all.iter().map(|it| it.at);
                let mut places: Vec<_> = places.filter(|at| picture.contains(*at)).collect();
                places.push(picture.center());
                self.drag(&[*grip.get(&places), self.on_map(*to)]);
            }
            Step::Keys(keys) => self.keys(keys),
            Step::Change { value, choice } => {
                self.press(WorkshopCommand::Edit(self.some_edit(self.some_value(*value), *choice)));
            }
            Step::Remove(value) => {
                self.press(WorkshopCommand::Edit(Edit::Remove(self.some_value(*value))))
            }
            Step::Scrub(seconds) => self.press(WorkshopCommand::Scrub(*seconds)),
        }
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 60, ..seeded(16) })]

    #[test]
    fn undoing_random_edits_gives_the_first_mission_back_and_redoing_them_the_last(
        mission in any::<Index>(),
        steps in steps(),
    ) {
        let first = mission.get(&shipped_missions()).1.clone();
        let mut author = Author::of(&MissionSource::Text(first.to_string()));
        steps.iter().for_each(|step| author.take(step));
        let last = author.mission();
        prop_assert!(last != first);
        prop_assert!(MissionDef::parse("", &last.to_string()).unwrap() == last);

        steps.iter().for_each(|_| author.press(WorkshopCommand::Undo));
        prop_assert!(author.mission() == first);
        steps.iter().for_each(|_| author.press(WorkshopCommand::Redo));
        prop_assert!(author.mission() == last);
    }
}
