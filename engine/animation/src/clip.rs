//! An animation asset, made ready to be played.

use crate::{Ease, Playback, blend};
use pinwheel_model::types::{animation, curve};
use pinwheel_model::{Asset, Id, Keyable, Keyframe, Kind, Project, TimelineRow, Value};
use std::sync::Arc;

#[derive(Debug, Default)]
pub struct Clip {
    pub root: Option<Id>,
    pub fps: f64,
    /// In frames; at least 1.
    pub length: f64,
    pub playback: Playback,
    /// The rows that have keys and whose aim exists.
    pub tracks: Vec<Track>,
    /// Each with its frame, in order.
    pub events: Vec<(f64, Arc<str>)>,
}

#[derive(Debug)]
pub struct Track {
    pub row: Id,
    pub object: Option<Id>,
    pub property: Arc<str>,
    pub is_variable: bool,
    is_relative: bool,
    /// Frame, value and ease, in order.
    keys: Vec<(f64, Value, Ease)>,
}

impl Clip {
    pub fn new(project: &Project, asset: &Asset) -> Self {
        let mut clip = Self {
            root: project.root_of(asset).map(|root| root.id.clone()),
            fps: asset.value(animation::FPS).number(),
            length: 1.0,
            playback: Playback::named(asset.value(animation::PLAYBACK).text()),
            ..Self::default()
        };
        for row in asset.rows.values() {
            let (aim, keys) = (project.aim_of(asset, row), row.keys_in_order());
            let Some(last) = keys.last() else { continue };
            // A value that does not blend needs a frame in which to be seen.
            let holds =
                !row.is_events() && aim.as_ref().map_or(!matches!(last.value, Value::Number(_)), |aim| !aim.blends());
            clip.length = clip.length.max(f64::from(last.frame + u32::from(holds)));
            match aim {
                _ if row.is_events() => {
                    clip.events.extend(keys.iter().map(|key| (key.frame.into(), key.value.text().into())))
                }
                Some(aim) => clip.tracks.push(Track::new(project, row, &aim, &keys)),
                None => {}
            }
        }
        clip.length =
            Some(asset.value(animation::LENGTH).number()).filter(|set| *set > 0.0).unwrap_or(clip.length).max(1.0);
        clip.events.retain(|(frame, _)| *frame <= clip.length);
        clip.events.sort_by(|a, b| a.0.total_cmp(&b.0));
        clip
    }

    /// Of one pass, at a speed of 1.
    pub fn seconds(&self) -> f64 {
        self.length / self.fps
    }
}

impl Track {
    fn new(project: &Project, row: &TimelineRow, aim: &Keyable, keys: &[&Keyframe]) -> Self {
        let key = |key: &&Keyframe| {
            let value =
                if let Kind::Color { .. } = aim.kind { Value::Color(key.value.color()) } else { key.value.clone() };
            (key.frame.into(), value, if aim.blends() { Ease::of_key(project, key) } else { Ease::Step })
        };
        Self {
            row: row.id.clone(),
            object: row.object.clone(),
            property: row.property.clone(),
            is_variable: aim.is_variable,
            is_relative: row.relative && matches!(aim.kind, Kind::Number { .. }),
            keys: keys.iter().map(key).collect(),
        }
    }

    /// As a key on this frame would hold it. Before the first key and after the last, it is that key's.
    pub fn at(&self, frame: f64) -> Value {
        let next = self.keys.partition_point(|(own, ..)| *own <= frame);
        let (start, from, ease) = &self.keys[next.saturating_sub(1)];
        match self.keys.get(next).filter(|_| next > 0) {
            Some((end, to, _)) => blend(from, to, ease.at((frame - start) / (end - start))),
            None => from.clone(),
        }
    }

    /// What the property is at this frame, if it held `base` when the animation started.
    pub fn over(&self, base: f64, frame: f64) -> Value {
        if self.is_relative { (base + self.at(frame).number()).into() } else { self.at(frame) }
    }
}

impl Ease {
    pub fn of_key(project: &Project, key: &Keyframe) -> Self {
        match &key.curve {
            Some(id) if *key.ease == *curve::TYPE_ID => Self::of_curve(project, id),
            _ => Self::built_in(&key.ease),
        }
    }
}
