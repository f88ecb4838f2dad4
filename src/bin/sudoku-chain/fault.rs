//! Why one puzzle got no answer.

use sudoku_chain::Error;

pub enum Fault {
    OutOfTime,
    Failed(String),
}

impl Fault {
    /// For a question that is out of reach only if its number does not fit.
    pub fn of_number(error: Error) -> Self {
        Self::advising(error, "it overflows 2¹²⁸ - 1")
    }

    pub fn into_message(self) -> String {
        match self {
            Self::OutOfTime => "timed out; allow more with --timeout".into(),
            Self::Failed(message) => message,
        }
    }

    /// With what to try instead, should the question be out of reach.
    pub fn advising(error: Error, advice: &str) -> Self {
        match error {
            Error::OutOfReach | Error::NotUnique | Error::NoSuchPuzzle { .. } => {
                Self::Failed(format!("{error}; {advice}"))
            }
            error => error.into(),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfBudget => Self::OutOfTime,
            Error::NoMemory => Self::Failed(format!("{error}; allow more, or try --threads 1")),
            Error::Unread { .. } => Self::Failed(format!(
                "{error}; --ignore-unread answers under the rules that were read"
            )),
            error => Self::Failed(error.to_string()),
        }
    }
}
