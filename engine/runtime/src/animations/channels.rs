//! The properties that animations drive.

use super::{Animations, Fade, Run, Serial, Stage, Subject};
use crate::host::Context;
use pinwheel_animation::blend;
use pinwheel_draw::DrawList;
use pinwheel_logic::{PropertyKey, Scene};
use pinwheel_model::types::scene;
use pinwheel_model::{Id, Value};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// One property of an object or of the scene.
pub(super) type Spot = (Subject, Arc<str>);

#[derive(Serialize, Deserialize)]
pub(super) struct Channel {
    key: PropertyKey,
    /// What the property goes back to: its value before the first of these layers came.
    rest: Value,
    /// What the property held after the last write, which may have clamped or converted the value.
    written: Value,
    /// From back to front, which is in the order of their serials.
    layers: Vec<Layer>,
}

#[derive(Serialize, Deserialize)]
struct Layer {
    run: Serial,
    track: usize,
    /// What it blends in from.
    from: Value,
    /// What a relative row adds to.
    base: f64,
}

impl Channel {
    fn all(&self, runs: &BTreeMap<Serial, Run>, holds: fn(&Run) -> bool) -> bool {
        self.layers.iter().filter_map(|layer| runs.get(&layer.run)).all(holds)
    }
    fn value(&self, runs: &BTreeMap<Serial, Run>) -> Value {
        self.layers.iter().fold(self.rest.clone(), |below, layer| {
            let Some((run, track)) =
                runs.get(&layer.run).and_then(|run| Some((run, run.clip.tracks.get(layer.track)?)))
            else {
                return below;
            };
            let own = track.over(layer.base, run.playhead.frame(&run.clip));
            let own = if blends(&own) { blend(&layer.from, &own, run.fade_in.share()) } else { own };
            if let Stage::Leaving(_) = run.stage { blend(&own, &below, run.fade_out.share()) } else { own }
        })
    }
}

fn blends(value: &Value) -> bool {
    matches!(value, Value::Number(_) | Value::Color(_))
}

impl Animations {
    /// What a blend starts from, for a property that holds `now`.
    fn blend_start(&self, spot: &Spot, now: &Value) -> Value {
        self.replaced.get(spot).filter(|[_, with]| with == now).map_or(now, |[shown, _]| shown).clone()
    }

    /// The runs in front of this one on any of its properties, but for those that are blending out.
    fn covering(&self, serial: Serial) -> impl Iterator<Item = &Run> {
        let spots = self.runs.get(&serial).into_iter().flat_map(|run| &run.spots);
        let layers = spots.filter_map(|spot| self.channels.get(spot)).flat_map(|channel| &channel.layers);
        let in_front = layers.filter(move |layer| layer.run > serial).filter_map(|layer| self.runs.get(&layer.run));
        in_front.filter(|run| !matches!(run.stage, Stage::Leaving(_)))
    }
}

impl Context<'_> {
    fn read_spot(&self, subject: Subject, key: &PropertyKey) -> Option<Value> {
        let Some(object) = subject else {
            let own = || DrawList::background_of(self.project.asset(&self.state.scene));
            return Some(match scene::SCHEMA.find(&key.name)?.0 {
                scene::BACKGROUND => Value::Color(self.state.animations.background.unwrap_or_else(own)),
                slot => (*self.state.physics.gravity().to_array().get(slot - scene::GRAVITY)?).into(),
            });
        };
        self.is_alive(object).then(|| self.property(object, key))?
    }

    /// Answers what the property holds afterwards.
    fn write_spot(&mut self, subject: Subject, key: &PropertyKey, value: &Value) -> Option<Value> {
        let old = self.read_spot(subject, key)?;
        match subject {
            _ if old == *value => return Some(old),
            Some(object) => self.set_property(object, key, value).into_iter().for_each(|warning| self.report(warning)),
            None => match scene::SCHEMA.slot(&key.name) {
                scene::BACKGROUND => self.state.animations.background = Some(value.color()),
                slot => {
                    let mut gravity = self.state.physics.gravity();
                    gravity[slot - scene::GRAVITY] =
                        scene::SCHEMA.0[slot].kind.coerce(value).unwrap_or_default().number();
                    self.state.physics.set_gravity(gravity);
                }
            },
        }
        self.read_spot(subject, key)
    }

    fn write(&mut self, subject: Subject, channel: &mut Channel) {
        let value = channel.value(&self.state.animations.runs);
        channel.written = self.write_spot(subject, &channel.key, &value).unwrap_or(value);
    }

    pub(super) fn write_channels(&mut self) {
        let mut channels = std::mem::take(&mut self.state.animations.channels);
        for ((subject, _), channel) in &mut channels {
            if !channel.all(&self.state.animations.runs, |run| run.is_still) {
                self.write(*subject, channel);
            }
        }
        self.state.animations.channels = channels;
    }

    pub(super) fn write_channel(&mut self, spot: &Spot) {
        if let Some((spot, mut channel)) = self.state.animations.channels.remove_entry(spot) {
            self.write(spot.0, &mut channel);
            self.state.animations.channels.insert(spot, channel);
        }
    }

    /// Whether something else has changed the property since its channel wrote it.
    fn is_taken(&self, subject: Subject, channel: &Channel) -> bool {
        self.read_spot(subject, &channel.key).as_ref() != Some(&channel.written)
    }

    /// Animations that have ended lose a property to whoever changes it.
    pub(super) fn release_if_taken(&mut self, spot: &Spot) {
        let Animations { runs, channels, .. } = &self.state.animations;
        let held = channels.get(spot).filter(|channel| channel.all(runs, |run| run.stage == Stage::Held));
        if held.is_some_and(|channel| self.is_taken(spot.0, channel)) {
            self.state.animations.channels.remove(spot);
        }
    }

    /// The live object that a row means. Content has its placement's id in front of that in the template.
    fn object_of_row(&self, subject: Subject, object: &Id) -> Option<u32> {
        let objects = &self.state.objects;
        let (id, roots) = match subject.map(|root| objects.record(root.index)) {
            Some(root) => (root.id.content(object), &root.children),
            None => (object.clone(), &*objects.top_level),
        };
        // A deleted object stays linked until the next tick, ahead of the one that an undo gave its id.
        let namesakes = objects.walk_from(roots, |_| true).filter(|found| found.record.id == id);
        namesakes.map(|found| found.index).find(|&index| objects.is_alive(objects.handle(index)))
    }

    /// Gives a run a layer for each track that has something to drive, and answers those that it should lose.
    /// A run that takes over from `predecessor` keeps its bases, or a relative row would creep with every restart.
    pub(super) fn bind(&mut self, serial: Serial, exists: bool, predecessor: Option<Serial>) -> Vec<(Spot, Serial)> {
        let Some(run) = self.state.animations.runs.get(&serial) else { return Vec::new() };
        let (subject, clip, mut spots) = (run.subject, run.clip.clone(), BTreeSet::new());
        let (is_held, had) = (run.stage == Stage::Held, run.spots.clone());
        let can_play = exists && subject.is_none_or(|object| self.is_alive(object));
        for (index, track) in clip.tracks.iter().enumerate().filter(|_| can_play) {
            let inner = track.object.as_ref().map(|object| self.object_of_row(subject, object));
            let Some(object) = inner.map_or(Some(subject), |found| Some(Some(self.state.objects.handle(found?))))
            else {
                continue;
            };
            let (spot, key) = ((object, track.property.clone()), PropertyKey::new(&track.property, track.is_variable));
            let Some(now) = self.read_spot(object, &key) else { continue };
            if !had.contains(&spot) {
                self.release_if_taken(&spot);
            }
            let from = self.state.animations.blend_start(&spot, &now);
            let Animations { runs, channels, .. } = &mut self.state.animations;
            if is_held && channels.get(&spot).is_none_or(|it| it.layers.iter().all(|layer| layer.run != serial)) {
                continue;
            }
            let channel = channels.entry(spot.clone()).or_insert_with(|| Channel {
                key,
                rest: now.clone(),
                written: now.clone(),
                layers: Vec::new(),
            });
            let base = match channel.layers.iter().find(|layer| Some(layer.run) == predecessor) {
                Some(layer) => layer.base,
                None if channel.all(runs, |run| matches!(run.stage, Stage::Leaving(_))) => channel.rest.number(),
                None => now.number(),
            };
            let layers = &mut channel.layers;
            match layers.binary_search_by_key(&serial, |layer| layer.run) {
                Ok(place) => layers[place].track = index,
                Err(place) => layers.insert(place, Layer { run: serial, track: index, from, base }),
            }
            spots.insert(spot);
        }
        let Some(run) = self.state.animations.runs.get_mut(&serial) else { return Vec::new() };
        let old = std::mem::replace(&mut run.spots, spots);
        old.difference(&run.spots).map(|spot| (spot.clone(), serial)).collect()
    }

    /// Gives a run that others cover the newest serial. It keeps its playhead and its bases.
    pub(super) fn bring_to_front(&mut self, old: Serial, fade_in: Fade) {
        let animations = &mut self.state.animations;
        if animations.covering(old).next().is_none() {
            return;
        }
        // Of two that are played on every tick, the second would otherwise never get through its blend.
        let blends_anew = animations.covering(old).any(|run| !run.is_new);
        let Some(mut run) = animations.runs.remove(&old) else { return };
        animations.started += 1;
        let (serial, spots) = (animations.started, run.spots.clone());
        (run.is_new, run.fade_in) = (true, if blends_anew { fade_in } else { run.fade_in });
        animations.by_subject.insert((run.subject, run.animation.clone()), serial);
        animations.runs.insert(serial, run);
        for spot in spots {
            let Some(mut channel) = self.state.animations.channels.remove(&spot) else { continue };
            let now = self.read_spot(spot.0, &channel.key).filter(|_| blends_anew);
            if let Some(place) = channel.layers.iter().position(|layer| layer.run == old) {
                let layer = channel.layers.remove(place);
                let from = now.map_or(layer.from, |now| self.state.animations.blend_start(&spot, &now));
                channel.layers.push(Layer { run: serial, from, ..layer });
            }
            if !self.is_taken(spot.0, &channel) {
                self.write(spot.0, &mut channel);
            }
            self.state.animations.channels.insert(spot, channel);
        }
    }

    /// The property goes back to what lies under the layer.
    pub(super) fn remove_layer(&mut self, spot: &Spot, serial: Serial) {
        let Some(mut channel) = self.state.animations.channels.remove(spot) else { return };
        let had_it = channel.layers.extract_if(.., |layer| layer.run == serial).count() > 0;
        if let Some(shown) = self.read_spot(spot.0, &channel.key).filter(|_| had_it) {
            self.write(spot.0, &mut channel);
            self.state.animations.replaced.entry(spot.clone()).or_insert([shown, Value::Null])[1] =
                channel.written.clone();
        }
        if !channel.layers.is_empty() {
            self.state.animations.channels.insert(spot.clone(), channel);
        }
    }
}
