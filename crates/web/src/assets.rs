//! The files of the page, embedded in the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;
use include_dir::{Dir, File, include_dir};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

/// One fixed route for each file, so that no part of a request is ever used as a path.
pub(crate) fn router() -> Router {
    files_in(&PAGE).into_iter().fold(Router::new(), |router, file| {
        let path = file.path().to_string_lossy();
        let url = if path == "index.html" { "/".into() } else { format!("/{path}") };
        let reply = ([(header::CONTENT_TYPE, media_type(&path))], file.contents());
        router.route(&url, get(move || std::future::ready(reply.clone())))
    })
}

fn files_in(folder: &Dir<'static>) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_in)).collect()
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use super::{PAGE, files_in};

    fn files_under(path: &Path) -> Vec<PathBuf> {
        match path.read_dir() {
            Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
            Err(_) => vec![path.into()],
        }
    }

    #[test]
    fn every_file_of_the_page_is_embedded() {
        let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("page");
        let on_disk: BTreeSet<_> = files_under(&page).into_iter().collect();
        assert_eq!(on_disk, files_in(&PAGE).iter().map(|file| page.join(file.path())).collect());
    }
}
