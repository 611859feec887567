//! The routes of `loyd_api` for a Web Worker, which `crates/web/site/worker.js` runs.

mod host;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use loyd::{Budget, Cancel, Limit, Tables};
use loyd_api::{ApiError, Context, JSON, ROUTES, Route};
use wasm_bindgen::prelude::wasm_bindgen;

struct Module {
    routes: &'static [Route],
    tables: Tables,
}

static MODULE: OnceLock<Module> = OnceLock::new();

/// Picks routes at compile time, so that the linker leaves out the code of the others.
pub const fn routes<const COUNT: usize>(names: [&str; COUNT]) -> [Route; COUNT] {
    let (mut routes, mut place) = ([ROUTES[0]; COUNT], 0);
    while place < COUNT {
        let mut index = 0;
        while !ROUTES[index].name.eq_ignore_ascii_case(names[place]) {
            index += 1;
        }
        routes[place] = ROUTES[index];
        place += 1;
    }
    routes
}

/// Makes this module answer `routes`.
pub fn serve(routes: &'static [Route]) {
    MODULE.get_or_init(|| Module { routes, tables: Tables::stored_in(Arc::new(host::Storage)) });
}

fn module() -> &'static Module {
    MODULE.get().expect("`main` has run")
}

/// The names of the routes that never search.
#[wasm_bindgen(js_name = quickRoutes)]
pub fn quick_routes() -> Vec<String> {
    module().routes.iter().filter(|route| route.is_quick).map(|route| route.name.into()).collect()
}

/// Runs a request within `seconds` and `bytes`, and gives its answer or its error to the host.
#[wasm_bindgen]
pub fn call(route: &str, body: &str, seconds: u32, bytes: usize) {
    let Module { routes, tables } = module();
    let budget = Budget::new()
        .with_clock()
        .with_memory_limit(bytes)
        .with_cancel(Cancel::after(Duration::from_secs(seconds.into())))
        .with_observer(Arc::new(host::Reporter::new()));
    let mut context = Context::new(budget, tables.clone());
    context.report_cancel_as = Limit::Time;
    let route = routes.iter().find(|known| known.name == route);
    let route = route.ok_or_else(|| ApiError::new("not-found", "there is no such route"));
    match route.and_then(|route| route.call(body.as_bytes(), &context)) {
        Ok(reply) => host::reply(reply.media_type, &reply.body),
        Err(error) => host::reply(JSON, &error.to_json()),
    }
}
