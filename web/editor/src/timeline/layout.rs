//! Where the parts of the timeline lie on the stage.

use crate::Editor;
use crate::viewport::wheel_factor;
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::types::animation::MAX_FRAME;
use pinwheel_model::{Id, TimelineRow};

pub const BAR_HEIGHT: f64 = 34.0;
pub const RULER_HEIGHT: f64 = 24.0;
pub const LINE_HEIGHT: f64 = 26.0;
pub const LABEL_WIDTH: f64 = 216.0;
/// Between the labels and frame 0.
const LEAD: f64 = 18.0;
const PIXELS_PER_FRAME: [f64; 2] = [0.004, 200.0];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// The heading over the rows of an object, or of the root.
    Object(Option<Id>),
    Row(Id),
}

impl Editor {
    /// Rows stand under their object, in the order in which they were added, and events come last.
    pub(super) fn lines(&self) -> Vec<Line> {
        let rows = self.animation().into_iter().flat_map(|animation| animation.rows.values());
        let (events, rows): (Vec<_>, Vec<_>) = rows.partition(|row| row.is_events());
        let mut groups = indexmap::IndexMap::<_, Vec<_>>::new();
        rows.into_iter().for_each(|row| groups.entry(&row.object).or_default().push(row));
        let line = |row: &TimelineRow| Line::Row(row.id.clone());
        let grouped = groups
            .into_iter()
            .flat_map(|(object, rows)| std::iter::once(Line::Object(object.clone())).chain(rows.into_iter().map(line)));
        grouped.chain(events.into_iter().map(line)).collect()
    }

    /// Where the preview ends and the timeline's bar begins.
    pub fn timeline_top(&self) -> f64 {
        let least_sheet = BAR_HEIGHT + RULER_HEIGHT + 2.0 * LINE_HEIGHT;
        (self.stage_size.y * self.timelines.split).min(self.stage_size.y - least_sheet).max(0.0).round()
    }

    /// Where keys are: under the ruler and beside the labels.
    pub(super) fn cells(&self) -> Rect {
        let min = dvec2(LABEL_WIDTH, self.timeline_top() + BAR_HEIGHT + RULER_HEIGHT);
        Rect { min, max: self.stage_size.max(min + 1.0) }
    }

    /// The lines, with half of one to spare.
    pub(super) fn sheet_height(&self) -> f64 {
        (self.lines().len() as f64 + 0.5) * LINE_HEIGHT
    }

    /// Removing rows or resizing may have left the kept one out of range.
    pub(super) fn timeline_scroll(&self) -> DVec2 {
        let view = self.timeline_view();
        let most = dvec2(MAX_FRAME * view.pixels_per_frame, self.sheet_height() - self.cells().size().y);
        view.scroll.min(most).max(DVec2::ZERO)
    }

    pub(super) fn scroll_timeline_to(&mut self, scroll: DVec2) {
        self.change_timeline_view(|view| view.scroll = scroll);
        let scroll = self.timeline_scroll();
        self.change_timeline_view(|view| view.scroll = scroll);
    }

    /// The stage point of frame 0 at the top of the first line, and the size of a cell.
    pub(super) fn cell_grid(&self) -> (DVec2, DVec2) {
        let origin = self.cells().min + dvec2(LEAD, 0.0) - self.timeline_scroll();
        (origin, dvec2(self.timeline_view().pixels_per_frame, LINE_HEIGHT))
    }

    /// A stage point as a frame and a line, both with their fractions.
    pub fn to_cell(&self, point: DVec2) -> DVec2 {
        let (origin, size) = self.cell_grid();
        (point - origin) / size
    }

    pub fn from_cell(&self, cell: DVec2) -> DVec2 {
        let (origin, size) = self.cell_grid();
        origin + cell * size
    }

    pub(super) fn frame_at(&self, point: DVec2) -> u32 {
        self.to_cell(point).x.round().clamp(0.0, MAX_FRAME) as u32
    }

    pub(super) fn line_at(&self, point: DVec2) -> Option<Line> {
        self.lines().into_iter().nth(self.to_cell(point).y as usize).filter(|_| point.y >= self.cells().min.y)
    }

    pub(super) fn reveal_line(&mut self, line: &Line) {
        let top = self.lines().iter().position(|own| own == line).unwrap_or_default() as f64 * LINE_HEIGHT;
        let scroll = self.timeline_scroll();
        self.scroll_timeline_to(scroll.with_y(scroll.y.max(top + LINE_HEIGHT - self.cells().size().y).min(top)));
    }

    /// Moves the playhead, and scrolls to it.
    pub(super) fn seek_frame(&mut self, frame: f64) {
        self.move_playhead(frame);
        let (x, scroll) = (self.playhead() * self.timeline_view().pixels_per_frame, self.timeline_scroll());
        self.scroll_timeline_to(scroll.with_x(scroll.x.max(x + 2.0 * LEAD - self.cells().size().x).min(x)));
    }

    /// Shows every key, with room for more after a short animation.
    pub(crate) fn fit_timeline(&mut self) {
        let keys = self.animation().into_iter().flat_map(|it| it.rows.values()).flat_map(|row| row.keys.values());
        let frames = keys.map(|key| f64::from(key.frame)).fold(self.clip().length, f64::max);
        let pixels = (self.cells().size().x - 2.0 * LEAD) / (frames * 1.1).max(12.0);
        let root = self.animation_root().map(|root| root.id.clone());
        self.change_timeline_view(|view| {
            (view.scroll.x, view.root) = (0.0, root);
            view.pixels_per_frame = if pixels > 8.0 { pixels.floor() } else { pixels.max(PIXELS_PER_FRAME[0]) };
        });
    }

    pub(crate) fn has_new_root(&self) -> bool {
        self.animation_root().is_some_and(|root| self.timeline_view().root.as_ref() != Some(&root.id))
    }

    /// Over the cells it zooms about the pointer, and over the labels it scrolls. Answers whether it was over either.
    pub fn wheel_timeline(&mut self, at: DVec2, pixels: DVec2) -> bool {
        if self.animation().is_none() || at.y < self.timeline_top() {
            return false;
        }
        let scroll = self.timeline_scroll();
        if at.x < LABEL_WIDTH {
            self.scroll_timeline_to(scroll + pixels.with_x(0.0));
        } else if pixels.x.abs() > pixels.y.abs() {
            self.scroll_timeline_to(scroll + pixels.with_y(0.0));
        } else {
            let (frame, old, [least, most]) =
                (self.to_cell(at).x, self.timeline_view().pixels_per_frame, PIXELS_PER_FRAME);
            let new = (old * wheel_factor(pixels.y)).clamp(least, most);
            self.change_timeline_view(|view| view.pixels_per_frame = new);
            self.scroll_timeline_to(scroll + dvec2(frame * (new - old), 0.0));
        }
        true
    }
}
