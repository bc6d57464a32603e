//! The part of Web Audio that Pinwheel calls, and one voice built from it.

use js_sys::{ArrayBuffer, Promise};
use pinwheel_editor::sound::{Envelope, Start};
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

/// A volume that jumps is heard as a click.
const GLIDE_SECONDS: f64 = 0.015;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = EventTarget)]
    #[derive(Clone)]
    pub type AudioContext;
    #[wasm_bindgen(constructor, catch)]
    pub fn new() -> Result<AudioContext, JsValue>;
    #[wasm_bindgen(method)]
    pub fn resume(this: &AudioContext);
    #[wasm_bindgen(method)]
    pub fn suspend(this: &AudioContext);
    #[wasm_bindgen(method, getter)]
    fn state(this: &AudioContext) -> String;
    #[wasm_bindgen(method, getter, js_name = currentTime)]
    fn current_time(this: &AudioContext) -> f64;
    #[wasm_bindgen(method, getter)]
    fn destination(this: &AudioContext) -> Node;
    #[wasm_bindgen(method, js_name = createBufferSource)]
    fn create_source(this: &AudioContext) -> Node;
    #[wasm_bindgen(method, js_name = createGain)]
    fn create_gain(this: &AudioContext) -> Node;
    #[wasm_bindgen(method, js_name = createStereoPanner)]
    fn create_panner(this: &AudioContext) -> Node;

    type OfflineAudioContext;
    #[wasm_bindgen(constructor, catch)]
    fn new(channels: u32, length: u32, sample_rate: u32) -> Result<OfflineAudioContext, JsValue>;
    #[wasm_bindgen(method, js_name = decodeAudioData)]
    fn decode(this: &OfflineAudioContext, bytes: &ArrayBuffer) -> Promise;

    #[derive(Clone, PartialEq)]
    pub type AudioBuffer;
    #[wasm_bindgen(method, getter)]
    fn duration(this: &AudioBuffer) -> f64;

    /// A source, a gain or a panner.
    #[wasm_bindgen(extends = EventTarget)]
    type Node;
    #[wasm_bindgen(method)]
    fn connect(this: &Node, next: &Node) -> Node;
    #[wasm_bindgen(method)]
    fn disconnect(this: &Node);
    #[wasm_bindgen(method, setter)]
    fn set_buffer(this: &Node, buffer: &AudioBuffer);
    #[wasm_bindgen(method, setter = loop)]
    fn set_loop(this: &Node, loops: bool);
    #[wasm_bindgen(method)]
    fn start(this: &Node, when: f64, offset: f64);
    #[wasm_bindgen(method)]
    fn stop(this: &Node, when: f64);
    #[wasm_bindgen(method, getter, js_name = playbackRate)]
    fn playback_rate(this: &Node) -> Parameter;
    #[wasm_bindgen(method, getter)]
    fn gain(this: &Node) -> Parameter;
    #[wasm_bindgen(method, getter)]
    fn pan(this: &Node) -> Parameter;

    type Parameter;
    #[wasm_bindgen(method, getter)]
    fn value(this: &Parameter) -> f64;
    #[wasm_bindgen(method, setter)]
    fn set_value(this: &Parameter, value: f64);
    #[wasm_bindgen(method, js_name = setValueAtTime)]
    fn set_at(this: &Parameter, value: f64, when: f64);
    #[wasm_bindgen(method, js_name = linearRampToValueAtTime)]
    fn ramp_to(this: &Parameter, value: f64, when: f64);
    #[wasm_bindgen(method, js_name = cancelScheduledValues)]
    fn cancel_from(this: &Parameter, when: f64);
}

impl AudioContext {
    /// False until the browser has seen a gesture.
    pub fn is_running(&self) -> bool {
        self.state() == "running"
    }
}

/// At the clip's own rate: resampling would smear its ends, and a loop would click.
pub async fn decode(wav: &ArrayBuffer, sample_rate: u32) -> Option<AudioBuffer> {
    let decoder = OfflineAudioContext::new(1, 1, sample_rate.clamp(8000, 96_000)).ok()?;
    wasm_bindgen_futures::JsFuture::from(decoder.decode(wav)).await.ok().map(JsCast::unchecked_into)
}

/// It ends when it is dropped.
pub struct Voice {
    context: AudioContext,
    source: Node,
    amplifier: Node,
}

impl Voice {
    pub fn start(context: &AudioContext, buffer: &AudioBuffer, start: &Start) -> Self {
        let (source, amplifier, panner) = (context.create_source(), context.create_gain(), context.create_panner());
        source.set_buffer(buffer);
        source.set_loop(start.loops);
        source.playback_rate().set_value(start.pitch);
        panner.pan().set_value(start.pan);
        source.connect(&amplifier).connect(&panner).connect(&context.destination());
        let voice = Self { context: context.clone(), source, amplifier };
        voice.glide(if start.offset_seconds == 0.0 { start.envelope[0].1 } else { 0.0 }, &start.envelope);
        let offset = if start.loops { start.offset_seconds % buffer.duration() } else { start.offset_seconds };
        voice.source.start(0.0, offset);
        voice
    }

    pub fn adjust(&self, envelope: &Envelope) {
        self.glide(self.amplifier.gain().value(), envelope);
    }

    pub fn retune(&self, pitch: f64) {
        self.source.playback_rate().set_value(pitch);
    }

    pub fn set_loop(&self, loops: bool) {
        self.source.set_loop(loops);
    }

    /// Tells of the end with an `ended` event.
    pub fn events(&self) -> &EventTarget {
        &self.source
    }

    fn glide(&self, from: f64, envelope: &Envelope) {
        let (gain, now) = (self.amplifier.gain(), self.context.current_time());
        gain.cancel_from(now);
        gain.set_at(from, now);
        envelope.iter().for_each(|(seconds, volume)| gain.ramp_to(*volume, now + GLIDE_SECONDS + seconds));
    }
}

impl Drop for Voice {
    fn drop(&mut self) {
        if self.context.is_running() {
            self.adjust(&vec![(0.0, 0.0)]);
            self.source.stop(self.context.current_time() + GLIDE_SECONDS);
        } else {
            self.source.stop(0.0);
            self.amplifier.disconnect();
        }
    }
}
