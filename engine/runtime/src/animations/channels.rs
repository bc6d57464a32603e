//! The properties that animations drive.

use super::{Animations, Run, Serial, Stage, Subject};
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
    /// In the order in which their runs started.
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

    fn write_spot(&mut self, subject: Subject, key: &PropertyKey, value: &Value) {
        match (subject, self.read_spot(subject, key)) {
            (_, None) => {}
            (_, Some(old)) if old == *value => {}
            (Some(object), _) => {
                self.set_property(object, key, value).into_iter().for_each(|warning| self.report(warning))
            }
            (None, _) => match scene::SCHEMA.slot(&key.name) {
                scene::BACKGROUND => self.state.animations.background = Some(value.color()),
                slot => {
                    let mut gravity = self.state.physics.gravity();
                    gravity[slot - scene::GRAVITY] =
                        scene::SCHEMA.0[slot].kind.coerce(value).unwrap_or_default().number();
                    self.state.physics.set_gravity(gravity);
                }
            },
        }
    }

    pub(super) fn write_channels(&mut self) {
        let channels = std::mem::take(&mut self.state.animations.channels);
        for ((subject, _), channel) in &channels {
            let runs = &self.state.animations.runs;
            if !channel.all(runs, |run| run.is_still) {
                self.write_spot(*subject, &channel.key, &channel.value(runs));
            }
        }
        self.state.animations.channels = channels;
    }

    pub(super) fn write_channel(&mut self, spot: &Spot) {
        let animations = &self.state.animations;
        if let Some((key, value)) = animations.channels.get(spot).map(|it| (it.key.clone(), it.value(&animations.runs)))
        {
            self.write_spot(spot.0, &key, &value);
        }
    }

    /// Animations that have ended lose a property to whoever changes it.
    pub(super) fn release_if_taken(&mut self, spot: &Spot) {
        let Animations { runs, channels, .. } = &self.state.animations;
        let held = channels.get(spot).filter(|channel| channel.all(runs, |run| run.stage == Stage::Held));
        if held.is_some_and(|channel| self.read_spot(spot.0, &channel.key) != Some(channel.value(runs))) {
            self.state.animations.channels.remove(spot);
        }
    }

    /// The live object that a row means. Content has its placement's id in front of that in the template.
    fn object_of_row(&self, subject: Subject, object: &Id) -> Option<u32> {
        let objects = &self.state.objects;
        let (id, roots) = match subject.map(|root| objects.record(root.index)) {
            Some(root) => (root.id.content(object), &root.children),
            None => (object.clone(), &objects.top_level),
        };
        objects.walk_from(roots, |_| true).find(|found| found.record.id == id).map(|found| found.index)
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
            let Animations { runs, channels, replaced, .. } = &mut self.state.animations;
            if is_held && channels.get(&spot).is_none_or(|it| it.layers.iter().all(|layer| layer.run != serial)) {
                continue;
            }
            let from = replaced.get(&spot).filter(|[_, with]| *with == now).map_or(&now, |[shown, _]| shown).clone();
            let channel =
                channels.entry(spot.clone()).or_insert_with(|| Channel { key, rest: now.clone(), layers: Vec::new() });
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

    /// The property goes back to what lies under the layer.
    pub(super) fn remove_layer(&mut self, spot: &Spot, serial: Serial) {
        let Some(mut channel) = self.state.animations.channels.remove(spot) else { return };
        let had_it = channel.layers.extract_if(.., |layer| layer.run == serial).count() > 0;
        if let Some(shown) = self.read_spot(spot.0, &channel.key).filter(|_| had_it) {
            let value = channel.value(&self.state.animations.runs);
            self.write_spot(spot.0, &channel.key, &value);
            self.state.animations.replaced.entry(spot.clone()).or_insert([shown, Value::Null])[1] = value;
        }
        if !channel.layers.is_empty() {
            self.state.animations.channels.insert(spot.clone(), channel);
        }
    }
}
