//! What one part of the editor can ask of a panel without naming it.

/// Something that only one panel can do, and that others need done. The sender doesn't know which panel answers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Request<'a> {
    /// Undo the effect of any drag on the canvas, and end it.
    CancelCanvasDrag,
    StopPlaying,
    /// Put the panels where their arrangement says.
    ShowPanels,
    ClearLog,
    /// Add text to the log of play mode.
    Log(LogKind, &'a str),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum LogKind {
    Plain,
    Typed,
    Sent,
    Warning,
    Error,
}
