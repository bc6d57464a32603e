//! The editor's own vocabulary, on top of the driver.

use crate::driver::{Backend, Window, is_near};
use image::{Rgba, RgbaImage};
use pinwheel_e2e::Studio;
use pinwheel_examples::{Builder, Example};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::types::{camera, sprite};
use pinwheel_model::{Id, Project, ResolvedObject, ResolvedScene, Value};
use std::path::PathBuf;

pub const BACKGROUND: u32 = 0x1d2333;
pub const RED: u32 = 0xff0000;
pub const GREEN: u32 = 0x00ff00;
pub const BLUE: u32 = 0x0000ff;

pub struct User {
    pub window: Window,
    pub studio: Studio,
}

impl std::ops::Deref for User {
    type Target = Window;

    fn deref(&self) -> &Window {
        &self.window
    }
}

/// A camera at the origin, which makes the scene view open there at 100 %.
pub fn framed() -> Builder {
    let mut game = Builder::new("Test");
    game.object(&camera::TYPE, "Camera", None, [0.0, 0.0], &[]);
    game
}

/// 64 units square.
pub fn add_box(game: &mut Builder, name: &str, color: u32, position: [f64; 2]) -> Id {
    game.object(&sprite::TYPE, name, None, position, &[("color", f64::from(color).into())])
}

pub fn paint(width: u32, height: u32, color_at: impl Fn(u32, u32) -> u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| Rgba((color_at(x, y) << 8 | 0xff).to_be_bytes()))
}

pub fn named(project: &Project, name: &str) -> Vec<ResolvedObject> {
    ResolvedScene::new(project, project.start_scene().unwrap())
        .objects
        .into_iter()
        .filter(|object| *object.name == *name)
        .collect()
}

pub fn value(object: &ResolvedObject, key: &str) -> Value {
    object.values[object.asset_type.schema.find(key).unwrap().0].clone()
}

/// The id of the running session, once it has all input and edits.
pub async fn session_in(window: &Window) -> String {
    const GAME: &str = "document.querySelector('.game[data-session]').dataset";
    window.expect(&format!("{GAME}.unacknowledged"), "0").await;
    window.eval(&format!("{GAME}.session")).await.as_str().unwrap().to_owned()
}

impl User {
    pub async fn at_home(studio: Studio, backend: Backend) -> Self {
        let window = Window::open(backend).await;
        window.go(&studio.url).await;
        Self { window, studio }
    }

    pub async fn editing(game: Builder) -> Self {
        Self::opening(game.finish(), Backend::WebGl2, "&clock=manual").await
    }

    pub async fn opening(example: Example, backend: Backend, query: &str) -> Self {
        let (studio, window) = tokio::join!(Studio::serve(), Window::open(backend));
        window.go(&format!("{}/?project={}{query}", studio.url, studio.store(&example).await)).await;
        let user = Self { window, studio };
        user.expect_backend(backend).await;
        user
    }

    pub async fn expect_backend(&self, backend: Backend) {
        self.expect(
            "document.documentElement.dataset.backend",
            if backend == Backend::WebGpu { "webgpu" } else { "gl" },
        )
        .await;
        self.expect("all('.view canvas')[0].style.width !== ''", true).await;
    }

    pub async fn reload_with(&self, query: &str) {
        self.go(&format!("{}{query}", self.eval("location.href").await.as_str().unwrap())).await;
    }

    pub async fn project_id(&self) -> String {
        self.eval("new URLSearchParams(location.search).get('project')").await.as_str().unwrap().to_owned()
    }

    /// What the store holds once the editor says Saved.
    pub async fn saved(&self) -> Project {
        self.expect_texts(".save-status", &["Saved"]).await;
        self.expect_no_faults().await;
        let answer = self
            .studio
            .http
            .get(format!("{}/api/projects/{}", self.studio.url, self.project_id().await))
            .send()
            .await
            .unwrap();
        pinwheel_catalog::load(&answer.bytes().await.unwrap()).unwrap().project
    }

    pub async fn saved_object(&self, name: &str) -> ResolvedObject {
        let [only] = named(&self.saved().await, name).try_into().unwrap();
        only
    }

    /// Maps world points to the window, for a view at 100 % around the origin.
    pub async fn view(&self) -> impl Fn(i32, i32) -> DVec2 + use<> {
        self.expect("all('.stage canvas')[0].style.width !== ''", true).await;
        let centre = self.centre(".stage canvas").await.round();
        move |x, y| centre + dvec2(x.into(), y.into())
    }

    pub async fn choose(&self, label: &str) {
        self.click(&format!("[role=menuitem]|{label}")).await;
    }

    pub async fn menu(&self, target: &str, labels: &[&str]) {
        self.click_with(self.centre(target).await, "right", 1).await;
        for label in labels {
            self.choose(label).await;
        }
    }

    pub async fn new_asset(&self, type_label: &str, name: &str) {
        self.click("button|New asset").await;
        self.choose(type_label).await;
        self.expect("document.activeElement.id", "field-of-name").await;
        self.type_text(name).await;
        self.press("Enter").await;
    }

    pub async fn fill(&self, target: &str, text: &str) {
        self.click(target).await;
        self.press("Control+a").await;
        self.type_text(text).await;
        self.press("Enter").await;
    }

    pub async fn search(&self, query: &str) {
        self.expect("document.activeElement.ariaLabel", "Search").await;
        self.type_text(query).await;
        self.press("Enter").await;
    }

    pub async fn pick(&self, field: &str, query: &str) {
        self.click(field).await;
        self.search(query).await;
    }

    pub async fn place(&self, name: &str, at: DVec2) {
        self.drag(self.centre(&asset(name)).await, at).await;
    }

    pub async fn add_node(&self, at: DVec2, name: &str) {
        self.click_with(at, "right", 1).await;
        self.search(name).await;
    }

    /// Into the field that has opened over a node.
    pub async fn type_on_node(&self, text: &str) {
        self.expect("document.activeElement.className", "typing").await;
        self.type_text(text).await;
        self.press("Enter").await;
    }

    pub async fn wire(&self, from: &str, output: &str, to: &str, input: &str) {
        self.drag(self.centre(&port(from, "outputs", output)).await, self.centre(&port(to, "inputs", input)).await)
            .await;
    }

    pub async fn upload(&self, type_label: &str, files: &[&std::path::Path]) {
        self.click("button|New asset").await;
        self.choose(type_label).await;
        // The button moves when the stored files have been listed.
        self.bounds(".dialog .tiles, .dialog .hint:not(:has(.spinner))").await;
        self.pick_files("button|Upload…", files).await;
    }

    pub fn write_image(&self, name: &str, image: &RgbaImage) -> PathBuf {
        let path = self.folder.path().join(name);
        image.save_with_format(&path, image::ImageFormat::Png).unwrap();
        path
    }

    pub async fn session(&self) -> String {
        session_in(self).await
    }

    /// Steps the manual clock once the session has all input, and waits for the browser to hear of it.
    pub async fn step(&self, ticks: u32) {
        let request = pinwheel_proto::StepRequest { id: self.session().await, ticks: Some(ticks) };
        let tick = self.studio.sessions().await.step(request).await.unwrap().into_inner().tick;
        self.expect("document.querySelector('.game').dataset.tick", tick.to_string()).await;
    }

    /// The box around the stage's pixels of one colour, in the window.
    pub async fn extent_of(&self, color: u32) -> Option<Rect> {
        let (stage, screen) = (self.bounds(".stage").await, self.screenshot().await);
        let pixels = screen
            .enumerate_pixels()
            .filter(|(.., pixel)| is_near(pixel, color))
            .map(|(x, y, _)| dvec2(x.into(), y.into()));
        Rect::around(pixels.filter(|at| stage.contains(*at)).flat_map(|at| [at, at + 1.0]))
    }

    pub async fn expect_extent(&self, color: u32, min: DVec2, max: DVec2, tolerance: f64) {
        self.until(async || {
            let extent = self.extent_of(color).await;
            let is_right = extent
                .is_some_and(|extent| extent.min.abs_diff_eq(min, tolerance) && extent.max.abs_diff_eq(max, tolerance));
            is_right.then_some(()).ok_or(format!("{color:06x} covers {extent:?}, not {min} to {max}"))
        })
        .await;
    }
}

pub fn asset(name: &str) -> String {
    format!(".row.asset|{name}")
}

pub fn object(name: &str) -> String {
    format!(".hierarchy .row|{name}")
}

pub fn node(name: &str) -> String {
    format!(".node[aria-label='{name}']")
}

pub fn port(node: &str, side: &str, name: &str) -> String {
    format!(".node[aria-label='{node}'] .{side} [data-port='{name}']")
}

/// A button in the inspector row of a field.
pub fn action(field: &str, label: &str) -> String {
    format!(".field:has({field}) button|{label}")
}

pub const ROWS: &str = ".hierarchy .row .name";
pub const SELECTED_ROWS: &str = ".hierarchy .row[aria-selected=true] .name";
