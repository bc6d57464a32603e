//! When the ticks of a real-time session fall due.

use pinwheel_runtime::TICK_SECONDS;
use std::time::{Duration, Instant};

/// A game that falls further behind than this slows down instead of racing to catch up.
const MAX_LAG_TICKS: u32 = 15;

pub struct Metronome {
    next: Instant,
}

impl Metronome {
    pub fn starting_at(now: Instant) -> Self {
        Self { next: now + tick_length() }
    }

    pub fn next(&self) -> Instant {
        self.next
    }

    /// Since when a tick has been due, if one is. It then counts as taken.
    pub fn take_due(&mut self, now: Instant) -> Option<Instant> {
        let due = Some(self.next).filter(|due| *due <= now)?;
        self.next += (now - self.next).saturating_sub(tick_length() * MAX_LAG_TICKS) + tick_length();
        Some(due)
    }
}

pub fn ticks_between(earlier: Instant, later: Instant) -> u64 {
    (later - earlier).div_duration_f64(tick_length()).round() as u64
}

fn tick_length() -> Duration {
    Duration::from_secs_f64(TICK_SECONDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_when_woken_at(milliseconds: impl IntoIterator<Item = u64>) -> usize {
        let start = Instant::now();
        let mut metronome = Metronome::starting_at(start);
        let wakings = milliseconds.into_iter().map(|ms| start + Duration::from_millis(ms));
        wakings.map(|now| (0..).take_while(|_| metronome.take_due(now).is_some()).count()).sum()
    }

    #[test]
    fn late_wakings_do_not_make_the_clock_drift() {
        assert_eq!(ticks_when_woken_at((0..=10_010).step_by(70)), 600);
    }

    #[test]
    fn a_long_stall_is_not_made_up_for() {
        assert_eq!(ticks_when_woken_at([60_000]), MAX_LAG_TICKS as usize + 1);
    }
}
