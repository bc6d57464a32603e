//! Why the staged graph does not compile.

use crate::{Editor, console};
use pinwheel_model::types::behavior;
use pinwheel_model::{Asset, Error, Id, Project};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The graph and the node at fault, which may be in a behavior that the staged one calls.
    pub node: Option<(Id, Id)>,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Findings {
    asset: Option<Id>,
    meaning_version: u64,
    shader_errors: Vec<Error>,
    problems: Vec<Problem>,
}

fn problem(staged: &Asset, error: &Error) -> Problem {
    let place = error.path.as_deref().and_then(|path| path.rsplit_once("/nodes/"));
    let node = place.map(|(above, node)| (above.strip_prefix("/assets/").unwrap_or(&staged.id).into(), node.into()));
    let text = console::sentence(error);
    Problem { node, text: text.strip_prefix(&format!("{}: ", staged.name)).unwrap_or(&text).into() }
}

fn behavior_errors(project: &Project, asset: &Asset) -> Vec<Error> {
    let formulas = asset
        .graph
        .nodes()
        .filter_map(|node| pinwheel_logic::formula_error(node).map(|error| error.at(format!("/nodes/{}", node.id))));
    formulas.chain(pinwheel_logic::compile(project, asset, &Default::default()).errors).collect()
}

impl Editor {
    fn staged_shader_errors(&self) -> &[Error] {
        self.staged_asset().and_then(|asset| self.shader_errors.get(&asset.id)).map_or(&[], Vec::as_slice)
    }

    /// While [`Editor::check_graph`] is due: a number that changes with each edit that matters to it.
    pub fn unchecked_graph(&self) -> Option<u64> {
        let (version, findings) = (self.board().meaning_version, &self.graphs.findings);
        let is_due = findings.meaning_version != version || findings.shader_errors != self.staged_shader_errors();
        (is_due && !self.is_dragging()).then_some(version)
    }

    /// Compiles the whole graph, so the view leaves it until edits pause.
    pub fn check_graph(&mut self) {
        let Some(asset) = self.staged_asset() else { return };
        let shader_errors = self.staged_shader_errors().to_vec();
        let errors = if asset.is(&behavior::TYPE) { behavior_errors(&self.project, asset) } else { Vec::new() };
        let problems = errors.iter().chain(&shader_errors).map(|error| problem(asset, error)).collect();
        let meaning_version = self.board().meaning_version;
        self.graphs.findings = Findings { asset: self.staged_id(), meaning_version, shader_errors, problems };
    }

    fn problems(&self) -> &[Problem] {
        if self.graphs.findings.asset == self.staged_id() { &self.graphs.findings.problems } else { &[] }
    }

    pub(super) fn node_problems(&self) -> impl Iterator<Item = (&Id, &str)> {
        self.problems().iter().filter_map(|problem| Some((&problem.node.as_ref()?.1, &*problem.text)))
    }

    /// The first problem that no node of the staged graph can show.
    pub fn graph_problem(&self) -> Option<Problem> {
        let is_elsewhere =
            |problem: &&Problem| problem.node.as_ref().map(|(asset, _)| asset.clone()) != self.staged_id();
        self.problems().iter().find(is_elsewhere).cloned()
    }
}
