use crate::io::{self, Io};
use crate::paint::Painter;
use crate::views;
use pinwheel_editor::{Command, Editor, Effect};
use std::cell::{Cell, RefCell};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;

/// The handle that views and listeners share. It lives as long as the page.
pub type Ui = &'static App;

pub struct App {
    editor: RefCell<Editor>,
    content_changed: Signal<()>,
    anything_changed: Signal<()>,
    /// The services that do not answer, by name.
    pub down: Signal<Vec<String>>,
    /// What long work is going on.
    pub busy: Signal<Option<String>>,
    /// Set while a flush is due, to whether content changed.
    pending: Cell<Option<bool>>,
    pub painter: Painter,
    pub io: Io,
}

impl App {
    pub fn new(editor: Editor, io: Io) -> Ui {
        let (content_changed, anything_changed) = (create_signal(()), create_signal(()));
        let (down, busy, pending, painter) =
            (create_signal(Vec::new()), create_signal(None), Cell::default(), Painter::default());
        Box::leak(Box::new(Self {
            editor: editor.into(),
            content_changed,
            anything_changed,
            down,
            busy,
            pending,
            painter,
            io,
        }))
    }

    pub fn read<T>(&self, read: impl FnOnce(&Editor) -> T) -> T {
        read(&self.editor.borrow())
    }

    /// Follows the project, the selection and the panels. Views update only when the result differs.
    pub fn select<T: PartialEq>(&'static self, read: impl Fn(&Editor) -> T + 'static) -> ReadSignal<T> {
        self.derive(self.content_changed, read)
    }

    /// Also follows what changes with every pointer move and game frame.
    pub fn select_live<T: PartialEq>(&'static self, read: impl Fn(&Editor) -> T + 'static) -> ReadSignal<T> {
        self.derive(self.anything_changed, read)
    }

    fn derive<T: PartialEq>(
        &'static self,
        changed: Signal<()>,
        read: impl Fn(&Editor) -> T + 'static,
    ) -> ReadSignal<T> {
        create_selector(move || {
            changed.track();
            self.read(&read)
        })
    }

    pub fn track_content(&self) {
        self.content_changed.track();
    }

    pub fn update<T>(&'static self, change: impl FnOnce(&mut Editor) -> T) -> T {
        self.schedule_flush(true);
        self.change_unseen(change)
    }

    /// For frequent changes that usually leave the panels as they are.
    pub fn update_live<T>(&'static self, change: impl FnOnce(&mut Editor) -> T) -> T {
        let before = self.read(Editor::content_version);
        let result = self.change_unseen(change);
        self.schedule_flush(self.read(Editor::content_version) != before);
        result
    }

    /// For changes that no view shows.
    pub fn change_unseen<T>(&self, change: impl FnOnce(&mut Editor) -> T) -> T {
        let mut editor = self.editor.borrow_mut();
        editor.console.now_ms = js_sys::Date::now();
        change(&mut editor)
    }

    pub fn run(&'static self, command: Command) {
        self.update(|editor| editor.run_command(command));
    }

    /// Views catch up in a microtask, so no handler has its own panel disposed under it.
    fn schedule_flush(&'static self, content: bool) {
        let before = self.pending.replace(Some(content || self.pending.get() == Some(true)));
        if before.is_none() {
            wasm_bindgen_futures::spawn_local(async move { self.flush() });
        }
    }

    fn flush(&'static self) {
        if self.pending.take() == Some(true) {
            io::resources::follow_project(self);
            self.content_changed.set(());
        }
        self.anything_changed.set(());
        self.change_unseen(Editor::take_effects).into_iter().for_each(|effect| self.carry_out(effect));
        io::speakers::follow_run(self);
        crate::paint::request(self);
    }

    fn carry_out(&'static self, effect: Effect) {
        match effect {
            Effect::Save => io::saving::save_soon(self),
            Effect::Connect(start) => io::play::start(self, start),
            Effect::Join(join) => io::play::join(self, join),
            Effect::StoreSaved(json) => io::savegame::store(self, &json),
            Effect::ClearSaved(asset) => io::savegame::clear(self, asset.as_ref()),
            Effect::Send(request) => self.io.socket.send(request),
            Effect::Disconnect => {
                self.io.socket.close();
                self.io.speakers.silence();
            }
            Effect::OpenPlayer => io::transfer::open_player(self),
            Effect::Export => io::transfer::export(self),
            Effect::Download { name, text } => io::transfer::download(&name, text.as_bytes()).unwrap_or_default(),
            Effect::Import => io::transfer::pick_project(move |file| {
                io::transfer::take_files(self, vec![file], io::transfer::Meant::Project)
            }),
            Effect::ClaimClipboard => drop(document().unchecked_into::<web_sys::HtmlDocument>().exec_command("copy")),
            Effect::Focus(field) => views::focus_field(self, &field),
            Effect::RevealAsset(index) => views::reveal_row(".assets .list", index),
            Effect::RevealObject(index) => views::reveal_row(".hierarchy .list", index),
        }
    }
}
