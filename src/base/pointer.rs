//! JSON Pointers (RFC 6901), by which results name the fields of a user's data.

/// The pointer to a member of the object at `parent`.
pub(crate) fn member(parent: &str, key: &str) -> String {
    [parent, "/", &key.replace('~', "~0").replace('/', "~1")].concat()
}
