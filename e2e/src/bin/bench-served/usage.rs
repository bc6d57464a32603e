//! What processes have used, from Linux's `/proc`.

use pinwheel_e2e::Studio;

/// The unit of the times in `/proc`, on every architecture that Linux runs Pinwheel on.
const CLOCK_TICKS_PER_SECOND: f64 = 100.0;

pub struct Processes(Vec<u32>);

impl Processes {
    /// The two that a running game keeps busy.
    pub async fn serving_games(studio: &Studio) -> Self {
        Self(vec![studio.pid("sessions").await, studio.pid("gateway").await])
    }

    pub fn this() -> Self {
        Self(vec![std::process::id()])
    }

    /// The sum of the numbers at `columns`, counted from the first word after the last `marker`.
    fn sum(&self, file: &str, marker: &str, columns: std::ops::Range<usize>) -> f64 {
        let of = |pid: &u32| -> f64 {
            let text = std::fs::read_to_string(format!("/proc/{pid}/{file}")).expect("this workload needs Linux");
            let words = Vec::from_iter(text.rsplit_once(marker).unwrap().1.split_whitespace());
            words[columns.clone()].iter().map(|word| word.parse::<f64>().unwrap()).sum()
        };
        self.0.iter().map(of).sum()
    }

    /// In user and in kernel mode, on all threads.
    pub fn processor_seconds(&self) -> f64 {
        self.sum("stat", ")", 11..13) / CLOCK_TICKS_PER_SECOND
    }

    pub fn resident_bytes(&self) -> f64 {
        self.sum("status", "VmRSS:", 0..1) * 1024.0
    }

    /// How many cores they keep busy for as long as `work` takes.
    pub async fn cores_during(&self, work: impl Future<Output = ()>) -> f64 {
        let (began, before) = (std::time::Instant::now(), self.processor_seconds());
        work.await;
        (self.processor_seconds() - before) / began.elapsed().as_secs_f64()
    }
}
