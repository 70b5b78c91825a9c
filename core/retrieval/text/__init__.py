"""Query parsing, tokenisation and full-text matching of records."""
