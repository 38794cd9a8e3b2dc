//! `tidewell missions`

use std::io::Write;

use tidewell_content::Catalog;

use super::Failure;
use super::options::CommonOptions;

/// Prints the ids of the campaign's missions, one to a line.
pub fn run(common: &CommonOptions) -> Result<(), Failure> {
    let campaign = Catalog::load(&common.asset_files())?.campaign;
    Ok(writeln!(std::io::stdout(), "{}", campaign.join("\n"))?)
}
