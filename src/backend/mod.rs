//! CaDiCaL, varisat and good_lp behind small interfaces. Nothing that they say is trusted.
