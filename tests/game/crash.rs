//! Killing the real program while it saves.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::{Play, start};

#[test]
fn progress_loads_after_each_of_two_hundred_kills_in_mid_save() {
    let folder = tempfile::tempdir().unwrap();
    let (data, script) = (folder.path().to_str().unwrap(), folder.path().join("retries"));
    let progress = folder.path().join("progress.toml");
    // Each tap is a retry and each retry a save, faster than the disk can take them.
    fs::write(folder.path().join("settings.toml"), "[handling]\nhold_to_retry = false").unwrap();
    let tap = |tap: u32| format!("{tap}e-1 key R down\n{tap}.5e-1 key R up\n");
    fs::write(&script, (0..3000).map(tap).collect::<String>()).unwrap();

    let (mut luck, mut interrupted) = (Pcg32::seed_from_u64(1), 0);
    // A write that is under way has an unfinished copy beside its file, under a hidden name.
    let unfinished = || {
        let paths = fs::read_dir(data).unwrap().map(|entry| entry.unwrap().path());
        paths
            .filter(|path| path.file_name().unwrap().to_string_lossy().starts_with('.'))
            .collect::<Vec<_>>()
    };
    // A kill can still land just after a write, and then does not count.
    for kill in 0..2000 {
        let stamp = || fs::metadata(&progress).and_then(|file| file.modified()).ok();
        let before = stamp();
        let mut game = Command::new(env!("CARGO_BIN_EXE_tidewell"))
            .args([
                "simulate",
                "first-splash",
                "--fps",
                "20",
                "--seconds",
                "300",
                "--data-dir",
                data,
            ])
            .arg("--script")
            .arg(&script)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while stamp() == before {
            assert_eq!(game.try_wait().unwrap(), None, "it ended without saving");
            thread::sleep(Duration::from_micros(200));
        }
        thread::sleep(Duration::from_micros(luck.random_range(0..8000)));
        while unfinished().is_empty() {
            assert_eq!(game.try_wait().unwrap(), None, "it ended without saving again");
        }
        game.kill().unwrap();
        assert!(!game.wait().unwrap().success(), "it was still running");

        interrupted += u32::from(!unfinished().is_empty());
        unfinished().iter().for_each(|copy| fs::remove_file(copy).unwrap());
        let mut game = start(&["--data-dir", data]);
        assert_eq!(game.summary().notices, [""; 0], "after kill {kill}");
        game.tap("Enter");
        assert_eq!((game.summary().screen, game.summary().notices), ("playing", vec![]));
        if interrupted == 200 {
            return println!("200 of {} kills fell inside a write", kill + 1);
        }
    }
    panic!("only {interrupted} kills fell inside a write");
}
