//! Lettering, panels, and the screens that begin and end each game. All are made for a view of 320 by 180 units.

use crate::Builder;
use crate::canvas::Canvas;
use pinwheel_model::types::{camera, font, sprite, text};
use pinwheel_model::{FileKind, Id};

const PANEL: &str = "
    .kkkkkkk.
    klllllllk
    kldddddsk
    kldnnndsk
    kldnnndsk
    kldnnndsk
    kldddddsk
    ksssssssk
    .kkkkkkk.";

const TITLE: &str = r#"
    group "Hold the game" "While the screen is switched on the game is paused. This behavior has Run while paused.";
    on_update > pause_game;

    group "Begin" "Switching the container off hides all that it holds. The rest of the game hears Begin.";
    on_key_down key:Enter > begin = resume_game > send_event name:Begin > properties objectType:container enabled:false;
    on_key_down key:GamepadStart > begin;
    on_click > begin;
"#;

const ENDING: &str = r#"
    group "Hold the game" "While the screen is switched on the game is paused. This behavior has Run while paused.";
    on_update > pause_game;

    group "Play again" "Only persistent variables outlast Restart game.";
    on_key_down key:Enter > again = restart_game;
    on_key_down key:GamepadStart > again;
"#;

impl Builder {
    pub(crate) fn add_camera(&mut self, [x, y]: [i32; 2]) -> Id {
        self.make(&camera::TYPE, "Camera", "zoom:2");
        self.put("Camera", None, [x, y, 0], "")
    }

    pub(crate) fn add_lettering(&mut self) {
        let file = self.store(FileKind::Fonts, "ttf", crate::font::truetype());
        self.make(&font::TYPE, "Pixel font", &format!("file:{file:?} family:{:?} filter:nearest", crate::font::FAMILY));
        self.make(&text::TYPE, "Label", "font:@Pixel_font fontSize:8 align:center color:#fff7ec");
        self.sheet("Interface", &[("Border", Canvas::draw(PANEL))]);
        self.slice("Border", [4; 4]);
        self.tune(&self.named("Border"), "fill:stretch");
        self.sprite("Panel", "Border", "");
    }

    pub(crate) fn add_shade(&mut self) {
        self.make(&sprite::TYPE, "Shade", "width:340 height:200 color:#1a1626 opacity:0.45");
    }

    pub(crate) fn add_screen_parts(&mut self) {
        self.add_shade();
        for (name, source) in [("Start on Enter", TITLE), ("Restart on Enter", ENDING)] {
            let behavior = self.behavior(name, source);
            self.tune(&behavior, "runWhilePaused:true");
        }
    }

    pub(crate) fn label(
        &mut self,
        name: &str,
        parent: Option<&Id>,
        [x, y]: [i32; 2],
        text: &str,
        overrides: &str,
    ) -> Id {
        let label = self.put("Label", parent, [x, y, 2], overrides);
        self.set(&label, &[("text", text.into())]);
        self.rename(&label, name);
        label
    }

    /// A panel with a heading over a shaded game. It must be placed in a container.
    pub(crate) fn dialog(&mut self, heading: &str, color: &str, height: i32) {
        self.attach("Shade", None, "");
        self.put("Panel", None, [0, 0, 1], &format!("width:204 height:{height}"));
        let style = |color| format!("fontSize:24 color:{color}");
        let shadow = self.label("Heading shadow", None, [1, 28 - height / 2], heading, &style("#1a1626"));
        self.label("Heading", Some(&shadow), [0, -3], heading, &style(color));
    }

    /// A container that is switched off. A graph may change its text, which is called Summary.
    fn screen(&mut self, name: &str, [heading, color, summary]: [&str; 3], prompt: &str, behavior: &str) {
        self.container(name, "enabled:false", |game| {
            game.dialog(heading, color, 108);
            game.label("Summary", None, [0, 6], summary, "color:#c9d1e6");
            let prompt = game.label("Prompt", None, [0, 38], prompt, "color:#7be8e0");
            game.attach("Oscillate", Some(&prompt), "distanceY:1.5 seconds:1 runWhilePaused:true");
            game.attach(behavior, None, "");
        });
    }

    /// Takes a heading, its colour and some lines. `cast` places figures around the panel.
    pub(crate) fn title_screen(&mut self, words: [&str; 3], shade: f64, cast: &[(&str, [i32; 2], &str)]) {
        self.screen("Title screen", words, "Press Enter", "Start on Enter");
        let screen = self.named("Title screen");
        let first = self.project.asset(&screen).map(|screen| screen.objects.children(None)[0].clone());
        self.tune(&first.expect("it was just made"), &format!("opacity:{shade}"));
        self.fill(&screen, |game| {
            for &(sprite, [x, y], overrides) in cast {
                let figure = game.put(sprite, None, [x, y, 3], overrides);
                game.rename(&figure, "Figure");
            }
        });
    }

    pub(crate) fn end_screen(&mut self, name: &str, words: [&str; 3]) {
        self.screen(name, words, "Enter plays again", "Restart on Enter");
    }
}
