"""Results as tables, sentences, methods paragraphs and figures."""
