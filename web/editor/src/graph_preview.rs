//! The picture beside a shader or a particle graph. Nothing here changes the project.

use crate::viewport::ZOOM_PER_WHEEL_PIXEL;
use crate::{Editor, words};
use pinwheel_draw::preview::Subject;
use pinwheel_draw::{DrawList, Item};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::types::{particles, shader};
use pinwheel_model::{Asset, Error, Id, Kind, Parameter, Value};
use std::{collections::BTreeMap, sync::Arc};

const LIFETIMES_SHOWN: f64 = 3.0;
/// Of the picture's side, how much a shader's subject takes.
const SUBJECT_SHARE: f64 = 0.8;
const CHECKERS: u32 = 12;

#[derive(Default)]
pub(crate) struct GraphPreviews {
    by_asset: BTreeMap<Id, State>,
    /// The sprite, text, texture or frame that was last selected.
    subject: Option<Id>,
    /// Whose picture was last drawn with its clock running, and when.
    last_frame: Option<(Id, f64)>,
    /// A document that was first framed just before the preview came or went, and so resized the stage.
    pub framed_too_early: Option<Id>,
}

#[derive(Clone, Default)]
struct State {
    seconds: f64,
    is_held: bool,
    wheeled: f64,
    values: BTreeMap<Arc<str>, Value>,
    code: Option<Language>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Wgsl,
    Glsl,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraphPreview {
    pub caption: String,
    pub has_clock: bool,
    pub is_held: bool,
    /// The seconds that the time slider covers, if there is one.
    pub span: Option<f64>,
    pub sliders: Vec<Slider>,
    /// Why the picture is not what the graph says.
    pub problem: Option<String>,
    /// What lies open over the graph.
    pub code: Option<Language>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Slider {
    pub name: Arc<str>,
    /// A number with its range, or a colour.
    pub kind: Kind,
    pub value: Value,
    pub text: String,
    pub is_changed: bool,
}

pub struct PreviewFrame {
    pub list: DrawList,
    pub zoom: f64,
    pub seconds: f64,
    pub more_follows: bool,
}

fn span_of(asset: &Asset) -> Option<f64> {
    asset.is(&particles::TYPE).then(|| asset.value(particles::LIFETIME).number() * LIFETIMES_SHOWN)
}

fn has_clock(asset: &Asset) -> bool {
    asset.is(&particles::TYPE) || shader::reads_time(&asset.graph)
}

impl Editor {
    /// The shader or the particles asset on the stage.
    pub fn previewed_asset(&self) -> Option<&Asset> {
        self.staged_asset().filter(|asset| asset.asset_type.declares_parameters())
    }

    fn preview_state(&self, asset: &Asset) -> State {
        self.graph_previews.by_asset.get(&asset.id).cloned().unwrap_or_default()
    }

    fn change_preview(&mut self, change: impl FnOnce(&mut State)) {
        if let Some(id) = self.previewed_asset().map(|asset| asset.id.clone()) {
            change(self.graph_previews.by_asset.entry(id).or_default());
        }
    }

    pub(crate) fn note_preview_subject(&mut self) {
        let shown = self.selection.first().filter(|id| self.with_subject(id, |_, _| ()).is_some());
        self.graph_previews.subject = shown.cloned().or(self.graph_previews.subject.take());
    }

    fn with_subject<T>(&self, id: &Id, read: impl FnOnce(&str, Subject) -> T) -> Option<T> {
        if let Some(size) = self.picture_size(id) {
            let name = words::value(&self.project, Kind::Reference(&["frame"]), &id.into());
            return Some(read(&name, Subject::Picture(id, size)));
        }
        let object = self.project.object(id);
        let asset = self.project.asset(object.as_ref().map_or(id, |object| &object.asset_id))?;
        (asset.asset_type.wears_shaders() && !asset.is(&particles::TYPE)).then(|| {
            let values = object.as_ref().map_or_else(|| asset.values(), |object| self.project.object_values(object));
            read(object.as_ref().map_or(&asset.name, |object| &object.name), Subject::Wearer(asset.asset_type, &values))
        })
    }

    /// With the value that it has while its slider is left alone.
    fn previewed_parameters(&self, asset: &Asset) -> Vec<(Parameter, Value)> {
        let values = asset.values();
        let with_value = |parameter: Parameter| (parameter.clone(), parameter.value(asset.asset_type, &values));
        asset.parameters().into_iter().filter(|parameter| !parameter.is_picture()).map(with_value).collect()
    }

    /// Why a shader or a particles asset is not drawn as its graph says.
    pub(crate) fn drawing_problem(&self, asset: &Asset) -> Option<String> {
        let error = self.shader_errors.get(&asset.id)?.first()?;
        let outcome = if asset.is(&particles::TYPE) { "is not drawn" } else { "is drawn plain" };
        Some(format!("{} {outcome}. {}", asset.name, error.message))
    }

    /// What the shader service found in an asset, or else why it did not answer.
    pub fn take_shader_errors(&mut self, id: Id, errors: Vec<Error>, was_answered: bool) {
        let unanswered =
            errors.first().filter(|_| !was_answered && self.shader_errors.get(&id) != Some(&errors)).cloned();
        self.shader_errors.insert(id.clone(), errors);
        let problem = self.project.asset(&id).and_then(|asset| self.drawing_problem(asset));
        if let Some((error, message)) = unanswered.zip(problem) {
            self.console.warn(&Error::new(error.code, message));
        }
    }

    pub fn graph_preview(&self) -> Option<GraphPreview> {
        let asset = self.previewed_asset()?;
        let (state, span) = (self.preview_state(asset), span_of(asset));
        let slider = |(parameter, own): (Parameter, Value)| {
            let value = parameter.fit(state.values.get(&parameter.name).or(Some(&own)));
            let text = words::value(&self.project, parameter.kind, &value);
            Slider { name: parameter.name, kind: parameter.kind, is_changed: value != own, value, text }
        };
        let subject =
            self.graph_previews.subject.as_ref().and_then(|id| self.with_subject(id, |name, _| name.to_owned()));
        Some(GraphPreview {
            caption: match (span, subject) {
                (Some(_), _) => "The wheel zooms.".into(),
                (None, Some(name)) => format!("On {name}"),
                (None, None) => "Select a sprite or a texture to see it here.".into(),
            },
            has_clock: has_clock(asset),
            is_held: state.is_held,
            span,
            sliders: self.previewed_parameters(asset).into_iter().map(slider).collect(),
            problem: self.drawing_problem(asset),
            code: state.code,
        })
    }

    /// The picture at this moment, for a square of `side` CSS pixels. Its clock goes by time, not by frames.
    pub fn preview_frame(&mut self, now_ms: f64, side: f64) -> Option<PreviewFrame> {
        let last_frame = self.graph_previews.last_frame.take();
        let asset = self.previewed_asset()?;
        let (id, mut state) = (asset.id.clone(), self.preview_state(asset));
        let is_running = has_clock(asset) && !state.is_held;
        if let Some((_, then_ms)) = last_frame.filter(|(last, _)| *last == id && is_running) {
            let speed = span_of(asset).map_or(1.0, |_| asset.value(particles::TIME_SCALE).number());
            state.seconds = (state.seconds + (now_ms - then_ms) / 1000.0 * speed) % span_of(asset).unwrap_or(f64::MAX);
        }
        let (values, seconds) = (Vec::from_iter(state.values.clone()), state.seconds);
        let (list, zoom) = if asset.is(&particles::TYPE) {
            (
                DrawList::of_particles(&self.project, asset, &values, seconds),
                (-state.wheeled * ZOOM_PER_WHEEL_PIXEL).exp(),
            )
        } else {
            let draw = |_: &str, subject: Subject| {
                DrawList::of_shader(&self.project, asset, subject, &values, seconds, &self.typesetter)
            };
            let shown = self.graph_previews.subject.as_ref().and_then(|subject| self.with_subject(subject, draw));
            let (mut list, size) = shown.unwrap_or_else(|| draw("", Subject::TestImage));
            let fit = side * SUBJECT_SHARE / size.max_element().max(1.0);
            // Whole steps keep the pixels of pixel art equal.
            let zoom = if fit >= 2.0 && list.items[0].look.nearest { fit.floor() } else { fit };
            list.items.splice(0..0, checkers(side / zoom));
            (list, zoom)
        };
        self.graph_previews.last_frame = is_running.then(|| (id.clone(), now_ms));
        self.graph_previews.by_asset.insert(id, state);
        Some(PreviewFrame { list, zoom, seconds, more_follows: is_running })
    }

    /// The clock of a preview that is out of sight stands still.
    pub(crate) fn leave_graph_preview(&mut self) {
        self.graph_previews.last_frame = None;
    }

    pub(crate) fn note_coming_resize(&mut self, had_preview: bool) {
        let is_coming = had_preview != self.previewed_asset().is_some();
        let unseen = self.staged_asset().filter(|asset| is_coming && !self.viewports.contains_key(&asset.id));
        self.graph_previews.framed_too_early = unseen.map(|asset| asset.id.clone());
    }

    pub fn toggle_preview_hold(&mut self) {
        self.change_preview(|state| state.is_held ^= true);
    }

    pub fn restart_preview(&mut self) {
        self.leave_graph_preview();
        self.change_preview(|state| state.seconds = 0.0);
    }

    pub fn hold_preview_at(&mut self, seconds: f64) {
        self.change_preview(|state| (state.seconds, state.is_held) = (seconds, true));
    }

    pub fn zoom_preview(&mut self, wheel_pixels: f64) {
        self.change_preview(|state| state.wheeled = (state.wheeled + wheel_pixels).clamp(-1800.0, 2400.0));
    }

    /// With no value, the slider goes back.
    pub fn set_preview_value(&mut self, name: &str, value: Option<Value>) {
        self.change_preview(|state| {
            state.values.remove(name);
            state.values.extend(value.map(|value| (name.into(), value)));
        });
    }

    /// Opens the code in this language, or closes it if that is open.
    pub fn toggle_code(&mut self, language: Language) {
        self.change_preview(|state| state.code = Some(language).filter(|_| state.code != Some(language)));
    }
}

/// Shows through where a picture is clear.
fn checkers(side: f64) -> impl Iterator<Item = Item> {
    let (cell, look) = (DVec2::splat(side / f64::from(CHECKERS)), Arc::default());
    let places = (0..CHECKERS * CHECKERS).map(|at| (at % CHECKERS, at / CHECKERS)).filter(|(x, y)| (x + y) % 2 == 0);
    let corners = places.map(move |(x, y)| dvec2(x.into(), y.into()) * cell - side / 2.0);
    corners.map(move |corner| Item::covering(Rect::new(corner, cell), 0xffffff, 0.04, Arc::clone(&look)))
}
