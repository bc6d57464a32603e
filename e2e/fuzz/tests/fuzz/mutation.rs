//! Changes that keep most of an input's structure, so that it gets past the first checks.

use proptest::prelude::*;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::sync::LazyLock;

const NUMBERS: [f64; 16] = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.5,
    2.0,
    255.0,
    1e-300,
    1e-9,
    65_536.0,
    1e9,
    -1e9,
    2_147_483_648.0,
    4_294_967_295.0,
    1e19,
    -1.7e308,
];
#[rustfmt::skip]
const TEXTS: [&str; 20] = [
    "", " ", "0", "-1", "1e999", "NaN", "é", "👩‍👩‍👧", "a\0b", "\n", "~", "/", "a~b/c", "$x", "a.b", "#0.0", "#4294967295.4294967295",
    "a,b", "(unset)", "-",
];

/// An odd number below one of these has a whole document refused.
const STRICT_KEYS: [&str; 5] = ["format", "revision", "pattern", "to", "at"];

pub static ODD_VALUES: LazyLock<Vec<Json>> = LazyLock::new(|| {
    let deep = (0..60).fold(json!(1), |inner, _| json!([inner]));
    let others = json!([
        null, true, false, [], {}, [[]], [null], [1, "a"], { "x": 1 }, { "": {} }, { "$color": -1 }, { "$object": "gone" },
        { "$object": "#1.0" }, { "$sound": 3 }, u64::MAX, i64::MIN, deep, "é".repeat(40_000),
    ]);
    let others = others.as_array().into_iter().flatten().cloned();
    NUMBERS.map(Json::from).into_iter().chain(TEXTS.map(Json::from)).chain(others).collect()
});

/// Numbers to choose by.
#[derive(Clone, Copy, Debug)]
pub struct Mutation([u32; 5]);

impl Mutation {
    pub fn several() -> impl Strategy<Value = Vec<Self>> {
        prop::collection::vec(any::<[u32; 5]>().prop_map(Self).no_shrink(), 1..6)
    }
}

fn pick<T>(items: &[T], number: u32) -> &T {
    &items[number as usize % items.len()]
}

/// The pointers of all values, by their key and the one above it. A rare key is then tried as often as `x`.
fn places(json: &Json) -> Vec<Vec<String>> {
    let (mut pending, mut by_key) = (vec![(json, String::new(), ["", ""])], BTreeMap::<_, Vec<_>>::new());
    while let Some((json, pointer, keys)) = pending.pop() {
        for (key, inner) in json.as_object().into_iter().flatten() {
            pending.push((inner, format!("{pointer}/{}", pinwheel_runtime::pointer_token(key)), [keys[1], key]));
        }
        for (index, inner) in json.as_array().into_iter().flatten().enumerate() {
            pending.push((inner, format!("{pointer}/{index}"), [keys[1], ""]));
        }
        by_key.entry(keys).or_default().push(pointer);
    }
    by_key.into_values().collect()
}

pub struct Mutator {
    choice: u32,
    mutations: Vec<Mutation>,
    story: Vec<String>,
}

impl Mutator {
    pub fn new(choice: u32, mutations: Vec<Mutation>) -> Self {
        Self { choice, mutations, story: Vec::new() }
    }

    pub fn story(&self) -> String {
        self.story.join("\n")
    }

    /// It is printed too, which is all that is left to read after a hang or an abort.
    pub fn tell(&mut self, words: impl std::fmt::Display) {
        self.story.push(format!("{:.300}", words.to_string()));
        if crate::setting("PINWHEEL_FUZZ_TIMES").is_some() {
            eprintln!("{}", self.story[self.story.len() - 1]);
        }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.choice = self.choice.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        (self.choice >> 8) as usize % bound
    }

    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Leaves at most this many mutations, for input that is small.
    pub fn sparing(&mut self, count: usize) -> &mut Self {
        self.mutations.truncate(count);
        self
    }

    pub fn json(&mut self, original: &Json) -> Json {
        self.json_among(original, original)
    }

    /// Values may also come from `donors`.
    pub fn json_among(&mut self, original: &Json, donors: &Json) -> Json {
        let (mut json, own, theirs) = (original.clone(), places(original), places(donors));
        for Mutation([how, key, place, first, second]) in self.mutations.clone() {
            let alike = pick(&own, key);
            let [pointer, kin] = [place, first].map(|number| pick(alike, number));
            let kin = original.pointer(kin);
            let Some(old) = json.pointer_mut(pointer) else { continue };
            let (odd_text, donor) = (*pick(&TEXTS, second), pick(&theirs, first));
            let donor: &String = pick(donor, second);
            match (how % 16, &mut *old) {
                (0..8, Json::Number(_)) => *old = json!(pick(&NUMBERS, first)),
                (0..8, Json::Bool(on)) => *on ^= true,
                (0..3, Json::String(_)) => *old = odd_text.into(),
                (3..5, Json::String(text)) => *text = spliced(text, first, odd_text),
                (0..3, Json::Array(items)) if !items.is_empty() => drop(items.remove(first as usize % items.len())),
                (3..5, Json::Array(items)) if !items.is_empty() => items.push(pick(items, first).clone()),
                (5..8, Json::Array(items)) => items.reverse(),
                (0..4, Json::Object(fields)) if !fields.is_empty() => {
                    let key = fields.keys().nth(first as usize % fields.len()).cloned().unwrap_or_default();
                    let moved = fields.remove(&key).filter(|_| how % 16 == 0);
                    fields.extend(moved.map(|value| (odd_text.to_owned(), value)));
                }
                (4..10, Json::Object(fields)) => {
                    let more = kin.and_then(Json::as_object).into_iter().flatten();
                    more.for_each(|(key, value)| _ = fields.entry(key).or_insert(value.clone()));
                }
                (..13, _) => *old = kin.cloned().unwrap_or_default(),
                (13, _) => *old = donors.pointer(donor).cloned().unwrap_or_default(),
                _ => *old = pick(&ODD_VALUES, first).clone(),
            }
            self.tell(format!("{pointer} = {old}"));
        }
        json
    }

    /// Few readers refuse a number, so many can be odd at once and meet in what plays them.
    pub fn json_or_numbers(&mut self, original: &Json) -> Json {
        let (mut json, rarity) = (original.clone(), *self.choose(&[0, 0, 0, 3, 10, 40]));
        if rarity == 0 {
            return self.json(original);
        }
        let is_strict = |pointer: &str| STRICT_KEYS.iter().any(|key| pointer.split('/').any(|own| own == *key));
        for pointer in places(original).concat().iter().filter(|pointer| !is_strict(pointer)) {
            let Some(old) = json.pointer_mut(pointer).filter(|_| self.below(rarity) == 0) else { continue };
            match old {
                Json::Number(_) => *old = json!(self.choose(&NUMBERS)),
                Json::Bool(on) => *on ^= true,
                _ => continue,
            }
            self.tell(format!("{pointer} = {old}"));
        }
        json
    }

    pub fn bytes(&mut self, original: &[u8]) -> Vec<u8> {
        let mut bytes = original.to_vec();
        for Mutation([how, place, other, value, _]) in self.mutations.clone() {
            let [at, from] = [place, other].map(|number| number as usize % bytes.len().max(1));
            let (end, odd) = ((at + 4).min(bytes.len()), *pick(&[0, 1, 0x7f, 0x80, 0xff], value));
            match how % 8 {
                0..3 => bytes[at..end].iter_mut().take(1).for_each(|byte| *byte ^= 1 << (value % 8)),
                3 => bytes[at..end].fill(odd),
                4 => drop(bytes.drain(at..end)),
                5 => drop(bytes.splice(at..at, Vec::from_iter(bytes[from..].iter().copied().take(16)))),
                6 => bytes[at..end].iter_mut().take(1).for_each(|byte| *byte = odd),
                _ => bytes.truncate(at.max(from)),
            }
            self.tell(format!("change {} at byte {at}", how % 8));
        }
        bytes
    }

    /// Puts some of `words` into a text, each in place of up to two letters.
    pub fn text(&mut self, original: &str, words: &[&str]) -> String {
        let put = |text: String, Mutation([place, word, odd, ..]): &Mutation| {
            let word = *pick(if odd % 4 == 0 { &TEXTS[..] } else { words }, *word);
            spliced(&text, *place, word)
        };
        let text = self.mutations.iter().fold(original.to_owned(), put);
        self.tell(format!("{text:?}"));
        text
    }
}

fn spliced(text: &str, number: u32, insertion: &str) -> String {
    let start = text.floor_char_boundary(number as usize % (text.len() + 1));
    let end = text.ceil_char_boundary(start + (number >> 16) as usize % 3);
    [&text[..start], insertion, &text[end..]].concat()
}
