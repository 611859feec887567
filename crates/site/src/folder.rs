//! Writing the site into a folder that may hold an earlier one, and other files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files::Files;
use crate::version::{MARK, Site, is_version};

/// The entry points go last, so that a server of this folder never names a file that is not there yet.
pub fn write(folder: &Path, site: &Site) -> Result<()> {
    for path in site.entry_points.keys().map(|name| folder.join(name)).filter(|path| path.exists()) {
        let is_ours = fs::read_to_string(&path).is_ok_and(|text| text.contains(MARK));
        ensure!(is_ours, "{} is not loyd's and would be overwritten; name another folder", path.display());
    }
    write_files(&folder.join(&site.version), &site.files)?;
    write_files(folder, &site.entry_points)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(|name| is_version(name) && name != site.version)
            && entry.path().join("engine.wasm").exists()
        {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}

fn write_files(folder: &Path, files: &Files) -> Result<()> {
    files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("cannot write {}", path.display()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::version::tests::site;

    #[test]
    fn a_new_version_replaces_the_old_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, mut old, new) = (folder.path(), site("1"), site("2"));
        let foreign = "app-0123456789abcdef/notes.txt";
        write_files(folder, &[(foreign.into(), vec![1])].into()).unwrap();
        old.files.insert("engine.wasm".into(), vec![0]);
        [&old, &new].into_iter().for_each(|site| write(folder, site).unwrap());
        assert_eq!([foreign, &old.version, &new.version].map(|name| folder.join(name).exists()), [true, false, true]);

        fs::write(folder.join("index.html"), "my home page").unwrap();
        assert!(write(folder, &old).unwrap_err().to_string().contains("index.html is not loyd's"));
        assert_eq!(fs::read(folder.join("index.html")).unwrap(), b"my home page");
    }
}
