use pinwheel_examples::Example;
use pinwheel_runtime::{Input, World};
use serde_json::{Value, json};
use std::path::Path;

/// Plays a game, and writes down what it did as the steps of a scenario.
pub struct Pilot {
    pub world: World,
    held: Vec<&'static str>,
    steps: Vec<Value>,
}

impl Pilot {
    pub fn of(example: Example, seed: u64) -> Self {
        let mut world = World::new(example.project.into(), None, seed).unwrap();
        world.use_scripts(&pinwheel_script::Luau).unwrap();
        for (_, file, bytes) in example.files.into_iter().filter(|(_, file, _)| file.ends_with(".ttf")) {
            world.add_font(&file, bytes);
        }
        Self { world, held: Vec::new(), steps: Vec::new() }
    }

    /// Past the title screen.
    pub fn playing(game: &str, seed: u64) -> Self {
        let mut pilot = Self::of(pinwheel_examples::find(game).unwrap(), seed);
        pilot.step(10);
        pilot.expect("/Title screen/enabled", true);
        pilot.tap("Enter");
        pilot.expect("/Title screen/enabled", false);
        pilot
    }

    #[track_caller]
    pub fn get(&self, pointer: &str) -> Value {
        self.world.get(pointer).unwrap()
    }

    #[track_caller]
    pub fn number(&self, pointer: &str) -> f64 {
        self.get(pointer).as_f64().unwrap()
    }

    #[track_caller]
    pub fn position(&self, object: &str) -> [f64; 2] {
        let position = self.get(&format!("/{object}/position"));
        ["x", "y"].map(|axis| position[axis].as_f64().unwrap())
    }

    /// The handles of the objects with a name.
    pub fn all(&self, name: &str) -> Vec<String> {
        let objects = self.get("");
        let named = objects.as_array().unwrap().iter().filter(|object| object["name"] == name);
        named.map(|object| object["handle"].as_str().unwrap().to_owned()).collect()
    }

    pub fn is_heard(&self, sound: &str) -> bool {
        self.world.voices().iter().any(|voice| *self.world.document().asset(&voice.sound_id).unwrap().name == *sound)
    }

    #[track_caller]
    pub fn expect(&mut self, pointer: &str, value: impl Into<Value>) {
        let value = value.into();
        assert_eq!(self.get(pointer), value, "{pointer} at tick {}", self.world.tick());
        self.steps.push(json!({"expect": pointer, "equals": value}));
    }

    /// From now on, these keys are down and no others.
    pub fn hold(&mut self, keys: &[&'static str]) {
        let before = std::mem::replace(&mut self.held, keys.to_vec());
        let released = before.iter().filter(|key| !keys.contains(key)).map(|key| (key, 0));
        for (key, value) in released.chain(keys.iter().filter(|key| !before.contains(key)).map(|key| (key, 1))) {
            self.world.input(Input::key(key, value.into(), 0).unwrap()).unwrap();
            self.steps.push(json!({"key": key, "value": value}));
        }
    }

    pub fn tap(&mut self, key: &'static str) {
        let (held, recorded) = (self.held.clone(), self.steps.len());
        self.hold(&[&held[..], &[key]].concat());
        self.step(1);
        self.hold(&held);
        self.steps.splice(recorded.., [json!({"tap": key})]);
    }

    /// Any line in the console is a failure.
    #[track_caller]
    pub fn step(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.world.step().unwrap());
        assert_eq!(Vec::from_iter(self.world.take_console().into_iter().map(|line| line.text)), [""; 0]);
        match self.steps.last_mut().and_then(|last| last.get_mut("step")) {
            Some(count) => *count = (count.as_u64().unwrap() + ticks).into(),
            None => self.steps.push(json!({"step": ticks})),
        }
    }

    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = self.world.tick() + 1200;
        while !is_done(self) {
            assert!(self.world.tick() < deadline, "gave up at tick {deadline}");
            self.step(1);
        }
    }

    /// The scenario that ships with the game must be this run.
    pub fn check_scenario(&self, game: &str, name: &str) {
        let steps = Vec::from_iter(self.steps.iter().map(|step| format!("    {step}"))).join(",\n");
        let scenario = format!("{{\n  \"name\": {name:?},\n  \"steps\": [\n{steps}\n  ]\n}}\n");
        let path = Path::new("scenarios").join(game).with_extension("json");
        if std::env::var_os("UPDATE_SCENARIOS").is_some() {
            std::fs::write(&path, &scenario).unwrap();
        }
        assert!(std::fs::read_to_string(&path).unwrap() == scenario, "UPDATE_SCENARIOS=1 rewrites {}", path.display());
    }
}
