use crate::program::{DT_REGISTER, Program, Register, Setting, Site};
use crate::values::{finite, live, printed};
use crate::{Host, Storage};
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::{Error, Handle, Key, Project, Value};
use std::sync::Arc;

/// What a node's body sees. Inputs, outputs and settings are numbered as declared, leaving out exec ports.
pub(crate) struct Call<'a> {
    pub host: &'a mut dyn Host,
    pub project: &'a Project,
    pub program: &'a Program,
    pub site: &'a Site,
    /// The placed behavior.
    pub this: Handle,
    /// How often this event has fired already.
    pub round: usize,
    /// The exec input through which the flow came.
    pub entered_by: usize,
    /// How many values this pulse has made or looked through.
    pub work: u64,
    pub numbers: &'a mut [f64],
    pub data: &'a mut [Value],
    /// Given by a script, which puts them on its own line.
    pub warnings: Option<&'a mut Vec<Error>>,
}

impl<'a> Call<'a> {
    /// For work outside a pulse.
    pub fn outside(
        host: &'a mut dyn Host,
        project: &'a Project,
        program: &'a Program,
        this: Handle,
        numbers: &'a mut [f64],
        data: &'a mut [Value],
    ) -> Self {
        let site = &program.no_site;
        Self { host, project, program, site, this, round: 0, entered_by: 0, work: 0, numbers, data, warnings: None }
    }

    pub fn read(&self, register: Register) -> Value {
        match register {
            Register::Number(index) => finite(self.numbers[index as usize]).into(),
            Register::Boolean(index) => (self.numbers[index as usize] != 0.0).into(),
            Register::Data(index) => self.data[index as usize].clone(),
            Register::Owner => self.owner().map_or(Value::Null, Value::Live),
        }
    }

    pub fn write(&mut self, register: Register, value: Value) {
        match register {
            Register::Number(index) => self.numbers[index as usize] = value.number(),
            Register::Boolean(index) => self.numbers[index as usize] = f64::from(value.number() != 0.0),
            Register::Data(index) => self.data[index as usize] = value,
            Register::Owner => {}
        }
    }

    #[inline]
    pub fn object_in(&self, register: Register) -> Option<Handle> {
        match register {
            Register::Data(index) => live(self.host, &self.data[index as usize]),
            _ => self.owner(),
        }
    }

    pub fn number(&self, input: usize) -> f64 {
        self.numbers[self.site.inputs[input].index() as usize]
    }

    pub fn boolean(&self, input: usize) -> bool {
        self.number(input) != 0.0
    }

    /// Two neighbouring inputs.
    #[inline]
    pub fn vector(&self, input: usize) -> DVec2 {
        dvec2(self.number(input), self.number(input + 1))
    }

    /// A position in a list or a text; `None` below 0.
    pub fn index(&self, input: usize) -> Option<usize> {
        let number = self.number(input) + 1e-9;
        (number >= 0.0).then_some(number as usize)
    }

    #[inline]
    pub fn object(&self, input: usize) -> Option<Handle> {
        self.object_in(self.site.inputs[input])
    }

    pub fn owner(&self) -> Option<Handle> {
        self.host.owner(self.this)
    }

    pub fn value(&self, input: usize) -> Value {
        self.read(self.site.inputs[input])
    }

    /// Of an input that is no number and no boolean.
    pub fn datum(&self, input: usize) -> &Value {
        &self.data[self.site.inputs[input].index() as usize]
    }

    pub fn text(&self, input: usize) -> Arc<str> {
        match self.value(input) {
            Value::Text(text) => text,
            other => printed(self.host, &other).into(),
        }
    }

    pub fn is_wired(&self, input: usize) -> bool {
        self.site.wired >> input & 1 == 1
    }

    /// The game time that this tick covers, in seconds.
    pub fn dt(&self) -> f64 {
        self.numbers[DT_REGISTER as usize]
    }

    pub fn key(&self, setting: usize) -> Option<Key> {
        if let Setting::Key(key) = self.site.settings[setting] { Some(key) } else { None }
    }

    pub fn is_key_down(&self, setting: usize) -> bool {
        self.key(setting).is_some_and(|key| self.host.is_key_down(key))
    }

    /// `None` if the project has no action of that name.
    pub fn action(&self, setting: usize) -> Option<usize> {
        if let Setting::Index(index) = self.site.settings[setting] { Some(index) } else { None }
    }

    pub fn choice(&self, setting: usize) -> usize {
        self.action(setting).unwrap_or_default()
    }

    pub fn setting(&self, setting: usize) -> &'a Value {
        if let Setting::Value(value) = &self.site.settings[setting] { value } else { &Value::Null }
    }

    /// What the node remembers for this instance; nothing at first.
    pub fn memory(&mut self) -> &mut Value {
        &mut self.host.cells_mut(self.this, Storage::Instance)[self.site.cell as usize]
    }

    pub fn warn(&mut self, warning: Error) {
        match &mut self.warnings {
            Some(warnings) => warnings.push(warning),
            None => self.host.warn(self.program.nodes[self.site.node as usize].blame(warning)),
        }
    }

    #[inline]
    pub fn set_number(&mut self, output: usize, number: f64) {
        self.numbers[self.site.outputs[output].index() as usize] = number;
    }

    pub fn set_boolean(&mut self, output: usize, on: bool) {
        self.set_number(output, f64::from(on));
    }

    #[inline]
    pub fn set_vector(&mut self, output: usize, vector: DVec2) {
        self.set_number(output, vector.x);
        self.set_number(output + 1, vector.y);
    }

    pub fn set_object(&mut self, output: usize, object: Option<Handle>) {
        self.set_value(output, object.map_or(Value::Null, Value::Live));
    }

    pub fn set_value(&mut self, output: usize, value: Value) {
        self.write(self.site.outputs[output], value);
    }
}
