use super::*; pub fn run(_:&options::Common,_:&options::Opening)->Result<(),Failure>{Ok(())}
