//! What the scripts in `page/` do for the game.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    /// The text that was last written to `path`, or `None` if there is no such file.
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(path: &str) -> Option<String>;
    /// Puts a file in the browser's local storage. Returns the cause if that fails.
    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(path: &str, text: &str) -> Option<String>;
    /// Deletes a file from the browser's local storage.
    #[wasm_bindgen(js_name = removeFile)]
    pub fn remove_file(path: &str);
    /// The path of every stored file.
    #[wasm_bindgen(js_name = listFiles)]
    pub fn list_files() -> Vec<String>;
}

#[wasm_bindgen(raw_module = "./download.js")]
extern "C" {
    /// Hands over the downloaded assets, as a tar archive. A second call returns no bytes.
    #[wasm_bindgen(js_name = takeAssets)]
    pub fn take_assets() -> Vec<u8>;
    /// The path on the host under which this build's files are.
    pub fn folder() -> String;
}

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    /// Whether the browser has let sound start, which it usually does only after a key or a click.
    #[wasm_bindgen(js_name = canBeHeard)]
    pub fn can_be_heard() -> bool;

    /// A piece of music that the page is loading or playing.
    pub type Music;
    /// Fetches the layers, and loops them in step once all have come.
    #[wasm_bindgen(js_name = playMusic)]
    pub fn play_music(layers: Vec<String>) -> Music;
    /// Sets the cutoff frequency of the low-pass filter that all music goes through.
    #[wasm_bindgen(js_name = filterMusic)]
    pub fn filter_music(hertz: f32);
    /// Sets the linear gain of each layer, in the order in which they were given to `play_music`.
    #[wasm_bindgen(method, js_name = setGains)]
    pub fn set_gains(this: &Music, gains: &[f32]);
    /// Stops the piece for good.
    #[wasm_bindgen(method)]
    pub fn stop(this: &Music);
}

#[wasm_bindgen(raw_module = "./events.js")]
extern "C" {
    /// Something that the page has to tell the game.
    pub type PageEvent;
    /// Takes the oldest event that is waiting, if there is one.
    #[wasm_bindgen(js_name = nextEvent)]
    pub fn next_event() -> Option<PageEvent>;
    /// The kind of event: `hidden`, `windowed`, `file`, `link`, `insets`, `notice` or `summary`.
    #[wasm_bindgen(method, getter)]
    pub fn kind(this: &PageEvent) -> String;
    /// The words of a `notice` event, the address of a `link` event, the JSON of an `insets` event,
    /// or the file's name in a `file` event.
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &PageEvent) -> String;
    /// The file's contents in a `file` event.
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &PageEvent) -> Vec<u8>;
    /// Replies to a `summary` event with the state of the game, as JSON.
    #[wasm_bindgen(method)]
    pub fn answer(this: &PageEvent, text: &str);

    #[wasm_bindgen(js_name = onLeaving)]
    fn call_on_leaving(callback: JsValue);
}

/// Has the page call `callback` at once whenever it is hidden, closed or reloaded.
pub fn on_leaving(callback: impl Fn() + 'static) {
    call_on_leaving(Closure::<dyn Fn()>::new(callback).into_js_value());
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    /// Opens the browser's file chooser for files with this extension. The chosen file arrives
    /// later, as a `file` event.
    #[wasm_bindgen(js_name = askForFile)]
    pub fn ask_for_file(extension: &str);
    /// Saves `bytes` to the player's downloads, as a file called `name`.
    pub fn download(name: &str, bytes: &[u8]);
}

#[wasm_bindgen(raw_module = "./link.js")]
extern "C" {
    /// The command line that the page's address stands for.
    #[wasm_bindgen(js_name = commandLine)]
    pub fn command_line() -> Vec<String>;

    /// The address that opens the title, which a link to a mission begins with.
    #[wasm_bindgen(js_name = plainAddress)]
    pub fn address() -> String;
}

#[wasm_bindgen(raw_module = "./manners.js")]
extern "C" {
    /// Sets whether undo, copy, paste and their like go to the game, and not to the browser.
    #[wasm_bindgen(js_name = takeEditingShortcuts)]
    pub fn take_editing_shortcuts(are_taken: bool);
}

#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    /// Whether the device has a touch screen, and no mouse or touchpad.
    #[wasm_bindgen(js_name = hasOnlyTouch)]
    pub fn has_only_touch() -> bool;
}

#[wasm_bindgen(raw_module = "./recovery.js")]
extern "C" {
    /// Names the saved run that is in play, in case the graphics are lost. It is empty for none.
    #[wasm_bindgen(js_name = noteRunInPlay)]
    pub fn note_run_in_play(run: &str);
    /// That name, if the page has loaded again because they were lost. Otherwise it is empty.
    #[wasm_bindgen(js_name = runToContinue)]
    pub fn run_to_continue() -> String;
}

#[wasm_bindgen(raw_module = "./cover.js")]
extern "C" {
    /// Takes the loading screen away.
    pub fn lift();
    /// Shows the result of a run that has no picture.
    pub fn report(text: &str);
    /// Covers the game with a message that it could not start from this address, and the cause.
    #[wasm_bindgen(js_name = badLink)]
    pub fn bad_link(cause: &str);
    /// Covers the game with a panic's message. The page does not call the game again.
    pub fn crashed(panic: &str);
}

#[wasm_bindgen]
extern "C" {
    /// The browser's preferred language, as a tag such as `en-GB`.
    #[wasm_bindgen(thread_local_v2, js_namespace = navigator, js_name = language)]
    pub static LANGUAGE: String;
}
