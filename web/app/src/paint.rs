//! One detached wgpu canvas draws every view, and is copied to the visible one: WebGL2 cannot share a device.

use crate::ui::Ui;
use crate::views::graph_preview;
use crate::{dom, io};
use futures_util::StreamExt;
use pinwheel_draw::DrawList;
use pinwheel_editor::tabs::StageKind;
use pinwheel_geometry::DVec2;
use pinwheel_model::{Code, Error, Result};
use pinwheel_render::{Renderer, View};
use std::cell::{Cell, RefCell};
use std::{convert::Infallible, sync::Arc};
use sycamore::web::{document, window};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

#[derive(Default)]
pub struct Painter {
    graphics: RefCell<Option<Graphics>>,
    is_requested: Cell<bool>,
    /// What is on screen, so that the same picture is not drawn twice.
    shown: RefCell<Option<(Arc<DrawList>, View, StageKind)>>,
}

struct Graphics {
    canvas: HtmlCanvasElement,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    renderer: Renderer,
}

impl Painter {
    pub fn is_ready(&self) -> bool {
        self.graphics.borrow().is_some()
    }

    /// For loading pictures and shaders, after which all is drawn anew.
    pub fn with_renderer<T>(&self, change: impl FnOnce(&mut Renderer) -> T) -> Option<T> {
        self.shown.take();
        self.graphics.borrow_mut().as_mut().map(|graphics| change(&mut graphics.renderer))
    }
}

pub fn start(ui: Ui) {
    wasm_bindgen_futures::spawn_local(async move {
        let Err(error) = keep_graphics(ui).await;
        ui.update(|editor| editor.console.report(&error));
    });
    follow_pixel_ratio(ui);
}

/// A browser takes the device away when a driver resets or the computer sleeps, and all that was loaded goes with it.
async fn keep_graphics(ui: Ui) -> Result<Infallible> {
    const MAX_LOSSES: usize = 10;
    for _ in 0..MAX_LOSSES {
        let graphics = Graphics::open().await?;
        let lost = graphics.lost();
        ui.painter.graphics.replace(Some(graphics));
        io::resources::load_anew(ui);
        request(ui);
        lost.await;
        ui.painter.graphics.take();
        ui.painter.shown.take();
    }
    Err(Error::new(Code::RendererUnavailable, "The browser keeps taking the graphics device away.")
        .hint("Reload the page; your edits are kept."))
}

/// Polls, because Chromium's device emulation can change the ratio with no media query, resize or observer firing.
fn follow_pixel_ratio(ui: Ui) {
    const INTERVAL_MS: u32 = 200;
    let mut known = window().device_pixel_ratio();
    let check = move || {
        if std::mem::replace(&mut known, window().device_pixel_ratio()) != known {
            measure_stage(ui);
        }
    };
    gloo_timers::callback::Interval::new(INTERVAL_MS, check).forget();
}

/// An even number of device pixels each way keeps the centre, and so whole coordinates, on a pixel's edge.
pub fn measure_stage(ui: Ui) {
    let Some(stage) = dom::find(".stage") else { return };
    let ratio = window().device_pixel_ratio();
    ui.update(|editor| editor.resize_stage((dom::bounds(&stage).size() * ratio / 2.0).ceil() * 2.0 / ratio));
}

pub fn request(ui: Ui) {
    if !ui.painter.is_requested.replace(true) {
        let callback = Closure::once_into_js(move |now_ms: f64| {
            ui.painter.is_requested.set(false);
            paint(ui, now_ms);
        });
        let _ = window().request_animation_frame(callback.unchecked_ref());
    }
}

fn paint(ui: Ui, now_ms: f64) {
    if ui.read(pinwheel_editor::Editor::is_in_motion) {
        ui.update_live(|editor| editor.advance_motion(now_ms));
    }
    let mut graphics = ui.painter.graphics.borrow_mut();
    let Some(graphics) = graphics.as_mut() else { return };
    let (kind, viewport, scale) = ui.read(|editor| (editor.stage_kind(), editor.viewport(), editor.game_scale));
    let ratio = window().device_pixel_ratio();
    let (list, view) = match kind {
        StageKind::Curve => return,
        StageKind::Graph => match graph_preview::picture(ui, now_ms, ratio) {
            Some(picture) => picture,
            None => return,
        },
        StageKind::Rules | StageKind::Script => return,
        StageKind::Game => {
            let (list, more_follows) = ui.change_unseen(|editor| editor.game_picture(now_ms));
            if more_follows {
                request(ui);
            }
            dom::find(".game").map(|game| game.toggle_attribute_with_force("data-no-camera", list.camera.is_none()));
            let Some(camera) = list.camera else { return };
            let time_bar = dom::find(".time-bar").map_or(0.0, |bar| dom::bounds(&bar).size().y);
            // As much stays free above as the bar takes below, so the picture does not move when a run starts.
            let room = (viewport.size - DVec2::new(2.0, 2.0 + 2.0 * time_bar)).max(DVec2::ONE);
            (list, View::through(&camera, scale.factor(&camera, room) * ratio))
        }
        StageKind::Objects | StageKind::Texture | StageKind::Timeline => {
            let size = (viewport.size * ratio).round().to_array().map(|side| side as u32);
            (
                Arc::new(ui.read(|editor| editor.picture(ratio))),
                View { centre: viewport.centre, pixels_per_unit: viewport.zoom * ratio, size },
            )
        }
    };
    let picture = Some((list.clone(), view, kind));
    let target = match kind {
        StageKind::Game => ".game canvas",
        StageKind::Graph => graph_preview::CANVAS,
        _ => ".view canvas",
    };
    let Some(target) = dom::find(target) else { return };
    let css_size = format!("width:{}px;height:{}px", f64::from(view.size[0]) / ratio, f64::from(view.size[1]) / ratio);
    let _ = target.set_attribute("style", &css_size);
    if !view.size.contains(&0)
        && *ui.painter.shown.borrow() != picture
        && graphics.draw(ui, &list, view, &target.unchecked_into()).is_some()
    {
        ui.painter.shown.replace(picture);
    }
}

impl Graphics {
    async fn open() -> Result<Self> {
        let unavailable = |cause: &dyn std::fmt::Display| {
            Error::new(Code::RendererUnavailable, format!("This browser offers neither WebGPU nor WebGL2: {cause}."))
                .hint("Switch on its graphics acceleration.")
        };
        let canvas: HtmlCanvasElement = dom::create("canvas");
        let instance =
            wgpu::util::new_instance_with_webgpu_detection(wgpu::InstanceDescriptor::new_without_display_handle())
                .await;
        let surface = instance
            .create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()))
            .map_err(|error| unavailable(&error))?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|error| unavailable(&error))?;
        let mut configuration =
            surface.get_default_config(&adapter, 0, 0).ok_or_else(|| unavailable(&"the canvas has no format"))?;
        configuration.format = configuration.format.remove_srgb_suffix();
        let renderer = Renderer::new(&adapter, configuration.format).await?;
        document()
            .document_element()
            .map(|root| root.set_attribute("data-backend", adapter.get_info().backend.to_str()));
        Ok(Self { canvas, surface, configuration, renderer })
    }

    fn lost(&self) -> impl Future<Output = ()> + use<> {
        let (on_webgpu, mut losses) = futures_channel::mpsc::unbounded();
        let on_webgl = on_webgpu.clone();
        self.renderer.device().set_device_lost_callback(move |_, _| on_webgpu.unbounded_send(()).unwrap_or_default());
        let listener = gloo_events::EventListener::once(&self.canvas, "webglcontextlost", move |_| {
            on_webgl.unbounded_send(()).unwrap_or_default()
        });
        async move {
            losses.next().await;
            drop(listener);
        }
    }

    fn draw(&mut self, ui: Ui, list: &DrawList, mut view: View, target: &HtmlCanvasElement) -> Option<()> {
        let excess = f64::from(view.size[0].max(view.size[1]))
            / f64::from(self.renderer.device().limits().max_texture_dimension_2d);
        if excess > 1.0 {
            view = View {
                size: view.size.map(|side| ((f64::from(side) / excess) as u32).max(1)),
                pixels_per_unit: view.pixels_per_unit / excess,
                ..view
            };
        }
        if [self.configuration.width, self.configuration.height] != view.size {
            [self.configuration.width, self.configuration.height] = view.size;
            self.surface.configure(self.renderer.device(), &self.configuration);
        }
        let (wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame)) =
            self.surface.get_current_texture()
        else {
            return None;
        };
        ui.read(|editor| {
            self.renderer.render(&frame.texture.create_view(&Default::default()), list, view, &editor.typesetter)
        });
        self.renderer.queue().present(frame);

        if [target.width(), target.height()] != view.size {
            target.set_width(view.size[0]);
            target.set_height(view.size[1]);
        }
        let context: CanvasRenderingContext2d = target.get_context("2d").ok()??.unchecked_into();
        context.draw_image_with_html_canvas_element(&self.canvas, 0.0, 0.0).ok()
    }
}
