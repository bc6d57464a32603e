//! Completion and help, from the catalogue and the project. Each looks at the text before the caret.

use super::syntax::{KEYWORDS, Token, is_word, tokens};
use pinwheel_catalog::{SCRIPT_FUNCTIONS, ScriptFunction};
use pinwheel_logic::api::{FUNCTIONS, HANDLERS};
use pinwheel_model::types::ASSET_TYPES;
use pinwheel_model::{Asset, Key, Kind, Project, Property, Variable};
use std::collections::BTreeSet;

const MAX_SUGGESTIONS: usize = 50;

#[rustfmt::skip]
const LIBRARIES: &[(&str, &str)] = &[
    ("self", ""),
    ("math", "abs acos asin atan atan2 ceil clamp cos deg exp floor fmod huge lerp log max min pi rad random round sign sin sqrt tan"),
    ("table", "clear clone concat create find insert move pack remove sort unpack"),
    ("string", "byte char find format gmatch gsub len lower match rep reverse split sub upper"),
    ("buffer", "create len readf64 writef64"),
    ("utf8", "char codepoint codes len offset"),
    ("bit32", "band bnot bor bxor lshift rshift"),
];

const GLOBALS: &str = "entity super assert error ipairs pairs next pcall select setmetatable getmetatable tonumber tostring type typeof unpack";

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// Takes the place of what has been typed of it.
    pub text: String,
    pub help: Option<Help>,
}

impl Suggestion {
    fn plain(text: &str) -> Self {
        Self { text: text.into(), help: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Help {
    pub signature: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suggestions {
    /// How many bytes before the caret they replace.
    pub typed: usize,
    pub all: Vec<Suggestion>,
}

fn namespace_of(function: &ScriptFunction) -> &'static str {
    function.name.split('.').next().unwrap_or_default()
}

pub(super) fn is_namespace(word: &str) -> bool {
    let first = SCRIPT_FUNCTIONS.partition_point(|function| function.name < word);
    LIBRARIES.iter().any(|(name, _)| *name == word)
        || SCRIPT_FUNCTIONS.get(first).is_some_and(|function| function.name != word && namespace_of(function) == word)
}

fn help_for(function: &ScriptFunction) -> Help {
    Help { signature: function.signature(), text: function.help.into() }
}

fn ending(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[text.trim_end_matches(belongs).len()..]
}

fn dotted_ending(text: &str) -> &str {
    ending(text, |letter| is_word(letter) || letter == '.').rsplit("..").next().unwrap_or_default()
}

/// The calls whose brackets are open, outermost first, each with the number of the argument that is being written.
fn open_calls(before: &str) -> Vec<(&str, usize)> {
    let (mut open, mut at) = (Vec::new(), 0);
    for (_, piece) in tokens(before) {
        let brackets = if piece.len() == 1 { piece } else { "" };
        match brackets {
            "(" => open.push((dotted_ending(&before[..at]), 0)),
            "{" | "[" => open.push(("", 0)),
            ")" | "}" | "]" => drop(open.pop()),
            "," => open.last_mut().into_iter().for_each(|(_, argument)| *argument += 1),
            _ => {}
        }
        at += piece.len();
    }
    open
}

/// For the function that the caret is on, or else for the innermost call that it is in.
pub fn help(source: &str, caret: usize) -> Option<Help> {
    let (before, after) = source.split_at_checked(caret)?;
    let under_caret = dotted_ending(
        &source[..source.len() - after.trim_start_matches(|letter| is_word(letter) || letter == '.').len()],
    );
    let mut names = std::iter::once(under_caret).chain(open_calls(before).into_iter().rev().map(|(name, _)| name));
    names.find_map(|name| {
        let handler = HANDLERS
            .iter()
            .find(|handler| handler.name == name)
            .map(|handler| Help { signature: handler.signature(), text: handler.help.into() });
        SCRIPT_FUNCTIONS.iter().find(|function| function.name == name).map(help_for).or(handler)
    })
}

/// What a text may say as an argument: the names of assets, keys, actions or choices.
fn names_for(project: &Project, (function, argument): (&str, usize)) -> Vec<String> {
    let parameter =
        FUNCTIONS.iter().find(|own| own.name == function).and_then(|function| function.parameters.get(argument));
    let field = match (function, argument) {
        ("require", 0) => Some(Kind::Reference(&["script", "variables"])),
        ("Script.run", 0) => Some(Kind::Reference(&["behavior"])),
        _ => parameter.and_then(|parameter| parameter.field),
    };
    match field {
        Some(Kind::Reference(types)) => {
            let frames = project
                .assets()
                .filter(|_| types.contains(&"frame"))
                .flat_map(|asset| asset.frames.values())
                .map(|frame| &frame.name);
            let assets = project.assets().filter(|asset| asset.asset_type.is_among(types)).map(|asset| &asset.name);
            assets.chain(frames).map(|name| name.to_string()).collect()
        }
        Some(Kind::Key { .. }) => Key::all().map(|key| key.name().into()).collect(),
        Some(Kind::Action) => project.actions().iter().map(|action| action.name.to_string()).collect(),
        Some(Kind::Choice(choices)) => choices.iter().map(|choice| choice.to_string()).collect(),
        _ => Vec::new(),
    }
}

/// Whether a name that comes next is a new one.
fn is_declaring(before: &str) -> bool {
    before.ends_with("local ") || before.ends_with("for ") || before.ends_with("function ")
}

/// The names that a text uses as fields, or else those that it uses on their own, but for the one at the caret.
fn words_in(source: &str, caret: usize, as_fields: bool) -> impl Iterator<Item = &str> {
    let (mut end, mut is_field) = (0, false);
    tokens(source).filter_map(move |(token, piece)| {
        end += piece.len();
        let is_wanted = std::mem::replace(&mut is_field, piece == ".") == as_fields && end != caret;
        (is_wanted && matches!(token, Token::Plain | Token::Call) && piece.starts_with(is_word)).then_some(piece)
    })
}

/// The asset of a line such as `local Game = require("Game")`.
fn required_as<'a>(project: &'a Project, source: &str, name: &str) -> Option<&'a Asset> {
    let given = source.lines().find_map(|line| {
        let rest = line.trim_start().trim_start_matches("local ").strip_prefix(name)?.trim_start().strip_prefix('=')?;
        rest.trim_start().strip_prefix("require")?.split(['"', '\'']).nth(1)
    });
    project.asset(project.find_asset(&["script", "variables"], given?).ok()??)
}

fn declared(asset: &Asset) -> impl Iterator<Item = &Variable> {
    asset.variables.iter().filter(|variable| variable.name.chars().all(is_word))
}

/// What may follow the dot after a name that is not the engine's. Unless it was required, it is taken for an object.
fn fields_of(project: &Project, source: &str, caret: usize, name: &str) -> Vec<Suggestion> {
    let of_variable = |variable: &Variable| Suggestion::plain(&variable.name);
    if let Some(asset) = required_as(project, source, name) {
        return declared(asset)
            .map(of_variable)
            .chain(words_in(&asset.source, 0, true).map(Suggestion::plain))
            .collect();
    }
    let placeable = ASSET_TYPES.iter().filter(|asset_type| asset_type.is_placeable());
    let properties = placeable.flat_map(|asset_type| asset_type.schema.0).filter(|own| own.key.chars().all(is_word));
    let properties = properties.map(|Property { key, help, .. }| Suggestion {
        text: (*key).into(),
        help: Some(Help { signature: format!("{name}.{key}"), text: (*help).into() }),
    });
    let variables = project.assets().filter(|asset| asset.asset_type.is_behavior()).flat_map(declared);
    let (axes, used) = (["x", "y", "z"].map(Suggestion::plain), words_in(source, caret, true).map(Suggestion::plain));
    axes.into_iter()
        .chain(properties)
        .chain(variables.filter(|own| !own.private).map(of_variable))
        .chain(used)
        .collect()
}

pub fn suggestions(project: &Project, script: &Asset, source: &str, caret: usize) -> Suggestions {
    let Some(before) = source.get(..caret) else { return Suggestions::default() };
    let plain = Suggestion::plain;
    let (word, dotted) = (ending(before, is_word), dotted_ending(before));
    let words_after = |lead: &'static str| {
        let starts =
            source.match_indices(lead).map(move |(at, _)| at + lead.len()).filter(|start| *start + word.len() != caret);
        starts.map(|start| source[start..].split(|letter| !is_word(letter)).next().unwrap_or_default())
    };
    let (typed, mut all): (&str, Vec<Suggestion>) = match (tokens(before).last(), dotted.rsplit_once('.')) {
        (Some((Token::Text, text)), _) if text.len() == 1 || !text.ends_with(&text[..1]) => {
            let names = open_calls(before).pop().map(|call| names_for(project, call)).unwrap_or_default();
            (&text[1..], names.iter().map(|name| plain(name)).collect())
        }
        (None | Some((Token::Text | Token::Comment | Token::Number, _)), _) => ("", Vec::new()),
        (_, Some(("self", _))) => {
            (word, declared(script).map(|variable| &*variable.name).chain(words_after("self.")).map(plain).collect())
        }
        (_, Some((name, _))) if !is_namespace(name) => (word, fields_of(project, source, caret, name)),
        (_, Some((namespace, _))) => {
            let own = SCRIPT_FUNCTIONS.iter().filter_map(|function| {
                Some(Suggestion {
                    text: function.name.strip_prefix(namespace)?.strip_prefix('.')?.into(),
                    help: Some(help_for(function)),
                })
            });
            let luau = LIBRARIES
                .iter()
                .filter(|(name, _)| *name == namespace)
                .flat_map(|(_, members)| members.split(' '))
                .map(plain);
            (word, own.chain(luau).collect())
        }
        _ if before[..before.len() - word.len()].rsplit('\n').next() == Some("function ") => {
            let help = |handler: &pinwheel_logic::api::Handler| Help {
                signature: handler.signature(),
                text: handler.help.into(),
            };
            (
                word,
                HANDLERS
                    .iter()
                    .map(|handler| Suggestion { text: handler.signature(), help: Some(help(handler)) })
                    .collect(),
            )
        }
        _ if word.is_empty() || is_declaring(&before[..before.len() - word.len()]) => ("", Vec::new()),
        _ => {
            let globals = SCRIPT_FUNCTIONS.iter().map(|function| Suggestion {
                text: namespace_of(function).into(),
                help: (!function.name.contains('.')).then(|| help_for(function)),
            });
            let others =
                LIBRARIES.iter().map(|(name, _)| *name).chain(words_in(source, caret, false)).chain(GLOBALS.split(' '));
            (word, globals.chain(others.chain(KEYWORDS.iter().copied()).map(plain)).collect())
        }
    };
    // A finished word must not turn Enter into a choice.
    if all.iter().any(|suggestion| suggestion.text == typed && !typed.is_empty()) {
        return Suggestions::default();
    }
    let (wanted, mut seen) = (typed.to_lowercase(), BTreeSet::new());
    let place = |suggestion: &Suggestion| {
        let name = suggestion.text.split('(').next().unwrap_or_default().to_lowercase();
        name.find(&wanted).filter(|at| *at == 0 || name[..*at].ends_with(['_', ' ']))
    };
    all.retain(|suggestion| {
        !suggestion.text.is_empty() && place(suggestion).is_some() && seen.insert(suggestion.text.clone())
    });
    all.sort_by_key(|suggestion| (!suggestion.text.starts_with(typed), place(suggestion) != Some(0)));
    all.truncate(MAX_SUGGESTIONS);
    Suggestions { typed: typed.len(), all }
}
