use crate::popup::MenuItem;
use crate::{Command, Editor};
use pinwheel_draw::Camera;
use pinwheel_geometry::DVec2;

const SCALE_STEPS_PERCENT: [u32; 10] = [25, 50, 75, 100, 150, 200, 300, 400, 500, 600];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameScale {
    /// The largest step that fits.
    Auto,
    Fit,
    Percent(u32),
}

impl GameScale {
    pub fn label(self) -> String {
        match self {
            Self::Auto => "Auto".into(),
            Self::Fit => "Fit".into(),
            Self::Percent(percent) => format!("{percent} %"),
        }
    }

    /// CSS pixels for each pixel of the camera's picture.
    pub fn factor(self, camera: &Camera, room: DVec2) -> f64 {
        let fit = (room / camera.size.as_dvec2()).min_element();
        match self {
            Self::Percent(percent) => f64::from(percent) / 100.0,
            Self::Auto => SCALE_STEPS_PERCENT
                .iter()
                .map(|&percent| f64::from(percent) / 100.0)
                .rfind(|&step| step <= fit)
                .unwrap_or(fit),
            Self::Fit => fit,
        }
    }
}

impl Editor {
    pub fn open_scale_menu(&mut self, at: DVec2) {
        let scales = [GameScale::Auto, GameScale::Fit].into_iter().chain(SCALE_STEPS_PERCENT.map(GameScale::Percent));
        let items = scales
            .map(|scale| MenuItem::new(scale.label(), Command::Scale(scale)).current(scale == self.game_scale))
            .collect();
        self.open_popup("Scale", at, false, items);
    }
}
