use super::*; #[derive(clap::Args)] pub struct Args{} pub fn run(_:&options::Common,_:&Args)->Result<(),Failure>{Ok(())}
