//! Which revisions without a name a history drops.

const MINUTE: i64 = 60_000_000;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

const LATEST: usize = 10;
/// Up to an age, the last revision of each span stays. Each span is a multiple of the one before.
const TIERS: [(i64, i64); 5] =
    [(15 * MINUTE, MINUTE), (2 * HOUR, 10 * MINUTE), (2 * DAY, HOUR), (30 * DAY, DAY), (i64::MAX, 7 * DAY)];
const MAX_COUNT: usize = 150;
const MAX_BYTES: i64 = 64 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub revision: i64,
    pub modified_us: i64,
    pub bytes: i64,
}

/// Takes the revisions newest first, and answers those to drop.
pub fn surplus(revisions: &[Candidate], now_us: i64) -> Vec<i64> {
    let (mut dropped, mut count, mut bytes) = (Vec::new(), 0, 0);
    for (index, it) in revisions.iter().enumerate() {
        let age = now_us.saturating_sub(it.modified_us);
        let span = TIERS.iter().find(|(until, _)| age <= *until).map_or(1, |(_, span)| *span);
        let is_wanted = index < LATEST || revisions[index - 1].modified_us / span != it.modified_us / span;
        if is_wanted {
            (count, bytes) = (count + 1, bytes + it.bytes);
        }
        if !is_wanted || count > MAX_COUNT || bytes > MAX_BYTES && index > 0 {
            dropped.push(it.revision);
        }
    }
    dropped
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Saves at these times, thinning after each, and answers the times that are left, newest first.
    fn left_after(times: impl IntoIterator<Item = i64>, bytes: i64) -> Vec<i64> {
        let mut history = Vec::new();
        for (revision, modified_us) in (1..).zip(times) {
            history.insert(0, Candidate { revision, modified_us, bytes });
            let dropped = surplus(&history, modified_us);
            history.retain(|it| !dropped.contains(&it.revision));
            assert_eq!(surplus(&history, modified_us), [0; 0], "thinning again changes nothing");
        }
        history.iter().map(|it| it.modified_us).collect()
    }

    #[test]
    fn a_burst_leaves_its_last_ten_and_the_end_of_each_minute() {
        let second = MINUTE / 60;
        let left = left_after((0..180).map(|at| at * second), 1);
        assert_eq!(left, Vec::from_iter((170..180).rev().chain([119, 59]).map(|at| at * second)));
    }

    #[test]
    fn the_end_of_each_lesson_outlasts_its_middle() {
        let lesson = |day: i64| (0..45).map(move |minute| day * DAY + 9 * HOUR + minute * MINUTE);
        let left = left_after([0, 1, 2, 9].into_iter().flat_map(lesson), 1);
        assert_eq!(left[left.len() - 3..], [2, 1, 0].map(|day| lesson(day).next_back().unwrap()));
    }

    #[test]
    fn no_gap_is_wider_than_its_age_allows() {
        let left = left_after((0..10_000).map(|step| step * 10 * MINUTE), 1);
        for pair in left.windows(2) {
            let allowed = TIERS.iter().find(|(until, _)| left[0] - pair[1] <= *until).unwrap().1;
            assert!(pair[0] - pair[1] <= allowed.max(10 * MINUTE), "{pair:?}");
        }
        assert!(*left.last().unwrap() < 7 * DAY && left.len() < 110, "{}", left.len());
    }

    #[test]
    fn the_oldest_go_when_there_are_too_many_or_too_large_but_never_the_newest() {
        let weeks = |count: i64| (0..count).map(|week| week * 7 * DAY);
        assert_eq!(left_after(weeks(400), 1), Vec::from_iter(weeks(400).rev().take(MAX_COUNT)));
        assert_eq!(left_after(weeks(9), MAX_BYTES / 4), Vec::from_iter(weeks(9).rev().take(4)));
        assert_eq!(left_after(weeks(2), 2 * MAX_BYTES), [7 * DAY]);
    }
}
