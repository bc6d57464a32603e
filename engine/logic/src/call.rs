use crate::program::{Datum, Setting, Site};
use crate::{Handle, Host};
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::Key;

/// What a node's body sees. Inputs, outputs and settings are numbered as declared, leaving out exec ports.
pub(crate) struct Call<'a> {
    pub host: &'a mut dyn Host,
    /// The placed behavior.
    pub this: Handle,
    pub site: &'a Site,
    pub numbers: &'a mut [f64],
    pub data: &'a mut [Datum],
}

impl Call<'_> {
    pub fn number(&self, input: usize) -> f64 {
        self.numbers[self.site.inputs[input]]
    }

    pub fn boolean(&self, input: usize) -> bool {
        self.number(input) != 0.0
    }

    /// Two neighbouring inputs.
    pub fn vector(&self, input: usize) -> DVec2 {
        dvec2(self.number(input), self.number(input + 1))
    }

    pub fn object(&self, input: usize) -> Option<Handle> {
        match self.data[self.site.inputs[input]] {
            Datum::Object(object) if self.host.is_alive(object) => Some(object),
            Datum::Owner => self.owner(),
            _ => None,
        }
    }

    pub fn owner(&self) -> Option<Handle> {
        self.host.is_alive(self.this).then(|| self.host.parent(self.this))?
    }

    pub fn text(&self, input: usize) -> String {
        match &self.data[self.site.inputs[input]] {
            Datum::Text(text) => text.to_string(),
            Datum::Number(number) => (number + 0.0).to_string(),
            Datum::Boolean(on) => on.to_string(),
            _ => self.object(input).map(|object| self.host.name(object).to_owned()).unwrap_or_default(),
        }
    }

    pub fn key(&self, setting: usize) -> Option<Key> {
        if let Setting::Key(key) = self.site.settings[setting] { Some(key) } else { None }
    }

    pub fn is_key_down(&self, setting: usize) -> bool {
        self.key(setting).is_some_and(|key| self.host.is_key_down(key))
    }

    pub fn choice(&self, setting: usize) -> usize {
        if let Setting::Choice(choice) = self.site.settings[setting] { choice } else { 0 }
    }

    pub fn set_number(&mut self, output: usize, number: f64) {
        self.numbers[self.site.outputs[output]] = number;
    }

    pub fn set_boolean(&mut self, output: usize, on: bool) {
        self.set_number(output, f64::from(on));
    }

    pub fn set_vector(&mut self, output: usize, vector: DVec2) {
        self.set_number(output, vector.x);
        self.set_number(output + 1, vector.y);
    }

    pub fn set_object(&mut self, output: usize, object: Option<Handle>) {
        self.data[self.site.outputs[output]] = object.map_or(Datum::Null, Datum::Object);
    }
}
