//! The assets that come with the program. Only this crate holds them, so editing one rebuilds no other.

use tidewell_content::BuiltInAssets;

/// Hands the assets to the other crates. It must come before anything reads one.
pub fn supply() {
    tidewell_content::supply_assets(read);
}

#[cfg(all(feature = "embed-assets", not(target_family = "wasm")))]
fn read() -> BuiltInAssets {
    use include_dir::{Dir, include_dir};

    static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
    let mut folders = vec![&EMBEDDED];
    let next = move || folders.pop().inspect(|folder| folders.extend(folder.dirs()));
    let files = std::iter::from_fn(next).flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().to_str()?, file.contents()))).collect()
}

#[cfg(not(any(feature = "embed-assets", target_family = "wasm")))]
fn read() -> BuiltInAssets {
    tidewell_content::assets_of_checkout()
}

/// The page has downloaded them as an archive. Sounds and music are empty in that, and are fetched when
/// they are wanted.
#[cfg(target_family = "wasm")]
fn read() -> BuiltInAssets {
    let archive: &[u8] = tidewell_platform::page::take_assets().leak();
    let mut entries = tar::Archive::new(archive);
    let place = |entry: std::io::Result<tar::Entry<_>>| {
        let entry = entry?;
        let path: &str = entry.path()?.display().to_string().leak();
        Ok((path, &archive[entry.raw_file_position() as usize..][..entry.size() as usize]))
    };
    entries.entries().and_then(|all| all.map(place).collect()).expect("gzip has checked it")
}
