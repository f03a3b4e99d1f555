//! Tables, pictures and exports of what has been proved.

pub(crate) mod formula;
pub(crate) mod pairs;
pub(crate) mod table;
