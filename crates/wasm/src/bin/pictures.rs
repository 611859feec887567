//! The module that the first download loads.

fn main() {
    loyd_wasm::serve(const { &loyd_wasm::routes(["picture"]) });
}
