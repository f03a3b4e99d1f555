//! Tables, pictures and exports of what has been proved.

pub(crate) mod table;
