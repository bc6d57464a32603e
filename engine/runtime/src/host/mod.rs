//! The world during a tick, as logic sees it.

mod budget;
mod controls;
mod game;
mod physics;
mod scene;

use crate::animations::{Clips, Notices};
use crate::behaviors::Signals;
use crate::console::Console;
use crate::objects::{Index, Templates};
use crate::world::State;
use pinwheel_logic::{Host, Request};
use pinwheel_model::{Action, Error, Project};
use pinwheel_text::Typesetter;

pub(crate) struct Context<'a> {
    pub project: &'a Project,
    pub state: &'a mut State,
    pub scratch: &'a mut Scratch,
}

/// What a tick works with that no snapshot holds: it follows from the state, or is empty between ticks.
#[derive(Default)]
pub(crate) struct Scratch {
    pub console: Console,
    pub typesetter: Typesetter,
    /// `None` while nobody asks for them.
    pub happenings: Option<Vec<crate::Happening>>,
    pub breakpoint_hit: Option<pinwheel_model::BreakpointHit>,
    pub digests: std::cell::RefCell<crate::hash::Digests>,
    pub last_frame: Option<crate::picture::LastFrame>,
    /// The document as a run has it, without any running object.
    pub empty_stage: Option<Project>,
    pub actions: Vec<Action>,
    pub templates: Templates,
    pub index: Index,
    pub grids: crate::grids::GridCache,
    pub clips: Clips,
    pub animation_notices: Notices,
    /// The active camera, with the structure version at which it was looked up.
    pub camera: std::cell::Cell<Option<(u64, Option<u32>)>>,
    pub signals: Signals,
    pub tick_effort: u64,
    /// The game time that this tick covers, in seconds.
    pub dt: f64,
    pub scripts: crate::scripts::Scripts,
    /// The lines that logic has drawn during the last tick, with their colours.
    pub sketched: Vec<(Vec<pinwheel_geometry::DVec2>, u32)>,
    pub request: Option<Request>,
    /// The queries of this tick, while somebody looks at physics.
    pub casts: Option<Vec<crate::physics::Cast>>,
    /// Counts the writes to shared variables.
    pub shared_version: u64,
}

impl Scratch {
    /// For when the project or the scene has changed.
    pub fn start_over(&mut self, project: &Project) {
        (self.actions, self.templates, self.index) = (project.actions(), Templates::default(), Index::default());
        (self.clips, self.last_frame, self.empty_stage) = (Clips::default(), None, None);
        self.grids = crate::grids::GridCache::new(project);
        self.shared_version += 1;
        self.scripts.start_over();
    }
}

impl Context<'_> {
    pub fn report(&mut self, warning: Error) {
        self.scratch.console.warn(self.state.tick, warning);
    }
}

impl Host for Context<'_> {}
