//! An editor with a pointer, a keyboard and a store. Points are in the content space of the visible tab.

use pinwheel_catalog::NODES;
use pinwheel_editor::{Button, Command, Editor, Keystroke, Over, Pointer};
pub use pinwheel_examples::Builder;
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::types::sprite;
use pinwheel_model::{Id, IdSource, Project, ResolvedObject, ResolvedScene, Value};

pub struct Desk {
    pub editor: Editor,
    /// What the project service would hold.
    pub stored: Project,
    pub ctrl: bool,
    pub shift: bool,
}

impl std::ops::Deref for Desk {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        &self.editor
    }
}

impl std::ops::DerefMut for Desk {
    fn deref_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }
}

/// A scene of sprites, each 64 units square.
pub fn boxes(boxes: &[(&str, [f64; 2])]) -> Builder {
    let mut game = Builder::new("Test");
    for (name, position) in boxes {
        game.object(&sprite::TYPE, name, None, *position, &[]);
    }
    game
}

pub fn content_of(project: &Project) -> String {
    let mut project = project.clone();
    project.revision = 0;
    project.to_json()
}

impl Desk {
    pub fn new(game: Builder) -> Self {
        let mut editor = Editor::new(game.project.clone(), IdSource::new(1));
        editor.resize_stage(dvec2(800.0, 600.0));
        Self { editor, stored: game.project, ctrl: false, shift: false }
    }

    /// Checks that `gesture` changes the project as one step that undoes, redoes and saves. Leaves it done.
    #[track_caller]
    pub fn one_step(&mut self, gesture: impl FnOnce(&mut Self)) {
        let before = content_of(self.project());
        gesture(self);
        let after = content_of(self.project());
        assert!(after != before, "nothing changed; the notice is {:?}", self.notice());
        for (command, expected) in [(Command::Undo, &before), (Command::Redo, &after)] {
            self.run_command(command);
            assert_eq!(content_of(self.project()), *expected);
            // Listing checks the scene view against a fresh one.
            self.object_rows();
            self.save();
            assert_eq!(content_of(&self.stored), *expected);
        }
    }

    /// Checks that `gesture` leaves the project as it is, with nothing to save.
    #[track_caller]
    pub fn no_step(&mut self, gesture: impl FnOnce(&mut Self)) {
        self.save();
        let before = content_of(self.project());
        gesture(self);
        assert_eq!(content_of(self.project()), before);
        assert_eq!(self.next_batch(), None);
    }

    pub fn save(&mut self) {
        while let Some(batch) = self.next_batch() {
            assert_eq!(batch.base_revision, self.stored.revision);
            for edit in &batch.edits {
                self.stored.apply(edit, &NODES).unwrap();
            }
            self.stored.revision += 1;
            self.editor.batch_answered(Ok(self.stored.revision));
        }
    }

    pub fn pointer(&self, at: impl Into<DVec2>) -> Pointer {
        let stage = self.viewport().to_screen(at.into());
        Pointer { window: stage, stage, over: Over::Stage, button: Button::Primary, ctrl: self.ctrl, shift: self.shift }
    }

    /// Off the stage, and far enough from any other `over` to count as a drag.
    pub fn pointer_over(&self, over: Over) -> Pointer {
        let row = if let Over::Row(id, _) = &over { self.object_rows().iter().position(|row| row == id) } else { None };
        let at = dvec2(-100.0, row.map_or(-24.0, |row| row as f64 * 24.0));
        Pointer { window: at, stage: at, over, ..self.pointer([0.0; 2]) }
    }

    pub fn hover(&mut self, at: impl Into<DVec2>) {
        self.editor.move_pointer(&self.pointer(at));
    }

    /// Presses and moves, and leaves the button down.
    pub fn pull(&mut self, from: impl Into<DVec2>, to: impl Into<DVec2>) -> Pointer {
        let (from, to) = (from.into(), to.into());
        let [start, halfway, end] = [from, from.midpoint(to), to].map(|at| self.pointer(at));
        self.press_stage(&start);
        self.move_pointer(&halfway);
        self.move_pointer(&end);
        end
    }

    pub fn drag(&mut self, from: impl Into<DVec2>, to: impl Into<DVec2>) {
        let end = self.pull(from, to);
        self.release_pointer(&end);
    }

    pub fn click(&mut self, at: [f64; 2]) {
        self.drag(at, at);
    }

    pub fn right_click(&mut self, at: [f64; 2]) {
        self.editor.press_stage(&Pointer { button: Button::Secondary, ..self.pointer(at) });
    }

    /// Such as `Ctrl+Shift+z` or `Delete`. Answers whether the editor took it.
    pub fn press(&mut self, chord: &str) -> bool {
        let key = chord.rsplit('+').next().unwrap().to_owned();
        let code = if key.len() == 1 { format!("Key{}", key.to_uppercase()) } else { key.clone() };
        self.key_down(&Keystroke { key, code, ctrl: chord.contains("Ctrl+"), shift: chord.contains("Shift+") })
    }

    pub fn menu_labels(&self) -> Vec<String> {
        self.popup.iter().flat_map(|popup| popup.shown()).map(|item| item.label).collect()
    }

    #[track_caller]
    pub fn pick(&mut self, label: &str) {
        let labels = self.menu_labels();
        let index = labels.iter().position(|own| own == label).unwrap_or_else(|| panic!("no {label} in {labels:?}"));
        self.choose(Some(index));
    }

    pub fn notice(&self) -> &str {
        self.console.notice.as_ref().map_or("", |notice| &notice.text)
    }

    #[track_caller]
    pub fn asset(&self, name: &str) -> Id {
        self.project().assets().find(|asset| *asset.name == *name).expect("an asset has that name").id.clone()
    }

    #[track_caller]
    pub fn open(&mut self, asset: &str) {
        self.editor.run_command(Command::Open(self.asset(asset)));
    }

    /// What the hierarchy lists, in its order.
    pub fn objects(&self) -> Vec<ResolvedObject> {
        ResolvedScene::new(self.project(), self.holder().unwrap()).objects
    }

    /// The first of that name.
    #[track_caller]
    pub fn object(&self, name: &str) -> ResolvedObject {
        self.objects().into_iter().find(|object| *object.name == *name).expect("an object has that name")
    }

    /// The world position of each object of that name.
    pub fn places(&self, name: &str) -> Vec<[f64; 2]> {
        let named = self.objects().into_iter().filter(|object| *object.name == *name);
        named.map(|object| ((object.world.position * 1e3).round() / 1e3).into()).collect()
    }

    #[track_caller]
    pub fn value(&self, name: &str, key: &str) -> Value {
        let object = self.object(name);
        object.values[object.asset_type.schema.slot(key)].clone()
    }

    pub fn selected(&self) -> Vec<String> {
        let selected = self.objects().into_iter().filter(|object| self.selection().contains(&object.id));
        selected.map(|object| object.name.to_string()).collect()
    }

    #[track_caller]
    pub fn select_named(&mut self, names: &[&str]) {
        let ids: Vec<_> = names.iter().map(|name| self.object(name).id).collect();
        self.select(ids);
    }

    /// The hierarchy on one line, with a dot for each level.
    pub fn tree(&self) -> String {
        let rows = self.object_rows().into_iter().filter_map(|id| self.object_row(&id));
        rows.map(|row| ".".repeat(row.depth) + &row.name).collect::<Vec<_>>().join(" ")
    }
}
