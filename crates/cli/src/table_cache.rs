//! Finding the folder for pattern databases.

use etcetera::BaseStrategy;
use loyd::Tables;

/// Tables in `LOYD_CACHE_DIR`, else in the platform's cache folder, else in memory.
pub fn tables() -> Tables {
    let chosen = std::env::var_os("LOYD_CACHE_DIR").filter(|folder| !folder.is_empty()).map(Into::into);
    let platform = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("loyd"));
    chosen.or_else(platform).map_or_else(Tables::default, Tables::cached_in)
}
