//! What the timeline shows. An x is in pixels from the left of the cells, and a y from their top.

use super::layout::{LABEL_WIDTH, LINE_HEIGHT, Line};
use crate::icons::{self, Icon};
use crate::{Editor, words};
use pinwheel_animation::Ease;
use pinwheel_geometry::{DVec2, Rect};
use pinwheel_model::types::texture;
use pinwheel_model::{Id, Keyable, Keyframe, Kind, TimelineRow, Value};
use std::collections::BTreeMap;

const LEAST_LABEL_PIXELS: f64 = 34.0;
/// Keys closer than this are drawn as one.
const LEAST_KEY_PIXELS: f64 = 3.0;
const THUMBNAIL_PIXELS: f64 = 20.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ruler {
    /// Each with its frame.
    pub labels: Vec<(f64, u32)>,
    /// Of frame 0, and from one mark to the next: the fine ones, then those with a label.
    pub origin: f64,
    pub spacings: [f64; 2],
    /// Of the animation's end.
    pub end: f64,
    /// The top and the height of the scrollbar's thumb, if the lines do not all fit.
    pub thumb: Option<[f64; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineState {
    pub top: f64,
    pub label: String,
    pub icon: Option<Icon>,
    pub is_relative: bool,
    pub is_selected: bool,
    pub is_missing: bool,
    pub keys: BTreeMap<Id, KeyMark>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyMark {
    pub x: f64,
    pub frame: u32,
    /// Its value and its ease, in words.
    pub title: String,
    pub face: Face,
    pub is_selected: bool,
    /// To the next key, or to the end.
    pub reach: f64,
    /// Where the value changes on the way to the next key: its ease, as shares of the way at even steps.
    pub glide: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Face {
    #[default]
    Diamond,
    Color(u32),
    Picture(Thumbnail),
    /// A value that holds.
    Words(String),
    Event(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Thumbnail {
    pub file: String,
    /// The whole image and the part to show, both scaled to the thumbnail.
    pub image: DVec2,
    pub part: Rect,
}

impl Editor {
    fn x_of(&self, frame: f64) -> f64 {
        (self.from_cell(DVec2::X * frame).x - LABEL_WIDTH).round()
    }

    pub fn ruler(&self) -> Ruler {
        let (cells, pixels) = (self.cells(), self.timeline_view().pixels_per_frame);
        let steps = std::iter::successors(Some(1), |decade| Some(decade * 10))
            .take(6)
            .flat_map(|decade| [decade, 2 * decade, 5 * decade]);
        let step =
            steps.into_iter().find(|step| f64::from(*step) * pixels >= LEAST_LABEL_PIXELS).unwrap_or(100_000_u32);
        let fine = step / [5, 2, 1].into_iter().find(|parts| step.is_multiple_of(*parts)).unwrap_or(1);
        let frames = (self.frame_at(cells.min) / step..=self.frame_at(cells.max) / step).map(|count| count * step);
        let (room, height) = (cells.size().y, self.sheet_height());
        Ruler {
            labels: frames.map(|frame| (self.x_of(frame.into()), frame)).collect(),
            origin: self.from_cell(DVec2::ZERO).x - LABEL_WIDTH,
            spacings: [fine, step].map(|frames| f64::from(frames) * pixels),
            end: self.x_of(self.clip().length),
            thumb: (height > room).then(|| [self.timeline_scroll().y, room].map(|part| part * room / height)),
        }
    }

    /// Its x, its frame, and its time beside the length.
    pub fn playhead_mark(&self) -> (f64, u32, String) {
        let (frame, clip) = (self.playhead(), self.clip());
        (self.x_of(frame), frame as u32, format!("{:.2} / {:.2} s", frame / clip.fps, clip.seconds()))
    }

    /// The lines that are in view.
    pub fn timeline_lines(&self) -> Vec<(Line, LineState)> {
        let (scroll, room) = (self.timeline_scroll().y.round(), self.cells().size().y);
        let placed =
            self.lines().into_iter().enumerate().map(|(index, line)| (index as f64 * LINE_HEIGHT - scroll, line));
        let shown = placed.filter(|(top, _)| (-LINE_HEIGHT..room).contains(top));
        shown.filter_map(|(top, line)| Some((line.clone(), LineState { top, ..self.line_state(&line)? }))).collect()
    }

    fn line_state(&self, line: &Line) -> Option<LineState> {
        let (label, icon, is_missing) = match line {
            Line::Row(id) => return Some(self.row_line(self.project.timeline_row(id)?.1)),
            Line::Object(object) => match self.named_in_root(object.as_ref()) {
                Some((name, icon)) => (name, icon, false),
                None => ("(missing)".into(), icons::LuTriangleAlert, true),
            },
        };
        Some(LineState { label, icon: Some(icon), is_missing, ..LineState::default() })
    }

    /// Content of a placed container has that container's name in front.
    fn named_in_root(&self, object: Option<&Id>) -> Option<(String, Icon)> {
        let root = self.animation_root()?;
        let Some(id) = object else { return Some((root.name.to_string(), icons::of_type(root.asset_type))) };
        let object =
            self.project.object(id).filter(|_| self.project.holder_of(id).is_some_and(|it| it.id == root.id))?;
        let within = self
            .project
            .template_levels(id)
            .pop()
            .and_then(|level| self.project.object(&id[..id.len() - level.object.len() - 1]));
        let name = within.map_or(object.name.to_string(), |placement| format!("{} / {}", placement.name, object.name));
        Some((name, icons::of_type(self.project.asset(&object.asset_id)?.asset_type)))
    }

    fn row_line(&self, row: &TimelineRow) -> LineState {
        let (aim, keys, width) = (self.aim(&row.id), row.keys_in_order(), self.cells().size().x);
        let (origin, cell) = self.cell_grid();
        let x_of = |frame: f64| (origin.x - LABEL_WIDTH + frame * cell.x).round();
        let (end, mut marks, mut last_x) = (x_of(self.clip().length), BTreeMap::new(), f64::MIN);
        for (index, key) in keys.iter().enumerate() {
            let (x, next, is_selected) =
                (x_of(key.frame.into()), keys.get(index + 1), self.selection.contains(&key.id));
            let reach = next.map_or((end - x).max(0.0), |next| x_of(next.frame.into()) - x);
            if x + reach > -LINE_HEIGHT && x < width + LINE_HEIGHT && x - last_x >= LEAST_KEY_PIXELS {
                let glides =
                    aim.as_ref().is_some_and(Keyable::blends) && next.is_some_and(|next| next.value != key.value);
                let ease = glides.then(|| Ease::of_key(&self.project, key));
                let steps = (reach / 3.0).clamp(1.0, 96.0) as u32;
                let glide = ease
                    .iter()
                    .flat_map(|ease| (0..=steps).map(move |step| ease.at(f64::from(step) / f64::from(steps))));
                let is_number = aim.as_ref().is_some_and(|aim| matches!(aim.kind, Kind::Number { .. }));
                let falls = is_number && next.is_some_and(|next| next.value.number() < key.value.number());
                let glide = glide.map(|share| if falls { 1.0 - share } else { share }).collect();
                let (title, face) = self.describe_key(row, aim.as_ref(), key);
                marks.insert(key.id.clone(), KeyMark { x, frame: key.frame, title, face, is_selected, reach, glide });
                last_x = x;
            }
        }
        LineState {
            top: 0.0,
            label: aim.as_ref().map_or_else(|| format!("{} (missing)", row.property), |aim| aim.label.to_string()),
            icon: row.is_events().then_some(icons::LuZap),
            is_relative: row.relative && aim.as_ref().is_some_and(|aim| matches!(aim.kind, Kind::Number { .. })),
            is_selected: self.selection.contains(&row.id),
            is_missing: aim.is_none(),
            keys: marks,
        }
    }

    fn value_words(&self, kind: Kind, value: &Value) -> String {
        match (value, self.project.picture(value.text())) {
            (Value::Boolean(on), _) => if *on { "On" } else { "Off" }.into(),
            (_, Some((_, Some(frame)))) if matches!(kind, Kind::Reference(_)) => frame.name.to_string(),
            _ => words::value(&self.project, kind, value),
        }
    }

    fn describe_key(&self, row: &TimelineRow, aim: Option<&Keyable>, key: &Keyframe) -> (String, Face) {
        let kind = aim.map_or(Kind::Any, |aim| aim.kind);
        let words = self.value_words(kind, &key.value);
        let ease =
            aim.filter(|aim| aim.blends()).map(|_| format!(", {}", words::spaced(&key.ease))).unwrap_or_default();
        let title = format!("Frame {}: {words}{ease}", key.frame);
        let face = match (kind, self.thumbnail(key.value.text())) {
            _ if row.is_events() => Face::Event(words),
            (Kind::Color { .. }, _) => Face::Color(key.value.color()),
            (Kind::Number { .. } | Kind::Any, _) => Face::Diamond,
            (Kind::Reference(_), Some(thumbnail)) => Face::Picture(thumbnail),
            _ => Face::Words(words),
        };
        (title, face)
    }

    fn thumbnail(&self, picture: &str) -> Option<Thumbnail> {
        let (whole, frame) = self.project.picture(picture)?;
        let image = self.picture_size(&whole.id)?;
        let part = frame.map_or(Rect::new(DVec2::ZERO, image), crate::texture::rect_of);
        let scale = THUMBNAIL_PIXELS / part.size().max_element().max(1.0);
        let file = whole.value(texture::FILE).text().to_owned();
        Some(Thumbnail { file, image: image * scale, part: Rect { min: part.min * scale, max: part.max * scale } })
    }

    /// A row's value at the playhead, and whether a key lies there.
    pub fn row_reading(&self, id: &Id) -> Option<(String, bool)> {
        let ((_, row), aim) = (self.project.timeline_row(id)?, self.aim(id)?);
        let value = self.row_value(row, self.playhead()).filter(|_| !row.is_events());
        let words = value.map(|value| self.value_words(aim.kind, &value)).unwrap_or_default();
        Some((words, self.key_at_playhead(id).is_some()))
    }

    /// What to do next.
    pub(crate) fn timeline_hint(&self) -> Option<&'static str> {
        let rows = &self.animation()?.rows;
        match self.animation_root() {
            None => Some("Choose a root: the sprite, text, container or scene to animate."),
            _ if rows.is_empty() => Some("Add a row for each property that changes, or drag an object in the preview."),
            _ => rows.values().all(|row| row.keys.is_empty()).then_some("Double-click a cell to set a key."),
        }
    }
}
