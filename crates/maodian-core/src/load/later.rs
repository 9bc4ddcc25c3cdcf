//! Opening a layout once a job has read its files.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use maodian_value::{Value, WidgetId};

use super::OpenOptions;
use super::fetch::{Fetched, fetch};
use crate::{Error, ErrorKind, Result, Ui};

/// A script that asks in a loop would otherwise fill the memory.
const MOST_WAITING: usize = 1024;

type WhenOpened = Box<dyn FnOnce(&mut Ui, Result<WidgetId>)>;

/// The layouts that wait to be opened, in the order that they were asked for.
pub(crate) type LaterOpenings = VecDeque<LaterOpening>;

pub(crate) struct LaterOpening {
    path: String,
    args: Value,
    options: OpenOptions,
    when_opened: WhenOpened,
    files: Receiver<Fetched>,
}

impl Ui {
    /// As [`open_with`](Self::open_with), but the layout's files are read and parsed as
    /// [`set_loading`](Self::set_loading) chose, and waited for if they are late. A later update opens it, and gives
    /// `when_opened` the result.
    pub fn open_later(
        &mut self,
        path: &str,
        args: impl Into<Value>,
        options: &OpenOptions,
        when_opened: impl FnOnce(&mut Self, Result<WidgetId>) + 'static,
    ) -> Result {
        if self.library.later.len() >= MOST_WAITING {
            let message = format!("the layouts that wait to be opened have reached the limit of {MOST_WAITING}");
            return Err(Error::of(ErrorKind::Limit, message, None));
        }
        let args = args.into();
        self.data_account().check_size(&args)?;
        let files = self.start_fetching(path);
        let when_opened = Box::new(when_opened);
        let opening = LaterOpening { path: path.into(), args, options: options.clone(), when_opened, files };
        self.library.later.push_back(opening);
        self.spawn_jobs();
        Ok(())
    }

    fn start_fetching(&mut self, path: &str) -> Receiver<Fetched> {
        let (sender, receiver) = channel();
        let (files, path, limits) = (self.files().clone(), path.to_owned(), self.limits().clone());
        self.assets.loader.queue_work(move || _ = sender.send(fetch(&files, &path, &limits)));
        receiver
    }

    /// Opens the layouts whose files have been read: one in an update, unless all has to be done at once. One whose
    /// file is late lets the others pass.
    pub(crate) fn advance_later_openings(&mut self) {
        let mut at = 0;
        for _ in 0..self.library.later.len() {
            let Some(opening) = self.library.later.get(at) else { return };
            let fetched = match opening.files.try_recv() {
                Ok(fetched) => fetched,
                Err(TryRecvError::Empty) if self.assets.loader.is_deferring => return,
                // Its job was recalled or lost, or there is no time to wait for it.
                Err(_) => fetch(self.files(), &opening.path, self.limits()),
            };
            if fetched.is_late {
                let path = opening.path.clone();
                self.library.later[at].files = self.start_fetching(&path);
                at += 1;
            } else if let Some(opening) = self.library.later.remove(at) {
                self.open_fetched(opening, fetched);
                if self.assets.loader.is_deferring {
                    return;
                }
            }
        }
    }

    fn open_fetched(&mut self, opening: LaterOpening, fetched: Fetched) {
        self.library.fetched = fetched;
        let opened = self.open_with(&opening.path, opening.args, &opening.options);
        self.library.fetched = Fetched::default();
        self.assets.loader.done += 1;
        (opening.when_opened)(self, opened);
    }
}
