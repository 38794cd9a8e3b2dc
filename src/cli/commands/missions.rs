//! `tidewell missions`

use std::io::Write;

use tidewell_content::Catalog;

use super::Failure;
use super::options::Common;

pub fn run(common: &Common) -> Result<(), Failure> {
    let campaign = Catalog::load(&common.asset_files())?.campaign;
    Ok(writeln!(std::io::stdout(), "{}", campaign.join("\n"))?)
}
