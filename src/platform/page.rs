//! What the scripts in `page/` do for the game.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(path: &str) -> Option<String>;
    /// Gives the cause if it fails.
    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(path: &str, text: &str) -> Option<String>;
    #[wasm_bindgen(js_name = removeFile)]
    pub fn remove_file(path: &str);
    #[wasm_bindgen(js_name = listFiles)]
    pub fn list_files() -> Vec<String>;
}

#[wasm_bindgen(raw_module = "./download.js")]
extern "C" {
    /// A tar archive.
    #[wasm_bindgen(js_name = takeAssets)]
    pub fn take_assets() -> Vec<u8>;
    /// The path on the host under which this build's files are.
    pub fn folder() -> String;
}

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    #[wasm_bindgen(js_name = canBeHeard)]
    pub fn can_be_heard() -> bool;

    pub type Music;
    /// Fetches the layers, and loops them in step once all have come.
    #[wasm_bindgen(js_name = playMusic)]
    pub fn play_music(layers: Vec<String>) -> Music;
    #[wasm_bindgen(js_name = filterMusic)]
    pub fn filter_music(hertz: f32);
    #[wasm_bindgen(method, js_name = setGains)]
    pub fn set_gains(this: &Music, gains: &[f32]);
    #[wasm_bindgen(method)]
    pub fn stop(this: &Music);
}

#[wasm_bindgen(raw_module = "./events.js")]
extern "C" {
    /// The kind is `hidden`, `windowed`, `file`, `notice` or `summary`.
    pub type PageEvent;
    #[wasm_bindgen(js_name = nextEvent)]
    pub fn next_event() -> Option<PageEvent>;
    #[wasm_bindgen(method, getter)]
    pub fn kind(this: &PageEvent) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &PageEvent) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &PageEvent) -> Vec<u8>;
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
    #[wasm_bindgen(js_name = askForFile)]
    pub fn ask_for_file(extension: &str);
    pub fn download(name: &str, bytes: &[u8]);
}

#[wasm_bindgen(raw_module = "./link.js")]
extern "C" {
    /// The command line that the page's address stands for.
    #[wasm_bindgen(js_name = commandLine)]
    pub fn command_line() -> Vec<String>;
}

#[wasm_bindgen(raw_module = "./cover.js")]
extern "C" {
    /// Takes the loading screen away.
    pub fn lift();
    /// Shows the result of a run that has no picture.
    pub fn report(text: &str);
    #[wasm_bindgen(js_name = badLink)]
    pub fn bad_link(cause: &str);
    pub fn crashed(panic: &str);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = navigator, js_name = language)]
    pub static LANGUAGE: String;
}
