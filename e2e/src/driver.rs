//! One Chromium page. A target is a CSS selector, optionally followed by `|` and the element's text or label.

use crate::{PATIENCE, wait_for};
use chromiumoxide::cdp::js_protocol::runtime::EventBindingCalled;
use chromiumoxide::types::{Command, Method, MethodId};
use chromiumoxide::{Browser, Page, cdp::browser_protocol::page::EventFileChooserOpened, page::ScreenshotParams};
use futures_util::StreamExt;
use image::RgbImage;
use pinwheel_geometry::{DVec2, Rect, dvec2};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};
use std::{cell::Cell, path::Path, process::Stdio, time::Instant};
use tempfile::TempDir;

const BASE_FLAGS: &str = "--headless --disable-quic --no-first-run --disable-background-networking --disable-component-update \
    --disable-sync --no-proxy-server --force-color-profile=srgb --remote-debugging-port=0 --window-size=1280,900";

const PAGE_HELPERS: &str = r#"
    window.faults = { push: reportFault };
    const logError = console.error;
    console.error = (...parts) => { faults.push(parts.join(" ")); logError(...parts); };
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    window.all = (target) => {
        const [selector, text] = target.split("|");
        const words = (element) => [element.textContent, element.ariaLabel, element.querySelector(".name")?.textContent];
        const isNamed = (element) => text === undefined || words(element).some((own) => own?.trim() === text);
        return [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility() && isNamed(element));
    };
"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Backend {
    WebGl2,
    WebGpu,
}

pub struct Window {
    page: Page,
    browser: Browser,
    pub folder: TempDir,
    modifiers: Cell<u32>,
    buttons: Cell<u32>,
    /// Console errors, exceptions and unhandled rejections, of every document that the page has shown.
    faults: Arc<Mutex<Vec<String>>>,
    _chromium: tokio::process::Child,
}

impl Drop for Window {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.check_faults();
        }
    }
}

/// Any DevTools call, as JSON.
#[derive(serde::Serialize)]
#[serde(transparent)]
struct Call(#[serde(skip)] &'static str, Value);

impl Method for Call {
    fn identifier(&self) -> MethodId {
        self.0.into()
    }
}

impl Command for Call {
    type Response = Value;
}

impl Window {
    pub async fn open(backend: Backend) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let graphics = match backend {
            Backend::WebGl2 => "--enable-unsafe-swiftshader",
            Backend::WebGpu => {
                "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader --use-angle=swiftshader"
            }
        };
        let chromium = tokio::process::Command::new(std::env::var_os("PINWHEEL_CHROMIUM").unwrap_or("chromium".into()))
            .args(BASE_FLAGS.split_whitespace().chain(graphics.split(' ')))
            .args(nix::unistd::geteuid().is_root().then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .stderr(Stdio::null())
            .kill_on_drop(true)
            .spawn()
            .expect("Chromium is on PATH, or named by PINWHEEL_CHROMIUM");
        let address = wait_for("Chromium listens", async || {
            let lines = std::fs::read_to_string(folder.path().join("profile/DevToolsActivePort")).ok()?;
            lines.split_once('\n').map(|(port, path)| format!("ws://127.0.0.1:{port}{path}"))
        });
        let (browser, mut events) = Browser::connect(address.await).await.unwrap();
        tokio::spawn(async move { while events.next().await.is_some() {} });
        let page = browser.new_page("about:blank").await.unwrap();
        let (faults, mut reports) =
            (Arc::<Mutex<Vec<_>>>::default(), page.event_listener::<EventBindingCalled>().await.unwrap());
        let heard = faults.clone();
        tokio::spawn(async move {
            while let Some(report) = reports.next().await {
                heard.lock().unwrap().push(report.payload.clone());
            }
        });
        let (modifiers, buttons) = Default::default();
        let window = Self { page, browser, folder, modifiers, buttons, faults, _chromium: chromium };
        window.call("Runtime.addBinding", json!({ "name": "reportFault" })).await;
        window.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": PAGE_HELPERS })).await;
        window.call("Page.setInterceptFileChooserDialog", json!({ "enabled": true })).await;
        window
            .browser
            .execute(Call(
                "Browser.setDownloadBehavior",
                json!({ "behavior": "allow", "downloadPath": window.folder.path() }),
            ))
            .await
            .unwrap();
        window.set_pixel_ratio(1.0).await;
        window
    }

    pub async fn call(&self, method: &'static str, parameters: Value) -> Value {
        self.page.execute(Call(method, parameters)).await.unwrap_or_else(|error| panic!("{method}: {error}")).result
    }

    pub async fn set_pixel_ratio(&self, ratio: f64) {
        self.call(
            "Emulation.setDeviceMetricsOverride",
            json!({ "width": 1280, "height": 720, "deviceScaleFactor": ratio, "mobile": false }),
        )
        .await;
    }

    pub async fn go(&self, url: &str) {
        self.expect_no_faults().await;
        self.page.goto(url).await.unwrap();
    }

    /// Null while the page is between documents.
    pub async fn eval(&self, script: &str) -> Value {
        let call =
            Call("Runtime.evaluate", json!({ "expression": script, "returnByValue": true, "awaitPromise": true }));
        self.page.execute(call).await.map(|mut answer| answer.result["result"]["value"].take()).unwrap_or_default()
    }

    /// The end of a test checks this too. Asking the page first lets its last reports arrive.
    pub async fn expect_no_faults(&self) {
        self.eval("0").await;
        tokio::task::yield_now().await;
        self.check_faults();
    }

    fn check_faults(&self) {
        let faults = self.faults.lock().unwrap().clone();
        assert!(faults.is_empty(), "the page reported {faults:#?}");
    }

    /// Asks until `probe` answers `Ok`. If it never does, the panic has its last complaint and a screenshot.
    pub async fn until<T>(&self, mut probe: impl AsyncFnMut() -> Result<T, String>) -> T {
        let started = Instant::now();
        loop {
            let complaint = match probe().await {
                Ok(answer) => return answer,
                Err(complaint) => complaint,
            };
            self.expect_no_faults().await;
            if started.elapsed() > PATIENCE {
                panic!("gave up: {complaint}\nsee {}", self.keep_screenshot("failed").await);
            }
            tokio::time::sleep(std::time::Duration::from_millis(25)).await;
        }
    }

    pub async fn expect(&self, script: &str, expected: impl Into<Value>) {
        let expected = expected.into();
        self.until(async || {
            Some(self.eval(script).await)
                .filter(|actual| *actual != expected)
                .map_or(Ok(()), |actual| Err(format!("{script} is {actual}, not {expected}")))
        })
        .await;
    }

    pub async fn expect_count(&self, target: &str, count: usize) {
        self.expect(&format!("all({target:?}).length"), count).await;
    }

    pub async fn expect_texts(&self, target: &str, texts: &[&str]) {
        self.expect(&format!("all({target:?}).map((element) => element.value || element.textContent)"), texts).await;
    }

    pub async fn expect_words(&self, target: &str, words: &str) {
        self.expect(&format!("all({target:?}).some((element) => element.textContent.includes({words:?}))"), true).await;
    }

    pub async fn bounds(&self, target: &str) -> Rect {
        let script = format!(
            "{{ const [it] = all({target:?}); if (it.closest('.scroll, .items, .list, .document-tabs')) it.scrollIntoView({{ block: 'nearest' }}); it.getBoundingClientRect().toJSON() }}"
        );
        self.until(async || {
            let rect = self.eval(&script).await;
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|key| rect[key].as_f64().ok_or(format!("nothing matches {target}")));
            Ok(Rect::new(dvec2(x?, y?), dvec2(width?, height?)))
        })
        .await
    }

    pub async fn centre(&self, target: &str) -> DVec2 {
        self.bounds(target).await.centre()
    }

    async fn mouse(&self, kind: &str, at: DVec2, button: &str, count: u32) {
        let event = json!({ "type": kind, "x": at.x, "y": at.y, "button": button, "buttons": self.buttons.get(), "clickCount": count, "modifiers": self.modifiers.get() });
        self.call("Input.dispatchMouseEvent", event).await;
    }

    pub async fn hover(&self, at: DVec2) {
        self.mouse("mouseMoved", at, ["none", "left", "right", "", "middle"][self.buttons.get() as usize], 0).await;
    }

    async fn button(&self, at: DVec2, button: &str, down: bool, count: u32) {
        self.buttons.set(
            ["left", "right", "middle"].iter().position(|name| *name == button && down).map_or(0, |index| 1 << index),
        );
        self.mouse(if down { "mousePressed" } else { "mouseReleased" }, at, button, count).await;
    }

    pub async fn click_with(&self, at: DVec2, button: &str, times: u32) {
        self.hover(at).await;
        for count in 1..=times {
            self.button(at, button, true, count).await;
            self.button(at, button, false, count).await;
        }
    }

    pub async fn click_at(&self, at: DVec2) {
        self.click_with(at, "left", 1).await;
    }

    pub async fn click(&self, target: &str) {
        self.click_at(self.centre(target).await).await;
    }

    pub async fn double_click(&self, target: &str) {
        self.click_with(self.centre(target).await, "left", 2).await;
    }

    /// Presses and moves, and leaves the button down.
    pub async fn pull(&self, button: &str, from: DVec2, to: DVec2) {
        self.hover(from).await;
        self.button(from, button, true, 1).await;
        self.hover(from.midpoint(to)).await;
        self.hover(to).await;
    }

    pub async fn let_go(&self, button: &str, at: DVec2) {
        self.button(at, button, false, 1).await;
    }

    pub async fn drag(&self, from: DVec2, to: DVec2) {
        self.pull("left", from, to).await;
        self.let_go("left", to).await;
    }

    pub async fn wheel(&self, at: DVec2, pixels: f64) {
        let event = json!({ "type": "mouseWheel", "x": at.x, "y": at.y, "deltaX": 0, "deltaY": pixels, "modifiers": self.modifiers.get() });
        self.call("Input.dispatchMouseEvent", event).await;
    }

    /// A letter, or a key by the name that it has in both `key` and `code`.
    pub async fn key(&self, name: &str, down: bool) {
        let named = [
            ("Tab", 9),
            ("Enter", 13),
            ("Shift", 16),
            ("Control", 17),
            ("Escape", 27),
            ("Space", 32),
            ("End", 35),
            ("Home", 36),
            ("ArrowLeft", 37),
            ("ArrowUp", 38),
            ("ArrowRight", 39),
            ("ArrowDown", 40),
            ("Delete", 46),
            ("F2", 113),
            ("F9", 120),
        ];
        let number = named
            .iter()
            .find(|(known, _)| *known == name)
            .map_or(name.as_bytes()[0].to_ascii_uppercase(), |(_, number)| *number);
        let bit = [("Control", 2), ("Shift", 8)].iter().find(|(known, _)| *known == name).map_or(0, |(_, bit)| *bit);
        self.modifiers.set(if down { self.modifiers.get() | bit } else { self.modifiers.get() & !bit });
        let (key, code) = match name {
            "Space" => (" ", name.to_owned()),
            _ if bit != 0 => (name, format!("{name}Left")),
            _ if name.len() == 1 => (name, format!("Key{}", name.to_uppercase())),
            _ => (name, name.to_owned()),
        };
        let text = if name == "Enter" && down { "\r" } else { "" };
        let event = json!({ "type": if down { "keyDown" } else { "keyUp" }, "key": key, "code": code, "text": text, "windowsVirtualKeyCode": number, "modifiers": self.modifiers.get() });
        self.call("Input.dispatchKeyEvent", event).await;
    }

    /// Such as `Control+z`.
    pub async fn press(&self, chord: &str) {
        for key in chord.split('+') {
            self.key(key, true).await;
        }
        for key in chord.rsplit('+') {
            self.key(key, false).await;
        }
    }

    pub async fn type_text(&self, text: &str) {
        for letter in text.chars() {
            self.call("Input.dispatchKeyEvent", json!({ "type": "char", "text": letter })).await;
        }
    }

    /// Clicks something that opens the system's file chooser, and picks files in it.
    pub async fn pick_files(&self, target: &str, files: &[&Path]) {
        let mut choosers = self.page.event_listener::<EventFileChooserOpened>().await.unwrap();
        self.click(target).await;
        let chooser = tokio::time::timeout(PATIENCE, choosers.next()).await.expect("a file chooser opens").unwrap();
        self.call("DOM.setFileInputFiles", json!({ "files": files, "backendNodeId": chooser.backend_node_id })).await;
    }

    pub async fn screenshot(&self) -> RgbImage {
        let png = self.page.screenshot(ScreenshotParams::builder().build()).await.unwrap();
        image::load_from_memory(&png).unwrap().into_rgb8()
    }

    /// Saves what is on screen in the target folder's `tmp/screenshots`, for a person to look at.
    pub async fn keep_screenshot(&self, name: &str) -> String {
        let program = std::env::current_exe().unwrap();
        let profile_dir = program.ancestors().skip(1).find(|dir| !dir.ends_with("deps")).unwrap();
        let folder = profile_dir.with_file_name("tmp").join("screenshots");
        let path =
            folder.join(format!("{}-{name}.png", std::thread::current().name().unwrap_or_default().replace("::", "-")));
        std::fs::create_dir_all(folder).unwrap();
        self.screenshot().await.save(&path).unwrap();
        path.display().to_string()
    }

    /// Each within one step per channel, at a pixel ratio of 1.
    pub async fn expect_pixels(&self, expected: &[(DVec2, u32)]) {
        self.until(async || {
            let screen = self.screenshot().await;
            expected.iter().try_for_each(|&(at, color)| {
                let actual = screen.get_pixel(at.x as u32, at.y as u32);
                is_near(actual, color)
                    .then_some(())
                    .ok_or(format!("the pixel at {at} is {actual:02x?}, not {color:06x}"))
            })
        })
        .await;
    }
}

pub fn is_near(pixel: &image::Rgb<u8>, color: u32) -> bool {
    pixel.0.iter().zip(&color.to_be_bytes()[1..]).all(|(actual, expected)| actual.abs_diff(*expected) <= 1)
}
