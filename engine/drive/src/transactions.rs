use crate::log::Log;
use crate::{Runtime, Snapshot};
use pinwheel_model::{Code, Error, Result};

const MAX_DEPTH: usize = 64;

pub(crate) struct Transaction {
    id: u64,
    start: Snapshot,
    /// The whole log and its last tick, if the run had been rewound.
    future: Option<(Log, u64)>,
}

impl Runtime {
    /// Opens a transaction, within any that are open, and answers its id. It covers writes, inputs and steps.
    pub fn begin(&mut self) -> Result<u64> {
        if self.transactions.len() == MAX_DEPTH {
            let error = Error::new(Code::Limit, format!("Transactions nest at most {MAX_DEPTH} deep."));
            return Err(error.hint("Commit or roll back the innermost."));
        }
        let snapshot = self.snapshot()?;
        self.last_transaction += 1;
        let future = self.is_rewound.then(|| (self.timeline.log.clone(), self.timeline.end));
        self.transactions.push(Transaction { id: self.last_transaction, start: snapshot, future });
        Ok(self.last_transaction)
    }

    /// Closes the innermost transaction. An outer one can still take back what it did.
    pub fn commit(&mut self, transaction: u64) -> Result<()> {
        self.check_innermost(transaction)?;
        self.transactions.pop();
        Ok(())
    }

    /// Closes the innermost transaction, and leaves the run as it was when that began.
    pub fn rollback(&mut self, transaction: u64) -> Result<()> {
        self.check_innermost(transaction)?;
        let Some(Transaction { start, future, .. }) = self.transactions.pop() else { return Ok(()) };
        self.go_to(&start, "rollback")?;
        if let Some((log, end)) = future {
            self.timeline.switch_to(log, end);
            self.is_rewound = true;
        }
        Ok(())
    }

    /// The open ones, outermost first.
    pub fn transactions(&self) -> impl Iterator<Item = u64> {
        self.transactions.iter().map(|open| open.id)
    }

    fn check_innermost(&self, transaction: u64) -> Result<()> {
        let Some(innermost) = self.transactions().last() else {
            return Err(Error::new(Code::TxnNone, "No transaction is open.").hint("Begin one first."));
        };
        let error = match self.transactions().any(|open| open == transaction) {
            _ if transaction == innermost => return Ok(()),
            true => Error::new(Code::TxnOrder, format!("Transaction {transaction} has another open within it.")),
            false => Error::new(Code::TxnUnknown, format!("No open transaction has the id {transaction}.")),
        };
        Err(error.hint(format!("The innermost is {innermost}.")))
    }

    pub(crate) fn check_no_transaction(&self, action: &str) -> Result<()> {
        self.transactions().last().map_or(Ok(()), |open| {
            let error = Error::new(Code::TxnBlocked, format!("A run cannot {action} while a transaction is open."));
            Err(error.hint(format!("Commit or roll back transaction {open} first.")))
        })
    }
}
