//! A heuristic that is a command: started once, a board a line in, a number a line out.

use std::time::Duration;

use super::{Heard, Running, Sending};
use crate::{Board, Error, Result, error::excerpt, monitor::Control};

/// How long a command may linger after its last value.
const GRACE: Duration = Duration::from_secs(2);

pub fn estimates(
    command: &[String],
    sending: &Sending,
    boards: &[Board],
    timeout: Option<Duration>,
    control: &Control,
) -> Result<Vec<f64>> {
    let mut running = Running::start(command, None, &[])?;
    let sending = sending.clone();
    running.send_all(Vec::from(boards).into_iter().map(move |board| sending.text(&board) + "\n"));

    let mut values = Vec::with_capacity(boards.len());
    for board in boards {
        let fault = match running.line(timeout, control)? {
            Heard::Line(line) => match line.trim().parse::<f64>() {
                Ok(value) if value.is_finite() => {
                    values.push(value);
                    if values.len() % 1024 == 0 || values.len() == boards.len() {
                        control.advance("asking the command", values.len(), boards.len())?;
                    }
                    continue;
                }
                _ => format!("printed `{}`, which is no finite number,", excerpt(&line)),
            },
            Heard::Exited(status) => format!("ended with {status} and no value"),
            Heard::Timeout => {
                format!("gave no value within the timeout of {:?}", timeout.unwrap_or_default())
            }
            Heard::Flood => "printed a line without end".into(),
        };
        return Err(failure(&format!("{fault} for the board {board}"), running, control));
    }
    let fault = match running.finish(Some(GRACE), control)? {
        _ if !running.output().trim().is_empty() => "printed more lines than it was given boards".into(),
        Heard::Exited(status) if !status.success() => format!("ended with {status} after its last value"),
        _ => return Ok(values),
    };
    Err(failure(&fault, running, control))
}

fn failure(fault: &str, mut running: Running, control: &Control) -> Error {
    // What it wrote to standard error may still be on its way.
    let _ = running.finish(Some(Duration::from_millis(100)), control);
    Error::Heuristic(match running.errors() {
        errors if errors.is_empty() => format!("the heuristic {fault}"),
        errors => format!("the heuristic {fault}. Its standard error ends:\n{errors}"),
    })
}
