//! Telling whether an output would land on a file that is being read.

use std::fs::{self, Metadata};
use std::path::Path;

/// A regular file, whatever its names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FileId {
    device: u64,
    inode: u64,
}

impl FileId {
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::of(fs::metadata(path).ok()?)
    }
}

#[cfg(unix)]
impl FileId {
    pub fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        let file = fs::File::from(stream.as_fd().try_clone_to_owned().ok()?);
        Self::of(file.metadata().ok()?)
    }

    fn of(about: Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;

        about.is_file().then(|| Self { device: about.dev(), inode: about.ino() })
    }
}

/// The standard library identifies files only on Unix.
#[cfg(not(unix))]
impl FileId {
    pub fn of_stream<S>(_: S) -> Option<Self> {
        None
    }

    fn of(_: Metadata) -> Option<Self> {
        None
    }
}
