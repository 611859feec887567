//! Content-addressed versions: the files go in a folder named by their hash, so no cache can mix two versions.

use std::hash::{Hash, Hasher};

use anyhow::{Result, ensure};
use xxhash_rust::xxh3::Xxh3;

use crate::files::{Files, take_text};

/// In both of the files that stand outside the version's folder.
pub const MARK: &str = "Written by loyd's build-site";

const CHARSET: &str = r#"<meta charset="utf-8">"#;

pub struct Site {
    /// The name of the version's folder.
    pub version: String,
    /// What goes in that folder.
    pub files: Files,
    /// What goes beside it.
    pub entry_points: Files,
}

pub fn is_version(name: &str) -> bool {
    name.strip_prefix("app-").is_some_and(|hash| hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

pub fn lay_out(mut files: Files) -> Result<Site> {
    let mut hasher = Xxh3::new();
    files.hash(&mut hasher);
    let version = format!("app-{:016x}", hasher.finish());
    let service_worker = take_text(&mut files, "sw.js")?;
    let page = page(&mut files, &version)?;
    let precached: Vec<_> = files.keys().filter(|path| !path.starts_with("pictures.")).collect();
    // The service worker holds its own copy of the page, because the host's may already be a later version's.
    let build = serde_json::json!({"version": version, "files": precached, "page": page});
    let service_worker = format!("// {MARK}\nconst BUILD = {build};\n\n{service_worker}");
    let entry_points = [("index.html".into(), page.into()), ("sw.js".into(), service_worker.into())].into();
    Ok(Site { version, files, entry_points })
}

/// The page, with the site's part of the head, and with each file's path inside the version's folder.
fn page(files: &mut Files, version: &str) -> Result<String> {
    let (page, mut head) = (take_text(files, "index.html")?, take_text(files, "head.html")?);
    ensure!(page.contains(CHARSET), "the page has no {CHARSET}");
    // Without these, each level of imports would cost a round trip.
    for path in files.keys().filter(|path| path.starts_with("js/")) {
        head += &format!("<link rel=\"modulepreload\" href=\"{path}\">\n");
    }
    let page = page.replacen(CHARSET, &format!("{CHARSET}\n<!-- {MARK} -->\n{head}"), 1);
    Ok(files.keys().fold(page, |page, path| page.replace(&format!("=\"{path}\""), &format!("=\"{version}/{path}\""))))
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn site(script: &str) -> Site {
        let page = format!(r##"{CHARSET}<script src="js/main.js"></script><a href="#play">"##);
        let files =
            [("index.html", &*page), ("head.html", ""), ("sw.js", ""), ("js/main.js", script), ("pictures.js", "")];
        lay_out(files.map(|(path, text)| (path.into(), text.into())).into()).unwrap()
    }

    #[test]
    fn any_change_moves_every_file() {
        let (mut one, other) = (site("1"), site("2"));
        assert!(is_version(&one.version) && one.version == site("1").version && one.version != other.version);
        let page = take_text(&mut one.entry_points, "index.html").unwrap();
        assert!(page.ends_with(&format!(r##"<script src="{}/js/main.js"></script><a href="#play">"##, one.version)));
        assert!(take_text(&mut one.entry_points, "sw.js").unwrap().contains(r#""files":["js/main.js"]"#));
    }
}
