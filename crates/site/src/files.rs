//! The files that make up the app.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

/// Contents by path, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The page, with the site's own files laid over it, and each module with the script of its worker.
pub fn gather(web: &Path, modules: &Path) -> Result<Files> {
    let mut files = read_folder(&web.join("page"))?;
    files.extend(read_folder(&web.join("site"))?);
    let worker = take_text(&mut files, "worker.js")?;
    for name in ["engine", "pictures"] {
        let mut output = (Bindgen::new().input_path(modules.join(name).with_extension("wasm")).no_modules(true)?)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate_output()?;
        files.insert(format!("{name}.js"), [output.js(), &worker].join("\n").into());
        files.insert(format!("{name}.wasm"), output.wasm_mut().emit_wasm());
    }
    Ok(files)
}

pub fn take_text(files: &mut Files, path: &str) -> Result<String> {
    Ok(String::from_utf8(files.remove(path).with_context(|| format!("the app has no {path}"))?)?)
}

/// Leaves out hidden files, such as editors leave, and type declarations.
fn read_folder(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy();
        if entry.file_type().is_file() && !name.starts_with('.') && !name.ends_with(".d.ts") {
            let parts: Vec<_> = entry.path().strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).collect();
            files.insert(parts.join("/"), fs::read(entry.path())?);
        }
    }
    Ok(files)
}
