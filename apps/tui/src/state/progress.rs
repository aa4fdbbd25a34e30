//! The user's results, kept in a file that the page can import.

use std::path::Path;

use vorchess_core::Variant;
use vorchess_study::{ProgressEvent, ProgressView, VariantProgress};

use super::shared::Shared;
use crate::error::Error;

impl Shared {
    /// The study's time. Its days turn at midnight UTC.
    pub(super) fn seconds(&self) -> u32 {
        (self.now / 1000) as u32
    }

    pub(crate) fn progress(&self) -> ProgressView {
        self.progress.view(self.seconds())
    }

    pub(crate) fn progress_in(&self, variant: Variant) -> Option<VariantProgress> {
        self.progress().variants.into_iter().find(|it| it.variant.0 == variant)
    }

    pub(super) fn record(&mut self, event: &ProgressEvent) {
        let recorded = self.try_to_record(event);
        self.report(recorded.map_err(|why| format!("your progress is not saved: {why}")));
    }

    fn try_to_record(&mut self, event: &ProgressEvent) -> Result<(), Error> {
        // Another window may have added to the file.
        let mut progress = self.store.progress()?;
        progress.record(event, self.seconds()).map_err(Error::new)?;
        self.progress = progress;
        self.store.keep_progress(&self.progress)
    }

    pub(super) fn export_progress(&mut self, path: &Path) -> Result<(), Error> {
        self.store.export_progress(path)?;
        self.tell(format!("saved in {}.", path.display()));
        Ok(())
    }

    pub(super) fn import_progress(&mut self, path: &Path) -> Result<(), Error> {
        let text = crate::store::read_text(path)?;
        let text = text.ok_or_else(|| Error::cannot("read", path, "there is no such file"))?;
        self.try_to_record(&ProgressEvent::Import { text })?;
        self.tell("its results have been added to yours.");
        Ok(())
    }
}
