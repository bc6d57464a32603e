//! Each test spoils good input in a few places, and holds the reader to a coded refusal or a sound result.
//! docs/testing.md says how to run them for longer.

mod documents;
mod files;
mod frames;
mod limits;
mod mutation;
mod runs;
mod samples;

use mutation::{Mutation, Mutator};
use pinwheel_drive::{Config, Runtime};
use pinwheel_model::{Code, Project, Result};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestError, TestRunner};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

fn setting(name: &str) -> Option<u32> {
    std::env::var(name).ok().map(|text| text.parse().expect("it is a whole number"))
}

/// `case` answers whether its input was taken. Some must be and some not, or the mutations would test nothing.
#[track_caller]
fn fuzz(cases: u32, case: impl Fn(&mut Mutator) -> bool) {
    let (times, seed) = (setting("PINWHEEL_FUZZ_TIMES").unwrap_or(1), setting("PINWHEEL_FUZZ_SEED").unwrap_or(0));
    let config = ProptestConfig {
        cases: cases * times,
        rng_seed: RngSeed::Fixed(seed.into()),
        max_shrink_iters: 8,
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let taken = Cell::new(0);
    let outcome = TestRunner::new(config).run(&(any::<u32>(), Mutation::several()), |(choice, mutations)| {
        let mut mutator = Mutator::new(choice, mutations);
        let is_taken = catch_unwind(AssertUnwindSafe(|| case(&mut mutator)));
        taken.set(taken.get() + u32::from(is_taken.map_err(|_| TestCaseError::fail(mutator.story()))?));
        Ok(())
    });
    if let Err(TestError::Fail(story, _) | TestError::Abort(story)) = outcome {
        panic!("with PINWHEEL_FUZZ_SEED={seed}, it failed after these changes:\n{story}");
    }
    assert!((1..cases * times).contains(&taken.get()), "{} of {} were taken", taken.get(), cases * times);
}

/// No input is a fault in Pinwheel.
#[track_caller]
fn judged<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|error| assert!(error.code != Code::Internal && !error.message.is_empty(), "{error}")).ok()
}

fn start(project: &Project, mut config: Config) -> Option<Runtime> {
    config.max_ticks_per_call = 30;
    judged(Runtime::new(project.clone().into(), config, Vec::new()))
}

/// It may end with an error of its own.
fn play_on(runtime: &mut Runtime, ticks: u64) {
    judged(runtime.step(ticks));
    runtime.world_to_watch().picture();
    judged(runtime.get(""));
}

/// What was taken can be stored, and opens again as it is.
#[track_caller]
fn check_saving(project: &Project) {
    let json = project.to_json();
    let again = pinwheel_catalog::load(json.as_bytes()).expect("a saved project loads");
    assert_eq!(again.repairs, []);
    let saved_again = again.project.to_json();
    assert_eq!(json.lines().zip(saved_again.lines()).find(|(first, second)| first != second), None);
}
