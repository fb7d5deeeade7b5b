//! Opening the files and folders that arguments name.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use seamstress::{Error, Result};

use super::stdin::Stdin;

/// A file's name as messages give it, with nothing in it that a terminal would obey.
pub fn shown(file: &str) -> Rc<str> {
    if file == "-" { "standard input".into() } else { file.replace(char::is_control, " ").into() }
}

/// A file, or for `-` standard input.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(Stdin));
    }
    Ok(Box::new(File::open(path).map_err(|cause| Error::new(format!("cannot read it: {cause}")))?))
}

/// The files in and under `folder` by name, without hidden ones. Links to folders are not followed.
pub fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf>> + use<> {
    let mut stack = vec![(folder.to_owned(), true)];
    std::iter::from_fn(move || {
        loop {
            let (path, is_folder) = stack.pop()?;
            if !is_folder {
                return Some(Ok(path));
            }
            let listed = path.read_dir().and_then(|list| list.collect::<std::io::Result<Vec<_>>>());
            let listed = match listed {
                Ok(listed) => listed,
                Err(cause) => {
                    return Some(Err(Error::new(format!("cannot list {}: {cause}", path.display()))));
                }
            };
            let visible = listed.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
            let sorted =
                visible.map(|entry| (entry.path(), entry.file_type().is_ok_and(|kind| kind.is_dir())));
            let start = stack.len();
            stack.extend(sorted.filter(|(path, is_folder)| *is_folder || path.is_file()));
            stack[start..].sort_unstable_by(|one, other| other.cmp(one));
        }
    })
}
