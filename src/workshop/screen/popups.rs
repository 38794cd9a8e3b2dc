//! The pages that take the inspector's place for a moment.

use bevy::prelude::*;
use serde_json::Value;
use tidewell_content::{icon, short_name};
use tidewell_platform as platform;
use tidewell_ui::Spawner;
use tidewell_ui::theme::{MIST, format_time};
use tidewell_view::{IVORY, MINT};

use super::form::Form;
use super::inspector::title;
use super::widgets::{ButtonSpec, ButtonStyle, PanelKit, TEXT_SIZE, button, line};
use crate::editing::{Popup, SHORTCUTS, WorkshopCommand};
use crate::model::{Edit, EditContext, ValuePath, ValueType};

/// What the mouse and the keys do that is no command.
const GESTURES: [(&str, &str); 6] = [
    ("1 to 0", "Pick a tool"),
    ("Right drag", "Move the map"),
    ("Arrows", "Move the map"),
    ("Wheel", "Zoom"),
    ("Shift+click", "Select one more"),
    ("Shift+drag", "Select in a box"),
];

pub fn spawn(panel: &mut Spawner, form: &Form, popup: &Popup, context: EditContext) {
    let heading = match popup {
        Popup::Choices(_) => "Choose one",
        Popup::Samples(_) => "Add which?",
        Popup::Findings => "Findings",
        Popup::Share => "Share",
        Popup::Shortcuts => "Shortcuts",
    };
    title(panel, form.kit, heading, Some(WorkshopCommand::Escape));
    match popup {
        Popup::Choices(path) => choices(panel, form, path, context),
        Popup::Samples(list) => samples(panel, form, list),
        Popup::Findings => findings(panel, form),
        Popup::Share => share(panel, form),
        Popup::Shortcuts => shortcuts(panel, form.kit),
    }
}

fn option(edit: Edit, words: &str, help: &str, is_current: bool) -> ButtonSpec {
    let words = if help.is_empty() { short_name(words) } else { format!("{words}: {help}") };
    button(WorkshopCommand::Edit(edit))
        .words(words)
        .style(ButtonStyle::lit_if(is_current, ButtonStyle::Raised))
}

fn choices(panel: &mut Spawner, form: &Form, path: &ValuePath, context: EditContext) {
    let Some(value_type) = ValueType::at(path) else { return };
    let current = value_type.variant_of(form.tree.get(path)).map(|it| &it.name);
    for variant in value_type.fields() {
        let edit = Edit::SetVariant(path.clone(), &variant.name);
        option(edit, &variant.name, &variant.help, current == Some(&variant.name))
            .spawn(panel, form.kit);
    }
    if matches!(value_type.when_present(), ValueType::Name) {
        let names = form.tree.choices(path, context.catalog);
        if names.is_empty() {
            form.kit.sentence(panel, "There is nothing of that sort yet. Place one first.", MIST);
        }
        for name in names {
            let edit = Edit::Set(path.clone(), name.as_str().into());
            option(edit, &name, "", name.eq_ignore_ascii_case(form.tree.text(path)))
                .spawn(panel, form.kit);
        }
    }
}

fn samples(panel: &mut Spawner, form: &Form, list: &ValuePath) {
    // A sample that is titled by a variant, as a goal is by its task, has that variant's help.
    let fields = ValueType::at(&list.item(0)).map_or(&[][..], ValueType::fields);
    let variants = || fields.iter().flat_map(|it| it.value_type.fields());
    for sample in form.samples.for_list(list) {
        let help = variants().find(|it| it.name == sample.title).map_or("", |it| &it.help);
        option(Edit::Add(list.clone(), Value::clone(&sample.value)), &sample.title, help, false)
            .spawn(panel, form.kit);
    }
}

fn findings(panel: &mut Spawner, form: &Form) {
    author_run(panel, form);
    if form.findings.all().next().is_none() {
        form.kit.sentence(
            panel,
            "The check finds nothing wrong. Play it, or let the pilot try.",
            MINT,
        );
    }
    for (heading, all) in [
        ("Mistakes, which stop play", &form.findings.mistakes),
        ("Warnings", &form.findings.warnings),
    ] {
        if !all.is_empty() {
            form.kit.heading(panel, heading);
        }
        for finding in all {
            let show = button(WorkshopCommand::Reveal(finding.path.clone())).words(&finding.text);
            show.arrow(icon!("right")).hint("Shows where it is.").spawn(panel, form.kit);
        }
    }
}

/// Says whether the author has won the mission as it is now.
fn author_run(panel: &mut Spawner, form: &Form) {
    let (words, colour) = match form.tree.read::<f32>(&ValuePath::of("author_run").field("seconds"))
    {
        Some(seconds) => (
            format!("You have won it in {}, and that time goes with it.", format_time(seconds)),
            MINT,
        ),
        None => (
            "You have not won it as it is now. A win from the start sets its pars and your time."
                .to_owned(),
            MIST,
        ),
    };
    form.kit.sentence(panel, &words, colour);
}

fn share(panel: &mut Spawner, form: &Form) {
    let (kit, run) = (form.kit, ValuePath::of("author_run"));
    author_run(panel, form);
    button(WorkshopCommand::CopyLink(false))
        .icon(icon!("link"))
        .words("Copy a link")
        .style(ButtonStyle::Lit)
        .spawn(panel, kit);
    if !form.tree.text(&run.field("replay")).is_empty() {
        let with_run = button(WorkshopCommand::CopyLink(true))
            .icon(icon!("link"))
            .words("Copy a long link, with your run");
        with_run.hint("A friend can then watch your run and race it.").spawn(panel, kit);
    }
    button(WorkshopCommand::ExportFile)
        .icon(icon!("save"))
        .words("Save it as a file")
        .spawn(panel, kit);
    let how = match platform::address().is_empty() {
        true => {
            "A link holds the whole mission. A friend opens it with Paste a link, in Your own missions."
        }
        false => "A link holds the whole mission, and plays in a browser.",
    };
    kit.sentence(panel, how, MIST);
    kit.sentence(panel, "A file opens when it is dropped on the game.", MIST);
}

fn shortcuts(panel: &mut Spawner, kit: &PanelKit) {
    let listed = SHORTCUTS.iter().filter(|it| !it.words.is_empty()).map(|it| (it.keys, it.words));
    for (keys, words) in GESTURES.into_iter().chain(listed) {
        let keys = (
            kit.theme.figure(keys, 11.5, IVORY),
            TextLayout::no_wrap(),
            Node { width: px(98), flex_shrink: 0.0, ..default() },
        );
        panel.spawn((line(), children![keys, kit.theme.body(words, TEXT_SIZE, MIST)]));
    }
}
