//! Photos: the picture with no HUD or menu, saved in the data folder.

use std::io;
use std::path::Path;
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use crate::flow::{InfoNotice, TakePhoto};
use crate::storage::Store;
use crate::view::DrawSystems;
use crate::view::FinalCamera;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TakingPhoto>().add_systems(Update, take.in_set(DrawSystems::Finish));
}

/// Whether this frame is being photographed, so that nothing is drawn over it.
#[derive(Resource, Default)]
pub(super) struct TakingPhoto(pub bool);

/// Whoever is watching the folder never sees half a picture.
pub fn save_png(picture: Image, path: &Path) -> io::Result<()> {
    let png = ImageFormat::Png.as_image_crate_format().ok_or(io::ErrorKind::Unsupported)?;
    let pixels = picture.try_into_dynamic().map_err(io::Error::other)?.to_rgb8();
    let mut file = AtomicWriteFile::open(path)?;
    pixels.write_to(&mut file, png).map_err(io::Error::other)?;
    file.commit()
}

fn take(
    mut commands: Commands,
    store: Res<Store>,
    target: Single<&RenderTarget, With<FinalCamera>>,
    mut asked: MessageReader<TakePhoto>,
    mut taking_photo: ResMut<TakingPhoto>,
    mut remarks: MessageWriter<InfoNotice>,
) {
    taking_photo.0 = asked.read().count() > 0;
    if taking_photo.0 && store.folder().is_none() {
        remarks.write(InfoNotice("There is no data folder to save a photo in.".to_owned()));
    } else if taking_photo.0 {
        commands.spawn(Screenshot(target.clone())).observe(develop);
    }
}

fn develop(
    captured: On<ScreenshotCaptured>,
    store: Res<Store>,
    mut remarks: MessageWriter<InfoNotice>,
) {
    let Some(folder) = store.folder().map(|folder| folder.join("photos")) else { return };
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let (picture, path) = (captured.image.clone(), folder.join(format!("tidewell-{now}.png")));
    remarks.write(InfoNotice(format!("Saving {}", path.display())));
    store.queue(move |_| {
        let saved = std::fs::create_dir_all(folder).and_then(|()| save_png(picture, &path));
        saved.map_err(|cause| format!("{} could not be saved: {cause}.", path.display()))
    });
}
