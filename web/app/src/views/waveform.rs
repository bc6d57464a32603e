//! The top of a sound asset's inspector: its waveform and duration, and a button that previews it.

use super::prelude::*;
use crate::io::{speakers, web_audio::Voice};
use pinwheel_editor::sound::{Audition, Start, WAVEFORM_BARS, duration_words};
use std::rc::Rc;

pub fn waveform(ui: Ui) -> View {
    let audition = ui.select(Editor::audition);
    let clip = part(audition, |audition| audition.as_ref().map(|it| (it.file.clone(), it.seconds)));
    show(clip, move |clip| clip.map(|(file, seconds)| player(ui, file, seconds, audition)))
}

fn player(ui: Ui, file: String, seconds: f64, audition: ReadSignal<Option<Audition>>) -> View {
    let (is_on, drawn) = (create_signal(false), file.clone());
    let bars = ui.select(move |_| ui.io.speakers.peaks(&drawn).map(|peaks| bars(&peaks)));
    let is_missing = part(bars, Option::is_none);
    let label = move || if is_on.get() { "Stop the preview" } else { "Preview" };
    let toggle = button()
        .class("primary")
        .attr("aria-label", label)
        .attr("aria-disabled", move || is_missing.get().to_string())
        .attr("title", move || if is_missing.get() { "The sound has not been loaded." } else { label() })
        .on(on::click, move |_| is_on.set(!is_on.get() && !is_missing.get() && ui.io.speakers.previews().is_some()))
        .children(show(*is_on, |is_on| icon(if is_on { icons::LuSquare } else { icons::LuPlay })));
    let picture = tags::svg()
        .attr("role", "img")
        .attr("aria-label", "Waveform")
        .attr("viewBox", format!("0 -1 {WAVEFORM_BARS} 2"))
        .attr("preserveAspectRatio", "none")
        .children(tags::path().attr("d", bars));
    let playhead = when(*is_on, move || playhead(ui, file.clone(), audition, is_on));
    let wave = div().class("wave").attr("style", format!("--seconds:{seconds}s")).children((picture, playhead));
    div().class("audition").children((toggle, wave, tags::time().children(duration_words(seconds)))).into()
}

fn bars(peaks: &[f32]) -> String {
    peaks.iter().enumerate().map(|(index, peak)| format!("M{index}.5 -{0:.2}V{0:.2}", peak.max(0.03))).collect()
}

/// The sound plays for as long as this view lives.
fn playhead(ui: Ui, file: String, audition: ReadSignal<Option<Audition>>, is_on: Signal<bool>) -> View {
    show(ui.select(move |_| speakers::decoded(ui, &file)), move |buffer| {
        let Audition { file, volume, loops, .. } = audition.get_clone()?;
        let start = Start { file, offset_seconds: 0.0, loops, pitch: 1.0, pan: 0.0, envelope: vec![(0.0, volume)] };
        let voice = Rc::new(Voice::start(ui.io.speakers.previews()?, &buffer?, &start));
        let ending = gloo_events::EventListener::new(voice.events(), "ended", move |_| {
            wasm_bindgen_futures::spawn_local(async move {
                if is_on.is_alive() {
                    is_on.set(false);
                }
            })
        });
        let followed = Rc::downgrade(&voice);
        create_effect(move || {
            if let Some((voice, audition)) = followed.upgrade().zip(audition.get_clone()) {
                voice.adjust(&vec![(0.0, audition.volume)]);
                voice.set_loop(audition.loops);
            }
        });
        on_cleanup(move || drop((ending, voice)));
        Some(View::from(div().class("playhead")))
    })
}
