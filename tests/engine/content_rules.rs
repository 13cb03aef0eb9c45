//! content_rules
