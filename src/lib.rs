//! Checks what a language model wrote against the evidence it was given.
