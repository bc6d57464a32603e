//! Keeps the project's sounds, and carries out what the running game's mixer asks.

use super::web_audio::{self, AudioBuffer, AudioContext, Voice};
use crate::{dom, ui::Ui};
use js_sys::{ArrayBuffer, Uint8Array};
use pinwheel_editor::sound::{Clip, Cue};
use pinwheel_model::{Code, Error, Result};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Speakers {
    /// By file.
    clips: RefCell<BTreeMap<String, Loaded>>,
    /// Holding a run suspends its context, so previews have another.
    game: OnceCell<Option<AudioContext>>,
    previews: OnceCell<Option<AudioContext>>,
    /// Whether the game's context was last asked to run or to stand still.
    asked_to_run: Cell<Option<bool>>,
    voices: RefCell<BTreeMap<u64, Voice>>,
}

struct Loaded {
    clip: Clip,
    /// Until its first use.
    wav: Option<ArrayBuffer>,
    decoded: Option<AudioBuffer>,
}

impl Speakers {
    pub fn add(&self, file: &str, wav: &[u8]) -> Result<()> {
        let loaded = Loaded { clip: Clip::read(wav)?, wav: Some(Uint8Array::from(wav).buffer()), decoded: None };
        self.clips.borrow_mut().entry(file.to_owned()).or_insert(loaded);
        Ok(())
    }

    pub fn peaks(&self, file: &str) -> Option<Vec<f32>> {
        self.clips.borrow().get(file).map(|loaded| loaded.clip.peaks.clone())
    }

    /// Ask first during a click, which is when browsers allow sound.
    pub fn previews(&self) -> Option<&AudioContext> {
        self.previews.get_or_init(|| AudioContext::new().ok()).as_ref().inspect(|context| context.resume())
    }

    /// Whether the game would be heard if the browser allowed it.
    pub fn awaits_gesture(&self) -> bool {
        self.game.get().and_then(Option::as_ref).is_some_and(|context| !context.is_running())
    }

    pub fn silence(&self) {
        self.voices.borrow_mut().clear();
    }
}

/// `None` until the file has been loaded and decoded. Asking starts the decoding.
pub fn decoded(ui: Ui, file: &str) -> Option<AudioBuffer> {
    let mut clips = ui.io.speakers.clips.borrow_mut();
    let loaded = clips.get_mut(file)?;
    if let Some(wav) = loaded.wav.take() {
        let (file, sample_rate) = (file.to_owned(), loaded.clip.sample_rate);
        wasm_bindgen_futures::spawn_local(async move {
            let decoded = web_audio::decode(&wav, sample_rate).await;
            let failure = decoded.is_none().then(|| Error::new(Code::AssetIo, "This browser cannot decode a sound."));
            ui.io.speakers.clips.borrow_mut().entry(file).and_modify(|loaded| loaded.decoded = decoded);
            ui.update(|editor| failure.inspect(|error| editor.console.warn(error)));
        });
    }
    loaded.decoded.clone()
}

fn open_game_context(ui: Ui) -> Option<AudioContext> {
    let context = AudioContext::new().ok()?;
    dom::listen(&context, "statechange", move |_: &web_sys::Event| ui.update_live(|_| ()));
    for gesture in ["pointerdown", "pointerup", "keydown"] {
        dom::listen(&sycamore::web::window(), gesture, move |_: &web_sys::Event| {
            ui.io.speakers.asked_to_run.take();
            follow_run(ui);
        });
    }
    // Views ask whether it runs.
    ui.update_live(|_| ());
    Some(context)
}

pub fn follow_run(ui: Ui) {
    let speakers = &ui.io.speakers;
    let Some(should_run) = ui.read(|editor| editor.run.as_ref().map(|run| !run.is_held)) else { return };
    if speakers.clips.borrow().is_empty() {
        return;
    }
    let Some(context) = speakers.game.get_or_init(|| open_game_context(ui)) else { return };
    if speakers.asked_to_run.replace(Some(should_run)) != Some(should_run) {
        if should_run { context.resume() } else { context.suspend() }
    }
    let can_play = |file: &str| decoded(ui, file).is_some() && context.is_running();
    let cues = ui.change_unseen(|editor| editor.run.as_mut().map(|run| run.mixer.cues(can_play)));
    let mut voices = speakers.voices.borrow_mut();
    for cue in cues.into_iter().flatten() {
        match cue {
            Cue::Start(id, start) => {
                voices.extend(decoded(ui, &start.file).map(|buffer| (id, Voice::start(context, &buffer, &start))))
            }
            Cue::Adjust(id, envelope) => voices.get(&id).into_iter().for_each(|voice| voice.adjust(&envelope)),
            Cue::Retune(id, pitch) => voices.get(&id).into_iter().for_each(|voice| voice.retune(pitch)),
            Cue::Stop(id) => drop(voices.remove(&id)),
        }
    }
}
