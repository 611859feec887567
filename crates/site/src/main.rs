//! Puts the static site together. `scripts/build-site` compiles the WebAssembly modules and then runs this.
//!
//! ```text
//! FOLDER/index.html    the page, which names the files of one version
//! FOLDER/sw.js         the service worker, which lists them
//! FOLDER/app-HASH/     that version's files; a name in here always has the same bytes
//! ```

mod files;
mod folder;
mod version;

use std::env;
use std::path::PathBuf;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(Into::into).collect();
    let [web, modules, folder] = &arguments[..] else { bail!("usage: loyd-site WEB_CRATE MODULES FOLDER") };
    let site = version::lay_out(files::gather(web, modules)?)?;
    folder::write(folder, &site)?;
    println!("Wrote the site to {}.", folder.display());
    Ok(())
}
