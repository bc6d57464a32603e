//! The bounds on a whole tick and a whole run, which keep one game from starving the others.

use super::Context;
use pinwheel_model::{Code, Error, Result, Value};

const MAX_TICK_EFFORT: u64 = 200_000_000;
/// A list counts once for each place that holds it, as it would in a snapshot.
const MAX_HELD_VALUES: u64 = 32_000_000;
/// Holding more takes effort, so counting what is held can wait until this much has been spent.
const EFFORT_BETWEEN_COUNTS: u64 = 2_000_000;

impl Context<'_> {
    pub(super) fn charge(&mut self, effort: u64) -> Result<()> {
        self.scratch.tick_effort += effort;
        if self.scratch.tick_effort > MAX_TICK_EFFORT {
            let message = format!("The events of one tick worked through more than {MAX_TICK_EFFORT} values.");
            return Err(Error::new(Code::GraphRunaway, message).hint("Look for long loops in events that fire often."));
        }
        self.state.uncounted_effort += effort;
        if self.state.uncounted_effort > EFFORT_BETWEEN_COUNTS {
            self.state.uncounted_effort = 0;
            if self.held_values() > MAX_HELD_VALUES {
                return Err(Error::new(
                    Code::Limit,
                    format!("The run holds more than {MAX_HELD_VALUES} values in lists, structs and texts."),
                ));
            }
        }
        Ok(())
    }

    fn held_values(&self) -> u64 {
        let objects = &self.state.objects;
        let of_objects = (0..).zip(&objects.records).flat_map(|(index, record)| {
            objects.cells[index].iter().chain(record.iter().flat_map(|record| &*record.values))
        });
        let all = of_objects
            .chain(self.state.shared.0.iter().flatten())
            .chain(self.scratch.signals.values())
            .chain(self.state.schedule.values());
        all.map(|value: &Value| u64::from(value.weight() - 1)).sum()
    }
}
