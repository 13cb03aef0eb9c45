//! one_blow
