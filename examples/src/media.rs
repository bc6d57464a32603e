//! Pictures, sounds and effects as the games add them.

use crate::Builder;
use crate::canvas::{Canvas, PALETTE};
use crate::synth::{Mix, SAMPLE_RATE};
use pinwheel_model::types::{frame, particles, placeable, sprite};
use pinwheel_model::{Bag, Edit, Id, Value};

const SHEET_WIDTH: usize = 160;

const BURST: &str = r#"
    group "Fly apart" "Each particle draws a direction and a share of the speed once. All else follows from its age.";
    way = start_velocity angle<(random max:360) speed<(multiply a<(random min:0.3) b<(property name:speed default:70 max:400));
    fall = gravity strength<(property name:weight default:120 min:-1000 max:1000);
    size = subtract a:1 b<(age);
    output x<way.x y<(add a<way.y b<fall.y) scaleX<size scaleY<size;
"#;

impl Builder {
    /// A texture with each picture as a named frame.
    pub(crate) fn sheet(&mut self, name: &str, pictures: &[(&str, Canvas)]) {
        let width = pictures.iter().map(|(_, picture)| picture.width).fold(SHEET_WIDTH, usize::max);
        let (mut corners, [mut x, mut y, mut height]) = (Vec::new(), [0; 3]);
        for (_, picture) in pictures {
            if x + picture.width > width {
                (x, y) = (0, height + 1);
            }
            corners.push([x, y]);
            (x, height) = (x + picture.width + 1, height.max(y + picture.height));
        }
        let placed = || pictures.iter().zip(&corners);
        let whole = placed().fold(Canvas::blank(width, height), |whole, ((_, picture), at)| whole.with(picture, *at));
        let texture = self.texture(name, whole.pixels(PALETTE));
        self.tune(&texture, "filter:nearest");
        for ((name, picture), [x, y]) in placed() {
            let (texture, id) = (texture.clone(), self.ids.fresh());
            self.apply(Edit::AddFrame {
                texture,
                id: id.clone(),
                name: (*name).into(),
                properties: Bag::new(),
                index: None,
            });
            self.tune(&id, &format!("x:{x} y:{y} width:{} height:{}", picture.width, picture.height));
        }
    }

    /// Makes a frame a nine-slice that repeats.
    pub(crate) fn slice(&mut self, frame: &str, [left, top, right, bottom]: [u32; 4]) {
        let borders = format!("borderLeft:{left} borderTop:{top} borderRight:{right} borderBottom:{bottom}");
        self.tune(&self.named(frame), &format!("{borders} fill:repeat"));
    }

    /// A sprite that wears a frame at the frame's size.
    pub(crate) fn sprite(&mut self, name: &str, frame: &str, values: &str) -> Id {
        let frame = self.named(frame);
        let cut = self.project.picture(&frame).and_then(|(_, cut)| cut).expect("it is a frame").values();
        let size = placeable::pair(&cut, frame::SIZE);
        let wearing = format!("texture:\"{frame}\" width:{} height:{} {values}", size.x, size.y);
        self.make(&sprite::TYPE, name, &wearing)
    }

    /// An animation that loops through frames on a sprite.
    pub(crate) fn flipbook(&mut self, name: &str, sprite: &str, fps: i32, frames: &[&str]) {
        let animation = self.animation(name, &self.named(sprite), &[("fps", fps.into())]);
        let keys: Vec<(u32, Value)> = (0..).zip(frames.iter().map(|frame| (&self.named(frame)).into())).collect();
        self.row(&animation, None, "texture", "linear", keys);
    }

    pub(crate) fn chip_sound(&mut self, name: &str, mix: Mix) {
        self.sound(name, SAMPLE_RATE, &mix.samples());
    }

    /// Containers to spawn, each of which bursts once and goes. Their particle sources take these overrides.
    pub(crate) fn bursts(&mut self, bursts: &[(&str, &str)]) {
        let mut graph = self.graph(&particles::TYPE, "Burst");
        graph.write(BURST);
        self.tune(&self.named("Burst"), "mode:burst burstCount:14 lifetime:0.5 size:3");
        for (name, overrides) in bursts {
            self.container(name, "", |game| {
                game.attach("Burst", None, overrides);
                game.attach("Lifetime", None, "seconds:1");
            });
        }
    }
}
