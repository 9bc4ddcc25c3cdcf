use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes a file so that, whenever the program or the machine stops, it holds all of the old bytes or all of the new.
///
/// It keeps the file's permissions, writes through a symbolic link, and makes any missing folders.
///
/// # Errors
/// When the file is read-only or can't be written. It is then as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return Err(io::ErrorKind::InvalidFilename.into());
    };
    let permissions = fs::metadata(&path).ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    fs::create_dir_all(folder)?;
    // Each file always uses the same temporary name, so that the next save replaces what a crash left.
    let draft = folder.join(format!(".{}.saving", name.to_string_lossy()));
    _ = fs::remove_file(&draft);
    let write = || {
        let mut file = File::create_new(&draft)?;
        file.write_all(bytes)?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, &path)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft))?;
    // Some systems can't open a folder to sync it. Nothing more can be done there, so the error is ignored.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
